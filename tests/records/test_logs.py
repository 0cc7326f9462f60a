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
        ("docs/decisions/backend.md", NESTED, ["ADR-1", "ADR-2", "ADR-3"]),
        ("security/waivers.md", WAIVERS, ["W1", "W2"]),
        ("docs/adr/0001-first.md", TWO_ADRS, ["ADR-1", "ADR-2"]),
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
    [("D-1: Old cache REMOVED", None), ("~~D-1: Old cache~~", "retired"), ("D-1: Old cache (superseded)", "retired")],
)
def test_a_heading_may_end_its_entry(heading, status):
    assert entries(f"# Decisions\n\n## {heading}\n\nWords.\n")[0].status == status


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
