"""The report for a terminal: the figures, then the cases that most need a look."""

from collections.abc import Iterator

from hygiene.terminal import counted, inert, one_line
from hygiene.trials.analyse.analysis import Analysis
from hygiene.trials.analyse.consistency import ArmRuns
from hygiene.trials.report import wording

MAX_CASES = 5
MAX_ROWS = 4
WIDTH = 200


def render(analysis: Analysis, everything: bool = False) -> str:
    lines = [f"{label}: {one_line(value)}" for label, value in wording.opening_rows(analysis)]
    lines += [f"Warning: {one_line(warning)}" for warning in analysis.warnings]
    if lines:
        lines.append("")
    for arm in analysis.arms:
        lines += [f"{arm.name}: {wording.headline(arm)}", *table(wording.arm_rows(arm, analysis)), ""]
    for comparison in analysis.comparisons:
        lines += [wording.verdict(comparison), *table(wording.comparison_rows(comparison)), ""]
    for arm in analysis.arms:
        lines += _cases(arm, everything)
    return inert("\n".join(lines).rstrip()) + "\n"


def table(rows: list[wording.Row], width: int | None = None) -> list[str]:
    column = max((len(label) for label, _ in rows), default=0)
    return [f"  {label:{column}}  {one_line(value, width)}" for label, value in rows]


def _cases(arm: ArmRuns, everything: bool) -> Iterator[str]:
    shown, left_out = wording.cases_to_show(arm, None if everything else MAX_CASES)
    for case in shown:
        yield f"{arm.name}, case {one_line(case.id, 80)}: {wording.case_title(case)}"
        if sentence := wording.where_runs_diverge(case):
            yield f"  {one_line(sentence)}"
        for rows, noun in ((wording.path_rows(case), "more path"), (wording.failure_rows(case), "more line")):
            yield from table(rows) if everything else _short_table(rows, noun)
        yield from table(wording.remedy_rows(case))
        yield ""
    if shown and left_out:
        yield f"{arm.name}: --all shows {counted(left_out, 'more case')}.\n"


def _short_table(rows: list[wording.Row], noun: str) -> Iterator[str]:
    yield from table(rows[:MAX_ROWS], WIDTH)
    if len(rows) > MAX_ROWS:
        yield f"  and {counted(len(rows) - MAX_ROWS, noun)}"
