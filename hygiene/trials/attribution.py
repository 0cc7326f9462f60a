"""Why a run failed, as far as its calls show. Each reading cites its evidence; without any, the cause is unknown."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from hygiene.terminal import one_line
from hygiene.trials.model import Call, Run
from hygiene.trials.success import Reference, arguments_of, first_repeat

Cause = Literal["planning", "tool choice", "execution", "memory", "unknown"]
SHORTEST_IDENTIFIER = 5
ENOUGH_PASSES = 3  # to believe that a tool which none of them calls is not merely optional


class Attribution(NamedTuple):
    cause: Cause
    evidence: str


def attribute(failed: Sequence[Run], passing: Sequence[Run]) -> list[Attribution]:
    """For each failed run of a case."""
    seen = Reference([run.calls for run in passing], True)
    return [_read(run, seen if passing or not run.expected else Reference([run.expected], False)) for run in failed]


def _read(run: Run, reference: Reference) -> Attribution:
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
    # A tool that success never needs, where the missing one should have come, was chosen in its place.
    places = {step for path in reference.paths for step, tool in enumerate(path, 1) if tool == name}
    for step, call in enumerate(run.calls, 1):
        if (
            reference.complete
            and call.name not in reference.tools
            and (step in places or step == len(run.calls))
            and places
        ):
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
    for used in arguments_of(call):
        wanted = [agreed for agreed in reference.agreed if agreed[:2] == used[:2]]
        if wanted and not any(used in arguments for arguments in reference.arguments):
            given = {argument for other in run.calls if other.name == call.name for argument in arguments_of(other)}
            if missed := next((argument for argument in wanted if argument not in given), None):
                return used.key, json.loads(used.value), json.loads(missed.value)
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
    if not reference.complete or not reference.runs or reference.repeats:
        return None
    if steps := first_repeat(run.calls):
        first, again = steps
        evidence = (
            f"step {again} repeats step {first}, {run.calls[first - 1]}, for the same result; no passing run does"
        )
        return Attribution("memory", evidence)
    return None


def _other_order(run: Run, reference: Reference) -> Attribution | None:
    """The same calls in an order that no success has, or too few of one."""
    paths = reference.paths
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
    step = next((step for step, name in enumerate(run.path, 1) if name not in reference.tools), None)
    if step is None or len(reference.runs) < ENOUGH_PASSES:
        return None
    return Attribution("tool choice", f"step {step} calls {run.path[step - 1]}, which no passing run calls")


def _shown(value: Any) -> str:
    return one_line(json.dumps(value, ensure_ascii=False), 60)
