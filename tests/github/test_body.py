"""What a person adds to an issue's body stays, and nothing of our old page does."""

import pytest

from tests.github.samples import RECORD, record

ADDITIONS = {
    "above": ("Ask Maya first.", lambda body, note: f"{note}\n\n{body}"),
    "before the marker on its line": ("To discuss.", lambda body, note: f"{note} {body}"),
    "below": ("- [ ] measure\n- [x] ask\n\nThen decide.", lambda body, note: f"{body}\n{note}"),
    "in the middle": ("> Maya: not any more", lambda body, note: body.replace("**Reason**", f"{note}\n\n**Reason**")),
    "at the end of a line of ours": ("(it was 40)", lambda body, note: body.replace("a second", f"a second {note}")),
    "with lines like ours": ("```\nload: 70\n```", lambda body, note: f"{body}\n{note}"),
    "from a browser, with CRLF": ("One.\nTwo.", lambda body, note: f"{body}\n{note}".replace("\n", "\r\n")),
    "nearly all that GitHub takes": ("log " * 16_000 + "end", lambda body, note: f"{body}\n{note}"),
}


@pytest.mark.parametrize(("note", "add"), ADDITIONS.values(), ids=ADDITIONS)
def test_through_an_update_a_closing_and_a_reopening(hub, note, add):
    hub.push({RECORD: record()}).sync()
    issue = hub.threads[1]
    issue.body = add(issue.body, note)
    for text in (record(title="Queues can wait"), record(status="retired"), record(title="Not yet")):
        assert hub.push({RECORD: text}).sync().code == 0
        assert issue.body.count(note) == 1
    for old_words in ("No message queue", "Queues can wait", "Closed:"):
        assert old_words not in issue.body
    assert issue.body.count("Does this decision") == 1


def test_what_stood_above_stays_above(hub):
    hub.push({RECORD: record()}).sync()
    hub.threads[1].body = f"First.\n{hub.threads[1].body}Last.\n"
    hub.push({RECORD: record(title="Queues can wait")}).sync()
    lines = hub.threads[1].body.splitlines()
    assert (lines[1], lines[-1]) == ("First.", "Last.")
