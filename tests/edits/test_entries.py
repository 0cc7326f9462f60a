"""Edits of one entry of a decision log, and of the ties between ADRs."""

import re
from itertools import permutations
from pathlib import Path

import pytest

from tests.edits.helper import files, held_rules, listed, record, refused

LOG = "DECISIONS.md"


def section(number, title, more=""):
    return f"## D-{number}: {title}\n\n- Status: accepted\n- Date: 2026-01-0{number}\n{more}\nWe chose {title}.\n"


FIRST, EXPIRED, LAST = section(1, "Postgres"), section(2, "Zeppelins", "- Expires: 2026-06-01\n"), section(3, "Redis")
HEADER = "# Waivers\n\n| ID | Decision | Status | Expires |\n|---|---|---|---|\n"
ROWS = [
    f"| D-{n} | {title} | accepted | {day} |\n"
    for n, title, day in ((1, "Postgres", "2028-01-01"), (2, "Zeppelins", "2026-06-01"), (3, "Redis", "2028-01-01"))
]
LOGS = {
    "sections": f"# Decisions\n\n{FIRST}\n{EXPIRED}\n{LAST}",
    "the first section": f"# Decisions\n\n{EXPIRED}\n{FIRST}\n{LAST}",
    "sections between breaks": f"# Decisions\n\n{FIRST}\n---\n\n{EXPIRED}\n---\n\n{LAST}",
    "the last section, from Windows": f"# Decisions\n\n{FIRST}\n{LAST}\n{EXPIRED}".replace("\n", "\r\n"),
    "rows": HEADER + "".join(ROWS),
}
EVERY_LOG = pytest.mark.parametrize("text", LOGS.values(), ids=LOGS)


def states(folder):
    return {found["id"]: found["state"] for found in listed(folder)}


def line_of(text, words):
    return text[: text.index(words)].count("\n") + 1


@EVERY_LOG
def test_a_sweep_moves_one_entry_and_renew_brings_it_back(folder, text):
    before = states(folder.write({LOG: text}))
    assert folder.run("sweep").code == 0
    assert [path for path, data in files(folder).items() if b"Zeppelins" in data] == held_rules(folder)
    assert (states(folder), LOG in folder.read(".ignore")) == (before, False)
    assert (folder.run("check").code, folder.run("sweep", "--check").code) == (0, 0)
    assert folder.run("renew", "D-2", "--until", "2027-06-01").code == 0
    assert files(folder) == {LOG: text.replace("2026-06-01", "2027-06-01").encode()}


@EVERY_LOG
@pytest.mark.parametrize(("command", "state"), [("renew", "live"), ("retire", "inactive")])
def test_a_line_means_the_entry_on_it(folder, text, command, state):
    before = states(folder.write({LOG: text}))
    assert folder.run(command, f"{LOG}:{line_of(text, 'Zeppelins')}").code == 0
    assert states(folder) == before | {"D-2": state}


def test_a_log_is_not_one_target(folder):
    assert f"could be {LOG}:" in refused(folder.write({LOG: LOGS["rows"]}), "retire", LOG)


def test_the_line_of_a_swept_entry_does_not_hit_its_neighbour(folder):
    folder.write({LOG: LOGS["rows"]}).run("sweep")
    assert "was swept from there" in refused(folder, "retire", f"{LOG}:{line_of(LOGS['rows'], 'Zeppelins')}")


def test_a_swept_entry_that_is_retired_stays_out_of_sight(folder):
    folder.write({LOG: LOGS["sections"]}).run("sweep")
    assert folder.run("retire", "d-002").code == 0
    assert (states(folder)["D-2"], "Zeppelins" in folder.read(LOG)) == ("inactive", False)


ENDING_IN_TURN = {
    "rows": HEADER + "".join(f"| D-{n} | Choice {n} | accepted | 2026-0{10 - n}-01 |\n" for n in (1, 2, 3)),
    "sections": "# Decisions\n"
    + "".join(f"\n## D-{n}: Choice {n}\n\n- Status: accepted\n- Expires: 2026-0{10 - n}-01\n" for n in (1, 2, 3)),
}


