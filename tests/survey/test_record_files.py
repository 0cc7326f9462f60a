import os

import pytest

from hygiene.survey.load import survey
from tests.records.logs import BULLETS, ROWS

ADR = "# {}\n\nStatus: accepted\nDate: 2026-12-01\n"


def test_an_entry_has_its_own_key_address_and_finding(repo):
    repo.commit({"DECISIONS.md": BULLETS})
    assert [(item.key, item.address, item.state) for item in survey().items] == [
        ("adr:DECISIONS.md#d-1", "DECISIONS.md:5", "live"),
        ("adr:DECISIONS.md#d-2", "DECISIONS.md:12", "due"),
        ("adr:DECISIONS.md#d-3", "DECISIONS.md:20", "live"),
    ]
    assert repo.findings() == ["review-due DECISIONS.md:16"]


def test_windows_line_ends_and_a_byte_order_mark_change_nothing(repo):
    repo.commit({"DECISIONS.md": "\ufeff" + ROWS.replace("\n", "\r\n")})
    assert repo.findings() == ["review-due DECISIONS.md:6"]


def test_a_flaw_in_one_entry_leaves_the_others_readable(repo):
    repo.commit({"DECISIONS.md": BULLETS.replace("2026-08-01", "2026-02-30")})
    assert [item.state for item in survey().items] == ["live", "invalid", "live"]


def test_a_conflict_in_a_log_is_one_finding(repo):
    repo.commit({"DECISIONS.md": BULLETS.replace("It is easy", "<<<<<<< a\nSo.\n\n=======\n>>>>>>> b\nIt is easy")})
    assert repo.findings() == ["invalid DECISIONS.md:25"]


@pytest.mark.parametrize(("after", "expected"), [("otherwise.", ["review-due DECISIONS.md:16"]), ("all here.", [])])
def test_an_ignore_comment_holds_for_its_entry(repo, after, expected):
    repo.commit({"DECISIONS.md": BULLETS.replace(after, f"{after} <!-- hygiene: ignore review-due -->")})
    assert repo.findings() == expected


def test_a_log_that_agents_load_keeps_its_rules(repo):
    log = BULLETS.replace("otherwise.", "otherwise. <!-- hygiene: until 2026-03-01 id=pile -->")
    repo.commit({"CLAUDE.md": "@DECISIONS.md\n", "DECISIONS.md": log})
    found = survey()
    assert [(item.id, item.state) for item in found.rule_items if item.rule.lease_spans] == [("pile", "expired")]
    assert (len(found.records), repo.findings()) == (3, ["rule-expired DECISIONS.md:10", "review-due DECISIONS.md:16"])


SKIPPED = {
    "template": ("docs/adr/0000-short-title.md", "# Title\n"),
    "index or guide": ("docs/adr/contributing.md", "# How to write one\n"),
    "states no status, decision or review date": ("docs/adr/mail-notes.md", "# Mail\n\nSome thoughts.\n"),
    "index of other records": ("DECISIONS.md", "| No | Title | Status |\n|--|--|--|\n| 1 | One region | accepted |\n"),
    "a decision log with no entries": ("DECISIONS.md", "# Decisions\n\nNewest last.\n"),
    "a decision log whose entries cannot be told apart": ("DECISIONS.md", "# Decisions\n\n- Queue\n- Region\n"),
    "part of a skill": (".claude/skills/adr/examples/0001-queue.md", ADR.format("1. Queue")),
}


@pytest.mark.parametrize("reason", SKIPPED)
def test_why_a_file_is_skipped(repo, reason):
    path, text = SKIPPED[reason]
    repo.commit(
        {path: text, "docs/adr/0001-a.md": ADR.format("1. One region"), ".claude/skills/adr/SKILL.md": "Write.\n"}
    )
    found = survey()
    assert (found.skipped, [record.path for record in found.records]) == ({path: reason}, ["docs/adr/0001-a.md"])
    assert len(found.notes) == ("told apart" in reason)


