"""What success at a case looks like, for a failure to be held against."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from hygiene.trials.model import Call


class Argument(NamedTuple):
    tool: str
    key: str
    value: str  # as JSON


@dataclass(frozen=True)
class Reference:
    """The passing runs of the case, else the calls that a benchmark expected."""

    runs: list[tuple[Call, ...]]
    complete: bool  # a benchmark lists only the calls that it needs, so others are no fault

    @property
    def who(self) -> str:
        if not self.complete:
            return "the expected solution"
        return "every passing run" if len(self.runs) > 1 else "the one passing run"

    @cached_property
    def calls(self) -> list[Call]:
        return [call for run in self.runs for call in run]

    @cached_property
    def needed(self) -> list[str]:
        """The tools that all of them call, the last first: it is most often the one that does the work."""
        names = dict.fromkeys(call.name for call in reversed(self.runs[0])) if self.runs else {}
        return [name for name in names if all(any(call.name == name for call in run) for run in self.runs)]

    @cached_property
    def tools(self) -> set[str]:
        return {call.name for call in self.calls}

    @cached_property
    def paths(self) -> list[tuple[str, ...]]:
        return list(dict.fromkeys(tuple(call.name for call in run) for run in self.runs))

    @cached_property
    def arguments(self) -> list[set[Argument]]:
        """Of each run."""
        return [{argument for call in run for argument in arguments_of(call)} for run in self.runs]

    @cached_property
    def agreed(self) -> list[Argument]:
        """Those that all of them give. Prose is never the same twice, so one run is no ground to call others' wrong."""
        shared = sorted(set.intersection(*self.arguments)) if self.runs else []
        return [found for found in shared if len(self.runs) > 1 or found.value[0] != '"' or found.value.count(" ") < 6]

    @cached_property
    def repeats(self) -> bool:
        return any(map(first_repeat, self.runs))


def arguments_of(call: Call) -> list[Argument]:
    values = ((key, json.dumps(value, sort_keys=True, ensure_ascii=False)) for key, value in call.arguments.items())
    return [Argument(call.name, key, value) for key, value in values]


def first_repeat(calls: Sequence[Call]) -> tuple[int, int] | None:
    """The steps of the first two calls that are the same, and have the same result."""
    first_steps: dict[tuple[str, str], int] = {}
    for step, call in enumerate(calls, 1):
        if call.result and not call.failed and first_steps.setdefault((call.signature, call.result), step) != step:
            return first_steps[call.signature, call.result], step
    return None
