"""Paging and retries, and servers that say less, or something else, than GitHub does."""

import pytest

from hygiene.github.api import Api, ApiError
from tests.github import shapes
from tests.github.samples import RECORD, record
from tests.github.standin import BOT, TOKEN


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
    issue = shapes.issue(hub, hub.threads[1])
    comment = {"body": "/renew", "user": {"login": "wren"}}
    hub.event("issue_comment", {"repository": {}, "issue": issue, "comment": comment})
    assert (hub.repo.run("github", "command").code, len(hub.pulls())) == (0, 1)


@pytest.mark.parametrize("body", [None, {}, "Sign in", ["Sign in"]])
def test_a_listing_that_is_no_list_of_issues_is_not_taken_for_an_empty_one(hub, body):
    alter_replies(hub, lambda *_: (200, body))
    result = hub.push({RECORD: record()}).sync("--bot", BOT)
    assert (result.code, "GITHUB_API_URL" in result.err, hub.writes()) == (2, True, [])


def api_with_issues(hub, count):
    for number in range(count):
        hub.add(BOT, f"Issue {number}")
    return Api(hub.url + hub.prefix, TOKEN, hub.name)


@pytest.mark.parametrize("prefix", ["", "/api/v3"], ids=["github.com", "enterprise"])
def test_a_listing_takes_one_request_for_each_page(hub, prefix):
    hub.prefix = prefix
    listed = api_with_issues(hub, 201).oldest_first("issues")
    assert ([issue["number"] for issue in listed], len(hub.requests)) == (list(range(1, 202)), 3)


@pytest.mark.parametrize("status", [502, None, 429], ids=["502", "timeout", "rate limit"])
def test_a_later_page_that_fails_once_is_read_again(hub, status):
    hub.fail("GET", status, skip=1)
    listed = api_with_issues(hub, 201).oldest_first("issues")
    assert [issue["number"] for issue in listed] == list(range(1, 202))
    assert [request.query.get("page") for request in hub.requests] == [None, "2", "2", "3"]


def test_a_link_to_another_host_name_is_not_followed(hub):
    api = api_with_issues(hub, 101)
    hub.url = hub.url.replace("127.0.0.1", "localhost")
    with pytest.raises(ApiError, match="links to another address"):
        api.oldest_first("issues")
    assert len(hub.requests) == 1


@pytest.mark.parametrize("status", [500, 502, 503, None])
@pytest.mark.parametrize(
    ("verb", "path", "attempts"), [("GET", "issues/1", 3), ("POST", "issues", 1), ("PATCH", "issues/1", 1)]
)
def test_only_a_read_is_sent_again_after_a_failure(hub, status, verb, path, attempts):
    api = api_with_issues(hub, 1)
    hub.fail(verb, status, headers={"Retry-After": "3600"}, after=True, times=9)
    with pytest.raises(ApiError) as failure:
        api.get(path) if verb == "GET" else api.write(verb, path, title="A title")
    assert (failure.value.status, len(hub.requests), hub.waits) == (status, attempts, [])
