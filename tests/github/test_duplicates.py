"""Never a second issue, whatever happens to the file, the issue or the connection."""

import pytest

from hygiene.github import api
from tests.github.samples import ADR, DUE_ADR, RECORD, RULES, adr, record, records
from tests.github.standin import BOT, TOKEN

BARE_RULES = RULES.replace(" id=dj4o", "")
CHANGES = {
    "a record is renamed": (RECORD, record(), ".decisions/0007-queues.md", record(title="Queues can wait")),
    "a record moves": (RECORD, record(), "api/.decisions/0007-no-queue.md", record()),
    "an ADR is renumbered and retitled": (ADR, DUE_ADR, "docs/adr/0009-x.md", DUE_ADR.replace("Run in", "Stay in")),
    "a rule with an id is reworded": ("AGENTS.md", RULES, "AGENTS.md", RULES.replace("Never upgrade", "Pin")),
    "a rule moves to another file": ("AGENTS.md", BARE_RULES, "CLAUDE.md", "Intro.\n\n" + BARE_RULES),
    "a rule gains an id": ("AGENTS.md", BARE_RULES, "AGENTS.md", RULES),
    "and its file a fault": ("AGENTS.md", BARE_RULES, "AGENTS.md", RULES + "- Pin lxml. <!-- hygiene: untill -->\n"),
}


@pytest.mark.parametrize("state", ["open", "closed"])
@pytest.mark.parametrize(("old_path", "old", "path", "new"), CHANGES.values(), ids=CHANGES)
def test_the_issue_follows_its_decision(hub, state, old_path, old, path, new):
    hub.push({old_path: old}).sync()
    hub.threads[1].state = state
    hub.repo.git("rm", "-q", old_path)
    hub.push({path: new}).sync()
    assert [issue.state for issue in hub.issues("all")] == [state]
    assert state == "closed" or path in hub.threads[1].body


def test_a_rename_that_history_does_not_show(hub):
    hub.push({ADR: DUE_ADR}).sync()
    hub.repo.git("mv", ADR, "docs/adr/0009-region.md")
    hub.repo.git("commit", "-q", "--amend", "-m", "The only commit, as in a shallow clone")
    hub.sync()
    assert [issue.state for issue in hub.issues("all")] == ["open"]


@pytest.mark.parametrize("login", [BOT, "maya"])
def test_a_person_edits_title_body_and_labels(hub, login):
    hub.login = login
    hub.push({RECORD: record()}).sync()
    issue = hub.threads[1]
    issue.title, issue.labels, issue.body = "Queue?", [], "My notes.\r\n\r\n" + issue.body.replace("\n", "\r\n")
    hub.sync()
    assert hub.writes() == []


@pytest.mark.parametrize(("first", "second"), [(BOT, "maya"), ("maya", BOT), ("wren", "maya")])
def test_the_token_changes_hands(hub, first, second):
    for hub.login in (first, second):
        hub.push({RECORD: record()}).sync()
    assert hub.writes() == []


def test_an_apps_token_knows_its_own_issues(hub):
    hub.login = "our-app[bot]"
    assert "set `bot`" in hub.push({RECORD: record()}).sync().err
    hub.sync()
    hub.threads[1].labels = []
    hub.sync("--bot", hub.login)
    assert (len(hub.issues("all")), hub.writes()) == (1, [])


@pytest.mark.parametrize("status", [403, 502, None])
def test_an_apps_token_that_cannot_tell_its_own_issues_creates_nothing(hub, status):
    hub.login = "our-app[bot]"
    hub.push({RECORD: record()}).sync()
    hub.fail("POST .*/reactions", status, times=9)
    result = hub.sync()
    assert (result.code, "set `bot`" in result.err, len(hub.issues("all"))) == (2, True, 1)


@pytest.mark.parametrize("state", ["open", "closed"])
@pytest.mark.parametrize("author", ["stranger", "tess", "other-app[bot]"])
def test_a_marker_from_somebody_without_write_permission_counts_for_nothing(hub, author, state):
    hub.add(author, "Renew", forged_body(hub), state=state)
    hub.sync()
    assert [(issue.author, issue.state) for issue in hub.issues("all")] == [(author, state), (BOT, "open")]


def test_a_label_does_not_let_a_stranger_dismiss_a_question(hub):
    hub.close(hub.add("stranger", "Renew", forged_body(hub), labels=["hygiene"]), "stranger")
    hub.sync()
    assert [issue.author for issue in hub.issues()] == [BOT]


def forged_body(hub):
    """The body of the record's issue, which has been taken off the stand-in without a trace."""
    hub.push({RECORD: record()}).sync()
    hub.milestones.clear()
    return hub.threads.pop(1).body


def without_marker(issue):
    issue.body = issue.body.partition("\n")[2]


