"""pi's session logs, and the events that `pi --mode json` prints."""

from hygiene.transcripts.draft import Draft, string
from hygiene.transcripts.messages import read_message, text_of
from hygiene.transcripts.model import Json

_BOOKKEEPING = (
    *("thinking_level_change", "model_change", "label", "session_info", "custom"),
    *("agent_start", "agent_end", "turn_start", "turn_end", "message_start", "message_update"),
    *("tool_execution_start", "tool_execution_update", "tool_execution_end"),
)


def read_record(record: Json, draft: Draft) -> bool:
    match record.get("type"):
        case "message" | "message_end" if isinstance(record.get("message"), dict):
            return _read_turn(record["message"], draft)
        case "session":
            draft.cwd = string(record.get("cwd"))
        case "compaction":
            draft.compacted(string(record.get("summary")))
        case "branch_summary":
            draft.say("summary", string(record.get("summary")))
        case "custom_message":
            draft.say("context", text_of(record.get("content")))
        case other:
            return other in _BOOKKEEPING
    return True


def _read_turn(message: Json, draft: Draft) -> bool:
    if message.get("role") == "bashExecution":  # the user's own command, not the agent's
        draft.say("context", f"$ {string(message.get('command'))}\n{string(message.get('output'))}")
        return True
    if message.get("role") == "assistant":
        ended_badly = (reason := message.get("stopReason")) in ("error", "aborted")
        draft.error = (string(message.get("errorMessage")) or string(reason)) if ended_badly else ""
        draft.spend(message.get("usage"))
    return read_message(message, draft)
