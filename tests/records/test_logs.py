from datetime import date

import pytest

from hygiene.errors import HygieneError
from hygiene.leases.grammar import parse_terms
from hygiene.records.writing import add_evidence, renew, retire, supersede
from tests.records.logs import BULLETS, LOGS, NESTED, ROWS
from tests.records.reading import adr, leases, read_all

LOG = "DECISIONS.md"
TODAY = date(2026, 12, 25)
JUNE = date(2027, 6, 1)
CONDITIONS = parse_terms('absent "old_client" in src/**/*.py', "review", 1).conditions
WAIVERS = """\
# Waivers

| ID | Rule | Path | Expires |
|---|---|---|---|
| W1 | no-any | src/old | 2026-06-30 |

| W2 | no-any | src/new | 2027-06-30 |
"""
TWO_ADRS = "# ADR-1: Queue\n\nStatus: accepted\nExpires: 2026-06-30\n\n# ADR-2: Region\n\nStatus: accepted\n"


def entries(text, path=LOG):
    return [record for record in read_all(text, path).records if record.entry]


NO_LOGS = {
    "an ADR with numbered points": ("docs/adr/0007-queue.md", adr("Status: accepted", "\n### D1: A\n\n### D2: B\n")),
    "an ADR whose options have a status": (
        "docs/adr/0007-queue.md",
        adr("Status: accepted", "\n## OPT-1: Cron\n\nStatus: rejected\n\n## OPT-2: Threads\n\nStatus: rejected\n"),
    ),
    "an ADR about decisions": ("docs/adr/record-decisions.md", adr("Status: accepted", "\n### 1. Write\n\nOften.\n")),
    "a manual's page on a feature": ("docs/api/flow/decisions.md", "# Branching\n\n## Add\n\nSo.\n\n## Run\n\nSo.\n"),
    "a guide": ("docs/how-we-make-decisions.md", "# Decisions\n\n## 1. Ask\n\nAnyone.\n\n## 2. Vote\n\nAll.\n"),
    "a program's exceptions": ("docs/exceptions.md", "# Exceptions\n\n## E-100: Timeout\n\nStatus: active\n"),
    "a table of fields": (
        LOG,
        "# Decisions\n\n| Field | Needed | Meaning |\n|---|---|---|\n| Date | yes | the day |\n",
    ),
    "an index of links": (
        "docs/adr/README.md",
        "# ADRs\n\n| ID | Title | Status |\n|---|---|---|\n| [1](0001-a.md) | Queue | accepted |\n",
    ),
    "an index with headings": (
        LOG,
        "# Decisions\n\n## ADR-1: Queue\n\nStatus: accepted\n\n[More](adr/0001-queue.md)\n",
    ),
    "a README with steps": ("docs/adr/README.md", "# ADRs\n\n## 1. Copy the form\n\nSo.\n\n## 2. Fill it in\n\nSo.\n"),
}


@pytest.mark.parametrize(("path", "text"), NO_LOGS.values(), ids=NO_LOGS)
def test_no_log(path, text):
    assert entries(text, path) == []


@pytest.mark.parametrize("text", LOGS.values(), ids=LOGS)
def test_each_entry_is_a_record(text):
    assert [(record.title, str(record.date), leases(record)) for record in entries(text)] == [
        ("Queue the night jobs", "2026-01-12", []),
        ("Stay in one region", "2026-02-03", ["review 2026-08-01"]),
        ("One price list", "2026-03-09", []),
    ]
    assert "2026" in text.split("\n")[entries(text)[1].leases[0].line - 1]


@pytest.mark.parametrize(
    ("path", "text", "ids"),
    [
        ("docs/decisions/README.md", BULLETS, ["D-001", "D-002", "D-003"]),
        ("docs/decisions/README.md", "# Decisions\n\n## D-1: A\n\nSo.\n\n## D-2: B\n\nSo.\n", ["D-1", "D-2"]),
        ("docs/decisions/backend.md", NESTED, ["ADR-1", "ADR-2", "ADR-3"]),
        ("security/waivers.md", WAIVERS, ["W1", "W2"]),
        ("docs/adr/0001-first.md", TWO_ADRS, ["ADR-1", "ADR-2"]),
        (LOG, "##\xa0D-1: A\n\nSo.\n\n## D-2: B\n\nSo.\n", ["D-1", "D-2"]),
        (LOG, "## Decision 12 — Queue\n\nWe do.\n", ["12"]),
        ("decisions.rst", "Decisions\n=========\n\nD-1: A\n------\n\nSo.\n\nD-2: B\n------\n\nSo.\n", ["D-1", "D-2"]),
    ],
)
def test_where_logs_are(path, text, ids):
    assert [record.id for record in entries(text, path)] == ids


