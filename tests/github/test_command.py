"""From a comment to a pull request."""

import pytest

from hygiene.github.pages.digest import DIGEST_TITLE
from tests.github.samples import ADR, DUE_ADR, RECORD, RULES, adr, record, rule
from tests.github.standin import BOT

NO_ISSUES = {".hygiene.yaml": "github:\n  max_open_issues: 0\n"}


@pytest.fixture
def issue(hub):
    hub.push({RECORD: record()}).sync()
    return hub.threads[1]


def states(hub):
    listed = hub.repo.run("list", "--all", "--format", "json").json
    return [(item["state"], item["expires_on"]) for item in listed["records"] + listed["rules"]]


QUIET = {
    "chat": lambda hub, issue: hub.say(issue, "Still true, I think."),
    "an edited comment": lambda hub, issue: hub.say(issue, "/retire", action="edited"),
    "a bot": lambda hub, issue: hub.say(issue, "/retire", login=BOT),
    "another issue": lambda hub, issue: hub.say(hub.add("maya", "A bug"), "/retire"),
    "a forged issue": lambda hub, issue: hub.say(hub.add("stranger", "Renew", issue.body), "/retire"),
    "a pull request": lambda hub, issue: hub.say(hub.add(BOT, "Renew", issue.body, head="topic"), "/retire"),
    "a dry run": lambda hub, issue: hub.say(issue, "/retire", "--dry-run"),
}


@pytest.mark.parametrize("act", QUIET.values(), ids=QUIET)
def test_quiet(hub, issue, act):
    assert (act(hub, issue).code, hub.writes()) == (0, [])


ANSWERS = {
    "a record for days": ({RECORD: record()}, "/renew 90d still one database", ("live", "2027-03-25")),
    "a record until a date": ({RECORD: record()}, "/renew 2027-08-01", ("live", "2027-08-01")),
    "a record for a year": ({RECORD: record()}, "/renew for a year", ("live", "2027-12-25")),
    "a record kept": ({RECORD: record()}, "/keep it is the law", ("live", None)),
    "an ADR": ({ADR: DUE_ADR}, "/renew 30d", ("live", "2027-01-24")),
    "a rule": ({"AGENTS.md": RULES}, "/renew 90d", ("live", "2027-03-25")),
    "a rule in UTF-16": ({"AGENTS.md": RULES.encode("utf-16")}, "/renew 90d", ("live", "2027-03-25")),
    "a record retired": ({RECORD: record()}, "/retire we have a queue now", ("inactive",)),
    "a rule retired": ({"AGENTS.md": RULES}, "/retire", ("inactive",)),
}


@pytest.mark.parametrize(("files", "comment", "state"), ANSWERS.values(), ids=ANSWERS)
def test_from_expiry_to_closed_issue(hub, files, comment, state):
    hub.push(files).sync()
    assert hub.say(hub.threads[1], comment).code == 0
    assert hub.repo.git("status", "--porcelain") == ""
    (reply,) = hub.threads[1].comments
    assert reply.startswith("Opened #2. Merging it closes this issue.\n\n- Re")
    hub.merge(hub.threads[2])
    hub.sync()
    assert (hub.issues(), hub.writes()) == ([], [])
    assert [each[: len(state)] for each in states(hub)] == [state]


@pytest.mark.parametrize("main_moves", [False, True])
def test_a_second_answer_replaces_the_first(hub, main_moves):
    hub.push({"AGENTS.md": RULES}).sync()
    hub.say(hub.threads[1], "/retire")
    if main_moves:
        hub.push({"README.md": "Hello.\n"})
    hub.say(hub.threads[1], "/renew 30d", login="milo")
    (pull,) = hub.pulls("all")
    assert (pull.title, hub.store.changed(pull.head)) == ("Renew: Never upgrade Django.", ["AGENTS.md"])


@pytest.mark.parametrize("author", [None, BOT], ids=["no author", "an author in another shape"])
def test_an_event_without_the_whole_issue_says_what_it_lacks(hub, issue, author):
    fields = {"number": 1} | ({"user": author, "state": "open", "body": issue.body} if author else {})
    hub.event("issue_comment", {"issue": fields, "comment": {"body": "/renew", "user": {"login": "wren"}}})
    result = hub.repo.run("github", "command")
    assert (result.code, "`user.login`" in result.err, hub.pulls()) == (2, True, [])


def test_the_same_event_again_changes_nothing(hub, issue):
    for _ in range(2):
        hub.say(issue, "/renew 90d")
    assert hub.writes() == ["POST /repos/acme/shop/issues/1/comments"]


