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

from hygiene.trials.analyse.statistics import ALPHA, PassCount, fisher
from hygiene.trials.model import Call, Run

SHUFFLES = 1000
# What a move of a shell call names, in place of an argument.
_JOB, _JOB_WITH_DETAIL = "<job>", "<job with detail>"


class Move(NamedTuple):
    """Something that a run does: it calls a tool, or with no tool it ends."""

    tool: str
    call: str = ""  # with one of its arguments, if that is what matters
    command: str = ""  # the job that the call's script does, as in "go test"

    @property
    def name(self) -> str:
        return self.command or self.call or self.tool

    def __str__(self) -> str:
        if self.command:
            return f"run `{self.command}`"
        return f"call {self.name}" if self.tool else "stop"

    def steps_in(self, run: Run) -> list[int]:
        """Return the steps at which a run makes this move."""
        return [step for step, call in enumerate(run.calls, 1) if self in (move for _, move in _moves_in(call))]


@dataclass(frozen=True)
class Split:
    """The move that best tells passing runs from failing ones."""

    step: int
    move: Move
    at_any_step: bool  # what matters is whether it is made at all; `step` is where it usually comes
    made: PassCount  # of the runs that made the move
    others: PassCount
    instead: Move  # what the others most often did at that step
    after: Move  # what most often came before
    chance: float  # that outcomes dealt at random would fit some move as well

    @property
    def helps(self) -> bool:
        return self.made.rate > self.others.rate

    @property
    def is_telling(self) -> bool:
        """Whether chance alone would seldom give so clear a split."""
        return self.chance < ALPHA


class Separation(NamedTuple):
    """The first step by which no passing run shares its path with a failing one."""

    step: int
    chance: float  # that outcomes dealt at random would be separated as early


def first_divergence(runs: Sequence[Run]) -> int | None:
    """Return the first step at which the runs do not all call the same tool, whatever became of them."""
    paths = {(*run.path, "") for run in runs}
    return next((step for step, tools in enumerate(zip(*paths, strict=False), 1) if len(set(tools)) > 1), None)


def separation(runs: Sequence[Run]) -> Separation | None:
    """Find where the paths of passing and failing runs separate; None if two of them call the same tools.

    The runs must be judged, some passing and some failing.
    """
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
    """Count the ways to deal the passes out so that each group passes or fails as a whole."""
    ways = [1] + [0] * passes
    for group in groups:
        for dealt in range(passes, len(group) - 1, -1):
            ways[dealt] += ways[dealt - len(group)]
    return ways[passes]


class _Candidate(NamedTuple):
    """A move by which runs could be split."""

    move: Move
    step: int
    argument: str = ""  # the one that the move names, if any
    at_any_step: bool = False

    @property
    def plainness(self) -> tuple[int, bool, int, bool]:
        """The order among those that fit equally well: a job, a tool, an argument; then the earlier step."""
        detail = {_JOB: 0, "": 1}.get(self.argument, 2)
        return detail, self.at_any_step, self.step, not self.move.tool


@dataclass(frozen=True)
class _Outcomes:
    """Which runs passed. A set of runs is a number with a bit for each, since millions are compared."""

    runs: int
    passing: int

    @property
    def passes(self) -> int:
        return self.passing.bit_count()

    def counts(self, makers: int) -> tuple[PassCount, PassCount]:
        """Return how the runs that made a move did, and how the others did."""
        made = PassCount((makers & self.passing).bit_count(), makers.bit_count())
        return made, PassCount(self.passes - made.passes, self.runs - made.runs)

    def fit(self, makers: int) -> float:
        """Return Fisher's p for a move: the lower, the better it tells passes from failures."""
        return _rounded_p(makers.bit_count(), (makers & self.passing).bit_count(), self.runs, self.passing.bit_count())


def best_split(runs: Sequence[Run]) -> Split | None:
    """Find the move that best tells passing runs from failing ones; None if no move does.

    The runs must be judged, some passing and some failing. Unlike a separation, it survives noise and sees arguments.
    """
    outcomes = _Outcomes(len(runs), _bits([index for index, run in enumerate(runs) if run.passed]))
    candidates = {
        candidate: makers for candidate, makers in _candidates(runs).items() if makers.bit_count() < len(runs)
    }
    if not candidates:
        return None
    best = min(candidates, key=lambda candidate: _rank(candidate, candidates[candidate], outcomes))
    makers = candidates[best]
    made, others = outcomes.counts(makers)
    if made.rate == others.rate:
        return None
    instead, after = _usual_moves(runs, best, makers)
    chance = _chance_of_fit(outcomes.fit(makers), set(candidates.values()), outcomes)
    return Split(best.step, best.move, best.at_any_step, made, others, instead, after, chance)


