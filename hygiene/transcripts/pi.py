"""Reads pi's session logs, and the events that `pi --mode json` prints."""

from hygiene.transcripts.builder import TranscriptBuilder
from hygiene.transcripts.messages import read_message, text_of
from hygiene.untyped import Table, string

_BOOKKEEPING = (
    *("thinking_level_change", "model_change", "label", "session_info", "custom"),
    *("agent_start", "agent_end", "turn_start", "turn_end", "message_start", "message_update"),
    *("tool_execution_start", "tool_execution_update", "tool_execution_end"),
)


def read_record(record: Table, builder: TranscriptBuilder) -> bool:
    """Read one record. Return False if it is of another format."""
    match record.get("type"):
        case "message" | "message_end" if isinstance(record.get("message"), dict):
            return _read_turn(record["message"], builder)
        case "session":
            builder.cwd = string(record, "cwd")
        case "compaction":
            builder.add_compaction(string(record, "summary"))
        case "branch_summary":
            builder.add_message("summary", string(record, "summary"))
        case "custom_message":
            builder.add_message("context", text_of(record.get("content")))
        case other:
            return other in _BOOKKEEPING
    return True


def _read_turn(message: Table, builder: TranscriptBuilder) -> bool:
    if message.get("role") == "bashExecution":  # the user's own command, not the agent's
        builder.add_message("context", f"$ {string(message.get('command'))}\n{string(message.get('output'))}")
        return True
    if message.get("role") == "assistant":
        reason = string(message, "stopReason")
        builder.error = ""
        if reason in ("error", "aborted"):
            builder.error = string(message, "errorMessage") or reason
        builder.add_usage(message.get("usage"))
    return read_message(message, builder)
