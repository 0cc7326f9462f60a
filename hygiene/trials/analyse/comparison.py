"""One arm against the baseline: the difference, whether it is more than chance, and what it cost."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeVar

from hygiene.trials.analyse import statistics
from hygiene.trials.analyse.consistency import ArmRuns, CaseRuns, count_passes
from hygiene.trials.analyse.statistics import ALPHA, PassCount

# A difference that is surely smaller than this counts as none.
MARGIN = 0.10
Amount = TypeVar("Amount", int, float)
ComparisonVerdict = Literal["better", "worse", "no difference", "too few runs to tell"]


class BrokenCase(NamedTuple):
    """A case that always passed in the baseline, and no longer does."""

    case: str
    before: PassCount
    after: PassCount


@dataclass(frozen=True)
class Comparison:
    """How an arm did against the baseline, on the cases that both have judged."""

    baseline: str
    arm: str
    before: PassCount
    after: PassCount
    p_adjusted: float  # what the verdict rests on: Fisher's p, raised for uneven runs and for the number of arms
    broken: list[BrokenCase]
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
    def verdict(self) -> ComparisonVerdict:
        if self.difference and self.p_adjusted < ALPHA:
            return "better" if self.difference > 0 else "worse"
        if self.interval and max(map(abs, self.interval)) < MARGIN:
            return "no difference"
        return "too few runs to tell"

    @property
    def runs_needed(self) -> int | None:
        """The runs that each arm needs for a fair hope of a verdict; None if there is one already."""
        if self.verdict != "too few runs to tell" or not self.before.runs:
            return None
        return max(statistics.runs_needed(self.before, self.after, MARGIN), 2 * min(self.before.runs, self.after.runs))


def compare_all(arms: Sequence[ArmRuns]) -> list[Comparison]:
    """Compare each arm after the first with the first, allowing for their number."""
    comparisons = [compare(arms[0], arm) for arm in arms[1:]]
    adjusted = statistics.holm([comparison.p_adjusted for comparison in comparisons])
    return [replace(comparison, p_adjusted=p) for comparison, p in zip(comparisons, adjusted, strict=True)]


def compare(baseline: ArmRuns, arm: ArmRuns) -> Comparison:
    """Compare an arm with the baseline, on the cases that both have judged."""
    judged = {case.id: case for case in arm.cases if case.judged}
    pairs = [(case, judged[case.id]) for case in baseline.cases if case.judged and case.id in judged]
    before = statistics.total([old.count for old, _ in pairs])
    after = statistics.total([new.count for _, new in pairs])
    return Comparison(
        baseline=baseline.name,
        arm=arm.name,
        before=before,
        after=after,
        p_adjusted=_p_with_even_runs(pairs, before, after),
        broken=_broken_cases(pairs),
        rule_tokens=_increase(baseline.added_tokens, arm.added_tokens),
        run_tokens=_increase(baseline.tokens, arm.tokens),
    )


def _p_with_even_runs(pairs: list[tuple[CaseRuns, CaseRuns]], before: PassCount, after: PassCount) -> float:
    """Return Fisher's p, raised to what it is when each case has as many runs in one arm as in the other.

    An arm that lost its runs of a hard case to timeouts would otherwise look better.
    """
    even_before = statistics.total([count_passes(old.judged[: len(new.judged)]) for old, new in pairs])
    even_after = statistics.total([count_passes(new.judged[: len(old.judged)]) for old, new in pairs])
    rise = after.passes * before.runs - before.passes * after.runs  # its sign is that of the difference in rates
    even_rise = even_after.passes - even_before.passes
    if rise * even_rise <= 0:
        return 1.0
    return max(statistics.fisher(before, after), statistics.fisher(even_before, even_after))


def _broken_cases(pairs: list[tuple[CaseRuns, CaseRuns]]) -> list[BrokenCase]:
    return [BrokenCase(old.id, old.count, new.count) for old, new in pairs if old.stable and new.count.failures]


def _increase(before: Amount | None, after: Amount | None) -> Amount | None:
    return None if before is None or after is None else after - before
