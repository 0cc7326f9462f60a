"""Tells why a run failed, by holding what it changed against what runs that passed changed.

Each reading cites its evidence; without any, the cause is unknown. A call that only looks is never blamed, unless many
passing runs all make it and the failed run does not.
"""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from hygiene.terminal import one_line
from hygiene.trials.analyse.actions import Action, actions_of, comparable, is_prose
from hygiene.trials.model import Run

Cause = Literal["planning", "tool choice", "execution", "memory", "unknown"]
SHORTEST_IDENTIFIER = 5
ENOUGH_PASSES = 3  # to believe that what none of them does is not merely optional
ENOUGH_PASSES_FOR_A_LOOK = 5  # to believe that a look which all of them take is needed


class Attribution(NamedTuple):
    cause: Cause
    evidence: str


class _Mismatch(NamedTuple):
    """An argument for which success has one value, and a failed run another."""

    key: str
    used: Any
    wanted: Any


@dataclass(frozen=True)
class ReferenceRuns:
    """What success at a case looks like: the calls that a benchmark expected, else the passing runs."""

    runs: list[list[Action]]
    is_benchmark: bool = False  # it lists every change that it wants, and only some of the looks

    @property
    def who(self) -> str:
        if self.is_benchmark:
            return "the expected solution"
        return "every passing run" if len(self.runs) > 1 else "the one passing run"

    @property
    def is_exhaustive(self) -> bool:
        """Whether a change that is not among these can be taken for a fault."""
        return self.is_benchmark or len(self.runs) >= ENOUGH_PASSES

    @cached_property
    def changes(self) -> list[list[Action]]:
        return list(map(_changes, self.runs))

    @cached_property
    def names(self) -> set[str]:
        return {action.name for run in self.runs for action in run}

    @cached_property
    def needed(self) -> list[str]:
        """The changes that all of them make, the last first: it is most often the one that does the work."""
        return _in_all(self.changes)

    def count(self, name: str) -> list[int]:
        """Return how often each run makes a change."""
        return [_names(run).count(name) for run in self.changes]


def attribute(failed: Sequence[Run], passing: Sequence[Run]) -> list[Attribution]:
    """Return the cause of each failed run of a case."""
    passes = ReferenceRuns([actions_of(run.calls) for run in passing])
    causes = []
    for run in failed:
        use_benchmark = run.expected and not passing
        reference = ReferenceRuns([actions_of(run.expected)], is_benchmark=True) if use_benchmark else passes
        causes.append(_Failure(run, reference).cause())
    return causes


