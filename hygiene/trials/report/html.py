"""The report as one page, with each case's paths drawn as a tree."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from hygiene.reports.page import render_page
from hygiene.terminal import one_line
from hygiene.trials.analyse.analysis import Analysis
from hygiene.trials.analyse.consistency import CaseRuns
from hygiene.trials.model import Run
from hygiene.trials.report import wording

OPEN_CASES = 3
MAX_DEPTH = 40  # browsers flatten markup that is nested much deeper
_CALLS_IN_TOOLTIP = 5


class _TreeStep(NamedTuple):
    number: int
    tool: str  # empty for the end of a run
    calls: str  # some of the calls that were made there
    splits_runs: bool  # it best tells passing runs from failing ones


class _PathTree(NamedTuple):
    """The steps that some runs share, and a branch for each way in which they go on."""

    outcomes: Counter[str]
    steps: list[_TreeStep]
    branches: list["_PathTree"]


def render(analysis: Analysis) -> str:
    return render_page(
        "trials/report/templates/trial.html",
        title=f"Trial: {analysis.design.name}",
        style="trials/report/templates/trial.css",
        analysis=analysis,
        wording=wording,
        open_cases=OPEN_CASES,
        path_tree=_path_tree,
        answer_rows=_answer_rows,
    )


def _answer_rows(case: CaseRuns) -> list[wording.Row]:
    """Return one answer of each outcome, by which to see whether the checks mean what they should."""
    first_runs = {run.outcome: run for run in reversed(case.runs) if run.answer}
    return [(f"run {run.number}, {outcome}", f'"{one_line(run.answer, 300)}"') for outcome, run in first_runs.items()]


def _path_tree(case: CaseRuns, runs: Sequence[Run], steps_drawn: int = 0, depth: int = 0) -> _PathTree:
    """Return the tree of some runs' paths, after the steps that its parent shows."""
    columns = zip(*(run.path for run in runs), strict=False)
    shared = [tools[0] for tools in takewhile(lambda tools: len(set(tools)) == 1, columns)]
    steps = [_step(case, runs, number, tool) for number, tool in enumerate(shared[steps_drawn:], steps_drawn + 1)]
    outcomes = Counter[str](run.outcome for run in runs)

    ways: dict[tuple[str, ...], list[Run]] = defaultdict(list)
    for run in runs:
        way = run.path[: len(shared) + 1] if depth < MAX_DEPTH else run.path
        ways[way].append(run)
    if len(ways) == 1:
        return _PathTree(outcomes, [*steps, _step(case, runs, len(shared) + 1, "")], [])
    commonest_first = sorted(ways.values(), key=len, reverse=True)
    return _PathTree(outcomes, steps, [_path_tree(case, way, len(shared), depth + 1) for way in commonest_first])


def _step(case: CaseRuns, runs: Sequence[Run], number: int, tool: str) -> _TreeStep:
    calls = list(dict.fromkeys(str(run.calls[number - 1]) for run in runs)) if tool else []
    splits_runs = case.split is not None and (case.split.step, case.split.move.tool) == (number, tool)
    return _TreeStep(number, tool, "\n".join(calls[:_CALLS_IN_TOOLTIP]), splits_runs)
