"""The report for a job summary or a pull request."""

from collections.abc import Iterator

from hygiene.reports.escape import code, literal
from hygiene.terminal import counted
from hygiene.trials.analyse.analysis import Analysis
from hygiene.trials.analyse.consistency import ArmRuns, CaseRuns
from hygiene.trials.report import wording

MAX_CASES = 10
MAX_ROWS = 10


def render(analysis: Analysis, everything: bool = False) -> str:
    parts = [f"# Trial: {literal(analysis.design.name)}", literal(wording.provenance(analysis.design))]
    parts.append(_list([*wording.opening_rows(analysis), *(("Warning", warning) for warning in analysis.warnings)]))
    for arm in analysis.arms:
        parts += [f"## {literal(arm.name)}: {wording.headline(arm)}", _list(wording.arm_rows(arm, analysis))]
    for comparison in analysis.comparisons:
        parts += [f"## {literal(wording.verdict(comparison))}", _list(wording.comparison_rows(comparison))]
    for arm in analysis.arms:
        parts += _cases(arm, everything)
    return "\n\n".join(filter(None, parts)) + "\n"


def _cases(arm: ArmRuns, everything: bool) -> Iterator[str]:
    shown, left_out = wording.cases_to_show(arm, None if everything else MAX_CASES)
    if not shown:
        return
    yield f"## Cases in {literal(arm.name)}"
    for case in shown:
        yield from _case(case, None if everything else MAX_ROWS)
    if left_out:
        yield f"`--all` shows {counted(left_out, 'more case')}."


def _case(case: CaseRuns, most_rows: int | None) -> Iterator[str]:
    paths, failures = wording.path_rows(case), wording.failure_rows(case)
    yield f"### {literal(case.id, 80)}: {wording.case_title(case)}"
    yield literal(wording.where_runs_diverge(case))
    yield "\n".join(f"- {outcomes}: {code(path)}" for outcomes, path in paths[:most_rows])
    if failures:
        yield f"Failures:\n\n{_list(failures[:most_rows])}"
    yield _list(wording.remedy_rows(case))
    if most_rows and max(len(paths), len(failures)) > most_rows:
        yield "`--all` shows the rest of this case."


def _list(rows: list[wording.Row]) -> str:
    return "\n".join(f"- **{label}**: {literal(value)}" for label, value in rows)
