from pathlib import Path


def test_a_record_that_the_first_release_wrote_still_opens(repo):
    repo.write({".decisions/0001-a.md": (Path(__file__).parents[1] / "stored/record-v1.md").read_bytes()})
    shown = repo.run("show", "1", "--format", "json").json
    assert {
        "title": "Invoices: PDF only",
        "type": "constraint",
        "state": "live",
        "date": "2026-11-20",
        "expires_on": "2027-06-08",
        "conditions": ["exists src/einvoice/*"],
        "revisit_when": "it accepts e-invoices",
        "owner": "@acme/billing",
        "evidence": ["docs/tax.md"],
        "tags": ["billing", "legal"],
    }.items() <= shown.items()
    assert "tax office" in shown["reason"]
