"""Claude Code's session logs, and the stream that `claude -p` prints."""

from hygiene.transcripts.draft import Draft, string, table
from hygiene.transcripts.messages import read_message, text_of
from hygiene.transcripts.model import Json, Kind

_BOOKKEEPING = (
    *("summary", "file-history-snapshot", "queue-operation", "progress", "custom-title", "last-prompt"),
    *("stream_event", "rate_limit_event"),
)


def read_record(record: Json, draft: Draft) -> bool:
    match record.get("type"):
        case "user" | "assistant" if isinstance(record.get("message"), dict):
            _read_turn(record, draft)
        case "system" if "role" not in record:
            if record.get("subtype") == "compact_boundary":
                draft.compacted()
        case "attachment":
            # What the user types while the agent is at work is logged in this way alone.
            if (attachment := table(record.get("attachment"))).get("type") == "queued_command":
                read_message({"role": "user", "content": attachment.get("prompt")}, draft)
        case "result" if "subtype" in record or "is_error" in record:
            _read_outcome(record, draft)
        case other:
            return other in _BOOKKEEPING
    draft.cwd = draft.cwd or string(record.get("cwd"))
    return True


def _read_turn(record: Json, draft: Draft) -> None:
    if uuid := string(record.get("uuid")):
        if uuid in draft.seen:
            return
        draft.seen.add(uuid)
    message = {"role": record["type"], **record["message"]}
    draft.nested = bool(record.get("isSidechain") or record.get("parent_tool_use_id"))
    kind: Kind | None = None
    if record.get("isCompactSummary"):
        kind = "summary"
    elif record.get("isApiErrorMessage"):
        kind, draft.error = "context", text_of(message.get("content"))
    elif record["type"] == "assistant":
        draft.error = ""
    elif record.get("isMeta") or draft.nested:
        kind = "context"
    read_message(message, draft, kind)
    draft.nested = False
    # Each part of one reply is a record of its own, and repeats the reply's usage.
    draft.spend(message.get("usage"), string(message.get("id")))


def _read_outcome(record: Json, draft: Draft) -> None:
    said, subtype = string(record.get("result")), string(record.get("subtype"))
    draft.spend(record.get("usage"), total=True)
    if record.get("is_error") or subtype.startswith("error"):
        draft.error = said or subtype or "error"
    elif not draft.blocks or draft.blocks[-1].text.strip() != said.strip():
        draft.say("assistant", said)
