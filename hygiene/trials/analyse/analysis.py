"""Everything that a report says, worked out once for all formats."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from hygiene.errors import HygieneError, suggestion
from hygiene.terminal import counted, one_line
from hygiene.trials.analyse.comparison import Comparison, compare_all
from hygiene.trials.analyse.consistency import ArmRuns, arms_of
from hygiene.trials.model import Design, Results, Run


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

    @property
    def warnings(self) -> list[str]:
        """What makes the figures say less than they seem to."""
        runs_by_case: dict[str, list[Run]] = defaultdict(list)
        for case in (case for arm in self.arms for case in arm.cases):
            runs_by_case[case.id] += case.judged
        idle = [
            f"a check of case {case} could not fail: no run had a file {glob} to look into"
            for case, runs in runs_by_case.items()
            for glob in (runs[0].idle_checks if runs else ())
            if all(glob in run.idle_checks for run in runs)
        ]
        return [*self.design.warnings, *idle]

    def worse_arms(self) -> list[str]:
        """Name each arm that is worse than the first. Raises HygieneError if there is nothing to compare."""
        if not any(comparison.before.runs for comparison in self.comparisons):
            raise HygieneError("--fail-on-worse needs two arms that have judged runs of the same cases")
        return [
            f'"{found.arm}" is worse than "{found.baseline}": {found.after} runs pass, against {found.before}'
            for found in self.comparisons
            if found.verdict == "worse"
        ]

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
