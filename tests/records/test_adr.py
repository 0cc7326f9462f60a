from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hygiene.errors import Unreadable
from tests.records.layouts import LAYOUTS
from tests.records.reading import adr, read


@pytest.mark.parametrize(("path", "text"), LAYOUTS.values(), ids=LAYOUTS)
def test_every_layout_reads_the_same(path, text):
    record = read(text, path)
    assert (record.id, record.title, record.status, record.date) == ("0007", "Queue", "active", date(2025, 3, 14))
    assert record.decision.startswith("We put them in a queue")
    assert (record.leases, record.problems, record.native) == ((), (), False)


STILL_IN_FORCE = {
    "a callout about one part": adr("Status: Accepted\n\n> **Deprecated:** the old flag"),
    "a callout that names what it superseded": adr("Status: Accepted\n\n> Superseded [ADR 2](0002-cron.md)"),
    "a wrapped callout": adr("Status: Accepted\n\n> Deprecated\n> flags stay for a year."),
    "the end of a wrapped callout": adr("Status: Accepted\n\n> The old flag is\n> deprecated."),
    "a caption that limits": adr("Status: Accepted\n\n> PARTIAL: This ADR is superseded by ADR-9"),
    "its end is still to come": adr("Status: To be superseded"),
    "a verdict as the decision": adr("| Field | Value |\n|-|-|\n| Decision | Approved |"),
    "a header in YAML below the title": adr("```yaml\nid: 7\nstatus: accepted\n```"),
    "it supersedes another": adr("## Status\n\nAccepted\n\nSupersedes [2. Cron](0002-cron.md)"),
    "it replaced another": adr("Status: Accepted, replaced [ADR-2](0002-cron.md)"),
    "in part": adr("Status: Partly superseded"),
    "in part, said afterwards": adr("Status: Superseded in part by ADR-9"),
    "in part, in brackets": adr("Status: Superseded by [ADR-9](0009-x.md) (partially)"),
    "in part, below": adr("## Status\n\nAccepted\n\nPartially superseded by [ADR-9](0009-x.md)"),
    "for one subject": adr("## Status\n\nAccepted\n\nSuperseded by ADR-9 for the mail jobs"),
    "one section": adr("Status: Accepted; section 3 superseded by ADR-9"),
    "no successor": adr("Status: Accepted (no superseding ADR; not deprecated)"),
    "empty label": adr("Status: Accepted\nSuperseded by:\nDate: 2025-03-14"),
    "none, with a number after it": adr("Status: Accepted\nSuperseded by: none as of 2025"),
    "a box left unticked": adr("## Status\n\n- [x] Accepted\n- [ ] Superseded by 0009"),
    "in part, across lines": adr("## Status\n\nAccepted. Partially\nsuperseded by ADR-9"),
    "for one subject, across lines": adr("## Status\n\nAccepted\n\nSuperseded by ADR-9\nfor the mail jobs."),
    "a placeholder": adr("Status: Accepted\nSuperseded by: ADR-XXXX"),
    "empty list": adr("---\nstatus: accepted\nsuperseded_by: []\n---"),
    "a plan": adr("## Status\n\nAccepted\n\nThis ADR will be superseded by ADR-9."),
    "a remark": adr("Status: Accepted (deprecated endpoints remain)"),
    "another design": adr("Status: Accepted", "\nThe old poller was\nsuperseded by ADR-3.\n"),
    "another record": adr("Status: Accepted", "\n## Links\n\n- [ADR-2](0002-cron.md), superseded by ADR-7\n"),
    "a fenced example": adr("Status: Accepted\n\n```\nSuperseded by ADR-9\n```"),
    "a comment": adr("Status: Accepted\n<!--\nSuperseded by ADR-9\n-->"),
    "a rejected option": adr("Status: Accepted", "\n### Cron\n\n**Status:** Rejected\n"),
    "a word in the title": adr("Status: Accepted").replace("Queue", "Queue (deprecated jobs)", 1),
    "a word in a link": adr("Status: Accepted, see [Rejected ideas](rejected.md)"),
}


@pytest.mark.parametrize("text", STILL_IN_FORCE.values(), ids=STILL_IN_FORCE)
def test_stays_in_force(text):
    assert read(text).status == "active"