def test_an_entry_holds_neither_the_rule_below_it_nor_the_footer():
    lines = NESTED.split("\n")
    assert [lines[record.entry.last_line - 1] for record in entries(NESTED)] == ["We queue them.", "It is low.", "```"]


@pytest.mark.parametrize(
    ("heading", "status"),
    [
        ("D-1: Old cache REMOVED", None),
        ("D-1: Old cache, partly SUPERSEDED", None),
        ("~~D-1: Old cache~~", "retired"),
        ("D-1: Old cache (superseded)", "retired"),
    ],
)
def test_a_heading_may_end_its_entry(heading, status):
    assert entries(f"# Decisions\n\n## {heading}\n\nWords.\n")[0].status == status


OF_AN_OPTION = {
    "a bold word above a list": "We keep Postgres.\n\n**Rejected**\n\n- A second database",
    "a nested verdict": "- Decision: Postgres\n- Alternatives:\n  - Files\n    - Rejected",
    "a nested status": "**Decision:** Postgres\n\n- Files\n  - Status: rejected",
    "a table of options": "We keep Postgres.\n\n| Option | Status |\n|---|---|\n| Files | Rejected |",
    "the end of a wrapped sentence": "Somebody asked for a second database, which was\nrejected.",
}


@pytest.mark.parametrize("body", OF_AN_OPTION.values(), ids=OF_AN_OPTION)
def test_the_fate_of_an_option_is_not_the_entrys(body):
    text = f"# Decisions\n\n## D-1: One database\n\n{body}\n"
    (entry,) = entries(text)
    assert entry.status is None
    retired = retire(entry, text, today=TODAY)
    assert entries(retired)[0].status == "retired"
    assert body in retired


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("We bought a certificate.\n\n- Issuer: Acme\n- Expires: 2027-02-01", ([], 1)),
        ("**Decision:** Links are short-lived.\n\n- Length: 32\n- Expires in: 7 days", ([], 0)),
        ("We allow the old parser.\n\n- Owner: platform\n- Expires: 2027-02-01", (["expiry 2027-02-01"], 0)),
        ("We allow the old parser.\n\nExpires: 2027-02-01", (["expiry 2027-02-01"], 0)),
        ("- Package: parser\n- Expires: 2027-02-01", (["expiry 2027-02-01"], 0)),
        ("*Accepted · 2026-01-12 · review 2027-02-01*", (["review 2027-02-01"], 0)),
        ("Look again: 2027-02-01", (["review 2027-02-01"], 0)),
        ("Remove by: 2027-02-01", ([], 1)),
    ],
)
def test_an_entrys_leases_and_doubts(body, expected):
    (entry,) = entries(f"# Decisions\n\n## D-1: A choice (2026-01-12)\n\n{body}\n")
    assert (leases(entry), len(entry.doubts)) == expected


def test_a_blank_form_is_no_entry():
    form = "## Shape of a note\n\n- Date: YYYY-MM-DD\n- Decision: in a line\n\n## D-001"
    assert [entry.id for entry in entries(BULLETS.replace("## D-001", form))] == ["D-001", "D-002", "D-003"]


def test_a_heading_with_no_words_borrows_the_decisions():
    (entry,) = entries("# Decisions\n\n## D-1\n\n- Status: accepted\n- Decision: Keep one database\n")
    assert entry.title == "Keep one database"


def test_an_entry_may_be_superseded_by_a_file_of_the_same_number():
    text = "# Decisions\n\n## D-2: Cron\n\nStatus: Superseded by [ADR-2](docs/adr/0002-queue.md)\n"
    assert [entry.status for entry in entries(text)] == ["retired"]


def test_a_tag_that_many_entries_share_is_no_id():
    text = "".join(f"## [M1] Choice {word} - 2026-01-12\n\nSo.\n\n" for word in ("one", "two", "three"))
    assert len({entry.id for entry in entries(text)}) == 3


