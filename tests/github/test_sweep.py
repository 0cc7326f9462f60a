"""The sweep as one pull request."""

import pytest

from tests.github.samples import RECORD, RULES, record

TWO_RULES = RULES + "- Write tests.\n- Never use Flask. <!-- hygiene: until 2026-11-01 -->\n"


@pytest.fixture
def offer(hub):
    assert hub.push({"AGENTS.md": TWO_RULES}).sync("--sweep").code == 0
    (pull,) = hub.pulls()
    return pull


def issue_about(hub, word):
    (issue,) = (issue for issue in hub.issues() if word in issue.title)
    return issue


def test_nothing_expired_means_no_offer(hub):
    hub.push({"AGENTS.md": RULES}).sync("--sweep", "--today", "2026-01-01")
    assert hub.writes() == []


def test_the_description_says_in_words_which_rules_go(hub, offer):
    assert "“Never use Flask.” in [`AGENTS.md`]" in offer.body
    assert "expired on 2026-11-01" in offer.body


def test_an_offer_that_stands_costs_one_more_read(hub, offer):
    hub.push({"README.md": "Hello.\n"}).sync("--sweep", "--today", "2027-01-01")
    assert [request.verb for request in hub.requests] == ["GET"] * 4


def test_it_passes_our_own_check_and_swept_rules_keep_their_issues(hub, offer):
    before, issues = hub.repo.git("rev-parse", "HEAD"), hub.issues()
    hub.merge(offer)
    assert "Django" not in hub.repo.read("AGENTS.md")
    assert hub.repo.run("check", "--diff", before).code == hub.repo.run("check").code == 0
    hub.sync("--sweep")
    assert (hub.issues("all"), hub.issues(), hub.pulls()) == (issues, issues, [])
    assert "Never upgrade Django." in issue_about(hub, "Django").body
    hub.say(issue_about(hub, "Django"), "/renew 2027-06-01")
    hub.merge(hub.pulls()[0])
    assert hub.repo.read("AGENTS.md").startswith(RULES.replace("2026-12-01", "2027-06-01"))


def test_an_expired_record_is_hidden_and_keeps_its_issue(hub):
    hub.push({RECORD: record(), "CLAUDE.md": "Be brief.\n"}).sync("--sweep")
    hub.merge(hub.pulls()[0])
    assert hub.repo.run("check").code == 0
    hub.sync("--sweep")
    assert (len(hub.issues()), hub.writes()) == (1, [])
    hub.say(hub.issues()[0], "/renew")
    hub.merge(hub.pulls()[0])
    assert RECORD not in hub.repo.git("grep", "-h", "", "--", ":!.decisions")


def test_renew_takes_a_rule_out_for_good_and_the_last_one_closes_it(hub, offer):
    hub.say(issue_about(hub, "Django"), "/renew 90d")
    hub.sync("--sweep")
    assert hub.writes() == []
    swept = hub.store.read(offer.head, "AGENTS.md")
    assert (b"Django" in swept, b"Flask" in swept) == (True, False)
    hub.say(issue_about(hub, "Flask"), "/renew 90d")
    assert offer.state == "closed"


def test_a_refused_answer_puts_the_rule_back_in(hub, offer):
    hub.say(issue_about(hub, "Django"), "/renew 90d")
    hub.close(hub.pulls()[-1])
    hub.sync("--sweep")
    assert b"Django" not in hub.store.read(offer.head, "AGENTS.md")


def test_once_turned_down_it_waits_for_the_next_expiry(hub, offer):
    hub.close(offer)
    hub.sync("--sweep")
    assert hub.writes() == []
    hub.push({"CLAUDE.md": "- Never use Redis. <!-- hygiene: until 2026-12-02 -->\n"}).sync("--sweep")
    assert len(hub.pulls()) == 1


def test_where_actions_may_not_open_pull_requests_the_log_links_the_comparison(hub):
    hub.allows_pulls = False
    result = hub.push({"AGENTS.md": RULES}).sync("--sweep")
    assert (result.code, "compare/main...hygiene/sweep" in result.out) == (0, True)
