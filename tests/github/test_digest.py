"""What the digest asks about, in which order, and what `all` answers for."""

import re

import pytest

from tests.github.samples import RECORD, adr, old_adrs, record, records, rule

FOR_NOW = "- Skip the upload tests for now.\n"
WAITING = "- Pin lxml to 4.9 until up/stream#4 is fixed.\n"


def asked(hub):
    return re.findall(r"^#### `\w+` (.*)", hub.digest.body, re.MULTILINE)


def test_five_at_a_time_and_the_next_when_all_are_renewed(hub):
    hub.push(old_adrs(7)).sync()
    assert asked(hub) == [f"Topic {number}" for number in range(1, 6)]
    assert "2 more" in hub.digest.body
    hub.say(hub.digest, "/renew all")
    hub.merge(hub.pulls()[0])
    hub.sync()
    assert asked(hub) == ["Topic 6", "Topic 7"]


def test_the_most_consequential_come_first(hub):
    files = old_adrs(6) | {".hygiene.yaml": "github:\n  digest_size: 4\n", "src/cron.py": "run()\n"}
    for number in (3, 6):
        files[f"docs/adr/000{number}-topic.md"] += "\nJobs are listed in `src/cron.py`.\n"
    hub.push(files | {"AGENTS.md": FOR_NOW + "- Follow ADR-0005.\n- Follow ADR-0006.\n"}, day="2025-01-01")
    hub.repo.git("rm", "-q", "src/cron.py")
    hub.push().sync()
    assert asked(hub) == ["Topic 6", FOR_NOW[2:-1], "Topic 3", "Topic 5"]


def test_the_decision_to_keep_records_comes_last(hub):
    hub.push(old_adrs(2) | {"docs/adr/0000-adrs.md": adr("Record architecture decisions", day="2020-01-01")}).sync()
    assert asked(hub) == ["Topic 1", "Topic 2", "Record architecture decisions"]


def test_a_record_without_a_decision_is_quoted_by_its_reason(hub):
    hub.push({"docs/adr/0001-topic.md": adr().partition("## Decision")[0]}).sync()
    assert "> All our customers are in one country." in hub.digest.body


def test_ended_leases_are_never_left_out(hub):
    hub.push(records(8) | {".hygiene.yaml": "github:\n  max_open_issues: 0\n  digest_size: 1\n"}).sync()
    assert all(f"Choice {number}" in hub.digest.body for number in range(1, 9))


def test_a_digest_of_any_size_fits_and_answers_every_id(hub):
    files = {f"docs/adr/{n:04}-topic.md": adr(f"Topic {n} " + "word " * 30) for n in range(1, 301)}
    assert hub.push(files | {".hygiene.yaml": "github:\n  digest_size: 1000\n"}).sync().code == 0
    assert all(f"`{number:04}`" in hub.digest.body for number in range(1, 301))


def test_the_suggestions_can_be_pasted(hub):
    files = {"docs/adr/0009-cron.md": adr("Use cron") + "\nSee `ops/cron.tab`.\n", "ops/cron.tab": "@daily\n"}
    hub.push(old_adrs(1) | files, day="2025-01-01").repo.git("rm", "-q", "ops/cron.tab")
    hub.push().sync()
    hub.say(hub.digest, hub.digest.body.split("```")[1])
    assert re.findall(r"^- (\w+) docs/adr/(\d+)", hub.pulls()[0].body, re.MULTILINE) == [
        ("Retired", "0009"),
        ("Renewed", "0001"),
    ]


def test_all_spares_what_was_answered_by_name_and_says_what_it_leaves_out(hub):
    files = {"AGENTS.md": rule("Never use Deno.", "until exists deno.json"), "deno.json": "{}"}
    hub.push(old_adrs(2) | files | {".hygiene.yaml": "github:\n  max_open_issues: 0\n"}).sync()
    hub.say(hub.digest, "/retire 1")
    hub.say(hub.digest, "/renew all 1y")
    assert re.findall(r"^- (\w+) (\S+\.md)", hub.pulls()[0].body, re.MULTILINE) == [
        ("Retired", "docs/adr/0001-topic.md"),
        ("Renewed", "docs/adr/0002-topic.md"),
    ]
    assert "Left out: rule" in hub.digest.comments[-1]


def test_all_is_not_what_has_an_issue_of_its_own_or_came_later(hub):
    hub.push(old_adrs(1) | {RECORD: record()}).sync()
    hub.push(old_adrs(2)).say(hub.digest, "/renew all")
    assert hub.store.changed(hub.pulls()[0].head) == ["docs/adr/0001-topic.md"]


@pytest.mark.parametrize(("written", "is_asked"), [("2026-06-28", False), ("2026-06-27", True)])
def test_a_temporary_statement_is_asked_about_after_180_days(hub, written, is_asked):
    hub.push({"AGENTS.md": FOR_NOW}, day=written).sync()
    assert bool(hub.issues()) == is_asked


@pytest.mark.parametrize("comment", ["/renew all 6 months", "/retire all"])
def test_an_answer_settles_a_temporary_statement(hub, comment):
    hub.push({"AGENTS.md": FOR_NOW}, day="2025-01-01").sync()
    hub.say(hub.digest, comment)
    hub.merge(hub.pulls()[0])
    hub.sync()
    assert hub.issues() == []


def test_a_temporary_statement_gets_its_own_issue_when_the_one_it_links_closes(hub):
    hub.elsewhere["up/stream#4"] = upstream = hub.add("someone", "A bug")
    hub.push({"AGENTS.md": WAITING}, day="2025-01-01").sync()
    assert "/renew" in hub.digest.body.split("```")[1]
    hub.close(upstream)
    hub.sync()
    (issue,) = hub.issues()
    assert issue.title.startswith("Renew or retire: Pin lxml")
    hub.fail("GET /repos/up/stream", 502, times=3)
    hub.sync()
    assert hub.writes() == []
    hub.say(issue, issue.body.split("```")[1])
    assert b"lxml" not in hub.store.read(hub.pulls()[0].head, "AGENTS.md")


def test_a_pull_request_that_was_merged_before_the_statement_does_not_end_it(hub):
    hub.elsewhere["up/stream#4"] = hub.add("someone", "A change", state="closed", head="topic", merged=True)
    hub.push({"AGENTS.md": WAITING}, day="2027-01-10").sync("--today", "2027-01-11")
    assert hub.writes() == []
