"""One arm against the baseline: the difference, whether it is more than chance, and what it cost."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from hygiene.trials import statistics
from hygiene.trials.consistency import ArmRuns, CaseRuns
from hygiene.trials.statistics import ALPHA, Tally

# A difference that is surely smaller than this counts as none.
MARGIN = 0.10
Verdict = Literal["better", "worse", "no difference", "too few runs to tell"]


class Broken(NamedTuple):
    """A case that always passed in the baseline, and no longer does."""

    case: str
    before: Tally
    after: Tally


@dataclass(frozen=True)
class Comparison:
    baseline: str
    arm: str
    before: Tally
    after: Tally
    p_adjusted: float  # what the verdict rests on: Fisher's p, raised for uneven runs and for the number of arms
    broken: list[Broken]
    rule_tokens: int | None  # the size of the text that the arm adds
    run_tokens: float | None  # how many more a run used

    @property
    def difference(self) -> float | None:
        return self.after.rate - self.before.rate if self.before.runs else None

    @property
    def interval(self) -> tuple[float, float] | None:
        return statistics.difference_interval(self.before, self.after) if self.before.runs else None

    @property
    def p(self) -> float:
        return statistics.fisher(self.before, self.after)

    @property
    def verdict(self) -> Verdict:
        if self.difference and self.p_adjusted < ALPHA:
            return "better" if self.difference > 0 else "worse"
        if self.interval and max(map(abs, self.interval)) < MARGIN:
            return "no difference"
        return "too few runs to tell"

    @property
    def runs_needed(self) -> int | None:
        """In each arm, for a fair hope of a verdict."""
        if self.verdict != "too few runs to tell" or not self.before.runs:
            return None
        return max(statistics.runs_needed(self.before, self.after, MARGIN), 2 * min(self.before.runs, self.after.runs))


def compare_all(arms: Sequence[ArmRuns]) -> list[Comparison]:
    """Each arm after the first against the first."""
    comparisons = [compare(arms[0], arm) for arm in arms[1:]]
    adjusted = statistics.holm([comparison.p_adjusted for comparison in comparisons])
    return [replace(comparison, p_adjusted=p) for comparison, p in zip(comparisons, adjusted, strict=True)]


def compare(baseline: ArmRuns, arm: ArmRuns) -> Comparison:
    """On the cases that both have judged."""
    others = {case.id: case for case in arm.cases if case.tally.runs}
    pairs = [(case, others[case.id]) for case in baseline.cases if case.tally.runs and case.id in others]
    before, after = (statistics.total([pair[side].tally for pair in pairs]) for side in (0, 1))
    # An arm that lost its runs of a hard case to timeouts would look better, so the difference must also hold
    # when each case has as many runs in one arm as in the other.
    evened = [statistics.total([_evened(pair[side], pair[1 - side]) for pair in pairs]) for side in (0, 1)]
    agree = (evened[1].passes - evened[0].passes) * (after.passes * before.runs - before.passes * after.runs) > 0
    sizes, used = (baseline.added_tokens, arm.added_tokens), (baseline.tokens, arm.tokens)
    return Comparison(
        baseline.name,
        arm.name,
        before,
        after,
        max(statistics.fisher(before, after), statistics.fisher(*evened)) if agree else 1.0,
        [Broken(old.id, old.tally, new.tally) for old, new in pairs if old.stable and new.tally.failures],
        None if sizes[0] is None or sizes[1] is None else sizes[1] - sizes[0],
        None if used[0] is None or used[1] is None else used[1] - used[0],
    )


def _evened(case: CaseRuns, other: CaseRuns) -> Tally:
    runs = case.judged[: other.tally.runs]
    return Tally(sum(run.passed for run in runs), len(runs))
