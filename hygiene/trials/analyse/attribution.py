"""Tells why a run failed, by holding its calls against those of runs that passed.

Each reading cites its evidence; without any, the cause is unknown.
"""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from hygiene.terminal import one_line
from hygiene.trials.model import Call, Run

Cause = Literal["planning", "tool choice", "execution", "memory", "unknown"]
SHORTEST_IDENTIFIER = 5
_PROSE_SPACES = 6  # a string with so many spaces is prose
ENOUGH_PASSES = 3  # to believe that a tool which none of them calls is not merely optional


class _Argument(NamedTuple):
    tool: str
    key: str
    value: str  # as JSON

    @property
    def is_prose(self) -> bool:
        return self.value.startswith('"') and self.value.count(" ") >= _PROSE_SPACES


class _WrongArgument(NamedTuple):
    key: str
    used: Any
    wanted: Any


@dataclass(frozen=True)
class ReferenceRuns:
    """What success at a case looks like: its passing runs, else the calls that a benchmark expected."""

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
    def arguments(self) -> list[set[_Argument]]:
        """The arguments that each run gives."""
        return [{argument for call in run for argument in _arguments_of(call)} for run in self.runs]

    @cached_property
    def agreed(self) -> list[_Argument]:
        """The arguments that all of them give. Prose is never the same twice, so one run's sets no standard."""
        shared = sorted(set.intersection(*self.arguments)) if self.runs else []
        if len(self.runs) > 1:
            return shared
        return [argument for argument in shared if not argument.is_prose]

    @cached_property
    def repeats(self) -> bool:
        return any(map(_first_repeat, self.runs))


def _arguments_of(call: Call) -> list[_Argument]:
    values = ((key, json.dumps(value, sort_keys=True, ensure_ascii=False)) for key, value in call.arguments.items())
    return [_Argument(call.name, key, value) for key, value in values]


def _first_repeat(calls: Sequence[Call]) -> tuple[int, int] | None:
    """Return the steps of the first two calls that are the same, and have the same result."""
    first_steps: dict[tuple[str, str], int] = {}
    for step, call in enumerate(calls, 1):
        if call.failed or not call.result:
            continue
        first = first_steps.setdefault((call.signature, call.result), step)
        if first != step:
            return first, step
    return None


class Attribution(NamedTuple):
    cause: Cause
    evidence: str


def attribute(failed: Sequence[Run], passing: Sequence[Run]) -> list[Attribution]:
    """Return the cause of each failed run of a case."""
    passes = ReferenceRuns([run.calls for run in passing], complete=True)
    causes = []
    for run in failed:
        use_benchmark = run.expected and not passing
        causes.append(_cause_of(run, ReferenceRuns([run.expected], complete=False) if use_benchmark else passes))
    return causes


def _cause_of(run: Run, reference: ReferenceRuns) -> Attribution:
    """Try each reading, the surest first."""
    for reading in (
        _banned_tool,
        _last_try_failed,
        _left_out,
        _other_argument,
        _asked_again,
        _other_order,
        _extra_tool,
    ):
        if found := reading(run, reference):
            return found
    basis = "nothing in its calls accounts for it" if reference.runs else "no run of this case passed, to compare with"
    return Attribution("unknown", basis)


def _banned_tool(run: Run, reference: ReferenceRuns) -> Attribution | None:
    """Blame a call that a check forbids."""
    return next((Attribution("tool choice", miss.detail) for miss in run.misses if miss.kind == "never_calls"), None)


def _last_try_failed(run: Run, reference: ReferenceRuns) -> Attribution | None:
    """Blame a failed call of a needed tool that never worked after. One that passing runs share is harmless."""
    harmless = {call.signature for call in reference.calls if call.failed}
    last_steps = {call.name: step for step, call in enumerate(run.calls, 1)}
    for step in sorted(last_steps.values(), reverse=True):
        call = run.calls[step - 1]
        may_be_needed = not reference.runs or call.name in reference.needed
        if call.failed and may_be_needed and call.signature not in harmless:
            evidence = f"step {step}, {call.name}, failed and never succeeded after: {one_line(call.result, 100)}"
            return _forgotten(run, step, reference) or Attribution("execution", evidence)
    return None


def _left_out(run: Run, reference: ReferenceRuns) -> Attribution | None:
    """Blame a needed tool that was never called, or the tool that was chosen in its place."""
    missing = [(name, f"which {reference.who} calls") for name in reference.needed if name not in run.path]
    missing += [(miss.target, "which a check asks for") for miss in run.misses if miss.kind == "calls"]
    if not missing:
        return None
    name, why = missing[0]
    step = _step_in_place_of(name, run, reference)
    if step:
        return Attribution("tool choice", f"step {step} calls {run.path[step - 1]} and never {name}, {why}")
    return Attribution("planning", f"never calls {name}, {why}")