def _rank(candidate: _Candidate, makers: int, outcomes: _Outcomes) -> tuple[object, ...]:
    """Order candidates: the best fit first, then the widest gap between rates, the plainest, and one that helps."""
    made, others = outcomes.counts(makers)
    gap = round(abs(made.rate - others.rate), 9)
    return outcomes.fit(makers), -gap, candidate.plainness, -made.rate, candidate.move


def _usual_moves(runs: Sequence[Run], candidate: _Candidate, makers: int) -> tuple[Move, Move]:
    """Return what the other runs most often did at the move's step, and what most often came before it."""
    instead: Counter[Move] = Counter()
    before: Counter[Move] = Counter()
    for index, run in enumerate(runs):
        if makers & (1 << index):
            before[_move(run, candidate.step - 1)] += 1
        else:
            instead[_move(run, candidate.step, candidate.argument)] += 1
    return instead.most_common(1)[0][0], before.most_common(1)[0][0]


def _chance_of_fit(observed: float, moves: set[int], outcomes: _Outcomes) -> float:
    """Return how often some move fits as well when outcomes are shuffled: the best of many always looks good."""
    # Most moves are too rare ever to fit well, and need not be tried on each deal.
    hopeful = [makers for makers in moves if _best_p(makers.bit_count(), outcomes.runs, outcomes.passes) <= observed]
    deals = [_Outcomes(outcomes.runs, passing) for passing in _deals(outcomes.runs, outcomes.passing)]
    as_good = [deal for deal in deals if any(deal.fit(makers) <= observed for makers in hopeful)]
    return len(as_good) / len(deals)


@lru_cache(maxsize=1 << 16)
def _rounded_p(makers: int, passing_makers: int, runs: int, passes: int) -> float:
    """Return Fisher's p, rounded so that a split and its mirror image tie."""
    return float(f"{fisher(PassCount(passing_makers, makers), PassCount(passes - passing_makers, runs - makers)):.9e}")


def _best_p(makers: int, runs: int, passes: int) -> float:
    """Return the p of a move that so many runs made, under the luckiest deal."""
    extremes = max(0, makers - (runs - passes)), min(makers, passes)
    return min(_rounded_p(makers, passing_makers, runs, passes) for passing_makers in extremes)


def _candidates(runs: Sequence[Run]) -> dict[_Candidate, int]:
    """Return every move, at a step or at any, each with the set of the runs that made it."""
    found: dict[_Candidate, int] = defaultdict(int)
    first_steps: dict[tuple[str, Move], dict[int, int]] = defaultdict(dict)
    for index, run in enumerate(runs):
        found[_Candidate(Move(""), len(run.calls) + 1)] |= 1 << index
        for step, call in enumerate(run.calls, 1):
            for argument, move in _moves_in(call):
                found[_Candidate(move, step, argument)] |= 1 << index
                first_steps[argument, move].setdefault(index, step)
    for (argument, move), steps in first_steps.items():
        usual = Counter(sorted(steps.values())).most_common(1)[0][0]
        found[_Candidate(move, usual, argument, at_any_step=True)] = _bits(list(steps))
    return found


def _moves_in(call: Call) -> Iterator[tuple[str, Move]]:
    """Yield each way to describe a call, after the argument that it names."""
    yield "", Move(call.name)
    for job in call.jobs:
        yield _JOB, _running(call, job.name)
        yield from ((_JOB_WITH_DETAIL, _running(call, f"{job.name} {detail}")) for detail in job.details)
    if not call.jobs:
        # One argument at a time: beside one that matters there is often a description that is never the same twice.
        yield from ((key, Move(call.name, str(call.with_only(key)))) for key in call.arguments)


def _running(call: Call, command: str) -> Move:
    return Move(call.name, str(Call(call.name, {"command": command})), command)


def _move(run: Run, step: int, argument: str = "") -> Move:
    """Return what a run does at a step: its first job, else its tool with one argument if it has that."""
    if not 1 <= step <= len(run.calls):
        return Move("")
    call = run.calls[step - 1]
    if call.jobs:
        return _running(call, call.jobs[0].name)
    return Move(call.name, str(call.with_only(argument)) if argument in call.arguments else "")


def _deals(runs: int, passing: int) -> Iterator[int]:
    """Yield every way to deal the passes if there are few; else the real one and a fixed sample."""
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
