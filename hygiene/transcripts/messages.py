"""A message with a role and content, as OpenAI, Anthropic and pi each spell it."""

import json
import re

from hygiene.transcripts.draft import Draft, string, table, tables
from hygiene.transcripts.model import Json, Kind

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


def read_message(message: Json, draft: Draft, kind: Kind | None = None) -> bool:
    """False if it has no role that we know. `kind` overrides the role's."""
    role, content = string(message.get("role")).lower(), message.get("content")
    if message.keys().isdisjoint(("content", "tool_calls", "function_call")):
        return False
    if role in ("tool", "function", "toolresult"):
        _read_result(message, draft)
        return True
    if role not in _KINDS:
        return False
    draft.say("thinking", string(message.get("reasoning_content")))
    _read_parts(content if isinstance(content, list) else [content], draft, kind or _KINDS[role])
    for call in tables(message.get("tool_calls")) or tables([message.get("function_call")]):
        function = table(call.get("function") or call.get("custom")) or call
        draft.call(call.get("id"), function.get("name"), function.get("arguments", function.get("input")))
    return True


def text_of(content: object) -> str:
    """The words of a string or a list of parts. Images are named, and other data is spelled as JSON."""
    if isinstance(content, list):
        return "\n".join(filter(None, map(_part_text, content)))
    return _part_text(content)


def _part_text(part: object) -> str:
    if part is None or isinstance(part, str):
        return part or ""
    fields = table(part)
    if isinstance(text := fields.get("text", fields.get("refusal")), str):
        return text
    if (kind := string(fields.get("type"))).endswith(("image", "image_url", "audio", "document", "_file")):
        return f"[{kind}]"
    return json.dumps(part, ensure_ascii=False, default=str)


def _read_result(message: Json, draft: Draft) -> None:
    text = text_of(message.get("content"))
    # OpenAI's format has no flag for a failure; by custom its text says so.
    failed = message.get("isError", message.get("is_error", text[:6].lower() in ("error:", "error ")))
    call_id = message.get("tool_call_id") or message.get("toolCallId")
    draft.result(call_id, text, bool(failed), message.get("name") or message.get("toolName"))


def _read_parts(parts: list[object], draft: Draft, kind: Kind) -> None:
    said: list[str] = []
    for part in parts:
        fields = table(part)
        match fields.get("type"):
            case "tool_use" | "server_tool_use" | "toolCall":
                _say(said, draft, kind)
                draft.call(fields.get("id"), fields.get("name"), fields.get("input", fields.get("arguments")))
            case str(name) if name.endswith("tool_result"):
                draft.result(fields.get("tool_use_id"), text_of(fields.get("content")), bool(fields.get("is_error")))
            case "thinking" | "redacted_thinking":
                draft.say("thinking", string(fields.get("thinking")))
            case _:
                said.append(_part_text(part))
    _say(said, draft, kind)


def _say(said: list[str], draft: Draft, kind: Kind) -> None:
    """Empties `said` into the draft, keeping the user's own words apart from what the harness added."""
    if kind == "user" and said and said[0].startswith(_SUMMARY):
        kind = "summary"
    if kind == "user":
        halves = [_split_injected(text) for text in said]
        draft.say("context", "\n".join(injected for injected, _ in halves if injected))
        draft.say("user", "\n".join(own for _, own in halves if own))
    else:
        draft.say(kind, "\n".join(said))
    said.clear()


def _split_injected(text: str) -> tuple[str, str]:
    if text.startswith(_NOTICES) or _BARE_COMMAND.fullmatch(text):
        return text, ""
    end = 0
    while wrapper := _WRAPPER.match(text, end):
        closing = f"</{wrapper[1]}>"
        found = text.find(closing, wrapper.end())
        end = len(text) if found < 0 else found + len(closing)
    return text[:end], text[end:].lstrip() if end else text