def test_a_table_that_is_not_understood_is_not_called_empty():
    log = read_all("# Decisions\n\n| Area | Upshot |\n|---|---|\n| Jobs | A queue |\n| Hosting | One region |\n", LOG)
    assert ("cannot be told apart" in log.skipped, len(log.doubts)) == (True, 1)


@pytest.mark.parametrize(
    ("body", "added"),
    [("**Decision**: A queue.", "**Status**: Deprecated"), ("Contexto: Es tarde.", "Estado: Obsoleto")],
)
def test_an_entrys_first_field_looks_like_its_other_labels(body, added):
    text = f"# Decisions\n\n## D-1: Jobs\n\n{body}\n"
    assert retire(entries(text)[0], text, today=TODAY) == text.replace("Jobs\n", f"Jobs\n{added}\n")


def test_a_review_of_the_whole_log_is_mentioned():
    log = read_all(BULLETS.replace("Newest last.", "Next review: 2026-08-01"), LOG)
    assert ([doubt.line for doubt in log.doubts], leases(log.records[0])) == ([3], [])


def test_namesakes_keep_their_names_when_their_order_changes():
    head = "| Rule | Path | Expires |\n|---|---|---|\n"
    rows = ["| no-any | old | 2026-06-30 |\n", "| no-any | new | 2027-06-30 |\n"]
    names = [record.entry.name for record in entries(head + "".join(rows), "waivers.md")]
    assert len(set(names)) == 2
    assert [record.entry.name for record in entries(head + "".join(reversed(rows)), "waivers.md")] == names[::-1]


# Each edit, and what it must make of the entry.
EDITS = {
    "renew": (
        lambda entry, text, other: renew(entry, text, today=TODAY, last_day=JUNE, reason="still | so: yes"),
        lambda after: after.date == TODAY or leases(after) == ["review 2027-06-01"],
    ),
    "renew with a condition": (
        lambda entry, text, other: renew(entry, text, today=TODAY, last_day=JUNE, explicit=True, conditions=CONDITIONS),
        lambda after: leases(after) == ['review absent "old_client" in src/**/*.py or 2027-06-01'],
    ),
    "renew for good": (
        lambda entry, text, other: renew(entry, text, today=TODAY, last_day=None),
        lambda after: leases(after) == ["permanent"],
    ),
    "retire": (
        lambda entry, text, other: retire(entry, text, today=TODAY, reason="over"),
        lambda after: after.status == "retired",
    ),
    "retire for another": (
        lambda entry, text, other: retire(entry, text, today=TODAY, successor=other),
        lambda after: after.status == "retired" and after.superseded_by,
    ),
    "supersede another": (lambda entry, text, other: supersede(entry, text, other), lambda after: after.supersedes),
}


@pytest.mark.parametrize(("edit", "has_its_effect"), EDITS.values(), ids=EDITS)
@pytest.mark.parametrize("text", LOGS.values(), ids=LOGS)
def test_an_edit_changes_only_its_entry(text, edit, has_its_effect):
    before, lines = entries(text), text.split("\n")
    for index, record in enumerate(before):
        edited = edit(record, text, before[index - 1])
        after, new_lines = entries(edited), edited.split("\n")
        assert has_its_effect(after[index])
        assert [each.entry.name for each in after] == [each.entry.name for each in before]
        assert new_lines[: record.entry.first_line - 1] == lines[: record.entry.first_line - 1]
        assert new_lines[after[index].entry.last_line :] == lines[record.entry.last_line :]


def test_a_row_is_edited_in_its_cells():
    region = entries(ROWS)[1]
    assert "| Customers \\| laws | 2027-06-01 |\n" in renew(region, ROWS, today=TODAY, last_day=JUNE)
    assert "| Stay in one region<br>Status: Deprecated " in retire(region, ROWS, today=TODAY)


def test_evidence_stays_inside_a_section_and_is_refused_for_a_row():
    edited = add_evidence(entries(BULLETS)[0], BULLETS, "12 of 12 runs")
    assert [record.evidence for record in entries(edited)] == [("12 of 12 runs",), (), ()]
    with pytest.raises(HygieneError, match="row of a table"):
        add_evidence(entries(ROWS)[0], ROWS, "12 of 12 runs")