def _step_in_place_of(name: str, run: Run, reference: ReferenceRuns) -> int | None:
    """Find a call of a tool that success never needs, where `name` should have come or at the run's end."""
    usual_steps = {step for path in reference.paths for step, tool in enumerate(path, 1) if tool == name}
    if not reference.complete or not usual_steps:
        return None
    steps = usual_steps | {len(run.calls)}
    return next((step for step, tool in enumerate(run.path, 1) if step in steps and tool not in reference.tools), None)


def _other_argument(run: Run, reference: ReferenceRuns) -> Attribution | None:
    """Blame the last call that worked, but with an argument that no success has."""
    for step, call in reversed(list(enumerate(run.calls, 1))):
        wrong = None if call.failed else _wrong_argument(run, call, reference)
        if wrong:
            used, wanted = _quoted(wrong.used), _quoted(wrong.wanted)
            evidence = f"step {step}, {call.name}, has {wrong.key}={used} where {reference.who} has {wanted}"
            return _forgotten(run, step, reference) or Attribution("execution", evidence)
    return None


def _wrong_argument(run: Run, call: Call, reference: ReferenceRuns) -> _WrongArgument | None:
    """Find an argument of a call for which all successes give one value, and this run only others."""
    for used in _arguments_of(call):
        if any(used in arguments for arguments in reference.arguments):
            continue
        for wanted in reference.agreed:
            if (wanted.tool, wanted.key) == (used.tool, used.key) and not _gives(run, wanted):
                return _WrongArgument(used.key, json.loads(used.value), json.loads(wanted.value))
    return None


def _gives(run: Run, argument: _Argument) -> bool:
    return any(argument in _arguments_of(call) for call in run.calls if call.name == argument.tool)


def _forgotten(run: Run, step: int, reference: ReferenceRuns) -> Attribution | None:
    """Blame memory if the right identifier had been shown to the agent, and it used one that had not."""
    wrong = _wrong_argument(run, run.calls[step - 1], reference)
    if not wrong or not _is_identifier(wrong.used) or not _is_identifier(wrong.wanted):
        return None
    shown = dict(_shown_before(run, step))
    source = next((where for where, text in shown.items() if wrong.wanted in text), None)
    if source is None or any(wrong.used in text for text in shown.values()):
        return None
    used, wanted = _quoted(wrong.used), _quoted(wrong.wanted)
    return Attribution("memory", f"step {step} has {wrong.key}={used}, although {source} gave {wanted}")


def _is_identifier(value: object) -> bool:
    return isinstance(value, str) and len(value) >= SHORTEST_IDENTIFIER and " " not in value


def _shown_before(run: Run, step: int) -> Iterator[tuple[str, str]]:
    yield "the prompt", run.prompt
    for earlier, call in enumerate(run.calls[: step - 1], 1):
        yield f"step {earlier}", call.result


def _asked_again(run: Run, reference: ReferenceRuns) -> Attribution | None:
    """Blame memory for a call that is repeated for the same result, if no passing run does that."""
    if not reference.complete or not reference.runs or reference.repeats:
        return None
    if steps := _first_repeat(run.calls):
        first, again = steps
        evidence = (
            f"step {again} repeats step {first}, {run.calls[first - 1]}, for the same result; no passing run does"
        )
        return Attribution("memory", evidence)
    return None


def _other_order(run: Run, reference: ReferenceRuns) -> Attribution | None:
    """Blame the plan for the same calls in an order that no success has, or for too few calls of one tool."""
    paths = reference.paths
    if not paths or run.path in paths:
        return None
    for path in paths:
        if Counter(path) == Counter(run.path):
            step = next(step for step, pair in enumerate(zip(path, run.path, strict=True), 1) if pair[0] != pair[1])
            return Attribution("planning", f"step {step} calls {run.path[step - 1]} before {path[step - 1]}, not after")
    for name in reference.needed:
        made, fewest = run.path.count(name), min(path.count(name) for path in paths)
        if made < fewest:
            return Attribution("planning", f"makes {made} of the {fewest} calls of {name} that {reference.who} makes")
    return None


def _extra_tool(run: Run, reference: ReferenceRuns) -> Attribution | None:
    """Blame a tool that none of several passing runs calls."""
    step = next((step for step, name in enumerate(run.path, 1) if name not in reference.tools), None)
    if step is None or len(reference.runs) < ENOUGH_PASSES:
        return None
    return Attribution("tool choice", f"step {step} calls {run.path[step - 1]}, which no passing run calls")


def _quoted(value: Any) -> str:
    return one_line(json.dumps(value, ensure_ascii=False), 60)
