"""Where the runs of one case go different ways, and whether the way taken has to do with passing.

Steps count from 1, and the end of a run is a step too.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from math import comb
from random import Random
from typing import NamedTuple

from hygiene.trials.model import Run
from hygiene.trials.statistics import Tally, fisher

SHUFFLES = 1000


class Move(NamedTuple):
    """Something that a run does: it calls a tool, or with no tool it ends."""

    tool: str
    call: str = ""  # with one of its arguments, if that is what matters

    def __str__(self) -> str:
        return f"call {self.call or self.tool}" if self.tool else "stop"


@dataclass(frozen=True)
class Parting:
    """The move that best tells passing runs from failing ones."""

    step: int
    move: Move
    at_any_step: bool  # what matters is whether it is made at all; `step` is where it usually comes
    made: Tally  # of the runs that made the move
    others: Tally
    instead: Move  # what the others most often did at that step
    after: str  # the tool that most often came before
    chance: float  # that outcomes dealt at random would fit some move as well

    @property
    def helps(self) -> bool:
        return self.made.rate > self.others.rate


class Separation(NamedTuple):
    """The first step by which no passing run shares its path with a failing one."""

    step: int
    chance: float  # that outcomes dealt at random would be separated as early


def first_divergence(runs: Sequence[Run]) -> int | None:
    """The first step at which the runs do not all call the same tool, whatever became of them."""
    paths = {(*run.path, "") for run in runs}
    return next((step for step, tools in enumerate(zip(*paths, strict=False), 1) if len(set(tools)) > 1), None)


def separation(runs: Sequence[Run]) -> Separation | None:
    """Of judged runs, some passing and some failing; None if a passing and a failing run call the same tools."""
    paths = [(*run.path, "") for run in runs]
    groups = [list(range(len(runs)))]
    for step in range(1, max(map(len, paths)) + 1):
        branches = defaultdict(list)
        for number, group in enumerate(groups):
            for index in group:
                branches[number, paths[index][step - 1 : step]].append(index)
        groups = list(branches.values())
        if all(len({runs[index].passed for index in group}) == 1 for group in groups):
            passes = sum(run.passed for run in runs)
            return Separation(step, _whole_group_deals(groups, passes) / comb(len(runs), passes))
    return None


def _whole_group_deals(groups: list[list[int]], passes: int) -> int:
    """In how many ways the passes can be dealt to whole groups."""
    ways = [1] + [0] * passes
    for group in groups:
        for dealt in range(passes, len(group) - 1, -1):
            ways[dealt] += ways[dealt - len(group)]
    return ways[passes]


class _Candidate(NamedTuple):
    """In the order of preference between two that fit equally well: the plainer, then the earlier."""

    exact: bool
    at_any_step: bool
    step: int
    stops: bool
    move: Move
    argument: str = ""


def parting(runs: Sequence[Run]) -> Parting | None:
    """Of judged runs, some passing and some failing. Unlike a separation it survives noise and sees arguments."""
    passing = _bits([index for index, run in enumerate(runs) if run.passed])
    candidates = {key: made for key, made in _candidates(runs).items() if made.bit_count() < len(runs)}

    def tallies(made: int, passing: int) -> tuple[Tally, Tally]:
        passes, count = (made & passing).bit_count(), made.bit_count()
        return Tally(passes, count), Tally(passing.bit_count() - passes, len(runs) - count)

    def fit(made: int, passing: int) -> float:
        return _rounded_p(made.bit_count(), (made & passing).bit_count(), len(runs), passing.bit_count())

    def rank(key: _Candidate) -> tuple[object, ...]:
        made, others = tallies(candidates[key], passing)
        return fit(candidates[key], passing), -round(abs(made.rate - others.rate), 9), key[:4], -made.rate, key.move

    best = min(candidates, key=rank, default=None)
    if best is None:
        return None
    made, others = tallies(candidates[best], passing)
    if made.rate == others.rate:
        return None
    # The best of many moves always looks good, so the whole search is repeated on shuffled outcomes.
    observed = fit(candidates[best], passing)
    splits = {
        made for made in candidates.values() if _best_p(made.bit_count(), len(runs), passing.bit_count()) <= observed
    }
    deals = [any(fit(split, deal) <= observed for split in splits) for deal in _deals(len(runs), passing)]
    makers = [run for index, run in enumerate(runs) if candidates[best] >> index & 1]
    rest = [run for index, run in enumerate(runs) if not candidates[best] >> index & 1]
    instead = Counter(_move(run, best.step, best.argument) for run in rest).most_common(1)[0][0]
    after = Counter(_move(run, best.step - 1).tool for run in makers).most_common(1)[0][0]
    return Parting(best.step, best.move, best.at_any_step, made, others, instead, after, sum(deals) / len(deals))


@lru_cache(maxsize=1 << 16)
def _rounded_p(makers: int, passing_makers: int, runs: int, passes: int) -> float:
    """Rounded, so that a split and its mirror image tie."""
    return float(f"{fisher(Tally(passing_makers, makers), Tally(passes - passing_makers, runs - makers)):.9e}")


def _best_p(makers: int, runs: int, passes: int) -> float:
    """Under the luckiest deal. Most moves are too rare ever to fit well, and need not be tried on each."""
    extremes = max(0, makers - (runs - passes)), min(makers, passes)
    return min(_rounded_p(makers, passing_makers, runs, passes) for passing_makers in extremes)


def _candidates(runs: Sequence[Run]) -> dict[_Candidate, int]:
    """Every move, at a step or at all, with a bit for each run that made it."""
    found: dict[_Candidate, int] = defaultdict(int)
    first_steps: dict[tuple[str, Move], dict[int, int]] = defaultdict(dict)
    for index, run in enumerate(runs):
        found[_Candidate(False, False, len(run.calls) + 1, True, Move(""))] |= 1 << index
        for step, call in enumerate(run.calls, 1):
            # One argument at a time: beside a command there is often a description that is never the same twice.
            for argument in ("", *call.arguments):
                move = _move(run, step, argument)
                found[_Candidate(bool(argument), False, step, False, move, argument)] |= 1 << index
                first_steps[argument, move].setdefault(index, step)
    for (argument, move), steps in first_steps.items():
        usual = Counter(sorted(steps.values())).most_common(1)[0][0]
        found[_Candidate(bool(argument), True, usual, False, move, argument)] = _bits(list(steps))
    return found


def _move(run: Run, step: int, argument: str = "") -> Move:
    if not 1 <= step <= len(run.calls):
        return Move("")
    call = run.calls[step - 1]
    return Move(call.name, str(call.with_only(argument)) if argument and argument in call.arguments else "")


def _deals(runs: int, passing: int) -> Iterator[int]:
    """Every way to deal the passes if there are few; else the real one and a fixed sample."""
    passes = passing.bit_count()
    if comb(runs, passes) <= SHUFFLES:
        yield from map(_bits, combinations(range(runs), passes))
        return
    yield passing
    random = Random(0)
    for _ in range(SHUFFLES - 1):
        yield _bits(random.sample(range(runs), passes))


def _bits(indexes: Sequence[int]) -> int:
    return sum(1 << index for index in indexes)
