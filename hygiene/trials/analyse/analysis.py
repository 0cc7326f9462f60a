"""Everything that a report says, worked out once for all formats."""

from collections.abc import Sequence
from dataclasses import dataclass

from hygiene.errors import HygieneError, suggestion
from hygiene.terminal import counted, one_line
from hygiene.trials.analyse.comparison import Comparison, compare_all
from hygiene.trials.analyse.consistency import ArmRuns, arms_of
from hygiene.trials.model import Design, Results


@dataclass(frozen=True)
class Analysis:
    """The arms of a report, and each one's comparison with the first."""

    design: Design
    arms: list[ArmRuns]
    comparisons: list[Comparison]
    calls_per_day: int | None = None

    def missing(self, arm: ArmRuns) -> int:
        """Count the runs that were planned and never made: a lost shard, or a trial that was stopped."""
        return sum(max(0, self.design.runs - len(case.runs) - len(case.errors)) for case in arm.cases)

    def flakiness(self) -> list[str]:
        """Name the flaky cases of each arm. Raises HygieneError if there are none, but too few runs to be sure."""
        found = []
        for arm in self.arms:
            if arm.flaky:
                names = one_line(", ".join(case.id for case in arm.flaky), 200)
                found.append(f"{arm.name} has {counted(len(arm.flaky), 'flaky case')}: {names}")
        if not found and (doubts := self._doubts()):
            raise HygieneError(f"cannot rule out flaky cases: {'; '.join(doubts)}")
        return found

    def _doubts(self) -> list[str]:
        found = []
        for arm in self.arms:
            untried = [case for case in arm.cases if case.count.runs < 2]
            if untried:
                found.append(f"{arm.name} has {counted(len(untried), 'case')} with fewer than two judged runs")
            elif self.missing(arm):
                found.append(f"{arm.name} lacks {counted(self.missing(arm), 'planned run')}")
        return found


def analyse(results: Results, names: Sequence[str] = (), calls_per_day: int | None = None) -> Analysis:
    """Analyse the named arms, else all. The first is the baseline."""
    arms = {arm.name: arm for arm in arms_of(results)}
    for name in names:
        if name not in arms:
            raise HygieneError(f"no arm {name}; {suggestion(name, list(arms))}")
    chosen = [arms[name] for name in dict.fromkeys(names or arms)]
    return Analysis(results.design, chosen, compare_all(chosen), calls_per_day)