class _Failure:
    """One failed run beside what success looks like."""

    def __init__(self, run: Run, reference: ReferenceRuns) -> None:
        self.run = run
        self.reference = reference
        self.actions = actions_of(run.calls)
        self.changes = _changes(self.actions)

    def cause(self) -> Attribution:
        """Try each reading, the surest first."""
        readings = (self._banned_tool, self._last_try_failed, self._left_out, self._other_argument, self._too_few)
        for reading in (*readings, self._extra_change, self._other_order, self._skipped_look):
            if found := reading():
                return found
        if self.reference.runs:
            return Attribution("unknown", "nothing in its calls accounts for it")
        return Attribution("unknown", "no run of this case passed, to compare with")

    def _banned_tool(self) -> Attribution | None:
        """Blame a call that a check forbids."""
        details = [miss.detail for miss in self.run.misses if miss.kind == "never_calls"]
        return Attribution("tool choice", details[0]) if details else None

    def _last_try_failed(self) -> Attribution | None:
        """Blame a needed change that failed, and never worked after."""
        last_tries = {action.name: action for action in self.actions if not action.only_looks}
        for action in sorted(last_tries.values(), key=lambda action: -action.step):
            is_needed = not self.reference.runs or self._lacks(action.name)
            if action.call.failed and is_needed:
                said = one_line(action.call.result, 100)
                evidence = f"step {action.step}, {action.name}, failed and never succeeded after: {said}"
                return self._forgotten(action) or Attribution("execution", evidence)
        return None

    def _lacks(self, name: str) -> bool:
        """Whether the run makes a change less often than any success does."""
        return _names(self.changes).count(name) < min(self.reference.count(name))

    def _left_out(self) -> Attribution | None:
        """Blame a needed change that was never made, or the one that was made in its place."""
        made = _names(self.changes)
        missing = [(name, f"which {self.reference.who} calls") for name in self.reference.needed if name not in made]
        missing += [(miss.target, "which a check asks for") for miss in self.run.misses if miss.kind == "calls"]
        if not missing:
            return None
        name, why = missing[0]
        if extra := self._unheard_of():
            return Attribution("tool choice", f"step {extra.step} calls {extra.name} and never {name}, {why}")
        return Attribution("planning", f"never calls {name}, {why}")

    def _unheard_of(self) -> Action | None:
        """Find the first change of a kind that no success makes."""
        unheard_of = [action for action in self.changes if action.name not in self.reference.names]
        return unheard_of[0] if unheard_of and self.reference.runs else None

    def _other_argument(self) -> Attribution | None:
        """Blame the last change that was made with an argument that no success has, and not made rightly too."""
        for action in reversed(self.changes):
            if wrong := self._mismatch(action):
                used, wanted = _quoted(wrong.used), _quoted(wrong.wanted)
                evidence = (
                    f"step {action.step}, {action.name}, has {wrong.key}={used} where {self.reference.who} has {wanted}"
                )
                return self._forgotten(action) or Attribution("execution", evidence)
        return None

    def _mismatch(self, action: Action) -> _Mismatch | None:
        """Find how a change differs from the nearest one that every success makes and this run lacks."""
        if any(_is_among(action, run) for run in self.reference.changes):
            return None
        wanted = [
            other
            for other in (self.reference.changes[0] if self.reference.runs else [])
            if other.name == action.name and not _is_among(other, self.changes)
        ]
        differences = sorted((_differences(action, other) for other in wanted), key=len)
        for difference in differences[0] if differences else []:
            if all(_gives(run, action.name, difference) for run in self.reference.changes):
                return _narrowed(difference)
        return None

    def _forgotten(self, action: Action) -> Attribution | None:
        """Blame memory if the right identifier had been shown to the agent, and it used one that had not."""
        wrong = self._mismatch(action)
        if not wrong or not _is_identifier(wrong.used) or not _is_identifier(wrong.wanted):
            return None
        shown = dict(self._shown_before(action.step))
        source = next((where for where, text in shown.items() if wrong.wanted in text), None)
        if source is None or any(wrong.used in text for text in shown.values()):
            return None
        used, wanted = _quoted(wrong.used), _quoted(wrong.wanted)
        return Attribution("memory", f"step {action.step} has {wrong.key}={used}, although {source} gave {wanted}")

    def _shown_before(self, step: int) -> Iterator[tuple[str, str]]:
        yield "the prompt", self.run.prompt
        for earlier, call in enumerate(self.run.calls[: step - 1], 1):
            yield f"step {earlier}", call.result

    def _too_few(self) -> Attribution | None:
        """Blame the plan for making a change less often than any success. How often a command runs says nothing."""
        tools = {action.name for action in self.changes if not action.call.jobs}
        for name in self.reference.needed:
            counts = self.reference.count(name)
            if name in tools and self._lacks(name) and len(set(counts)) == 1:
                made = _names(self.changes).count(name)
                return Attribution(
                    "planning", f"makes {made} of the {counts[0]} calls of {name} that {self.reference.who} makes"
                )
        return None

    def _extra_change(self) -> Attribution | None:
        """Blame the first change that no success makes, or makes as often."""
        if not self.reference.is_exhaustive:
            return None
        who = "the expected solution does not make" if self.reference.is_benchmark else "no passing run makes"
        for action in self.changes:
            is_too_often = _names(self.changes).count(action.name) > max(self.reference.count(action.name))
            if is_too_often and not any(_is_among(action, run) for run in self.reference.changes):
                call = action.name if action.call.jobs else action.call
                return Attribution("tool choice", f"step {action.step} calls {call}, a change that {who}")
        return None

    def _other_order(self) -> Attribution | None:
        """Blame the plan for the same changes in another order, if several passing runs agree on one."""
        orders = {tuple(_names(run)) for run in self.reference.changes}
        if len(orders) != 1 or len(self.reference.runs) < ENOUGH_PASSES:
            return None
        [order] = orders
        if Counter(order) != Counter(_names(self.changes)):
            return None
        for action, wanted in zip(self.changes, order, strict=True):
            if action.name != wanted:
                return Attribution("planning", f"step {action.step} calls {action.name} before {wanted}, not after")
        return None

    def _skipped_look(self) -> Attribution | None:
        if len(self.reference.runs) < ENOUGH_PASSES_FOR_A_LOOK:
            return None
        skipped = [name for name in _in_all(self.reference.runs) if name not in _names(self.actions)]
        return Attribution("planning", f"never calls {skipped[0]}, which every passing run calls") if skipped else None


def _changes(actions: list[Action]) -> list[Action]:
    """Return the actions that may have changed something."""
    return [action for action in actions if not action.only_looks and not action.call.failed]


def _names(actions: list[Action]) -> list[str]:
    return [action.name for action in actions]


def _in_all(runs: list[list[Action]]) -> list[str]:
    """Return the names that every run has, the last first."""
    names = dict.fromkeys(reversed(_names(runs[0]))) if runs else {}
    return [name for name in names if all(name in _names(run) for run in runs)]


def _differences(used: Action, wanted: Action) -> list[_Mismatch]:
    """Return the arguments that two actions both have and that differ, leaving out prose."""
    shared = [
        _Mismatch(key, used.arguments[key], value) for key, value in wanted.arguments.items() if key in used.arguments
    ]
    return [
        argument
        for argument in shared
        if comparable(argument.used) != comparable(argument.wanted)
        and not (is_prose(argument.used) or is_prose(argument.wanted))
    ]


def _is_among(action: Action, others: list[Action]) -> bool:
    return any(other.name == action.name and not _differences(action, other) for other in others)


def _gives(run: list[Action], name: str, argument: _Mismatch) -> bool:
    """Whether a run gives the wanted value of an argument."""
    given = (action.arguments.get(argument.key) for action in run if action.name == name)
    return comparable(argument.wanted) in map(comparable, given)


def _narrowed(mismatch: _Mismatch) -> _Mismatch:
    """Return a mismatch of two lists without the items that both have, so that a short quotation shows it."""
    key, used, wanted = mismatch
    if not isinstance(used, list) or not isinstance(wanted, list):
        return mismatch
    shared = set(map(comparable, used)) & set(map(comparable, wanted))
    only_used = [item for item in used if comparable(item) not in shared]
    only_wanted = [item for item in wanted if comparable(item) not in shared]
    return _Mismatch(key, only_used, only_wanted) if only_used and only_wanted else mismatch


def _is_identifier(value: object) -> bool:
    """Whether a value names one thing, as "A-1001" does and "round_trip" does not."""
    is_one_word = isinstance(value, str) and len(value) >= SHORTEST_IDENTIFIER and " " not in value
    return is_one_word and any(map(str.isdigit, str(value)))


def _quoted(value: Any) -> str:
    return one_line(json.dumps(value, ensure_ascii=False), 80)
