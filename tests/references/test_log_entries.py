"""Rules that cite an entry of a decision log."""

import pytest

from tests.references.helper import messages

LOG = "# Decisions\n\n## D-1: Poll for orders\n\nStatus: accepted\n\n## D-2: Use webhooks\n\nSupersedes: D-1\n"
QUIET = {
    "the whole log": "Follow [the decisions](DECISIONS.md).",
    "an entry in force": "Follow D-2.",
    "an id that no entry has": "Follow D-7.",
    "a longer id": "Follow D-1-B and HD-1.",
    "with its successor": "Follow D-1 as D-2 changes it.",
    "the log's own words": "@DECISIONS.md",
}


@pytest.mark.parametrize("text", QUIET.values(), ids=QUIET)
def test_quiet(folder, text):
    assert messages(folder.write({"DECISIONS.md": LOG, "CLAUDE.md": text})) == []


@pytest.mark.parametrize("text", ["Poll, as D-1 says.", "Follow [polling](DECISIONS.md#d-1-poll-for-orders)."])
def test_a_superseded_entry(folder, text):
    found = messages(folder.write({"DECISIONS.md": LOG, "CLAUDE.md": text}))
    assert found == ["this relies on DECISIONS.md:3, which is superseded by DECISIONS.md:7"]
