"""The report for a job summary or a pull request."""

from collections.abc import Iterator

from hygiene.reports.gfm import code, plain
from hygiene.terminal import counted
from hygiene.trials.consistency import ArmRuns
from hygiene.trials.report import wording
from hygiene.trials.report.analysis import Analysis

MAX_CASES = 10
MAX_ROWS = 10
_ESCAPES = str.maketrans({mark: f"\\{mark}" for mark in "\\`*_~|$"})


def render(analysis: Analysis, everything: bool = False) -> str:
    parts = [f"# Trial: {_words(analysis.design.name)}", _words(wording.provenance(analysis.design))]
    for arm in analysis.arms:
        parts += [f"## {_words(arm.name)}: {wording.headline(arm)}", _list(wording.arm_rows(arm, analysis))]
    for comparison in analysis.comparisons:
        parts += [f"## {_words(wording.verdict(comparison))}", _list(wording.comparison_rows(comparison))]
    for arm in analysis.arms:
        parts += _cases(arm, everything)
    return "\n\n".join(filter(None, parts)) + "\n"


def _cases(arm: ArmRuns, everything: bool) -> Iterator[str]:
    cases = wording.worst_first(arm)
    shown = cases if everything else wording.troubled(cases)[:MAX_CASES]
    if shown:
        yield f"## Cases in {_words(arm.name)}"
    for case in shown:
        yield f"### {_words(case.id, 80)}: {wording.case_title(case)}"
        yield _words(wording.where_runs_part(case))
        paths, failures = wording.path_rows(case), wording.failure_rows(case)
        most = None if everything else MAX_ROWS
        yield "\n".join(f"- {outcomes}: {code(path)}" for outcomes, path in paths[:most])
        if failures:
            yield f"Failures:\n\n{_list(failures[:most])}"
        if most and max(len(paths), len(failures)) > most:
            yield "`--all` shows the rest of this case."
    if shown and len(cases) > len(shown):
        yield f"`--all` shows {counted(len(cases) - len(shown), 'more case')}."


def _list(rows: list[wording.Row]) -> str:
    return "\n".join(f"- **{label}**: {_words(value)}" for label, value in rows)


def _words(text: str, width: int = 1000) -> str:
    return plain(text, width).translate(_ESCAPES)