@pytest.mark.parametrize("path", ["docs/decisions/GH-42-queue.md", "docs/decisions/issue-7-email-templates.md"])
def test_a_record_named_after_a_ticket(repo, path):
    repo.commit({path: "# Queue the mail\n\nIt piles up.\n"})
    assert [record.path for record in survey().records] == [path]


def test_a_name_that_ends_in_adr(repo):
    repo.commit({"docs/QUEUE-ADR.md": ADR.format("Queue"), "docs/write-an-adr.md": "# How\n\n## Context\n\nSay it.\n"})
    assert [record.path for record in survey().records] == ["docs/QUEUE-ADR.md"]


def test_a_label_that_may_be_a_review_is_mentioned(repo):
    repo.commit({"docs/adr/0001-a.md": ADR.format("1. Queue") + "Next vendor review: 2027-05-01\n"})
    assert 'docs/adr/0001-a.md:5: the date beside "Next vendor review"' in survey().notes[0]


def test_records_in_a_submodule_are_mentioned(repo):
    repo.commit({".gitmodules": '[submodule "adr"]\n\tpath = docs/adr\n\turl = ../adr\n'})
    assert "docs/adr is a submodule" in survey().notes[0]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="a pipe stands in for a file that a sandbox denies")
@pytest.mark.parametrize(("is_swept", "expected"), [(True, []), (False, ["invalid docs/adr/0001-a.md:1"])])
def test_a_record_that_our_own_denial_withholds_is_no_fault(repo, is_swept, expected):
    path = "docs/adr/0001-a.md"
    repo.commit({"CLAUDE.md": "# Notes\n", path: ADR.format("1. Queue") + "Expires: 2026-12-10\n"})
    if is_swept:
        repo.run("sweep")
    os.remove(path)
    os.mkfifo(path)
    assert repo.findings() == expected
    repo.run("sweep")
    assert (repo.root / ".ignore").exists() == is_swept
    assert not is_swept or path in repo.read(".ignore")


NO_CONFLICTS = {
    "two folders": ("a/adr/0002-queue.md", "b/adr/0002-region.md"),
    "a translation": ("adr/0002-queue.md", "adr/0002-queue.fr.md"),
    "an appendix": ("adr/0002-queue.md", "adr/0002-appendix-costs.md"),
    "a letter after the number": ("adr/0002-queue.md", "adr/0002a-region.md"),
    "two series": ("adr/ADR-OPS-002-queue.md", "adr/ADR-WEB-002-region.md"),
    "one day": ("adr/20260105-queue.md", "adr/20260105-region.md"),
    "one ticket": ("adr/GH-42-queue.md", "adr/GH-42-region.md"),
}


@pytest.mark.parametrize("paths", NO_CONFLICTS.values(), ids=NO_CONFLICTS)
def test_a_number_may_be_shared(repo, paths):
    repo.commit(dict.fromkeys(paths, ADR.format("Queue")))
    assert (len(survey().records), repo.findings()) == (2, [])


def test_two_records_with_one_number(repo):
    repo.commit(dict.fromkeys(("adr/0002-queue.md", "adr/002-region.md"), ADR.format("Queue")))
    repo.commit({"DECISIONS.md": "## D-1: Mail\n\nSo.\n\n## D-001: Prices\n\nSo.\n"})
    places = ["DECISIONS.md:1", "DECISIONS.md:5", "adr/0002-queue.md:1", "adr/002-region.md:1"]
    assert repo.findings() == [f"record-conflict {place}" for place in places]


def test_a_record_that_another_supersedes_is_retired(repo):
    newer = ADR.format("2. Queue") + "Supersedes: ADR-1\n"
    repo.commit({"adr/0001-a.md": ADR.format("1. Inline") + "Review by: 2026-12-20\n", "adr/0002-b.md": newer})
    assert repo.findings() == ["record-conflict adr/0001-a.md:1"]
    assert [item.served for item in survey().items] == [False, True]
