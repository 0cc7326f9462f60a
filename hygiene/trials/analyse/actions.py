"""A run's calls as actions that can be held against another run's: a shell call becomes the jobs of its script."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from hygiene.trials.model import Call

# The verbs that open the name of a tool which changes nothing, as in `get_user`, `WebSearch` or `mcp__db__list_rows`.
_LOOKING_VERBS = {
    *("browse", "calculate", "describe", "fetch", "find", "get", "glob", "grep", "list", "lookup", "ls", "query"),
    *("read", "search", "show", "think", "todo", "view", "wait", "web"),
}
_BOOKKEEPING_TOOLS = ("update_plan", "write_stdin")
_PROSE_SPACES = 6  # a string with so many spaces is prose


class Action(NamedTuple):
    step: int  # of its call, from 1
    name: str  # a tool, or a job such as "go test"
    arguments: dict[str, Any]  # none for a job, whose spelling varies
    only_looks: bool
    call: Call


def actions_of(calls: Sequence[Call]) -> list[Action]:
    actions = []
    for step, call in enumerate(calls, 1):
        if call.jobs:
            actions += [Action(step, job.name, {}, job.only_looks, call) for job in call.jobs]
        else:
            actions.append(Action(step, call.name, call.arguments, _only_looks(call.name), call))
    return actions


def is_prose(value: object) -> bool:
    """Whether an argument is free text, which is never the same twice."""
    return isinstance(value, str) and (value.count(" ") >= _PROSE_SPACES or "\n" in value)


def comparable(value: object) -> str:
    """Return a text that is the same for two values that differ only in the order of their keys or items."""
    if isinstance(value, dict):
        return json.dumps({key: comparable(item) for key, item in value.items()}, sort_keys=True)
    if isinstance(value, list):
        return json.dumps(sorted(map(comparable, value)))
    return json.dumps(int(value) if isinstance(value, float) and value.is_integer() else value)


def _only_looks(tool: str) -> bool:
    first_word = re.match(r"[A-Za-z][a-z]*", tool.rpartition("__")[2])
    return tool in _BOOKKEEPING_TOOLS or bool(first_word and first_word[0].lower() in _LOOKING_VERBS)