SUPERSEDED = {
    "a banner": (adr("> **DEPRECATED**\n\nStatus: Accepted"), ""),
    "a dated banner that goes on": (adr("> **Superseded 2026-02-02.** We left the queue.\n\nStatus: Accepted"), ""),
    "a notice that goes on": (adr("This ADR is obsolete. Jobs run at once now.\n\nStatus: Accepted"), ""),
    "after a caption": (adr("> **OLD PAGE** — This ADR has been superseded by ADR-9.\n\nStatus: Accepted"), "ADR-9"),
    "in the status": (adr("## Status\n\nSuperceded by [9. Bus](0009-bus.md)"), "0009-bus.md"),
    "by its id": (adr("---\nstatus: superseded by ADR-0009\n---"), "ADR-0009"),
    "struck out": (adr("Status: ~~Accepted~~ Superseded by ADR-9"), "ADR-9"),
    "on the same line": (adr("Status: Accepted (2024-01-02), now superseded by ADR-9"), "ADR-9"),
    "below Accepted": (adr("## Status\n\nAccepted\n\n* Superseded by [ADR 9](0009-bus.md)"), "0009-bus.md"),
    "a label": (adr("**Status:** Accepted\n**Superseded by:** [ADR-9](0009-bus.md)"), "0009-bus.md"),
    "a row": (adr("| | |\n|-|-|\n| Status | Accepted |\n| Superseded by | ADR-9 |"), "ADR-9"),
    "a key": (adr("---\nstatus: accepted\nsuperseded-by: 0009-bus.md\n---"), "0009-bus.md"),
    "the links": (adr("- Status: accepted", "\n## Links\n\n- Superseded by [Bus](0009-bus.md)\n"), "0009-bus.md"),
    "a footnote": (adr("Status: Superseded [^1]", "\n[^1]: Superseded by [Bus](0009-bus.md)\n"), "0009-bus.md"),
    "a callout": (
        adr("> **Note:** This ADR has been superseded by [Bus](0009-bus.md).\n\nStatus: Accepted"),
        "0009-bus.md",
    ),
    "a bold callout": (adr("> ⚠️ **Superseded** by [Bus](0009-bus.md)"), "0009-bus.md"),
    "title and admonition": (
        adr(":::note Superseded\n\nThis ADR has been superseded by\n[Bus](0009-bus.md)\n\n:::").replace(
            "Queue", "[superseded] Queue", 1
        ),
        "0009-bus.md",
    ),
    "the title alone": (adr("").replace("Queue", "Queue (deprecated)", 1), ""),
    "a notice": (adr("Status: Accepted\n\n> [!WARNING]\n> This ADR is deprecated."), ""),
    "a stub": ("# 7. Queue\n\n**Status:** Superseded\n**See:** [Bus](0009-bus.md)\n", "0009-bus.md"),
    "a revision": (
        adr("Status: Deprecated\n\n|Revision|Date|Info|\n|-|-|-|\n|2|2025-03-14|Ended in favor of ADR-9|"),
        "ADR-9",
    ),
    "a date is no successor": (adr("Status: Deprecated on 2025-03-14"), ""),
    "a later step": (adr("## Status\n\nAccepted: 2024-01-02\n\nDeprecated: 2025-03-14"), ""),
    "French": (adr("Statut : Remplacé par [ADR-9](0009-bus.fr.md)"), "0009-bus.fr.md"),
    "German, below": (adr("## Status\n\nAkzeptiert\n\nErsetzt durch ADR-9"), "ADR-9"),
    "Chinese": (adr("状态：已被 [ADR-9](0009-bus.md) 取代"), "0009-bus.md"),
    "Japanese": (adr("ステータス: ADR-9 により置き換え"), "ADR-9"),
}


@pytest.mark.parametrize(("text", "successor"), SUPERSEDED.values(), ids=SUPERSEDED)
def test_retired(text, successor):
    record = read(text)
    assert (record.status, record.superseded_by) == ("retired", successor)


@pytest.mark.parametrize(
    ("value", "status"),
    [
        ("Proposed | Accepted | Deprecated | Superseded by ADR-NNNN", None),
        ("{proposed / accepted}", None),
        ("ask Ana", None),
        ("Not yet accepted", "proposed"),
        ("Not accepted yet", "proposed"),
        ("Draft (=> Accepted)", "proposed"),
        ("Living", "active"),
        ("Depreciated", "retired"),
        ("Pending approval", "proposed"),
        ("Under review", "proposed"),
        ("DRAFT Implemented", "proposed"),
        ("on-hold", "proposed"),
        ("Proposed, will be accepted once the trial ends", "proposed"),
        ("proposed | partially superseded by [9](0009-bus.md)", "proposed"),
        ("Partially Implemented", "active"),
        ("Accepted, not yet implemented", "active"),
        ("Accepted / implementation pending", "active"),
        ("Rejected (2025-03-14); the vendor was not adopted", "rejected"),
        ("Not accepted", "rejected"),
        ("承認待ち", "proposed"),
        ("不採用", "rejected"),
        ("提议中", "proposed"),
        ("승인 대기", "proposed"),
        ("Kabul edilmedi", "rejected"),
        ("Не принято", "rejected"),
        ("Rechazada", "rejected"),
        ("Em análise", "proposed"),
    ],
)
def test_status_words(value, status):
    assert read(adr(f"Status: {value}")).status == status


@pytest.mark.parametrize(
    "tail",
    [
        "\n### A\n\n#### Status\n\nRejected\n\n### B\n\n#### Status\n\nAccepted\n",
        "\n## State\n\nThe file is replaced.\n",
    ],
    ids=["of options", "of the program"],
)
def test_a_status_that_is_not_the_records(tail):
    assert read(adr("", tail)).status is None


