import sys
from pathlib import Path

import pytest

from hygiene.recall import attention
from hygiene.recall.api import open_archive
from hygiene.recall.attention import DEFAULT_MODEL, measured_rows, with_attention
from hygiene.repo.cache import Cache
from tests.recall.conversations import chatter, recall, why, write_log
from tests.transcripts.logs import agent, chat, shell, user

STEPS = [
    user("Find the fault"),
    shell("date", "It is a mild Tuesday in the north."),
    shell("make", "KeyError: zorblax_quux is missing from flimflam.toml"),
    shell("whoami", "A gardener with a wheelbarrow."),
    shell("uptime", "Nine days and several hours."),
    agent("KeyError: zorblax_quux is missing from flimflam.toml, so add it."),
]


def entries(steps):
    return open_archive(chat(list(steps))).entries


def test_without_the_extra_the_error_names_it(folder, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    result = folder.run("recall", write_log(folder, STEPS), "--attention")
    assert result.code == 2
    assert "rule-hygiene[attention]" in result.err


def test_a_block_that_draws_attention_gains_importance_and_links():
    rows = [[1 / length] * length if length else [] for length in range(6)]
    rows[5] = [0.05, 0.05, 0.8, 0.05, 0.05]
    weighed = with_attention(entries(STEPS), rows)
    assert weighed[5].supports == [2]
    assert max(weighed, key=lambda entry: entry.importance) == weighed[2]


def test_each_block_is_measured_once(monkeypatch):
    asked = []

    class Even:
        def __init__(self, name):
            asked.append("load")

        def rows(self, window, wanted):
            asked.append(wanted)
            return [[1 / at] * at if at else [] for at in range(len(window) - wanted, len(window))]

    monkeypatch.setattr(attention, "ReaderModel", Even)
    for turns in (7, 7, 9):
        assert len(measured_rows(entries(chatter(turns)), "even", Cache("log"))) == 3 * turns
    assert asked == ["load", 12, 9, "load", 3, 3]


def test_attention_stored_by_the_first_version_opens(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    store = Cache("log")
    store.put(
        f"attention {DEFAULT_MODEL}",
        "attention 1",
        (Path(__file__).parents[1] / "stored/attention-1.json").read_bytes(),
    )
    assert [len(row) for row in measured_rows(entries(STEPS), DEFAULT_MODEL, store)] == [0, 1, 2, 3, 4, 5]


@pytest.mark.model
def test_a_real_model_links_a_diagnosis_to_its_evidence_and_is_not_needed_again(folder, monkeypatch):
    first = recall(folder, STEPS, "Go on", 500, "--attention")
    assert "b3" in first.json["blocks"][-1]["supports"]
    assert why(first, "Find the fault").startswith("protected")
    monkeypatch.setitem(sys.modules, "torch", None)
    assert recall(folder, STEPS, "Go on", 500, "--attention").json == first.json


@pytest.mark.model
def test_a_real_models_rows_do_not_depend_on_when_they_were_measured():
    store = Cache("log")
    measured_rows(entries(STEPS[:4]), DEFAULT_MODEL, store)
    in_two_goes = measured_rows(entries(STEPS), DEFAULT_MODEL, store)
    assert in_two_goes[-1] == pytest.approx(measured_rows(entries(STEPS), DEFAULT_MODEL, None)[-1], abs=1e-3)
    assert sum(in_two_goes[-1]) == pytest.approx(1, abs=1e-3)


@pytest.mark.model
def test_a_folder_that_is_no_model_gets_one_line(folder):
    result = folder.run("recall", write_log(folder, STEPS), "--attention", folder.root)
    assert (result.code, result.err.count("\n")) == (2, 1)
    assert "cannot load the model" in result.err
