from pathlib import Path

from hygiene.survey.load import survey
from tests.records.reading import leases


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


def test_what_our_edits_wrote_into_a_log_still_opens(repo):
    repo.write({"DECISIONS.md": (Path(__file__).parents[1] / "stored/decision-log-v2.md").read_bytes()})
    assert [(item.key, item.state, leases(item.record)) for item in survey().items] == [
        ("adr:DECISIONS.md#d-1", "inactive", []),
        ("adr:DECISIONS.md#d-2", "live", ["review exists deploy/*.tf"]),
        ("adr:DECISIONS.md#55g4jqmk", "inactive", []),
        ("adr:DECISIONS.md#t5b5b3qf", "live", ["review 2027-06-01"]),
    ]
