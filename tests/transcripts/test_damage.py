import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hygiene.errors import HygieneError
from hygiene.recall.archive import Archive
from hygiene.transcripts.read import NotALog, from_messages, log_bytes, parse_log
from tests.transcripts.logs import WRITERS, agent, chat, claude, jsonl, shell, user

STEPS = [user("Grüß die Kunden"), shell("ls", "a\u2028b"), agent("Fertig")]
MESSAGES = chat(STEPS)
LOG = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in claude(STEPS))
TEXTS = ["Grüß die Kunden", "a\u2028b", "Fertig"]

SAME = {
    "BOM": LOG.encode("utf-8-sig"),
    "UTF-16": LOG.encode("utf-16"),
    "CRLF": LOG.replace("\n", "\r\n").encode(),
    "CR": LOG.replace("\n", "\r").encode(),
    "blank lines": LOG.replace("\n", "\n\n"),
    "no last line end": LOG.rstrip(),
    "a list on one line": json.dumps(MESSAGES),
    "an indented list": json.dumps(MESSAGES, indent=2),
    "a request's body": json.dumps({"model": "m", "messages": MESSAGES, "tools": []}, indent=2),
    "indented records, as jq prints them": "\n".join(json.dumps(message, indent=2) for message in MESSAGES),
}


@pytest.mark.parametrize("data", SAME.values(), ids=SAME)
def test_saved_another_way(data):
    transcript = parse_log(data)
    assert ([block.text for block in transcript.blocks], transcript.warning) == (TEXTS, "")


DAMAGED = {
    "unknown records": (LOG + '{"type": "novel"}\n7\n', "2 unknown records"),
    "torn last line": (LOG + '{"type": "user", "mess', "1 unreadable line"),
    "torn inside a character": (LOG.encode() + b'{"a": "\xc3', "1 undecodable character, 1 unreadable line"),
    "torn first line": ('{"type": "user",\n' + LOG, "1 unreadable line"),
    "two objects on a line": (LOG.replace("\n", "", 1), "1 missing line break"),
    "a warning above the log": ("[warn] slow disk\n" + LOG, "1 unreadable line"),
    "endless nesting": (LOG + "[" * 100_000, "1 unreadable line"),
    "torn list": (json.dumps([*MESSAGES, MESSAGES[0]], indent=1)[:-20], "1 unreadable line"),
    "torn request's body": (json.dumps({"messages": [*MESSAGES, {"role": "user"}]})[:-6], "1 unreadable line"),
}


@pytest.mark.parametrize(("data", "flaws"), DAMAGED.values(), ids=DAMAGED)
def test_damage_is_counted_and_costs_nothing_else(data, flaws):
    transcript = parse_log(data)
    assert ([block.text for block in transcript.blocks], transcript.warning) == (TEXTS, f"passed over {flaws}")


def test_lines_are_those_of_the_file():
    text = json.dumps(MESSAGES, indent=2)
    starts = [number for number, line in enumerate(text.split("\n"), 1) if line == "  {"]
    assert [line for block in parse_log(text).blocks for line in block.lines] == starts


NO_LOGS = {
    "empty": b"",
    "prose": b"# Notes\n\nNothing here.\n",
    "other JSON": b'{"name": "shop", "type": "module"}',
    "other JSON lines": b'{"level": "error", "type": "error", "message": "disk full"}\n' * 3,
    "another program's log": b'{"type": "progress"}\n' + b'{"level": "info"}\n' * 3,
    "a table of people": b'[{"name": "A", "role": "user"}, {"name": "B", "role": "admin"}]',
    "an image": b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR",
}


@pytest.mark.parametrize("data", NO_LOGS.values(), ids=NO_LOGS)
def test_no_log(data):
    with pytest.raises(NotALog, match=r"^some\.file: not a log of"):
        parse_log(data, "some.file")


def test_a_missing_file(tmp_path):
    with pytest.raises(HygieneError, match=r"cannot read .*gone"):
        log_bytes(tmp_path / "gone")


@given(st.sampled_from([*SAME.values()]), st.integers(0, 900), st.integers(0, 40), st.binary(max_size=5))
def test_any_tear_gives_blocks_inside_the_file_or_an_error(log, at, length, filling):
    data = log if isinstance(log, bytes) else log.encode()
    data = data[:at] + filling + data[at + length :]
    try:
        transcript = parse_log(data)
    except NotALog:
        return
    last = data.count(b"\n") + data.count(b"\r") + 1
    assert all(1 <= line <= last for block in transcript.blocks for line in block.lines)


def slots(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from slots(value[key])


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("wrong", [None, 7, "", "x", [], [None, 1], {}, {"type": []}], ids=repr)
def test_a_field_of_the_wrong_type_spoils_only_its_own_record(name, wrong):
    records = WRITERS[name]([*STEPS, user("Last")])
    for holder, key in slots(records[:-2]):
        right, holder[key] = holder[key], wrong
        archive = Archive()
        archive.extend(parse_log(jsonl(records)))
        assert archive.entries[-1].text == "Last"
        holder[key] = right


def test_an_sdks_objects_are_read():
    class Message:
        def model_dump(self):
            return {"role": "assistant", "content": "Hi"}

    assert from_messages([Message()]).answer == "Hi"
