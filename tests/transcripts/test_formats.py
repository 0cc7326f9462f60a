import sys

import pytest

from hygiene.errors import HygieneError
from hygiene.transcripts.model import Usage
from hygiene.transcripts.read import from_messages, log_bytes, parse_log
from tests.transcripts.logs import COMPACTION, WRITERS, agent, claude, jsonl, shell, user

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

STEPS = [user("Run the tests"), shell("make test", "Error: no rule", failed=True), agent("There is no such target.")]


def kinds(records):
    return [(block.kind, block.text) for block in from_messages(records).blocks]


@pytest.mark.parametrize("name", WRITERS)
def test_every_format_gives_the_same_blocks(name):
    transcript = parse_log(jsonl(WRITERS[name](STEPS)))
    assert (transcript.format, transcript.warning, transcript.error) == (name, "", "")
    assert [block.kind for block in transcript.blocks] == ["user", "tool", "assistant"]
    [ran] = transcript.calls
    assert (ran.tool, ran.arguments, ran.text, ran.failed) == ("Bash", {"command": "make test"}, "Error: no rule", True)
    assert ran.lines[1] == ran.lines[0] + 1
    assert transcript.answer == "There is no such target."


@pytest.mark.parametrize("name", ["claude", "codex", "pi"])
def test_a_compaction_is_noted_and_drops_nothing(name):
    transcript = from_messages(WRITERS[name]([user("First"), COMPACTION, user("Second")]))
    assert [block.kind for block in transcript.blocks] == ["user", "summary", "user"]
    assert transcript.blocks[0].lines[0] < transcript.compactions[0] < transcript.blocks[2].lines[0]


NOT_REQUESTS = {
    "meta": ("Expanded command", {"isMeta": True}),
    "a subagent's prompt": ("Search the code", {"isSidechain": True}),
    "summary": ("So far", {"isCompactSummary": True}),
    "summary without its flag": ("This session is being continued from a previous conversation. So far", {}),
    "slash command": ("<command-name>/cost</command-name>\n<command-args></command-args>", {}),
    "mistyped slash command": ("/cots", {}),
    "interruption": ("[Request interrupted by user]", {}),
    "shell escape": ("<bash-input>ls</bash-input>", {}),
    "Codex's environment": ("<environment_context><cwd>/srv</cwd></environment_context>", {}),
    "Codex's instructions": ("# AGENTS.md instructions for /srv\n\nBe brief.", {}),
}


@pytest.mark.parametrize(("text", "flags"), NOT_REQUESTS.values(), ids=NOT_REQUESTS)
def test_not_a_request(text, flags):
    [(kind, kept)] = kinds([claude([user(text)])[0] | flags])
    assert kind in ("context", "summary")
    assert kept == text


def test_the_users_words_are_parted_from_what_an_editor_adds():
    notice = "<ide_opened_file>cart.py</ide_opened_file>"
    assert kinds(claude([user(f"{notice}\nWhy <b>?")])) == [("context", notice), ("user", "Why <b>?")]


def test_a_message_typed_while_the_agent_works_is_a_request():
    assert kinds([{"type": "attachment", "attachment": {"type": "queued_command", "prompt": "Stop"}}]) == [
        ("user", "Stop")
    ]


def test_a_record_written_twice_counts_once():
    assert kinds(claude([user("Once")]) * 2) == [("user", "Once")]


def test_results_find_their_calls_in_any_order_and_none_is_lost():
    calls = [{"id": name, "function": {"name": name, "arguments": "{torn"}} for name in ("a", "b", "unanswered")]
    results = [{"role": "tool", "tool_call_id": name, "content": name.upper()} for name in ("b", "a", "orphan")]
    found = from_messages([{"role": "assistant", "tool_calls": calls}, *results]).calls
    assert [(c.tool, c.text, c.lines) for c in found] == [
        ("a", "A", (1, 3)),
        ("b", "B", (1, 2)),
        ("unanswered", "", (1,)),
        ("", "ORPHAN", (4,)),
    ]
    assert found[0].arguments == {"input": "{torn"}


def test_an_image_is_named_not_copied():
    image = {"type": "image", "source": {"data": "QUJD" * 1000}}
    assert kinds([{"role": "user", "content": [{"type": "text", "text": "See"}, image]}]) == [("user", "See\n[image]")]


def test_codex_exec_counts_completed_items():
    item = {"type": "command_execution", "command": "false", "aggregated_output": "", "exit_code": 1}
    transcript = from_messages(
        [
            {"type": "thread.started"},
            {"type": "item.started", "item": item},
            {"type": "item.completed", "item": item},
            {"type": "item.completed", "item": {"type": "mcp_tool_call", "tool": "find", "arguments": {"q": 1}}},
            {"type": "item.completed", "item": {"type": "agent_message", "text": "Done"}},
        ]
    )
    assert [(c.tool, c.failed) for c in transcript.calls] == [("command_execution", True), ("find", False)]
    assert (transcript.format, transcript.answer) == ("codex-exec", "Done")