def test_a_push_to_main_during_the_run_is_not_undone(hub, issue):
    hub.push({RECORD: record().replace("the load", "the load, for now")}).repo.git("checkout", "-q", "HEAD~")
    hub.say(issue, "/renew 90d")
    assert b"for now" in hub.store.read(hub.store.merge(hub.pulls()[0].head), RECORD)


def test_a_persons_commit_on_the_branch_is_kept(hub, issue):
    hub.say(issue, "/renew 90d")
    branch = hub.pulls()[0].head
    hub.store.move(branch, theirs := hub.store.commit(f"{branch}^{{tree}}", [branch], "Reword"))
    hub.say(issue, "/retire")
    assert hub.store.tip(branch) == theirs
    assert "somebody has committed" in issue.comments[-1]


def test_a_windows_checkout_commits_the_repositorys_line_ends(hub, issue):
    hub.repo.git("config", "core.autocrlf", "true")
    (hub.repo.root / RECORD).unlink()
    hub.repo.git("checkout", RECORD)
    hub.say(issue, "/renew 90d")
    assert "\r" in hub.repo.read(RECORD)
    assert b"\r" not in hub.store.read(hub.pulls()[0].head, RECORD)


REPLIES = {
    "a stranger": ("stranger", "/renew 90d", "write permission"),
    "triage": ("tess", "/retire", "write permission"),
    "a length that is none": ("wren", "/renew for a while", "not understood"),
    "a typo": ("wren", "/renw 90d", "did you mean /renew?"),
    "a day that has passed": ("wren", "/renew 2020-01-01", "2020-01-01"),
}


@pytest.mark.parametrize(("login", "comment", "reply"), REPLIES.values(), ids=REPLIES)
def test_a_reply_and_nothing_else(hub, issue, login, comment, reply):
    assert hub.say(issue, comment, login=login).code == 0
    assert len(hub.writes()) == 1
    assert reply in issue.comments[0]


def test_renew_is_refused_while_a_condition_is_true(hub):
    hub.push({RECORD: record(more="until: exists queue.yml\n"), "queue.yml": ""}).sync()
    hub.say(hub.threads[1], "/renew 90d")
    assert (hub.pulls(), "queue.yml exists" in hub.threads[1].comments[0]) == ([], True)


def test_where_actions_may_not_open_pull_requests_the_comparison_is_linked(hub, issue):
    hub.allows_pulls = False
    assert hub.say(issue, "/renew 90d").code == 0
    assert f"({hub.url}/acme/shop/compare/main...hygiene/issue-1?expand=1)" in issue.comments[0]
    hub.merge(hub.add("wren", "Opened by hand", head="hygiene/issue-1"))
    assert issue.state == "closed"


@pytest.mark.parametrize("permission", ["contents: write", "pull-requests: write"])
def test_a_missing_permission_is_named_in_the_log_and_the_reply(hub, issue, permission):
    hub.denied.add(permission)
    result = hub.say(issue, "/renew 90d")
    assert result.code == 2
    assert permission in result.err
    assert permission in issue.comments[0]


@pytest.mark.parametrize("lost", ["POST .*/git/refs", "POST .*/pulls"])
def test_a_write_whose_answer_was_lost(hub, issue, lost):
    hub.fail(lost, 502, after=True)
    assert (hub.say(issue, "/renew 90d").code, len(hub.pulls())) == (0, 1)


def test_renewing_a_swept_rule_deletes_its_record(hub):
    hub.push({"AGENTS.md": RULES}).sync("--sweep")
    hub.merge(hub.pulls()[0])
    assert "Django" not in hub.repo.read("AGENTS.md")
    hub.say(hub.threads[1], "/renew")
    hub.merge(hub.pulls()[0])
    assert "Django" in hub.repo.read("AGENTS.md")
    assert hub.repo.git("ls-files", ".decisions") == ""


def test_the_body_from_a_template(hub, issue):
    template = "## Why\n{reason} ({{ author }}, {issue}) {other}\n\n{changes}\n"
    hub.push({".hygiene.yaml": "github:\n  pull_request_template: pr.md\n", "pr.md": template})
    hub.say(issue, "/renew 90d still true {issue}")
    assert "## Why\nstill true {issue} (wren, #1) {other}\n\n- " in hub.pulls()[0].body
    assert hub.pulls()[0].body.endswith("Closes #1\n")


