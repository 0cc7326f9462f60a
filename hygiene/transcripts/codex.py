"""Codex's rollouts. Their items are those of OpenAI's Responses API, which early versions wrote unwrapped."""

import re

from hygiene.transcripts.draft import Draft, embedded_json, string, table
from hygiene.transcripts.messages import read_message, text_of
from hygiene.transcripts.model import Json

_FAILURE = re.compile(r"^(?:Exit code:|Process exited with code) -?[1-9]|\Aapply_patch verification failed", re.M)
_HEADER_LENGTH = 200


def read_record(record: Json, draft: Draft) -> bool:
    payload = table(record.get("payload"))
    match record.get("type"):
        case "response_item":
            return read_message(payload, draft) or _read_item(payload, draft)
        case "session_meta" | "turn_context":
            draft.cwd = draft.cwd or string(payload.get("cwd"))
        case "compacted":
            draft.compacted(string(payload.get("message")))
        case "event_msg":
            _read_event(payload, draft)
        case _:
            return _read_item(record, draft) or "record_type" in record
    return True


def _read_item(item: Json, draft: Draft) -> bool:
    match item.get("type"):
        case "function_call" | "custom_tool_call":
            draft.call(item.get("call_id"), item.get("name"), item.get("arguments", item.get("input")))
        case "local_shell_call":
            draft.call(item.get("call_id"), "shell", item.get("action"))
        case "function_call_output" | "custom_tool_call_output":
            draft.result(item.get("call_id"), *_outcome(item.get("output")))
        case "web_search_call":
            draft.ran("web_search", item.get("action"), "", failed=False)
        case "reasoning":
            draft.say("thinking", text_of(item.get("content") or item.get("summary")))
        case other:
            return other == "ghost_snapshot"
    return True


def _outcome(output: object) -> tuple[str, bool]:
    """The exit code is in a JSON envelope or, in later versions, in a header above the output."""
    envelope = table(embedded_json(output) if isinstance(output, str) else output)
    if "output" in envelope and "metadata" in envelope:
        return text_of(envelope["output"]), bool(table(envelope["metadata"]).get("exit_code"))
    text = text_of(output)
    return text, bool(_FAILURE.search(text[:_HEADER_LENGTH]))


def _read_event(event: Json, draft: Draft) -> None:
    """Events repeat the items, so only what the items lack is read."""
    match event.get("type"):
        case "token_count":
            draft.spend(table(event.get("info")).get("total_token_usage"), total=True)
        case "error" | "turn_aborted":
            draft.error = string(event.get("message") or event.get("reason")) or "error"
        case "agent_message":
            draft.error = ""