def reply(usage, **fields):
    return {"role": "assistant", "content": "Hi", "usage": usage, **fields}


def count(**usage):
    return {"type": "event_msg", "payload": {"type": "token_count", "info": {"total_token_usage": usage}}}


CLAUDE_REPLY = {"type": "assistant", "message": reply({"input_tokens": 1, "cache_read_input_tokens": 9}, id="m")}
USAGE = {
    "none logged": ([{"role": "user", "content": "Hi"}], None),
    "one reply in two records": ([CLAUDE_REPLY, CLAUDE_REPLY], Usage(10, 0)),
    "a result replaces the replies'": (
        [CLAUDE_REPLY, {"type": "result", "subtype": "success", "usage": {"input_tokens": 20, "output_tokens": 2}}],
        Usage(20, 2),
    ),
    "running totals": ([count(input_tokens=5), count(input_tokens=8, cached_input_tokens=5)], Usage(8, 0)),
    "pi adds up": ([{"type": "message", "message": reply({"input": 1, "cacheRead": 2, "output": 4})}] * 2, Usage(6, 8)),
    "chat completion": (
        [{"choices": [{"message": reply(None)}], "usage": {"prompt_tokens": 3, "completion_tokens": 1}}],
        Usage(3, 1),
    ),
}


@pytest.mark.parametrize(("records", "usage"), USAGE.values(), ids=USAGE)
def test_usage(records, usage):
    assert from_messages(records).usage == usage


ENDINGS = {
    "an error that was overcome": ([{"type": "error", "message": "Reconnecting"}, {"type": "turn.completed"}], ""),
    "codex exec": ([{"type": "turn.failed", "error": {"message": "No quota"}}], "No quota"),
    "claude -p": ([{"type": "result", "subtype": "error_max_turns"}], "error_max_turns"),
    "claude -p, in spite of its subtype": (
        [{"type": "result", "subtype": "success", "is_error": True, "result": "No key"}],
        "No key",
    ),
    "pi": ([{"type": "message", "message": reply(None, stopReason="error", errorMessage="Busy")}], "Busy"),
}


@pytest.mark.parametrize(("records", "error"), ENDINGS.values(), ids=ENDINGS)
def test_how_a_run_ended(records, error):
    assert from_messages(records).error == error


def rollout(kind, **payload):
    return {"timestamp": "2026-12-01T10:00:00Z", "type": kind, "payload": payload}


def completed(kind, **item):
    return rollout("event_msg", type="item_completed", item={"type": kind, **item})


def said(role, text):
    return rollout("response_item", type="message", role=role, content=[{"type": "input_text", "text": text}])


def test_codex_code_mode_gives_the_commands_that_ran():
    transcript = from_messages(
        [
            rollout("world_state", full=True),
            said("user", "Run the tests"),
            completed("UserMessage", content=[{"type": "text", "text": "Run the tests"}]),
            rollout("event_msg", type="error", message="stream lost"),
            rollout("response_item", type="custom_tool_call", call_id="a", name="exec", input="await tools.run()"),
            completed("CommandExecution", id="b", command=["sh", "-c", "make"], aggregated_output="no", exit_code=2),
            completed("FileChange", id="c", changes={"cart.py": {"type": "update", "unified_diff": "+total = 0"}}),
            rollout("response_item", type="custom_tool_call_output", call_id="a", output="Script completed"),
            rollout("response_item", type="function_call", call_id="d", name="exec_command", arguments='{"cmd": "ls"}'),
            completed("CommandExecution", id="d", command=["ls"], exit_code=0),
            rollout("response_item", type="function_call_output", call_id="d", output="cart.py"),
            completed("AgentMessage", content=[{"type": "Text", "text": "Done."}]),
            said("assistant", "Done."),
        ]
    )
    assert [(block.tool or block.kind, block.failed) for block in transcript.blocks] == [
        ("user", False),
        ("command_execution", True),
        ("file_change", False),
        ("exec_command", False),
        ("assistant", False),
    ]
    assert transcript.calls[1].arguments["changes"] == [{"path": "cart.py", "kind": "update"}]
    assert (transcript.error, transcript.flaws) == ("", {})


def test_codex_exec_tells_of_subagents():
    record = {"type": "item.completed", "item": {"type": "collab_tool_call", "tool": "spawn_agent", "prompt": "Look."}}
    assert [call.tool for call in from_messages([record]).calls] == ["spawn_agent"]


def test_a_compressed_log_reads_like_a_plain_one(tmp_path):
    data, log = jsonl(WRITERS["codex"](STEPS)).encode(), tmp_path / "rollout.jsonl.zst"
    log.write_bytes(zstd.compress(data))
    assert log_bytes(log) == data
    log.write_bytes(zstd.compress(data)[:-9])
    with pytest.raises(HygieneError, match=r"rollout\.jsonl\.zst: cannot be unpacked"):
        log_bytes(log)
