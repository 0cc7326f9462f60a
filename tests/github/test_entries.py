"""Each decision of a log has an issue of its own, and is never taken for its neighbour."""

import pytest

LOG = "DECISIONS.md"


def log(*entries):
    sections = (
        f"## D-{number:03}: {title}\n\nStatus: Accepted\nReview by: {day}\n\nWe do.\n" for number, title, day in entries
    )
    return "# Decisions\n\n" + "\n".join(sections)


REGION, SQL, CRON = (1, "One region", "2026-11-01"), (2, "Plain SQL", "2026-11-01"), (3, "Cron", "2030-01-01")


@pytest.fixture
def issues(hub):
    hub.push({LOG: log(REGION, SQL, CRON)}).sync()
    region, sql = hub.issues()
    assert ("Plain SQL" in region.body, "One region" in sql.body) == (False, False)
    return region, sql


def test_an_answer_changes_one_entry(hub, issues):
    hub.say(issues[1], "/renew 1y")
    hub.merge(hub.pulls()[0])
    hub.sync()
    assert hub.issues() == [issues[0]]


def test_a_deleted_entry_does_not_hand_its_issue_to_a_neighbour(hub, issues):
    hub.push({LOG: log(SQL, CRON)}).sync()
    assert (hub.issues(), issues[0].state_reason) == ([issues[1]], "not_planned")


CHANGES = {
    "the log is renamed": ("docs/DECISIONS.md", [REGION, SQL, CRON]),
    "the entries change places": (LOG, [CRON, SQL, REGION]),
    "they swap their numbers": (LOG, [(1, *SQL[1:]), (2, *REGION[1:]), CRON]),
    "one is retitled": (LOG, [(1, "One region for all", REGION[2]), SQL, CRON]),
}


@pytest.mark.parametrize(("path", "entries"), CHANGES.values(), ids=CHANGES)
def test_each_issue_follows_its_entry(hub, issues, path, entries):
    hub.repo.git("rm", "-q", LOG)
    hub.push({path: log(*entries)}).sync()
    assert hub.issues("all") == hub.issues() == list(issues)
    assert ("One region" in issues[0].body, "Plain SQL" in issues[1].body) == (True, True)
