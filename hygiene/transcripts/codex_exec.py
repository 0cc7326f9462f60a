"""The events that `codex exec --json` prints."""

from hygiene.transcripts.draft import Draft, string, table
from hygiene.transcripts.messages import text_of
from hygiene.transcripts.model import Json


def read_record(record: Json, draft: Draft) -> bool:
    match record.get("type"):
        case "item.completed":
            return _read_item(table(record.get("item")), draft)
        case "turn.completed":
            draft.spend(record.get("usage"))
            draft.error = ""  # an earlier error, such as a lost connection, was overcome
        case "turn.failed" | "error" if record.keys() <= {"type", "message", "error"}:
            draft.error = string(record.get("message") or table(record.get("error")).get("message")) or "error"
        case other:
            return other in ("thread.started", "turn.started", "item.started", "item.updated")
    return True


def _read_item(item: Json, draft: Draft) -> bool:
    failed = item.get("status") in ("failed", "declined") or bool(item.get("exit_code") or item.get("error"))
    match kind := item.get("type", item.get("item_type")):
        case "agent_message" | "assistant_message":
            draft.say("assistant", string(item.get("text")))
        case "reasoning":
            draft.say("thinking", string(item.get("text")))
        case "command_execution":
            draft.ran(kind, {"command": item.get("command")}, string(item.get("aggregated_output")), failed)
        case "file_change":
            draft.ran(kind, {"changes": item.get("changes")}, "", failed)
        case "web_search":
            draft.ran(kind, {"query": item.get("query")}, "", failed)
        case "mcp_tool_call":
            said = table(item.get("error")).get("message") or table(item.get("result")).get("content")
            draft.ran(string(item.get("tool")), item.get("arguments"), text_of(said), failed)
        case "error":
            draft.say("context", string(item.get("message")))
        case _:
            return kind == "todo_list"
    return True