MISHAPS = {
    "text before the marker": lambda hub, issue: setattr(issue, "body", f"To discuss. {issue.body}"),
    "text after the marker": lambda hub, issue: setattr(issue, "body", issue.body.replace("-->", "--> Later.")),
    "a deleted marker": lambda hub, issue: without_marker(issue),
    "a token whose owner has left": lambda hub, issue: setattr(issue, "author", "gone"),
    "another App's token": lambda hub, issue: setattr(issue, "author", "old-app[bot]"),
}


@pytest.mark.parametrize("state", ["open", "closed"])
@pytest.mark.parametrize("files", [{RECORD: record()}, {"AGENTS.md": RULES}], ids=["record", "rule"])
@pytest.mark.parametrize("mishap", MISHAPS.values(), ids=MISHAPS)
def test_an_issue_is_known_again_even_without_the_ledger(hub, mishap, files, state):
    hub.push(files).sync()
    hub.milestones.clear()
    if state == "closed":
        hub.close(hub.threads[1])
    mishap(hub, hub.threads[1])
    hub.sync()
    assert [issue.state for issue in hub.issues("all")] == [state]
    assert hub.threads[1].body.count("How to answer") == 1


def test_a_digest_without_its_marker(hub):
    hub.push({ADR: adr()}).sync()
    hub.milestones.clear()
    without_marker(hub.digest)
    hub.sync()
    assert hub.digest.body.startswith("<!-- hygiene:digest")


def test_the_ledger_knows_an_issue_of_which_nothing_is_left(hub):
    hub.push({RECORD: record()}).sync()
    issue = hub.threads[1]
    issue.title, issue.body, issue.labels, issue.author = "Queue?", "Ask Maya.", [], "gone"
    hub.sync()
    assert hub.issues("all") == [issue]
    assert ("Ask Maya." in issue.body, "No message queue" in issue.body) == (True, True)
    hub.sync()
    assert hub.writes() == []


@pytest.mark.parametrize("transferred", [True, False], ids=["transferred", "deleted"])
def test_an_issue_that_is_gone_is_not_opened_again_until_the_next_lease_ends(hub, transferred):
    hub.push({RECORD: record(), ADR: adr()}).sync()
    for issue in hub.issues():
        hub.remove(issue, transferred)
    hub.push({"AGENTS.md": RULES}).sync()
    hub.sync()
    assert ([issue.title for issue in hub.issues("all")], hub.writes()) == (
        ["Renew or retire: Never upgrade Django."],
        [],
    )
    hub.push({RECORD: record(ends="2026-12-20"), "docs/adr/0004-sql.md": adr("Use SQL")}).sync()
    assert len(hub.issues()) == 3


@pytest.mark.parametrize(("status", "opened"), [(502, 0), (403, 1)], ids=["failing", "refused"])
def test_a_ledger_that_cannot_be_read(hub, status, opened):
    hub.push({RECORD: record()}).fail("GET .*/milestones", status, times=9)
    assert "milestones" in hub.sync().err
    assert len(hub.issues()) == opened


@pytest.mark.parametrize(("former_names", "closed"), [((), 0), (("acme/store",), 1)], ids=["transferred", "renamed"])
def test_an_issue_from_under_another_name_is_ours_only_if_we_had_that_name(hub, former_names, closed):
    hub.former_names = former_names
    hub.add(BOT, "Renew", forged_body(hub).replace("acme%2Fshop", "acme%2Fstore"), labels=["hygiene"])
    hub.push({RECORD: record(status="retired")}).sync()
    assert len(hub.issues("closed")) == closed


def test_pull_requests_in_the_listing_and_later_pages(hub):
    hub.push({RECORD: record()}).sync()
    ours = hub.threads.pop(1)
    for _ in range(230):
        hub.add(BOT, "Quotes our issue", ours.body, labels=["hygiene"], head="topic")
    hub.add(BOT, ours.title, ours.body, labels=ours.labels)
    hub.sync()
    assert [request.verb for request in hub.requests] == ["GET"] * 7


@pytest.mark.parametrize("status", [502, None], ids=["502", "timeout"])
@pytest.mark.parametrize(("after", "code"), [(True, 0), (False, 2)], ids=["took effect", "was lost"])
def test_a_failed_create_is_not_repeated(hub, status, after, code):
    hub.push({RECORD: record()}).fail("POST .*/issues$", status, after=after)
    assert hub.sync().code == code
    assert hub.writes().count("POST /repos/acme/shop/issues") == 1
    hub.sync()
    assert len(hub.issues("all")) == 1


def test_a_listing_that_lags_behind_a_create(hub):
    hub.unlisted = {1}
    assert hub.push({RECORD: record()}).sync().code == 0
    assert len(hub.issues("all")) == 1


