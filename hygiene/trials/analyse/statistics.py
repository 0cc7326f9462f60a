"""The few statistics that a report needs. SciPy is too heavy a dependency; the tests hold us to its results."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, comb, exp, lgamma, log, log1p, sqrt
from statistics import NormalDist, fmean
from typing import NamedTuple

ALPHA = 0.05
POWER = 0.8
_Z = NormalDist().inv_cdf(1 - ALPHA / 2)


class PassCount(NamedTuple):
    """How many of some runs passed."""

    passes: int
    runs: int

    @property
    def rate(self) -> float:
        return self.passes / self.runs

    @property
    def failures(self) -> int:
        return self.runs - self.passes

    def __str__(self) -> str:
        return f"{self.passes} of {self.runs}"


def total(counts: Sequence[PassCount]) -> PassCount:
    return PassCount(sum(count.passes for count in counts), sum(count.runs for count in counts))


def pass_hat_k(cases: Sequence[PassCount], k: int) -> float:
    """Return the chance that k runs of a case all pass, averaged over the cases."""
    return fmean(comb(case.passes, k) / comb(case.runs, k) for case in cases)


def interval(count: PassCount) -> tuple[float, float]:
    """Return Wilson's 95% interval of the rate."""
    weight = _Z * _Z
    middle = (count.passes + weight / 2) / (count.runs + weight)
    radius = _Z * sqrt(count.passes * count.failures / count.runs + weight / 4) / (count.runs + weight)
    low = middle - radius if count.passes else 0.0
    high = middle + radius if count.failures else 1.0
    return low, high


def difference_interval(before: PassCount, after: PassCount) -> tuple[float, float]:
    """Return Newcombe's 95% interval of the rise in the rate."""
    (low_before, high_before), (low_after, high_after) = interval(before), interval(after)
    rise = after.rate - before.rate
    return (
        rise - sqrt((after.rate - low_after) ** 2 + (high_before - before.rate) ** 2),
        rise + sqrt((high_after - after.rate) ** 2 + (before.rate - low_before) ** 2),
    )


@lru_cache(maxsize=1 << 16)
def fisher(first: PassCount, second: PassCount) -> float:
    """Fisher's exact test, two-sided: the weight of all tables with these margins that are no likelier than this."""
    passes = first.passes + second.passes
    everything = _log_comb(first.runs + second.runs, passes)

    def chance(in_first: int) -> float:
        return exp(_log_comb(first.runs, in_first) + _log_comb(second.runs, passes - in_first) - everything)

    # The slack keeps a table's mirror image, which is exactly as likely, from being lost to rounding.
    limit = chance(first.passes) * (1 + 1e-7)
    tables = map(chance, range(max(0, passes - second.runs), min(first.runs, passes) + 1))
    return min(1.0, sum(table for table in tables if table <= limit))


def holm(p_values: Sequence[float]) -> list[float]:
    """Raise p-values by Holm's method, so that trying several arms does not buy several chances of a false alarm."""
    adjusted = [0.0] * len(p_values)
    floor = 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        floor = adjusted[index] = min(1.0, max(floor, p_values[index] * (len(p_values) - rank)))
    return adjusted


def highest_failure_rate(count: PassCount) -> float:
    """Return the highest failure rate that the runs leave open: the one-sided 95% bound of Clopper and Pearson."""
    low, high = count.failures / count.runs, 1.0
    while high - low > 1e-12:
        rate = (low + high) / 2
        as_few = sum(
            exp(_log_comb(count.runs, failures) + failures * log(rate) + (count.runs - failures) * log1p(-rate))
            for failures in range(count.failures + 1)
        )
        if as_few > ALPHA:
            low = rate
        else:
            high = rate
    return high


def clean_runs_needed(failure_rate: float) -> int:
    """Return how many runs must all pass to rule out a failure rate."""
    return 1 if failure_rate >= 1 else ceil(log(ALPHA) / log1p(-failure_rate))


def runs_needed(before: PassCount, after: PassCount, margin: float) -> int:
    """Estimate the runs in each arm that would show a difference of the size seen, or of the margin if more."""
    # Half a pass and half a failure keep a rate of 0 or 1 from promising that no run will ever differ.
    rates = [(count.passes + 0.5) / (count.runs + 1) for count in (before, after)]
    difference = max(abs(rates[1] - rates[0]), margin)
    mean = fmean(rates)
    runs = (_Z + NormalDist().inv_cdf(POWER)) ** 2 * 2 * mean * (1 - mean) / difference**2
    return ceil(runs + 2 / difference)  # an exact test needs a few more than the normal approximation


def _log_comb(n: int, k: int) -> float:
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)
