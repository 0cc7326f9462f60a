"""One reminder after 30 days, and no more."""

import pytest

from tests.github.samples import ADR, RECORD, adr, record

DAY_29, DAY_30, MUCH_LATER = "2027-01-23", "2027-01-24", "2027-12-01"


@pytest.fixture
def issue(hub):
    hub.push({RECORD: record(more="owner: wren\n")}).sync()
    return hub.threads[1]


def reminders(issue):
    return [comment for comment in issue.comments if "only reminder" in comment]


QUIET = {
    "it is answered": lambda hub, issue: hub.say(issue, "/renew 90d"),
    "a person has closed it": lambda hub, issue: hub.close(issue),
    "it is settled": lambda hub, issue: hub.push({RECORD: record(ends="never")}),
}


@pytest.mark.parametrize("act", QUIET.values(), ids=QUIET)
def test_quiet(hub, issue, act):
    act(hub, issue)
    hub.sync("--today", DAY_30)
    assert reminders(issue) == []
    hub.sync("--today", MUCH_LATER)
    assert hub.writes() == []


def test_on_the_thirtieth_day_and_never_again(hub, issue):
    hub.sync("--today", DAY_29)
    assert hub.writes() == []
    hub.sync("--today", DAY_30)
    (reminder,) = issue.comments
    assert (reminder.startswith("@wren "), "/renew 90d" in reminder) == (True, True)
    issue.comments.clear()
    hub.push({RECORD: record(title="Queues can wait")}).sync("--today", MUCH_LATER)
    assert issue.comments == []


def test_a_refused_command_is_no_answer(hub, issue):
    hub.say(issue, "/renew for a while")
    hub.sync("--today", DAY_30)
    assert len(reminders(issue)) == 1


def test_the_digest_gets_one_too(hub):
    hub.push({ADR: adr()}).sync()
    for day in (DAY_30, MUCH_LATER):
        hub.sync("--today", day)
    assert len(reminders(hub.digest)) == 1


@pytest.mark.parametrize(
    ("request_", "after"), [("PATCH", False), ("POST .*/comments", True), ("POST .*/comments", False)]
)
def test_a_failure_neither_loses_nor_repeats_it(hub, issue, request_, after):
    hub.fail(request_, 502, after=after, times=2)
    for _ in range(2):
        hub.sync("--today", DAY_30)
    assert len(reminders(issue)) == 1


def test_a_locked_issue_is_tried_once(hub, issue):
    hub.fail("POST .*/comments", 403, "Issue is locked")
    assert hub.sync("--today", DAY_30).code == 0
    hub.sync("--today", MUCH_LATER)
    assert hub.writes() == []
