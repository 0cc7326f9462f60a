"""Everything that a report says, worked out once for all formats."""

from collections.abc import Sequence
from dataclasses import dataclass

from hygiene.errors import HygieneError, suggestion
from hygiene.terminal import counted
from hygiene.trials.comparison import Comparison, compare_all
from hygiene.trials.consistency import ArmRuns, arms_of
from hygiene.trials.model import Design, Results


@dataclass(frozen=True)
class Analysis:
    design: Design
    arms: list[ArmRuns]
    comparisons: list[Comparison]
    calls_per_day: int | None = None

    def missing(self, arm: ArmRuns) -> int:
        """Runs that were planned and never made: a lost shard, or a trial that was stopped."""
        return sum(max(0, self.design.runs - len(case.runs) - len(case.errors)) for case in arm.cases)

    def doubts(self) -> list[str]:
        """Why the absence of flaky cases would prove nothing."""
        found = []
        for arm in self.arms:
            if untried := [case for case in arm.cases if case.tally.runs < 2]:
                found.append(f"{arm.name} has {counted(len(untried), 'case')} with fewer than two judged runs")
            elif missing := self.missing(arm):
                found.append(f"{arm.name} lacks {counted(missing, 'planned run')}")
        return found


def analyse(results: Results, names: Sequence[str] = (), calls_per_day: int | None = None) -> Analysis:
    """Of the named arms, else of all. The first is the baseline."""
    arms = {arm.name: arm for arm in arms_of(results)}
    for name in names:
        if name not in arms:
            raise HygieneError(f"no arm {name}; {suggestion(name, list(arms))}")
    chosen = [arms[name] for name in dict.fromkeys(names or arms)]
    return Analysis(results.design, chosen, compare_all(chosen), calls_per_day)
