"""Reads Claude Code's session logs, and the stream that `claude -p` prints."""

from hygiene.transcripts.builder import TranscriptBuilder
from hygiene.transcripts.messages import read_message, text_of
from hygiene.transcripts.model import Kind
from hygiene.untyped import Table, string, table

_BOOKKEEPING = (
    *("summary", "file-history-snapshot", "queue-operation", "progress", "custom-title", "last-prompt"),
    *("stream_event", "rate_limit_event"),
)


def read_record(record: Table, builder: TranscriptBuilder) -> bool:
    """Read one record. Return False if it is of another format."""
    match record.get("type"):
        case "user" | "assistant" if isinstance(record.get("message"), dict):
            _read_turn(record, builder)
        case "system" if "role" not in record:
            if record.get("subtype") == "compact_boundary":
                builder.add_compaction()
        case "attachment":
            # What the user types while the agent is at work is logged in this way alone.
            attachment = table(record, "attachment")
            if attachment.get("type") == "queued_command":
                read_message({"role": "user", "content": attachment.get("prompt")}, builder)
        case "result" if "subtype" in record or "is_error" in record:
            _read_outcome(record, builder)
        case other:
            return other in _BOOKKEEPING
    builder.cwd = builder.cwd or string(record, "cwd")
    return True


def _read_turn(record: Table, builder: TranscriptBuilder) -> None:
    """Read a message of the user's or the agent's, unless it was read before."""
    if uuid := string(record, "uuid"):
        if uuid in builder.seen:
            return
        builder.seen.add(uuid)
    message = {"role": record["type"], **record["message"]}
    builder.nested = bool(record.get("isSidechain") or record.get("parent_tool_use_id"))
    kind: Kind | None = None
    if record.get("isCompactSummary"):
        kind = "summary"
    elif record.get("isApiErrorMessage"):
        kind, builder.error = "context", text_of(message.get("content"))
    elif record["type"] == "assistant":
        builder.error = ""
    elif record.get("isMeta") or builder.nested:
        kind = "context"
    read_message(message, builder, kind)
    builder.nested = False
    # Each part of one reply is a record of its own, and repeats the reply's usage.
    builder.add_usage(message.get("usage"), string(message, "id"))


def _read_outcome(record: Table, builder: TranscriptBuilder) -> None:
    said, subtype = string(record, "result"), string(record, "subtype")
    builder.add_usage(record.get("usage"), total=True)
    if record.get("is_error") or subtype.startswith("error"):
        builder.error = said or subtype or "error"
    elif not builder.blocks or builder.blocks[-1].text.strip() != said.strip():
        builder.add_message("assistant", said)
