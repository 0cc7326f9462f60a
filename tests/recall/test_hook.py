import json
import os
import re
import subprocess
import sys

import pytest

from hygiene.agents.recall_hook import recalled_context
from tests.recall.conversations import chatter, write_log
from tests.transcripts.logs import COMPACTION, WRITERS, agent, claude, codex, edit, read, shell, user

BEFORE = [
    user("Never round prices"),
    shell("python show.py", "def round_tax(cents):\n    return banker(cents)\n" + "# a remark\n" * 90),
    agent("The staging database listens on port 6543."),
    edit("cart.py", "old", "total = 0"),
    *chatter(20),
]


class Session:
    def __init__(self, folder, writer):
        self.folder, self.writer = folder, writer

    def send(self, steps, room, **event):
        log = write_log(self.folder, steps, self.writer)
        said = recalled_context({"session_id": "s", "cwd": ".", "transcript_path": str(log), **event}, room)
        assert len(said.encode()) <= room
        return said

    def start(self, steps, room=2600, source="compact"):
        return self.send(steps, room, hook_event_name="SessionStart", source=source)

    def prompt(self, steps, prompt, room=2600):
        return self.send(steps, room, hook_event_name="UserPromptSubmit", prompt=prompt)


@pytest.fixture(params=[claude, codex], ids=["claude", "codex"])
def session(request, folder):
    return Session(folder, request.param)


def test_nothing_is_said_before_a_compaction(session):
    assert session.start(BEFORE, source="startup") == session.prompt(BEFORE, "Fix round_tax") == ""


@pytest.mark.parametrize("path", [None, "", "gone.jsonl", "empty.jsonl", 7])
def test_nothing_is_said_without_a_log(folder, path):
    folder.write({"empty.jsonl": ""})
    assert (
        recalled_context({"hook_event_name": "SessionStart", "source": "compact", "transcript_path": path}, 999) == ""
    )


@pytest.mark.parametrize("shown", [[COMPACTION], []], ids=["logged", "the log lags"])
def test_protected_blocks_first_then_what_a_prompt_names_and_nothing_twice(session, shown):
    said = session.start([*BEFORE, *shown])
    assert "Never round prices" in said
    assert "total = 0" in said
    assert "banker" not in said
    later = [*BEFORE, COMPACTION, agent("Next is round_tax."), read("new.py", "def fresh_code(): ...")]
    assert session.prompt(later, "Thanks, carry on") == ""
    assert session.prompt(later, "Look at cart.py and fresh_code") == ""
    assert "banker" in session.prompt(later, "Fix round_tax")
    assert session.prompt(later, "Fix round_tax") == ""
    assert (said + session.prompt(later, "Which port does staging use?")).count("6543") == 1


def test_a_second_compaction_starts_afresh(session):
    session.start([*BEFORE, COMPACTION])
    assert "Never round prices" in session.start([*BEFORE, COMPACTION, *chatter(1, 50), COMPACTION])


def test_a_compaction_that_had_no_hook_is_made_up_for_once(session):
    assert "Never round prices" in session.prompt([*BEFORE, COMPACTION], "Go on")
    assert session.prompt([*BEFORE, COMPACTION], "Go on") == ""


def test_a_shortened_block_gives_its_other_lines_later(session):
    steps = [read("big.py", "\n".join(f"value_{n}x = {n}" for n in range(900))), *chatter(9), COMPACTION]
    said = [session.start(steps), session.prompt(steps, "Set value_400x"), session.prompt(steps, "Set value_430x")]
    assert "value_400x = 400" in said[1]
    lines = [line for text in said for line in text.split("\n") if "→" in line]
    assert len(lines) == len(set(lines))


@pytest.mark.parametrize("breaks", [0, 1, 5])
def test_long_lines_are_not_said_twice_either(session, breaks):
    words = " ".join(f"value_{n}x" for n in range(900))
    steps = [user(words.replace("00x ", "00x\n", breaks)), COMPACTION]
    said = [session.start(steps), *(session.prompt(steps, f"Set value_{n}x") for n in (450, 470, 650))]
    assert "value_650x" in said[3]
    text = re.sub(r"(?m)^---.*|value_\dx", "", "\n".join(said))  # headings, and the words that label the block
    assert len(values := re.findall(r"value_\d+x", text)) == len(set(values))


