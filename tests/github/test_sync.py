"""What gets an issue, what it says, and when it closes."""

import pytest

from tests.github.samples import ADR, DUE_ADR, RECORD, RULES, adr, record, records, rule

QUIET = {
    "a lease that ends in 15 days": {RECORD: record(ends="2027-01-09")},
    "a permanent record": {RECORD: record(ends="never")},
    "a retired record": {RECORD: record(status="retired")},
    "a proposal": {RECORD: record(status="proposed")},
    "a rule with no lease": {"AGENTS.md": "- Never use jQuery.\n"},
    "a young ADR": {ADR: adr(day="2026-06-01")},
}
ASKED = {
    "an expired record": ({RECORD: record()}, "No message queue"),
    "a lease that ends in 14 days": ({RECORD: record(ends="2027-01-08")}, "No message queue"),
    "an ADR past its review": ({ADR: DUE_ADR}, "Run in one region"),
    "an expired rule": ({"AGENTS.md": RULES}, "Never upgrade Django."),
    "a rule in two files": ({"AGENTS.md": RULES, "CLAUDE.md": RULES}, "Never upgrade Django."),
}


@pytest.mark.parametrize("files", QUIET.values(), ids=QUIET)
def test_quiet(hub, files):
    assert hub.push(files).sync().code == 0
    assert hub.writes() == []


@pytest.mark.parametrize(("files", "name"), ASKED.values(), ids=ASKED)
def test_one_issue_and_then_no_write_after_other_commits_and_days(hub, files, name):
    assert hub.push(files).sync().code == 0
    assert [(issue.title, issue.labels) for issue in hub.issues()] == [(f"Renew or retire: {name}", ["hygiene"])]
    hub.push({"README.md": "Another commit.\n"}).sync("--today", "2027-01-23")
    assert hub.writes() == []


def test_the_issue_quotes_links_and_says_how_to_answer(hub):
    hub.push({RECORD: record(more='evidence: ["trial: no effect in 40 runs"]\n')}).sync()
    link = f"{hub.url}/acme/shop/blob/{hub.repo.git('rev-parse', 'HEAD')}/{RECORD}?plain=1#L3"
    quotes = ["No message queue", "One database keeps up", "orders pass 50 a second", "trial: no effect in 40 runs"]
    for expected in [*quotes, link, "2026-12-01", "/renew 90d", "/keep", "/retire"]:
        assert expected in hub.issues()[0].body


def test_a_rules_reason_is_quoted(hub):
    hub.push({"AGENTS.md": RULES.replace("id=dj4o", 'reason="the admin theme breaks"')}).sync()
    assert "> the admin theme breaks" in hub.issues()[0].body


def test_new_evidence_reaches_an_open_issue(hub):
    hub.push({RECORD: record()}).sync()
    hub.push({RECORD: record(more="evidence: [docs/load.md]\n")}).sync()
    assert "- docs/load.md" in hub.issues()[0].body


def test_a_condition_gives_its_evidence_and_closes_when_it_is_false_again(hub):
    hub.push({"AGENTS.md": "- Never use Deno. <!-- hygiene: until exists deno.json -->\n", "deno.json": "{}"}).sync()
    assert "deno.json exists" in hub.issues()[0].body
    hub.repo.git("rm", "-q", "deno.json")
    hub.push().sync()
    assert hub.issues("closed")[0].comments == ["What ended this lease is no longer true."]


def test_closed_is_asked_once_and_a_failure_to_ask_closes_nothing(hub):
    hub.elsewhere["up/stream#4"] = upstream = hub.add("someone", "A bug")
    lease = "<!-- hygiene: review closed up/stream#4 -->"
    hub.push({"AGENTS.md": f"- Pin lxml. {lease}\n- Skip the XML tests. {lease}\n"}).sync()
    assert hub.writes() == []
    assert sum("/up/stream/" in request.path for request in hub.requests) == 1
    hub.close(upstream)
    hub.sync()
    assert ["4 was closed on 2026-12-25" in issue.body for issue in hub.issues()] == [True, True]
    hub.fail("GET /repos/up/stream", 502, times=3)
    assert "cannot tell whether up/stream#4 is closed" in hub.sync().err
    assert hub.writes() == []


SETTLED = {
    "renewed": (record(ends="2027-06-01"), "completed", "This was renewed until `2027-06-01`."),
    "kept": (record(ends="never"), "completed", "This was renewed, and no longer has an end."),
    "retired": (record(status="retired"), "completed", "This was retired."),
    "deleted": (None, "not_planned", f"This was deleted from `{RECORD}`."),
}


@pytest.mark.parametrize(("text", "state_reason", "comment"), SETTLED.values(), ids=SETTLED)
def test_closed_with_the_reason_and_reopened_by_a_revert(hub, text, state_reason, comment):
    hub.push({RECORD: record()}).sync()
    hub.repo.git("rm", "-q", RECORD)
    hub.push({RECORD: text} if text else {}).sync()
    assert [(issue.state_reason, issue.comments) for issue in hub.issues("closed")] == [(state_reason, [comment])]
    hub.push({RECORD: record()}).sync()
    assert [issue.state for issue in hub.issues("all")] == ["open"]


