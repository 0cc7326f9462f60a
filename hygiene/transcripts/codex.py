"""Reads Codex's rollouts, and the events that `codex exec --json` prints.

A rollout's items are those of OpenAI's Responses API, which early versions wrote unwrapped.
"""

import re

from hygiene.transcripts.builder import TranscriptBuilder, embedded_json
from hygiene.transcripts.messages import read_message, text_of
from hygiene.untyped import Table, string, table

_FAILURE = re.compile(r"^(?:Exit code:|Process exited with code) -?[1-9]|\Aapply_patch verification failed", re.M)
_HEADER_LENGTH = 200
# In code mode the model calls these with JavaScript, and only the events tell which commands that ran.
_CODE_MODE_TOOLS = ("exec", "wait")
_CALL_ITEMS = {"CommandExecution": "command_execution", "FileChange": "file_change", "McpToolCall": "mcp_tool_call"}
_BOOKKEEPING_ITEMS = ("ghost_snapshot", "compaction", "tool_search_call", "tool_search_output")


def read_rollout_record(record: Table, builder: TranscriptBuilder) -> bool:
    """Read one record of a rollout. Return False if it is of another format."""
    payload = table(record, "payload")
    match record.get("type"):
        case "response_item":
            return read_message(payload, builder) or _read_item(payload, builder)
        case "session_meta" | "turn_context":
            builder.cwd = builder.cwd or string(payload, "cwd")
        case "compacted":
            builder.add_compaction(string(payload, "message"))
        case "event_msg":
            _read_event(payload, builder)
        case _:
            # Codex keeps adding records of its own state, such as `world_state`, in the same envelope.
            is_state = record.keys() >= {"timestamp", "type", "payload"} or record.get("type") == "world_state"
            return _read_item(record, builder) or "record_type" in record or is_state
    return True


def _read_item(item: Table, builder: TranscriptBuilder) -> bool:
    """Read a rollout's item that is no message. Return False if its type is unknown."""
    match item.get("type"):
        case "function_call" | "custom_tool_call":
            builder.add_call(item.get("call_id"), item.get("name"), item.get("arguments", item.get("input")))
        case "local_shell_call":
            builder.add_call(item.get("call_id"), "shell", item.get("action"))
        case "function_call_output" | "custom_tool_call_output":
            builder.add_result(item.get("call_id"), *_outcome(item.get("output")))
        case "web_search_call":
            builder.add_finished_call("web_search", item.get("action"), "", failed=False)
        case "reasoning":
            builder.add_message("thinking", text_of(item.get("content") or item.get("summary")))
        case other:
            return other in _BOOKKEEPING_ITEMS
    return True


def _outcome(output: object) -> tuple[str, bool]:
    """Return a call's output and whether it failed.

    The exit code is in a JSON envelope or, in later versions, in a header above the output.
    """
    envelope = table(embedded_json(output) if isinstance(output, str) else output)
    if "output" in envelope and "metadata" in envelope:
        return text_of(envelope["output"]), bool(table(envelope["metadata"]).get("exit_code"))
    text = text_of(output)
    return text, bool(_FAILURE.search(text[:_HEADER_LENGTH]))


def _read_event(event: Table, builder: TranscriptBuilder) -> None:
    """Read usage, errors and completed items from an event. The rest of the events repeat other records."""
    match event.get("type"):
        case "token_count":
            builder.add_usage(table(event, "info").get("total_token_usage"), total=True)
        case "error" | "turn_aborted":
            builder.error = string(event.get("message") or event.get("reason")) or "error"
        case "agent_message":
            builder.error = ""
        case "item_completed":
            _read_completed(table(event, "item"), builder)


def _read_completed(item: Table, builder: TranscriptBuilder) -> None:
    """Read a completed item, unless a response item has told of it."""
    match item.get("type"):
        case "UserMessage":
            builder.add_echo("user", text_of(item.get("content")))
        case "AgentMessage":
            builder.error = ""
            builder.add_echo("assistant", text_of(item.get("content")))
        case str(kind) if kind in _CALL_ITEMS and not builder.knows_call(string(item, "id")):
            builder.supersede_open_calls(_CODE_MODE_TOOLS)
            _read_exec_item(item | {"type": _CALL_ITEMS[kind]}, builder)


def read_exec_record(record: Table, builder: TranscriptBuilder) -> bool:
    """Read one event of `codex exec --json`. Return False if it is of another format."""
    match record.get("type"):
        case "item.completed":
            return _read_exec_item(table(record, "item"), builder)
        case "turn.completed":
            builder.add_usage(record.get("usage"))
            builder.error = ""  # an earlier error, such as a lost connection, was overcome
        case "turn.failed" | "error" if record.keys() <= {"type", "message", "error"}:
            builder.error = string(record.get("message") or table(record, "error").get("message")) or "error"
        case other:
            return other in ("thread.started", "turn.started", "item.started", "item.updated")
    return True


def _read_exec_item(item: Table, builder: TranscriptBuilder) -> bool:
    """Read a completed item of `codex exec`. Return False if its type is unknown."""
    failed = item.get("status") in ("failed", "declined") or bool(item.get("exit_code") or item.get("error"))
    match kind := item.get("type", item.get("item_type")):
        case "agent_message" | "assistant_message":
            builder.add_message("assistant", string(item, "text"))
        case "reasoning":
            builder.add_message("thinking", string(item, "text"))
        case "command_execution":
            builder.add_finished_call(kind, {"command": item.get("command")}, string(item, "aggregated_output"), failed)
        case "file_change":
            builder.add_finished_call(kind, _changed_files(item.get("changes")), "", failed)
        case "collab_tool_call":
            builder.add_finished_call(string(item, "tool") or kind, {"prompt": item.get("prompt")}, "", failed)
        case "web_search":
            builder.add_finished_call(kind, {"query": item.get("query")}, "", failed)
        case "mcp_tool_call":
            said = table(item, "error").get("message") or table(item, "result").get("content")
            builder.add_finished_call(string(item, "tool"), item.get("arguments"), text_of(said), failed)
        case "error":
            builder.add_message("context", string(item, "message"))
        case _:
            return kind == "todo_list"
    return True


def _changed_files(changes: object) -> Table:
    """Return a file change as a call's arguments. A rollout has each file's diff, by its path; `exec` only a list."""
    if not isinstance(changes, dict):
        return {"changes": changes}
    listed = [{"path": path, "kind": string(change, "type")} for path, change in changes.items()]
    diffs = [string(change, "unified_diff") or string(change, "content") for change in changes.values()]
    return {"changes": listed, "diff": "\n".join(diffs)}
