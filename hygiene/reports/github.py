"""Findings as GitHub Actions annotations, and as a job's summary."""

from collections import Counter
from collections.abc import Iterator, Sequence

from hygiene.checks.finding import Finding, Outcome
from hygiene.errors import Unreadable
from hygiene.reports.actions import annotation
from hygiene.reports.changed_lines import ChangedPlace, changed_place
from hygiene.reports.escape import code, plain
from hygiene.reports.grouping import by_cause
from hygiene.reports.summary import summary
from hygiene.terminal import inert, one_line

MAX_PER_LEVEL = 10  # the runner drops the rest of a step's annotations without a word
_MAX_CAUSES_PER_LEVEL = MAX_PER_LEVEL // 2


def render(outcome: Outcome) -> str:
    """Return the annotations, worst first, and then a plain line of the log for each finding that got none."""
    annotations, log_lines = [], []
    used: Counter[str] = Counter()
    findings = _worst_first(outcome)
    # These come first, as they stand in the diff, and one of them speaks for many findings.
    for group in by_cause(findings):
        level = group[0].level
        if used[level] < _MAX_CAUSES_PER_LEVEL and (place := changed_place(group[0], outcome)):
            used[level] += 1
            annotations.append(_annotation_of_cause(group, place))
    for finding in findings:
        level = "notice" if finding.excuse else finding.level
        if used[level] < MAX_PER_LEVEL and _concerns_the_change(finding, outcome):
            used[level] += 1
            annotations.append(_annotation(finding, level))
        else:
            log_lines.append(_log_line(finding))
    return "".join(f"{line}\n" for line in annotations + log_lines)


def job_summary(outcome: Outcome) -> Iterator[str]:
    """Yield the lines of Markdown that hold every finding, with those that the base has too folded away."""
    yield "### hygiene\n"
    for line in summary(outcome).split("\n"):
        yield f"{plain(line)}\n"
    yield from _table(_worst_first(outcome))
    if outcome.not_new:
        yield f"\n<details><summary>{len(outcome.not_new):,} more that the base has too</summary>\n"
        yield from _table(outcome.not_new)
        yield "\n</details>"


def _worst_first(outcome: Outcome) -> list[Finding]:
    """Return what fails the run, then the rest by level, and last what is excused."""
    failing = [finding for finding in outcome.findings if outcome.fails(finding)]
    passing = [finding for finding in outcome.findings if not outcome.fails(finding) and not finding.excuse]
    excused = [finding for finding in outcome.findings if finding.excuse]
    return [finding for group in (failing, passing, excused) for finding in sorted(group, key=lambda each: -each.rank)]


def _concerns_the_change(finding: Finding, outcome: Outcome) -> bool:
    """Whether the change brought the finding, or at least touches the file in which an older one stands."""
    if not finding.excuse or not outcome.base:
        return True
    try:
        return outcome.base.read(finding.path) != outcome.survey.tree.read(finding.path)
    except Unreadable:
        return True


def _message(finding: Finding) -> str:
    if finding.excuse:
        return f"{finding.message} (does not fail: {finding.excuse})"
    return finding.message


def _annotation(finding: Finding, level: str) -> str:
    line, column, end_line, end_column = finding.span
    place = {"line": line, "endLine": end_line}
    if line == end_line and end_column > column:
        place |= {"col": column, "endColumn": end_column}
    message = "\n".join(one_line(part) for part in [_message(finding), *finding.remedies])
    return annotation(level, message, file=finding.path, **place, title=finding.check)


def _annotation_of_cause(group: list[Finding], place: ChangedPlace) -> str:
    """Return the annotation of the changed line that caused some findings."""
    first = group[0]
    statements = [f"{finding.path}:{finding.span.line}: {finding.message}" for finding in group]
    parts = ["This change leaves agents' instructions out of date.", *statements, *first.remedies]
    line = {"line": place.line} if place.line else {}
    return annotation(first.level, "\n".join(map(one_line, parts)), file=place.path, **line, title=first.check)


def _log_line(finding: Finding) -> str:
    return inert(one_line(f"{finding.level}[{finding.check}] {finding.path}:{finding.span.line}: {_message(finding)}"))


def _table(findings: Sequence[Finding]) -> Iterator[str]:
    if findings:
        yield "| level | check | where | finding | remedy |\n|---|---|---|---|---|"
    for finding in findings:
        place = code(f"{finding.path}:{finding.span.line}")
        remedies = "<br>".join(plain(remedy) for remedy in finding.remedies)
        cells = (finding.level, finding.check, place, plain(_message(finding)), remedies)
        yield "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