UNDATED = {
    "in a link": adr("Status: accepted, after http://example.com/blog/2011/11/15/records"),
    "a successor's name": adr("Status: superseded by [ADR 2023-03-14](2023-03-14-bus.md)"),
    "a bare file name": adr("Status: superseded by 2023-03-14-bus"),
    "a version": adr("## Changelog\n\n- 2025.1.0 is the first to have it"),
    "a placeholder": adr("Date: YYYY-MM-DD"),
    "in the argument": adr("", "\n### Release\n\nDate: 2025-03-14\n\nIt shipped.\n\n## Consequences\n\nFew.\n"),
    "a table of releases": adr("", "\n| Version | Date | Status |\n|-|-|-|\n| 1 | 2025-03-14 | Deprecated |\n"),
    "a section of the design": adr("", "\n### Date\n\nAs in 2025-03-14.\n\n### History\n\n- 2025-03-14: Kafka 4\n"),
    "impossible": adr("Date: 2025-02-30"),
    "ambiguous": adr("Date: 03/04/2025"),
}


@pytest.mark.parametrize("text", UNDATED.values(), ids=UNDATED)
def test_no_date_and_no_fault(text):
    record = read(text)
    assert (record.date, record.problems) == (None, ())


@pytest.mark.parametrize("label", ["Date (UTC)", "Date (YYYY-MM-DD)", "Date modified", "Written", "Revisited"])
def test_labels_of_a_date(label):
    assert read(adr(f"Status: accepted\n{label}: 2025-03-14")).date == date(2025, 3, 14)


@pytest.mark.parametrize(
    ("heading", "title"), [("7 Queue", "Queue"), ("7 day logs", "7 day logs"), ("9 Lives", "9 Lives")]
)
def test_a_bare_number_leaves_the_title_only_if_it_is_the_files(heading, title):
    assert read(f"# {heading}\n").title == title


def test_a_date_in_the_name_is_kept_apart():
    record = read(adr("Status: accepted"), "docs/adr/20220708-queue.md")
    assert (record.id, record.date, record.named_date) == ("20220708-queue", None, date(2022, 7, 8))


def test_day_order_comes_from_the_folder_or_the_file():
    unsure = adr("Date: 03/04/2025")
    assert read(unsure).needs_day_order
    assert read(unsure, order="day-first").date == date(2025, 4, 3)
    assert read(unsure, order="month-first").date == date(2025, 3, 4)
    assert read(adr("Date: 25/04/2025")).day_orders == ("day-first",)
    assert read(adr("Date: 1/25/2025\nUpdated: 03/04/2025"), order="day-first").date == date(2025, 3, 4)


def test_what_an_issue_would_quote():
    head = "- Status: accepted\n- Owner: @acme/jobs\n- Tags: jobs, `queue`\n- Revisit when: a second region opens"
    record = read(adr(head))
    assert (record.owner, record.tags, record.revisit_when) == (
        "@acme/jobs",
        ("jobs", "queue"),
        "a second region opens",
    )
    assert (record.decision, record.reason) == ("We put them in a queue.", "Jobs pile up at night.")


def test_labelled_paragraphs_stand_in_for_sections():
    record = read("# Queue\n\n**Status:** Active\n\n**Decision:** Use a\nqueue.\n\n**Rationale:** Jobs pile up.\n")
    assert (record.decision, record.reason) == ("Use a queue.", "Jobs pile up.")


@pytest.mark.parametrize(
    ("keys", "faults"),
    [
        ("title: *Really* use it & more!\nglobs: *.ts", []),
        ("a: &x [1, 2]\nb: [*x, *x]", [2, 3]),
        ("a: !!python/object:os.system x", [2]),
        ("a: " + "[" * 30 + "]" * 30, [2]),
        ("\n".join(f"{' ' * depth}a:" for depth in range(30)), [2]),
    ],
    ids=["only looks like it", "aliases", "a tag", "deep brackets", "deep indents"],
)
def test_front_matter_must_be_plain(keys, faults):
    assert [problem.line for problem in read(adr(f"---\n{keys}\n---")).problems] == faults


def test_refuses_past_its_limits():
    with pytest.raises(Unreadable, match="20,000 lines"):
        read("x\n" * 20_001)
    with pytest.raises(Unreadable, match="16 KiB"):
        read("---\ntitle: " + "x" * 17_000 + "\n---\n")


PIECES = sorted({line for _, text in LAYOUTS.values() for line in text.split("\n")})
PIECES += [
    "Expires: 03/04/2027",
    "review_in: 9999 years",
    "Revisit by Q2 2027.",
    "<!--",
    "```",
    "|",
    "status: live",
    "id: 1",
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=12), max_size=14), st.sampled_from(["md", "rst", "adoc"]))
def test_any_text_is_read_with_its_lines_inside_the_file(lines, suffix):
    text = "\n".join(lines)
    if record := read(text, f"docs/adr/0007-queue.{suffix}"):
        for placed in (record, *record.leases, *record.problems):
            assert 1 <= placed.line <= text.count("\n") + 1
