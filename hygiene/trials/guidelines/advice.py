"""What to do, or to leave undone, at the step where runs split; and whether a run does so already."""

from typing import NamedTuple

from hygiene.trials.analyse.consistency import CaseRuns
from hygiene.trials.analyse.divergence import Move, Split
from hygiene.trials.model import Run

_NOTHING = Move("")


class Advice(NamedTuple):
    """A move to make, one to avoid, or both."""

    make: Move = _NOTHING
    avoid: Move = _NOTHING
    after: Move = _NOTHING
    before: Move = _NOTHING

    @property
    def text(self) -> str:
        after = f" after `{self.after.name}`" if self.after.tool else ""
        if not self.make.tool:
            return f"do without `{self.avoid.name}`{after}"
        make = f"{'run' if self.make.command else 'call'} `{self.make.name}`{after}"
        if self.avoid.tool:
            return f"{make}, rather than `{self.avoid.name}`"
        before = f"before `{self.before.name}`" if self.before.tool else "before you finish"
        return f"{make} and {before}" if after else f"{make} {before}"

    def is_obeyed_by(self, run: Run) -> bool:
        if self.avoid.tool:
            return not self.avoid.steps_in(run) and (not self.make.tool or bool(self.make.steps_in(run)))
        first = min(self.after.steps_in(run), default=0)
        last = max(self.before.steps_in(run), default=len(run.calls))
        return any(first <= step <= last for step in self.make.steps_in(run))


def good_move(split: Split) -> Move:
    """Return what passing runs do at a split."""
    return split.move if split.helps else split.instead


def advice_on(case: CaseRuns, split: Split) -> Advice:
    good, bad = good_move(split), split.instead if split.helps else split.move
    after = _NOTHING if _is_kind_of(good, split.after) else split.after
    harms_at_any_step = split.at_any_step and not split.helps
    if harms_at_any_step or not good.tool:
        return Advice(avoid=bad, after=after)
    if _is_kind_of(good, bad):  # the two differ in a flag alone
        return Advice(make=good, after=after)
    # If passing runs get to the other move too, failing ones only skipped a step.
    passing = [run for run in case.runs if run.passed]
    comes_later = any(step >= split.step for run in passing for step in bad.steps_in(run))
    if bad.tool and not comes_later:
        return Advice(make=good, avoid=bad, after=after)
    return Advice(make=good, after=after, before=bad)


def _is_kind_of(move: Move, other: Move) -> bool:
    """Whether one move says the same as another, or the same with more detail."""
    if move.command and other.command:
        return f"{move.command} ".startswith(f"{other.command} ")
    return move.tool == other.tool and not other.call