UNREADABLE = {
    "not UTF-8": (RECORD, record(), b"\xff\xff" + record().encode()),
    "a bad date": (RECORD, record(), record(ends="2026-13-45")),
    "broken front matter": (RECORD, record(), record(more="tags: [\n")),
    "emptied": (RECORD, record(), ""),
    "an instruction file with NUL bytes": ("AGENTS.md", RULES, RULES + "\0"),
    "a misspelt lease": ("AGENTS.md", RULES, RULES.replace("until", "untill")),
    "the digest's only ADR": (ADR, adr(), b"\xff\xff" + adr().encode()),
}


@pytest.mark.parametrize(("path", "good", "bad"), UNREADABLE.values(), ids=UNREADABLE)
def test_an_unreadable_file_closes_nothing(hub, path, good, bad):
    for content in (good, bad, good):
        assert hub.push({path: content}).sync().code == 0
        assert [issue.state for issue in hub.issues("all")] == ["open"]


OUT_OF_REACH = {
    "the file that imports it": ({"CLAUDE.md": "@docs/web.md\n", "docs/web.md": RULES}, "CLAUDE.md"),
    "a record with a live namesake": ({RECORD: record(), f"api/{RECORD}": record(ends="never")}, RECORD),
    "a rule with a live copy": ({"AGENTS.md": RULES, "api/AGENTS.md": RULES.replace("2026", "2030")}, "AGENTS.md"),
}


@pytest.mark.parametrize(("files", "path"), OUT_OF_REACH.values(), ids=OUT_OF_REACH)
def test_other_files_do_not_speak_for_an_unreadable_one(hub, files, path):
    hub.push(files).sync()
    hub.push({path: files[path] + "\0"}).sync()
    assert (len(hub.issues()), hub.writes()) == (1, [])


def test_a_sparse_checkout_closes_nothing(hub):
    hub.push({RECORD: record(), "src/app.py": ""}).sync()
    hub.repo.git("sparse-checkout", "set", "src")
    hub.sync()
    assert hub.writes() == []


def test_a_persons_close_holds_until_the_next_lease_ends(hub):
    hub.push({RECORD: record(ends="2027-01-01")}).sync()
    hub.close(hub.issues()[0])
    hub.sync("--today", "2027-02-01")
    assert hub.writes() == []
    hub.push({RECORD: record(ends="2027-06-01")}).sync("--today", "2027-06-02")
    assert [issue.state for issue in hub.issues("all")] == ["closed", "open"]


def test_a_person_may_reopen_what_we_closed(hub):
    hub.push({RECORD: record()}).sync()
    hub.push({RECORD: record(ends="never")}).sync()
    hub.threads[1].state = "open"
    hub.sync()
    assert hub.writes() == []


OWNERS = {
    "nobody": ("", {}, []),
    "the record's owner first": ('owner: "@wren"\n', {"CODEOWNERS": "* @maya\n"}, ["wren"]),
    "a team cannot be assigned": ('owner: "@acme/platform"\n', {"CODEOWNERS": "* @maya\n"}, ["maya"]),
    "an owner who has left": ("owner: gone\n", {".hygiene.yaml": "github:\n  assignee: milo\n"}, ["milo"]),
    "one of two has left": ("", {".github/CODEOWNERS": "*.md @gone @maya\n", "CODEOWNERS": "* @wren"}, ["maya"]),
    "all are refused": ("owner: gone\n", {}, []),
    "unreadable CODEOWNERS": ("", {"CODEOWNERS": b"* @maya \xff"}, []),
}


@pytest.mark.parametrize(("owner", "files", "expected"), OWNERS.values(), ids=OWNERS)
def test_assignees(hub, owner, files, expected):
    assert hub.push({RECORD: record(more=owner), **files}).sync().code == 0
    assert [issue.assignees for issue in hub.issues()] == [expected]


AUTHORS = {
    "an author whom GitHub does not know": ({}, {}, []),
    "an author who has left": ({"test@example.com": "gone"}, {}, []),
    "a bot": ({"test@example.com": "helper[bot]"}, {}, []),
    "an owner comes first": ({"test@example.com": "wren"}, {"CODEOWNERS": "* @maya\n"}, ["maya"]),
    "only a team owns it": ({"test@example.com": "wren"}, {"CODEOWNERS": "* @acme/web\n"}, ["wren"]),
    "no owner": ({"test@example.com": "wren"}, {}, ["wren"]),
}


@pytest.mark.parametrize(("accounts", "files", "expected"), AUTHORS.values(), ids=AUTHORS)
def test_the_author_is_who_wrote_the_rule_and_not_who_gave_it_a_lease(hub, monkeypatch, accounts, files, expected):
    hub.accounts = accounts | {"milo@example.com": "milo"}
    hub.roles["helper[bot]"] = "write"
    hub.push({"AGENTS.md": "- Never upgrade Django.\n", **files})
    monkeypatch.setenv("GIT_AUTHOR_EMAIL", "milo@example.com")
    assert hub.push({"AGENTS.md": RULES}).sync().code == 0
    assert [issue.assignees for issue in hub.issues()] == [expected]


