"""Answers one event of Claude Code's or Codex's hooks. The two agents share these events and their JSON."""

import json
import os
from collections.abc import Callable
from datetime import date
from functools import cache
from typing import Any

from hygiene.agents.guard import refusal
from hygiene.agents.reads import targets
from hygiene.agents.serving import advice, guidelines_for, headline, project_root, served
from hygiene.errors import HygieneError
from hygiene.survey.load import survey as survey_at
from hygiene.survey.model import Survey
from hygiene.terminal import counted

# Claude Code swaps output past 10,000 characters for a preview, and Codex past 2,500 tokens of four bytes.
CAP = 9_500
SHARE_BESIDE_RECALL = 2_200
MAX_GUIDELINES = 3
_GUIDELINE_ROOM = 700
_POINTER = "`hygiene search WORDS`, or the decisions_check tool, finds them and gives their reasons."


def read_event(data: bytes) -> dict[str, Any]:
    try:
        event = json.loads(data)
    except (ValueError, RecursionError):
        event = None
    if not isinstance(event, dict):
        raise HygieneError("expected the agent's event on stdin, as one JSON object")
    return event


def answer(event: dict[str, Any], today: date, warn: Callable[[Exception], None], *, cached: bool) -> dict[str, str]:
    """The fields of `hookSpecificOutput`; none if there is nothing to say. `warn` hears of a fault in recall."""
    name = event.get("hook_event_name")
    cwd = event["cwd"] if isinstance(event.get("cwd"), str) and os.path.isdir(event["cwd"]) else "."
    survey_of = cache(lambda root: survey_at(root, today, cache=cached))
    if name == "PreToolUse" and isinstance(arguments := event.get("tool_input"), dict):
        reason = refusal(targets(str(event.get("tool_name")), arguments, os.path.abspath(cwd)), cwd, survey_of)
        denial = {"hookEventName": name, "permissionDecision": "deny", "permissionDecisionReason": reason}
        return denial if reason else {}
    if name not in ("SessionStart", "UserPromptSubmit"):
        return {}
    survey = survey_of(project_root(cwd))
    shares = survey.config.recall and (name == "UserPromptSubmit" or event.get("source") == "compact")
    room = SHARE_BESIDE_RECALL if shares else CAP
    parts = [
        _index(survey, room) if name == "SessionStart" else _guidelines(survey, str(event.get("prompt", "")), room)
    ]
    if survey.config.recall:
        try:
            from hygiene.agents.recall_hook import recalled_context

            parts.append(recalled_context(event, CAP - _size(parts[0]), today, cached=cached))
        except Exception as error:
            warn(error)
    context = "\n\n".join(filter(None, parts))
    return {"hookEventName": name, "additionalContext": context} if context else {}


def _index(survey: Survey, room: int) -> str:
    """Worded as facts: an order in a hook's output can look like an injection."""
    items = [item for record, item in served(survey).items() if record.native]
    if not items:
        return ""
    opening = f"This repository has {counted(len(items), 'decision record')} in force. {_POINTER}"
    index = "\n- ".join([opening, *map(headline, items)])
    # A part of the list would pass for the whole.
    return index if _size(index) <= room else opening


def _guidelines(survey: Survey, prompt: str, room: int) -> str:
    opening = text = "The maintainers have accepted these guidelines for tasks like this one."
    for item in guidelines_for(survey, prompt)[:MAX_GUIDELINES]:
        forms = (f"{text}\n\n{form}" for form in (advice(item, _GUIDELINE_ROOM), headline(item)))
        text = next((form for form in forms if _size(form) <= room), text)
    return "" if text == opening else text


def _size(text: str) -> int:
    """As it is written out, which is no less than either agent counts."""
    return len(json.dumps(text, ensure_ascii=False).encode())
