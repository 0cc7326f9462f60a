"""Why a run failed, as far as its calls show. Each reading cites its evidence; without any, the cause is unknown."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from hygiene.terminal import one_line
from hygiene.trials.model import Call, Run

Cause = Literal["planning", "tool choice", "execution", "memory", "unknown"]
SHORTEST_IDENTIFIER = 5
ENOUGH_PASSES = 3  # to believe that a tool which none of them calls is not merely optional


class Attribution(NamedTuple):
    cause: Cause
    evidence: str


class Reference(NamedTuple):
    """What success looks like: the passing runs of the case, else the calls that a benchmark expected."""

    runs: list[tuple[Call, ...]]
    complete: bool  # a benchmark lists only the calls that it needs, so others are no fault

    @property
    def who(self) -> str:
        if not self.complete:
            return "the expected solution"
        return "every passing run" if len(self.runs) > 1 else "the one passing run"

    @property
    def calls(self) -> list[Call]:
        return [call for run in self.runs for call in run]

    @property
    def needed(self) -> list[str]:
        """The tools that all of them call, the last first: it is most often the one that does the work."""
        names = dict.fromkeys(call.name for call in reversed(self.runs[0])) if self.runs else {}
        return [name for name in names if all(any(call.name == name for call in run) for run in self.runs)]


def attribute(run: Run, passing: Sequence[Run]) -> Attribution:
    if passing or not run.expected:
        reference = Reference([other.calls for other in passing], True)
    else:
        reference = Reference([run.expected], False)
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
    return Attribution("unknown", "; ".join([*(miss.detail for miss in run.misses[:1]), basis]))


def _banned_tool(run: Run, reference: Reference) -> Attribution | None:
    return next((Attribution("tool choice", miss.detail) for miss in run.misses if miss.kind == "never_calls"), None)


def _last_try_failed(run: Run, reference: Reference) -> Attribution | None:
    """A call failed, and no later call of that tool worked. A failure that passing runs share is part of the task."""
    harmless = {call.signature for call in reference.calls if call.failed}
    last_tries = {call.name: (step, call) for step, call in enumerate(run.calls, 1)}
    for step, call in sorted(last_tries.values(), key=lambda pair: -pair[0]):
        if call.failed and call.signature not in harmless and (not reference.runs or call.name in reference.needed):
            return _forgotten(run, step, reference) or Attribution(
                "execution", f"step {step}, {call.name}, failed and never succeeded after: {one_line(call.result, 100)}"
            )
    return None


def _left_out(run: Run, reference: Reference) -> Attribution | None:
    missing = [(name, f"which {reference.who} calls") for name in reference.needed if name not in run.path]
    missing += [(miss.target, "which a check asks for") for miss in run.misses if miss.kind == "calls"]
    if not missing:
        return None
    name, why = missing[0]
    known = {call.name for call in reference.calls}
    # A tool that success never needs, where the missing one should have come, was chosen in its place.
    places = {step for other in reference.runs for step, call in enumerate(other, 1) if call.name == name}
    for step, call in enumerate(run.calls, 1):
        if reference.complete and call.name not in known and (step in places or step == len(run.calls)) and places:
            return Attribution("tool choice", f"step {step} calls {call.name} and never {name}, {why}")
    return Attribution("planning", f"never calls {name}, {why}")


def _other_argument(run: Run, reference: Reference) -> Attribution | None:
    for step, call in reversed(list(enumerate(run.calls, 1))):
        if not call.failed and (slip := _slip(run, call, reference)):
            key, used, wanted = slip
            evidence = f"step {step}, {call.name}, has {key}={_shown(used)} where {reference.who} has {_shown(wanted)}"
            return _forgotten(run, step, reference) or Attribution("execution", evidence)
    return None


def _slip(run: Run, call: Call, reference: Reference) -> tuple[str, Any, Any] | None:
    """An argument for which all successes give one value and this run only others: its name, and both values."""
    if call.name not in reference.needed:
        return None

    def values(calls: Sequence[Call], key: str) -> list[Any]:
        return [other.arguments[key] for other in calls if other.name == call.name and key in other.arguments]

    for key, used in call.arguments.items():
        if used not in values(reference.calls, key):
            for wanted in values(reference.runs[0], key):
                agreed = all(wanted in values(other, key) for other in reference.runs)
                # Prose is never the same twice, so one success is no ground to call other words wrong.
                exact = len(reference.runs) > 1 or not isinstance(wanted, str) or len(wanted.split()) <= 6
                if agreed and exact and wanted not in values(run.calls, key):
                    return key, used, wanted
    return None


def _forgotten(run: Run, step: int, reference: Reference) -> Attribution | None:
    """The right identifier had been shown to it, and it used one that had not."""
    call = run.calls[step - 1]
    if not (slip := _slip(run, call, reference)):
        return None
    key, used, wanted = slip
    if not all(isinstance(value, str) and len(value) >= SHORTEST_IDENTIFIER and " " not in value for value in slip[1:]):
        return None
    shown = dict(_shown_before(run, step))
    source = next((place for place, text in shown.items() if wanted in text), None)
    if source is None or any(used in text for text in shown.values()):
        return None
    return Attribution("memory", f"step {step} has {key}={_shown(used)}, although {source} gave {_shown(wanted)}")


def _shown_before(run: Run, step: int) -> Iterator[tuple[str, str]]:
    yield "the prompt", run.prompt
    for earlier, call in enumerate(run.calls[: step - 1], 1):
        yield f"step {earlier}", call.result


def _asked_again(run: Run, reference: Reference) -> Attribution | None:
    if not reference.complete or not reference.runs or any(map(_repeat, reference.runs)):
        return None
    if steps := _repeat(run.calls):
        first, again = steps
        evidence = (
            f"step {again} repeats step {first}, {run.calls[first - 1]}, for the same result; no passing run does"
        )
        return Attribution("memory", evidence)
    return None


def _repeat(calls: Sequence[Call]) -> tuple[int, int] | None:
    first_steps: dict[tuple[str, str], int] = {}
    for step, call in enumerate(calls, 1):
        if call.result and not call.failed and first_steps.setdefault((call.signature, call.result), step) != step:
            return first_steps[call.signature, call.result], step
    return None


def _other_order(run: Run, reference: Reference) -> Attribution | None:
    """The same calls in an order that no success has, or too few of one."""
    paths = [tuple(call.name for call in other) for other in reference.runs]
    if not paths or run.path in paths:
        return None
    for path in paths:
        if Counter(path) == Counter(run.path):
            step = next(step for step, pair in enumerate(zip(path, run.path, strict=True), 1) if pair[0] != pair[1])
            return Attribution("planning", f"step {step} calls {run.path[step - 1]} before {path[step - 1]}, not after")
    for name in reference.needed:
        if (made := run.path.count(name)) < (fewest := min(path.count(name) for path in paths)):
            return Attribution("planning", f"makes {made} of the {fewest} calls of {name} that {reference.who} makes")
    return None


def _extra_tool(run: Run, reference: Reference) -> Attribution | None:
    known = {call.name for call in reference.calls}
    step = next((step for step, name in enumerate(run.path, 1) if name not in known), None)
    if step is None or len(reference.runs) < ENOUGH_PASSES:
        return None
    return Attribution("tool choice", f"step {step} calls {run.path[step - 1]}, which no passing run calls")


def _shown(value: Any) -> str:
    return one_line(json.dumps(value, ensure_ascii=False), 60)