LINKS = {
    "an open issue": ("up/stream#4", {}, False),
    "a pull request that was closed unmerged": ("up/stream#4", {"state": "closed", "head": "fix"}, False),
    "the same name on another server": ("https://example.org/up/stream/issues/4", {"state": "closed"}, False),
    "a merged pull request": ("up/stream#4", {"state": "closed", "head": "fix", "merged": True}, True),
    "a URL": ("SERVER/up/stream/issues/4", {"state": "closed"}, True),
    "an issue of this repository": ("#1", {"state": "closed"}, True),
}


@pytest.mark.parametrize(("link", "fields", "has_ended"), LINKS.values(), ids=LINKS)
def test_what_counts_as_closed(hub, link, fields, has_ended):
    hub.elsewhere["up/stream#4"] = hub.add("someone", "A bug", **fields)
    hub.push({"AGENTS.md": rule("Pin lxml.", f"review closed {link.replace('SERVER', hub.url)}")}).sync()
    assert any("Pin lxml" in issue.title for issue in hub.issues()) == has_ended


def test_a_linked_issue_is_evidence_and_a_failure_to_ask_rewrites_nothing(hub):
    hub.elsewhere["up/stream#4"] = hub.add("someone", "Crash on empty input")
    hub.push({"AGENTS.md": rule("Never parse with lxml; see up/stream#4.")}).sync()
    assert '4 is open ("Crash on empty input")' in hub.threads[2].body
    hub.fail("GET /repos/up/stream", 502, times=3)
    hub.sync()
    assert hub.writes() == []


def test_more_files_that_use_a_library_cause_no_write_but_a_new_version_does(hub):
    files = {"AGENTS.md": rule("Never use lodash."), "package.json": '{"dependencies": {"lodash": "4.1.0"}}'}
    hub.push(files | {"a.js": "import _ from 'lodash'\n"}).sync()
    hub.push({"b.js": "import _ from 'lodash'\n"}).sync()
    assert hub.writes() == []
    hub.push({"package.json": '{"dependencies": {"lodash": "5.0.0"}}'}).sync()
    assert "lodash 5.0.0 (4.1.0 when this was written)" in hub.threads[1].body


def test_past_the_limit_the_digest_waits_oldest_first_and_rolls(hub):
    days = {1: "2026-09-01", 2: "2026-07-01", 3: "2026-08-01", 4: "2027-01-02"}
    files = {f".decisions/{n}.md": record(n + 10, day, f"Choice {n}") for n, day in days.items()}
    hub.push(files | {ADR: adr(), ".hygiene.yaml": "github:\n  max_open_issues: 2\n"}).sync()
    assert [issue.title[-8:] for issue in hub.issues()[:2]] == ["Choice 2", "Choice 3"]
    listed = [line.split("`")[1] for line in hub.digest.body.splitlines() if line.startswith(("- `", "#### "))]
    assert listed == ["0011", "0014", "0003"]
    hub.close(hub.threads[1])
    hub.sync()
    assert hub.issues()[-1].title.endswith("Choice 1")
    assert "Choice 1" not in hub.digest.body
    assert "Choice 2" not in hub.digest.body


def test_a_closed_digest_stays_closed_until_something_new_is_waiting(hub):
    hub.push({ADR: adr()}).sync()
    hub.close(hub.digest)
    hub.repo.git("mv", ADR, "docs/adr/0003-region.md")
    hub.push().sync()
    assert hub.writes() == []
    hub.push({"docs/adr/0004-sql.md": adr("Use SQL")}).sync()
    assert hub.digest.state == "open"
    hub.repo.git("rm", "-rq", "docs")
    hub.push().sync()
    assert hub.digest.state == "closed"


def test_500_expired_records_all_appear_and_an_idle_sync_is_three_reads(hub):
    for number in range(50_000):
        hub.add("someone", f"Bug {number}")
    assert hub.push(records(500)).sync().code == 0
    ours = hub.issues()[50_000:]
    assert len(ours) == 11
    assert all(f"`{number:04}`" in ours[-1].body for number in range(11, 501))
    hub.sync()
    assert [request.verb for request in hub.requests] == ["GET"] * 3


def test_a_dry_run_prints_the_plan(hub):
    result = hub.push({RECORD: record(more="owner: wren\n")}).sync("--dry-run")
    assert result.out == f'would open "Renew or retire: No message queue" for {RECORD}, asking wren\n'
    assert hub.writes() == []


def test_a_run_on_another_branch_writes_nothing(hub, monkeypatch):
    hub.push({RECORD: record()}).event("workflow_dispatch", {})
    monkeypatch.setenv("GITHUB_REF", "refs/heads/experiment")
    assert "not the default branch" in hub.sync().err
    assert hub.writes() == []
