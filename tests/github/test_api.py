"""Servers that say less, or something else, than GitHub does."""

import pytest

from tests.github import standin
from tests.github.samples import RECORD, record


def alter_replies(hub, alter):
    answer = hub.answer

    def altered(request, authorization):
        status, body, headers = answer(request, authorization)
        return *alter(request, status, body), headers

    hub.monkeypatch.delenv("STAND_IN_TRAFFIC", raising=False)
    hub.monkeypatch.setattr(hub, "answer", altered)


@pytest.mark.parametrize("body", [{"page": "Sign in"}, "Sign in", None])
def test_something_else_answers_at_the_address(hub, body):
    alter_replies(hub, lambda *_: (200, body))
    result = hub.push({RECORD: record()}).sync()
    assert (result.code, "GITHUB_API_URL" in result.err) == (2, True)


def test_a_write_is_answered_with_no_more_than_its_number(hub):
    alter_replies(hub, lambda request, status, body: (status, body if request.verb == "GET" else {"number": 1}))
    assert "left for the next run" not in hub.push({RECORD: record()}).sync().err
    assert (hub.push({RECORD: record(status="retired")}).sync().code, hub.issues()) == (0, [])


def test_the_default_branch_is_the_checkouts_if_nobody_names_it(hub):
    hub.push({RECORD: record()}).sync()
    hub.fail("GET /repos/acme/shop$", 404)
    comment = {"body": "/renew", "user": {"login": "wren"}}
    hub.event("issue_comment", {"repository": {}, "issue": {"number": 1}, "comment": comment})
    assert (hub.repo.run("github", "command").code, len(hub.pulls())) == (0, 1)


def test_a_token_of_one_letter_garbles_no_refusal(hub, monkeypatch):
    monkeypatch.setattr(standin, "TOKEN", "t")
    monkeypatch.setenv("GITHUB_TOKEN", "t")
    hub.allows_pulls = False
    hub.push({RECORD: record()}).sync()
    assert hub.say(hub.threads[1], "/renew").code == 0
