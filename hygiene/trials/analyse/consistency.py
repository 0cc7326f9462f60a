"""How consistently one arm passes: its cases, and its rates."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from statistics import fmean
from typing import NamedTuple

from hygiene.trials.analyse import divergence, statistics
from hygiene.trials.analyse.attribution import Attribution, attribute
from hygiene.trials.analyse.statistics import PassCount
from hygiene.trials.model import Results, Run


@dataclass(frozen=True)
class CaseRuns:
    """The runs of one case in one arm."""

    id: str
    runs: list[Run]  # all that finished
    errors: list[Run]
    passing: list[Run]  # in any arm: the more there are, the fewer optional steps look needed

    @cached_property
    def judged(self) -> list[Run]:
        return [run for run in self.runs if run.judged]

    @cached_property
    def count(self) -> PassCount:
        return count_passes(self.judged)

    @property
    def flaky(self) -> bool:
        return 0 < self.count.passes < self.count.runs

    @property
    def stable(self) -> bool:
        return self.count.runs > 1 and not self.count.failures

    @cached_property
    def paths(self) -> dict[tuple[str, ...], list[Run]]:
        """The runs by the tools that they called, the commonest path first."""
        counts = Counter(run.path for run in self.runs)
        return {path: [run for run in self.runs if run.path == path] for path, _ in counts.most_common()}

    @cached_property
    def split(self) -> divergence.Split | None:
        return divergence.best_split(self.judged) if self.flaky else None

    @cached_property
    def separation(self) -> divergence.Separation | None:
        return divergence.separation(self.judged) if self.flaky else None

    @cached_property
    def failures(self) -> list[tuple[Run, Attribution]]:
        """Each failed run with its cause."""
        failed = [run for run in self.judged if not run.passed]
        return list(zip(failed, attribute(failed, self.passing), strict=True))


class Risk(NamedTuple):
    """What the runs leave open at a day's volume."""

    calls_per_day: int
    wrong_seen: float  # a day, at the rate seen
    wrong_not_ruled_out: float
    runs_needed: int  # all passing, to rule out one wrong answer a day
    n_needed: int  # the same, for each case


@dataclass(frozen=True)
class ArmRuns:
    """The runs of one arm, by case."""

    name: str
    cases: list[CaseRuns]
    added_tokens: int | None  # by its edits; unknown for imported runs

    @cached_property
    def counts(self) -> list[PassCount]:
        return [case.count for case in self.cases if case.count.runs]

    @property
    def per_run(self) -> PassCount:
        return statistics.total(self.counts)

    @property
    def all_n(self) -> PassCount:
        """How many of the cases passed every time."""
        return PassCount(len([count for count in self.counts if not count.failures]), len(self.counts))

    @property
    def n(self) -> int:
        """The number of runs that every judged case has."""
        return min((count.runs for count in self.counts), default=0)

    @cached_property
    def pass_hat_k(self) -> dict[int, float]:
        return {k: statistics.pass_hat_k(self.counts, k) for k in range(1, self.n + 1)}

    @property
    def flaky(self) -> list[CaseRuns]:
        return [case for case in self.cases if case.flaky]

    @property
    def paths(self) -> int:
        return sum(len(case.paths) for case in self.cases)

    @property
    def errors(self) -> list[Run]:
        return [run for case in self.cases for run in case.errors]

    @property
    def causes(self) -> dict[str, int]:
        return dict(Counter(found.cause for case in self.cases for _, found in case.failures).most_common())

    @property
    def tokens(self) -> float | None:
        """The mean tokens of a run, if the agent says what it used."""
        counts = [run.tokens for case in self.cases for run in case.runs if run.tokens is not None]
        return fmean(counts) if counts else None

    def risk(self, calls_per_day: int | None) -> Risk | None:
        """Scale the failure rate up to a day's calls; None without that number or a judged run."""
        if not calls_per_day or not self.counts:
            return None
        needed = statistics.clean_runs_needed(1 / calls_per_day)
        return Risk(
            calls_per_day,
            (1 - self.per_run.rate) * calls_per_day,
            statistics.highest_failure_rate(self.per_run) * calls_per_day,
            needed,
            ceil(needed / len(self.counts)),
        )


def arms_of(results: Results) -> list[ArmRuns]:
    """Group runs by arm and case: in the order of the design, then in the order met."""
    design = results.design
    grouped: dict[str, dict[str, list[Run]]] = defaultdict(lambda: {case: [] for case in design.cases})
    passing = defaultdict(list)
    for run in results.runs:
        grouped[run.arm].setdefault(run.case, []).append(run)
        if run.passed:
            passing[run.case].append(run)

    def case_runs(case: str, runs: list[Run]) -> CaseRuns:
        runs = sorted(runs, key=lambda run: run.number)
        errors = [run for run in runs if run.outcome == "error"]
        return CaseRuns(case, [run for run in runs if run.outcome != "error"], errors, passing[case])

    return [
        ArmRuns(name, [case_runs(*pair) for pair in grouped[name].items()], design.added_tokens.get(name))
        for name in dict.fromkeys([*design.arms, *grouped])
    ]


def count_passes(runs: Sequence[Run]) -> PassCount:
    return PassCount(len([run for run in runs if run.passed]), len(runs))