def test_with_nowhere_to_keep_notes_only_a_compaction_is_answered(session, monkeypatch):
    monkeypatch.setenv("HYGIENE_CACHE_DIR", str(session.folder.write({"file": ""}).root / "file"))
    assert "Never round prices" in session.start([*BEFORE, COMPACTION])
    assert session.prompt([*BEFORE, COMPACTION], "Go on") == ""


def test_no_cache_stores_nothing(folder):
    event = {"hook_event_name": "SessionStart", "source": "compact", "transcript_path": str(write_log(folder, BEFORE))}
    assert "Never round prices" in recalled_context(event, 2600, cached=False)
    assert os.listdir(os.environ["HYGIENE_CACHE_DIR"]) == []


@pytest.mark.parametrize("room", [0, 50, 500, 1000, 9000])
def test_the_cap_holds_in_bytes_and_cuts_are_told(session, room):
    steps = [user(f"{n}番目の指示です\x07" * 40) for n in range(30)]
    assert ("Cut for lack of room" in session.start([*steps, COMPACTION], room)) == (room >= 1000)


@pytest.mark.parametrize("name", ["claude", "codex"])
def test_init_turns_it_on_for_the_real_hook(repo, name):
    log = write_log(repo, [*BEFORE, COMPACTION], WRITERS[name])
    event = {"hook_event_name": "SessionStart", "source": "compact", "transcript_path": str(log), "cwd": str(repo.root)}

    def answer():
        command = [sys.executable, "-m", "hygiene", "hook", name]
        return subprocess.run(command, input=json.dumps(event).encode(), capture_output=True, check=True).stdout

    assert b"Never round prices" not in answer()
    assert repo.write({"CLAUDE.md": "Be brief.\n"}).run("init", "--recall").code == 0
    context = json.loads(answer())["hookSpecificOutput"]["additionalContext"]
    assert "Never round prices" in context
    assert len(context.encode()) <= 10_000


def test_expired_rules_are_left_out(session):
    session.folder.write({"AGENTS.md": "- Never round prices <!-- hygiene: until 2026-01-01 -->\n"})
    said = session.start([*BEFORE, COMPACTION])
    assert "total = 0" in said
    assert "Never round" not in said


def test_an_expired_rule_in_the_last_request_does_not_show_in_the_reasons(session):
    session.folder.write({"AGENTS.md": "- Never import left_pad here <!-- hygiene: until 2026-01-01 -->\n"})
    rule = "Never import left_pad here"
    said = session.start([agent(f"Noted. {rule}. Anything else?"), user(f"{rule}. Now the cart."), COMPACTION])
    assert "Now the cart" in said
    assert "left_pad" not in said


def test_what_the_agents_own_summary_says_is_not_said_again(session):
    steps = [user("Migrate the invoices table to Postgres"), user("Also rename the courier module"), *chatter(9)]
    steps += [user("Never squash the invoices migration"), *chatter(1, 20)]
    said = session.start([*steps, ("compaction", "They are migrating the invoices table to Postgres, and squashing.")])
    assert "Migrate the invoices" not in said
    assert "rename the courier" in said and "Never squash" in said


@pytest.mark.parametrize("new", ["total = 0", "\n".join(f"total_{n} = {n}" for n in range(900))], ids=["short", "long"])
def test_the_latest_edit_is_there_however_much_the_user_said(session, new):
    wishes = [user(f"Wish {n}: " + "please be careful with the money. " * 6) for n in range(60)]
    assert (
        "cart.py"
        in session.start([*wishes, edit("cart.py", "old", new), agent("Edited."), COMPACTION]).split("--- Cut")[0]
    )


def test_a_short_reply_comes_with_its_question(session):
    question = "I looked at it closely.\n" * 200 + "1. Drop the cache\n2. Keep it\nWhich one?"
    said = session.start([*chatter(30), agent(question), user("yes, do 1"), COMPACTION])
    assert "1. Drop the cache" in said and "yes, do 1" in said


def test_a_shortened_call_shows_more_than_the_call(session):
    views = [read(f"{'deep/' * 12}file_{n}.py", ("x" * 190 + "\n") * 90) for n in range(9)]
    shortened = [block for block in session.start([*views, COMPACTION]).split("--- b") if "shortened to fit" in block]
    assert shortened and all("xxxx" in block for block in shortened)


def test_with_no_summary_to_go_by_only_the_last_requests_and_lasting_orders_are_repeated(session):
    said = session.start(BEFORE)
    assert "Never round prices" in said and "Measure batch 19" in said
    assert said.count("Measure batch") <= 3