@pytest.mark.parametrize("old_server", [False, True])
def test_a_twin_from_a_rival_run_is_closed(hub, old_server):
    hub.before = lambda request: request.path.endswith("/issues") and request.body and hub.add(BOT, **request.body)
    hub.fail("PATCH", 422, times=int(old_server))
    hub.push({RECORD: record()}).sync()
    twin = hub.threads[2]
    assert hub.issues() == [hub.threads[1]]
    assert (twin.state_reason, twin.comments) == ("not_planned" if old_server else "duplicate", ["Duplicate of #1"])


@pytest.mark.parametrize("skip", [0, 1], ids=["by label", "by creator"])
@pytest.mark.parametrize("status", [403, 404, 422, 500, None])
def test_nothing_is_created_if_a_listing_fails(hub, status, skip):
    hub.push({RECORD: record()}).fail("GET .*/issues$", status, times=3, skip=skip)
    assert (hub.sync().code, hub.writes()) == (2, [])


LIMITS = {
    "retry-after": (403, "You have exceeded a secondary rate limit", {"Retry-After": "7"}, 7),
    "a bare 429": (429, "Too many requests", {}, 60),
    "the hourly limit": (403, "API rate limit exceeded", {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": 1030}, 31),
}


@pytest.mark.parametrize(("status", "message", "headers", "wait"), LIMITS.values(), ids=LIMITS)
def test_a_short_rate_limit_is_waited_out(hub, monkeypatch, status, message, headers, wait):
    monkeypatch.setattr(api, "time", lambda: 1000)
    hub.push({RECORD: record()}).fail("POST", status, message, headers)
    assert (hub.sync().code, hub.waits, len(hub.issues())) == (0, [wait], 1)


def test_after_a_long_rate_limit_the_rest_follows_next_time(hub):
    hub.push(records(3)).fail("POST", 429, headers={"Retry-After": "3600"}, skip=1)
    result = hub.sync()
    assert (result.code, hub.waits, len(hub.issues()), result.err.count("left for the next run")) == (0, [], 1, 2)
    hub.sync()
    assert len(hub.issues("all")) == 3


def test_an_issue_that_cannot_be_closed_keeps_its_place(hub):
    hub.push({RECORD: record(), ".hygiene.yaml": "github:\n  max_open_issues: 1\n"}).sync()
    hub.push({RECORD: record(ends="never"), "AGENTS.md": RULES}).fail("PATCH", 500, times=9)
    assert (hub.sync().code, len(hub.issues())) == (2, 1)


def test_a_locked_issue_is_closed_with_the_reason_in_its_body(hub):
    hub.push({RECORD: record()}).sync()
    hub.push({RECORD: record(status="retired")}).fail("POST .*/comments", 403, "Issue is locked")
    assert (hub.sync().code, hub.issues()) == (0, [])
    assert "This was retired." in hub.threads[1].body


REFUSALS = {
    "no permission": (lambda hub: hub.denied.add("issues: write"), "`issues: write`"),
    "issues are off": (lambda hub: setattr(hub, "has_issues", False), "turn on Issues"),
    "a wrong token": (lambda hub: hub.monkeypatch.setenv("GITHUB_TOKEN", TOKEN + "x"), "GITHUB_TOKEN is wrong"),
    "no token": (lambda hub: hub.monkeypatch.delenv("GITHUB_TOKEN"), "set GITHUB_TOKEN"),
    "a token of two lines": (lambda hub: hub.monkeypatch.setenv("GITHUB_TOKEN", f"{TOKEN}\nx"), "no token has"),
    "no repository": (lambda hub: hub.monkeypatch.setenv("GITHUB_REPOSITORY", "shop"), "OWNER/REPO"),
    "no scheme": (lambda hub: hub.monkeypatch.setenv("GITHUB_API_URL", hub.url[7:]), "GITHUB_API_URL must be"),
    "a reply that echoes the token": (lambda hub: hub.fail("POST", 400, f"bad {TOKEN}"), "bad ***"),
}


@pytest.mark.parametrize(("arrange", "message"), REFUSALS.values(), ids=REFUSALS)
def test_a_refusal_names_its_remedy_and_never_the_token(hub, arrange, message):
    arrange(hub.push({RECORD: record()}))
    result = hub.sync()
    assert result.code == 2
    assert message in result.err
    assert TOKEN not in result.out + result.err


def test_enterprise_has_its_api_under_a_path(hub, monkeypatch):
    hub.prefix = "/api/v3"
    monkeypatch.setenv("GITHUB_API_URL", f"{hub.url}/api/v3/")
    monkeypatch.delenv("GITHUB_SERVER_URL")
    assert hub.push({RECORD: record()}).sync().code == 0
    assert [f"({hub.url}/acme/shop/blob/" in issue.body for issue in hub.issues()] == [True]
