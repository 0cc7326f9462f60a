"""Answers one event of Claude Code's or Codex's hooks. The two agents share these events and their JSON."""

import json
import os
from collections.abc import Callable
from datetime import date
from functools import cache
from typing import NamedTuple, TextIO

from hygiene import clock
from hygiene.agents.guard import refusal
from hygiene.agents.reads import targets
from hygiene.agents.serving import advice, guidelines_for, headline, project_root, served
from hygiene.errors import HygieneError, Unreadable
from hygiene.repo.text import decode
from hygiene.survey.load import survey as survey_at
from hygiene.survey.model import Survey
from hygiene.terminal import counted, inert, one_line
from hygiene.untyped import Table, load_json, string, table

# Claude Code swaps output past 10,000 characters for a preview, and Codex past 2,500 tokens of four bytes.
MAX_BYTES = 9_500
MAX_BYTES_BESIDE_RECALL = 2_200
MAX_GUIDELINES = 3
_GUIDELINE_ROOM = 700
_HOW_TO_SEARCH = "`hygiene search WORDS`, or the decisions_check tool, finds them and gives their reasons."


class HookResponse(NamedTuple):
    output: Table  # for the agent; empty if there is nothing to say
    complaints: list[str]  # for stderr


def respond(stdin: TextIO, day: str | None, *, cached: bool) -> HookResponse:
    """Answer the event on stdin. No fault is raised, so that the user's work goes on. `day` is that of --today."""
    faults: list[Exception] = []
    event: Table = {}
    output: Table = {}
    try:
        event = _read_event(stdin)
        if fields := _answer(event, clock.today(day), faults.append, cached=cached):
            output["hookSpecificOutput"] = {"hookEventName": event["hook_event_name"], **fields}
    except Exception as error:
        faults.append(error)
    complaints = [_complaint(fault) for fault in faults]
    # The agents hide stderr after exit 0, so the user is told once, at the start.
    if complaints and event.get("hook_event_name") == "SessionStart":
        output["systemMessage"] = inert(f"{complaints[-1]} (see hygiene doctor)")
    return HookResponse(output, complaints)


def _read_event(stdin: TextIO) -> Table:
    data = b"" if stdin.isatty() else stdin.buffer.read()
    try:
        return load_json(decode(data))
    except Unreadable:
        raise HygieneError("expected the agent's event on stdin, as one JSON object") from None


def _complaint(fault: Exception) -> str:
    """A fault on one line. Only our own messages are known to quote no record, so any other is merely named."""
    cause = one_line(str(fault)) if isinstance(fault, HygieneError) else type(fault).__name__
    return f"hygiene: {cause}"


def _answer(event: Table, today: date, warn: Callable[[Exception], None], *, cached: bool) -> dict[str, str]:
    """The fields of `hookSpecificOutput`, if any. `warn` hears of a fault in recall, which spoils nothing else."""
    name = event.get("hook_event_name")
    cwd = event["cwd"] if os.path.isdir(string(event, "cwd")) else "."
    survey_of = cache(lambda root: survey_at(root, today, cache=cached))
    if name == "PreToolUse":
        paths = targets(string(event, "tool_name"), table(event, "tool_input"), os.path.abspath(cwd))
        reason = refusal(paths, cwd, survey_of)
        return {"permissionDecision": "deny", "permissionDecisionReason": reason} if reason else {}
    if name in ("SessionStart", "UserPromptSubmit"):
        context = _context(event, survey_of(project_root(cwd)), warn, cached=cached)
        return {"additionalContext": context} if context else {}
    return {}


def _context(event: Table, survey: Survey, warn: Callable[[Exception], None], *, cached: bool) -> str:
    """What joins the conversation: the index at a start or the guidelines for a prompt, and then what is recalled."""
    is_prompt = event["hook_event_name"] == "UserPromptSubmit"
    recalls = survey.config.recall and (is_prompt or event.get("source") == "compact")
    room = MAX_BYTES_BESIDE_RECALL if recalls else MAX_BYTES
    records = _guidelines(survey, string(event, "prompt"), room) if is_prompt else _index(survey, room)
    recalled = ""
    if survey.config.recall:
        try:
            from hygiene.agents.recall_hook import recalled_context

            recalled = recalled_context(event, MAX_BYTES - _size(records), survey.today, cached=cached)
        except Exception as error:
            warn(error)
    return "\n\n".join(filter(None, [records, recalled]))


def _index(survey: Survey, room: int) -> str:
    """The headlines of our own records in force, worded as facts: an order from a hook can look like an injection."""
    items = [item for item in served(survey).values() if item.record.native]
    if not items:
        return ""
    opening = f"This repository has {counted(len(items), 'decision record')} in force. {_HOW_TO_SEARCH}"
    index = "\n- ".join([opening, *map(headline, items)])
    # A part of the list would pass for the whole.
    return index if _size(index) <= room else opening


def _guidelines(survey: Survey, prompt: str, room: int) -> str:
    """The guidelines that bear on a prompt. One that does not fit whole is given by its headline."""
    parts = ["The maintainers have accepted these guidelines for tasks like this one."]
    for item in guidelines_for(survey, prompt)[:MAX_GUIDELINES]:
        for form in (advice(item, _GUIDELINE_ROOM), headline(item)):
            if _size("\n\n".join([*parts, form])) <= room:
                parts.append(form)
                break
    return "\n\n".join(parts) if len(parts) > 1 else ""


def _size(text: str) -> int:
    """The bytes of a text as it is written out, which is no less than either agent counts."""
    return len(json.dumps(text, ensure_ascii=False).encode())
