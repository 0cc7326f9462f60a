"""The issues, branches and pull requests that an earlier version opened are kept and brought up to date."""

import json
from itertools import count
from pathlib import Path

import pytest

from tests.github.standin import BOT, Thread

STORED = Path(__file__).parents[1] / "stored"
RULE, RECORD, DIGEST, SWEEP, DIGEST_ANSWER, RECORD_ANSWER = range(1, 7)


def restore(hub, name):
    """Put the stand-in in a stored state, and return its threads."""
    stored = json.loads((STORED / name).read_bytes())
    hub.push(stored["files"])
    for old, new in stored.get("moved", {}).items():
        hub.repo.git("mv", old, new)
        hub.push()
    for position, thread in enumerate(stored["threads"], 1):
        if head := thread.get("head", ""):
            entries = [("100644", hub.store.blob(text.encode()), path) for path, text in thread["changes"].items()]
            hub.store.move(head, hub.store.commit(hub.store.tree("main", entries), ["main"], thread["message"]))
        number = thread.get("number", position)
        hub.threads[number] = Thread(
            number, BOT, thread["title"], thread["body"], thread["labels"], comments=thread["comments"], head=head
        )
    hub.numbers = count(max(hub.threads) + 1)
    hub.milestones = stored.get("milestones", [])
    return hub.threads


@pytest.fixture
def released(hub):
    """The stand-in as the first release left it."""
    return restore(hub, "github-threads-v1.json")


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


def test_reminders_additions_the_ledger_and_the_repair_are_read_back(hub):
    threads = restore(hub, "github-threads-v2.json")  # the issue on Gulp, number 2, has left the repository
    hub.push({"AGENTS.md": hub.repo.read("AGENTS.md").replace("Flask.", "Flask here.")})
    assert hub.sync("--fix", "--today", "2027-03-01").code == 0
    assert {number: (thread.state, len(thread.comments)) for number, thread in threads.items()} == {
        1: ("open", 1),
        3: ("open", 1),
        4: ("open", 0),
    }
    assert "Never use Flask." not in threads[1].body
    assert threads[1].body.endswith("\nAsk the web team first.\n")
    assert b"Flask here" in hub.store.read(threads[4].head, "AGENTS.md")