@pytest.mark.parametrize("order", list(permutations(["D-1", "D-2", "D-3"])), ids=" ".join)
@pytest.mark.parametrize("text", ENDING_IN_TURN.values(), ids=ENDING_IN_TURN)
def test_a_log_that_was_emptied_fills_again_in_its_order(folder, text, order):
    folder.write({LOG: text})
    for day in ("2026-08-15", "2026-09-15"):
        folder.run("sweep", "--today", day)
    assert "Choice" not in folder.read(LOG)
    assert folder.run("renew", *order, "--until", "2027-06-01").code == 0
    assert files(folder) == {LOG: re.sub(r"2026-0\d", "2027-06", text).encode()}


def test_entries_of_two_logs_with_one_id_have_a_record_each(folder):
    folder.write({LOG: LOGS["rows"], f"web/{LOG}": LOGS["rows"]}).run("sweep")
    assert (len(held_rules(folder)), folder.run("check").code) == (2, 0)


def test_an_id_that_is_used_again_overwrites_nothing(folder):
    folder.write({LOG: LOGS["rows"]}).run("sweep")
    folder.write({LOG: LOGS["rows"].replace("Zeppelins", "Gliders")})
    before = files(folder)
    assert ("give it another id" in folder.run("sweep").err, files(folder)) == (True, before)
    refused(folder, "renew", *held_rules(folder))


def test_a_log_that_was_hidden_whole_is_revealed(folder):
    folder.write({LOG: LOGS["rows"], ".ignore": f"# BEGIN hygiene\n/{LOG}\n# END hygiene\n"}).run("sweep")
    assert LOG not in folder.read(".ignore")


def test_a_stored_entry_opens(folder):
    stored = Path(__file__).parents[1] / "stored" / "swept-entry-v2.md"
    folder.write({LOG: HEADER + ROWS[0] + ROWS[2], ".decisions/swept/e.md": stored.read_bytes()})
    assert folder.run("renew", "D-2", "--until", "2027-06-01").code == 0
    assert folder.read(LOG) == LOGS["rows"].replace("2026", "2027")


def adr(number, status="accepted"):
    return f"# {number}. Choice {number}\n\n- Status: {status}\n- Date: 2026-01-01\n\n## Decision\n\nWe do.\n"


PAIRS = {
    "ADRs": ({"docs/adr/0001-a.md": adr(1), "docs/adr/0002-b.md": adr(2)}, "1", "2"),
    "ours": (
        {".decisions/0001-a.md": record(), ".decisions/0002-b.md": record("0002", created="2026-12-01")},
        "1",
        "2",
    ),
    "entries of one log": ({LOG: LOGS["sections"]}, "D-1", "D-3"),
}


@pytest.mark.parametrize(("present", "old", "new"), PAIRS.values(), ids=PAIRS)
def test_both_records_say_that_one_supersedes_the_other_and_only_once(folder, present, old, new):
    assert folder.write(present).run("retire", old, "--superseded-by", new).code == 0
    once = files(folder)
    said = b"".join(once.values()).lower().replace(b"_", b" ")
    assert (said.count(b"superseded by"), said.count(b"supersedes")) == (1, 1)
    assert [state == "inactive" for state in states(folder).values()][:2] == [True, False]
    assert (folder.run("retire", old, "--superseded-by", new).code, files(folder)) == (0, once)


NO_SUCCESSORS = {"1": "cannot supersede itself", "2": "not in force", "9": "no record", "AGENTS.md:1": "for records"}


@pytest.mark.parametrize(("successor", "words"), NO_SUCCESSORS.items(), ids=NO_SUCCESSORS)
def test_only_another_record_in_force_supersedes(folder, successor, words):
    folder.write({"docs/adr/0001-a.md": adr(1), "docs/adr/0002-b.md": adr(2, "rejected"), "AGENTS.md": "- Be brief."})
    assert words in refused(folder, "retire", "1", "--superseded-by", successor)


@pytest.mark.parametrize(("option", "state"), [((), "due"), (("--expiry",), "expired")], ids=["review", "expiry"])
def test_an_adr_takes_a_condition(folder, option, state):
    assert folder.write({"docs/adr/0001-a.md": adr(1)}).run("renew", "1", "--until", "exists v2/", *option).code == 0
    assert (states(folder), states(folder.write({"v2/a": ""}))) == ({"0001": "live"}, {"0001": state})