def test_a_digests_answers_add_up_and_leave_it_open(hub):
    rules = RULES + "- Never use Flask. <!-- hygiene: until 2026-11-01 id=fl4s -->\n"
    hub.push({RECORD: record(), ADR: adr(), "AGENTS.md": rules, **NO_ISSUES}).sync()
    (digest,) = hub.issues()
    hub.say(digest, "/renew 7 dj4o 90d")
    hub.say(digest, "/retire fl4s")
    (pull,) = hub.pulls()
    hub.merge(pull)
    assert (digest.title, digest.state) == (DIGEST_TITLE, "open")
    assert sorted(state for state, _ in states(hub)) == ["inactive", "live", "live", "unreviewed"]
    hub.say(digest, f"/renew {ADR}")
    assert hub.store.changed(hub.pulls()[0].head) == [ADR]


def test_of_two_answers_at_once_neither_is_lost(hub):
    hub.push({RECORD: record(), ADR: adr(), **NO_ISSUES}).sync()
    hub.say(hub.threads[1], "/renew 7")
    hub.fail("GET .*/git/ref/heads/hygiene", 404)  # the second run looked before the first had pushed
    hub.say(hub.threads[1], "/renew 3")
    assert hub.store.changed(hub.pulls()[0].head) == [RECORD, ADR]


def test_an_answer_that_lands_while_the_branch_is_rebuilt_is_not_lost(hub):
    hub.push({RECORD: record(), ADR: adr(), "AGENTS.md": RULES, **NO_ISSUES}).sync()
    hub.say(hub.threads[1], "/renew 7")
    branch = hub.pulls()[0].head
    first = hub.store.tip(branch)
    hub.say(hub.threads[1], "/renew dj4o")
    rival = hub.store.tip(branch)
    hub.store.move(branch, first)
    hub.push({"README.md": "Main has moved, so the next push is forced.\n"})
    hub.before = lambda request: request.path.endswith("/git/trees") and hub.store.move(branch, rival)
    hub.say(hub.threads[1], "/renew 3")
    assert hub.store.changed(branch) == [RECORD, "AGENTS.md", ADR]


def test_answers_in_a_marker_of_the_first_version_are_kept(hub):
    hub.push({RECORD: record(), ADR: adr(), **NO_ISSUES}).sync()
    hub.store.move("hygiene/issue-1", hub.store.tip("main"))
    answers = "verb%3Drenew%26key%3Drecord%253A.decisions%252F0007%26author%3Dwren"
    pull = hub.add(BOT, "Renew", f"<!-- hygiene:answer v1 answers={answers} -->", head="hygiene/issue-1")
    hub.say(hub.threads[1], "/renew 3")
    assert hub.store.changed(pull.head) == [RECORD, ADR]


def test_a_template_does_not_close_the_digest(hub):
    config = NO_ISSUES[".hygiene.yaml"] + "  pull_request_template: pr.md\n"
    hub.push({RECORD: record(), ".hygiene.yaml": config, "pr.md": "Closes {issue}\n"}).sync()
    hub.say(hub.threads[1], "/renew 7")
    hub.merge(hub.pulls()[0])
    assert hub.threads[1].state == "open"


def test_an_ambiguous_id_lists_the_candidates(hub):
    hub.push({ADR: adr(), "api/docs/adr/0003-sql.md": adr("Use SQL")}).sync()
    hub.say(hub.threads[1], "/retire 3")
    assert hub.pulls() == []
    assert "api/docs/adr/0003-sql.md" in hub.threads[1].comments[0]


def test_a_met_condition_is_replaced_or_its_rule_retired(hub):
    hub.push({"AGENTS.md": rule("Never use Deno.", "until exists deno.json id=d3no"), "deno.json": "{}"}).sync()
    hub.say(hub.threads[1], "/renew until exists deno.lock")
    assert b"until exists deno.lock" in hub.store.read(hub.pulls()[0].head, "AGENTS.md")
    hub.say(hub.threads[1], "/retire")
    assert b"Deno" not in hub.store.read(hub.pulls()[0].head, "AGENTS.md")


def test_beside_a_branch_named_hygiene_and_after_it_is_gone(hub):
    hub.push({"AGENTS.md": RULES}).store.move("hygiene", "main")
    hub.sync("--sweep")
    hub.say(hub.threads[1], "/renew 90d")
    assert [pull.head for pull in hub.pulls("all")] == ["hygiene-bot/sweep", "hygiene-bot/issue-1"]
    hub.store.git("branch", "-D", "hygiene")
    hub.say(hub.threads[1], "/retire")
    assert [(pull.head, pull.title[:6]) for pull in hub.pulls()] == [("hygiene-bot/issue-1", "Retire")]
