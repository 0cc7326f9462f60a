"""Reads a message with a role and content, in the forms of OpenAI, Anthropic and pi."""

import json
import re

from hygiene.transcripts.builder import TranscriptBuilder
from hygiene.transcripts.model import Kind
from hygiene.untyped import Table, string, table, tables

_KINDS: dict[str, Kind] = {
    "user": "user",
    "human": "user",
    "assistant": "assistant",
    "system": "system",
    "developer": "system",
}
_WRAPPERS = (
    "command-(?:name|message|args)|local-command-[a-z]+|bash-(?:input|stdout|stderr)|system-reminder|ide_[a-z_]+"
    "|task-notification|user-prompt-submit-hook|session-start-hook"  # so far Claude Code's, then Codex's
    "|environment_context|user_instructions|user_shell_command|turn_aborted|subagent_notification|skill"
)
_WRAPPER = re.compile(rf"\s*<({_WRAPPERS})>")
_NOTICES = ("[Request interrupted by user", "Caveat: The messages below were", "# AGENTS.md instructions for ")
_BARE_COMMAND = re.compile(r"/[\w:-]*\s*")
_SUMMARY = "This session is being continued from a previous conversation"


def read_chat_record(record: Table, builder: TranscriptBuilder) -> bool:
    """Read a bare message, a whole response of the chat completions API, or a record of usage alone."""
    choices = tables(record, "choices")
    message = table(choices[0].get("message")) if choices else record
    if record.keys() != {"usage"} and not read_message(message, builder):
        return False
    builder.add_usage(record.get("usage"))
    return True


def read_message(message: Table, builder: TranscriptBuilder, kind: Kind | None = None) -> bool:
    """Add a message and its tool calls, as `kind` if given. Return False if it has no role that we know."""
    role, content = string(message, "role").lower(), message.get("content")
    if message.keys().isdisjoint(("content", "tool_calls", "function_call")):
        return False
    if role in ("tool", "function", "toolresult"):
        _read_result(message, builder)
        return True
    if role not in _KINDS:
        return False
    builder.add_message("thinking", string(message, "reasoning_content"))
    _read_parts(content if isinstance(content, list) else [content], builder, kind or _KINDS[role])
    for call in tables(message, "tool_calls") or tables([message.get("function_call")]):
        function = table(call.get("function") or call.get("custom")) or call
        builder.add_call(call.get("id"), function.get("name"), function.get("arguments", function.get("input")))
    return True


def text_of(content: object) -> str:
    """Return the text of a string or a list of parts. Images are named, and other data is written as JSON."""
    if isinstance(content, list):
        return "\n".join(filter(None, map(_part_text, content)))
    return _part_text(content)


def _part_text(part: object) -> str:
    if part is None or isinstance(part, str):
        return part or ""
    fields = table(part)
    text = fields.get("text", fields.get("refusal"))
    if isinstance(text, str):
        return text
    kind = string(fields, "type")
    if kind.endswith(("image", "image_url", "audio", "document", "_file")):
        return f"[{kind}]"
    return json.dumps(part, ensure_ascii=False, default=str)


def _read_result(message: Table, builder: TranscriptBuilder) -> None:
    text = text_of(message.get("content"))
    # OpenAI's format has no flag for a failure; by custom its text says so.
    reads_as_failure = text[:6].lower() in ("error:", "error ")
    failed = message.get("isError", message.get("is_error", reads_as_failure))
    call_id = message.get("tool_call_id") or message.get("toolCallId")
    builder.add_result(call_id, text, bool(failed), message.get("name") or message.get("toolName"))


def _read_parts(parts: list[object], builder: TranscriptBuilder, kind: Kind) -> None:
    """Add a message's parts in order. Neighbouring parts of text become one block."""
    said: list[str] = []
    for part in parts:
        fields = table(part)
        match fields.get("type"):
            case "tool_use" | "server_tool_use" | "toolCall":
                _flush_text(said, builder, kind)
                builder.add_call(fields.get("id"), fields.get("name"), fields.get("input", fields.get("arguments")))
            case str(name) if name.endswith("tool_result"):
                builder.add_result(
                    fields.get("tool_use_id"), text_of(fields.get("content")), bool(fields.get("is_error"))
                )
            case "thinking" | "redacted_thinking":
                builder.add_message("thinking", string(fields, "thinking"))
            case _:
                said.append(_part_text(part))
    _flush_text(said, builder, kind)


def _flush_text(said: list[str], builder: TranscriptBuilder, kind: Kind) -> None:
    """Move `said` into the transcript, keeping the user's own words apart from what the harness added."""
    if kind == "user" and said and said[0].startswith(_SUMMARY):
        kind = "summary"
    if kind == "user":
        halves = [_split_injected(text) for text in said]
        builder.add_message("context", "\n".join(injected for injected, _ in halves if injected))
        builder.add_message("user", "\n".join(own for _, own in halves if own))
    else:
        builder.add_message(kind, "\n".join(said))
    said.clear()


def _split_injected(text: str) -> tuple[str, str]:
    """Split a user's message into what the harness put first, and the user's own words."""
    if text.startswith(_NOTICES) or _BARE_COMMAND.fullmatch(text):
        return text, ""
    end = 0
    while wrapper := _WRAPPER.match(text, end):
        closing = f"</{wrapper[1]}>"
        found = text.find(closing, wrapper.end())
        end = len(text) if found < 0 else found + len(closing)
    if not end:
        return "", text
    return text[:end], text[end:].lstrip()
