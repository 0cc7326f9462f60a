"""The issues, branches and pull requests that the first release opened are kept and brought up to date."""

import json
from pathlib import Path

import pytest

from tests.github.standin import BOT

STORED = json.loads((Path(__file__).parents[1] / "stored" / "github-threads-v1.json").read_bytes())
RULE, RECORD, DIGEST, SWEEP, DIGEST_ANSWER, RECORD_ANSWER = range(1, 7)


@pytest.fixture
def released(hub):
    """The stand-in as the first release left it."""
    hub.push(STORED["files"])
    for thread in STORED["threads"]:
        if head := thread.get("head", ""):
            entries = [("100644", hub.store.blob(text.encode()), path) for path, text in thread["changes"].items()]
            hub.store.move(head, hub.store.commit(hub.store.tree("main", entries), ["main"], thread["message"]))
        hub.add(
            BOT, thread["title"], thread["body"], labels=thread["labels"], comments=[*thread["comments"]], head=head
        )
    return hub.threads


def test_all_are_updated_in_place_and_then_left_alone(hub, released):
    assert hub.sync("--sweep").code == 0
    assert [thread.state for thread in released.values()] == ["open"] * 6
    assert "> Call the tax" not in released[RULE].body
    assert "Never" in released[RULE].body
    assert "Never use Flask." in released[SWEEP].body
    assert "Topic 7" not in released[DIGEST].body
    for issue in hub.issues():
        assert issue.body.endswith(("next lease ends.\n", "as a pull request.\n"))
        assert issue.body.count("How to answer") == 1
    hub.sync("--sweep")
    assert hub.writes() == []


@pytest.mark.parametrize("number", [RULE, RECORD, DIGEST])
def test_what_a_person_added_stays(hub, released, number):
    issue = released[number]
    issue.body = "> Above.\n" + issue.body.replace("### How", "Between.\n\n### How") + "\n- `below`\n"
    hub.sync()
    assert issue.body.splitlines()[1] == "> Above."
    assert issue.body.endswith(".\n\nBetween.\n\n- `below`\n")


def test_their_wait_counts_from_their_creation(hub, released):
    hub.sync("--today", "2027-01-24")
    assert ["only reminder" in issue.comments[-1] for issue in hub.issues()] == [True, False, False]


def test_answers_go_to_the_same_pull_requests(hub, released):
    hub.say(released[RECORD], "/retire")
    hub.say(released[DIGEST], "/renew 1")
    assert len(released) == 6
    assert released[RECORD_ANSWER].title == "Retire: No message queue"
    assert hub.store.changed(released[DIGEST_ANSWER].head) == ["docs/adr/0001-topic.md", "docs/adr/0003-topic.md"]
