"""Findings as GitHub Actions annotations and, inside Actions, as the step's summary."""

from collections import Counter
from collections.abc import Iterable, Iterator

from hygiene.checks.finding import Finding, Outcome
from hygiene.errors import Unreadable
from hygiene.reports.actions import add_summary, annotation
from hygiene.reports.escape import code, plain
from hygiene.reports.summary import summary
from hygiene.terminal import inert, one_line

MAX_PER_LEVEL = 10  # the runner drops the rest of a step's annotations without a word


def render(outcome: Outcome) -> str:
    """Worst first. What gets no annotation is a plain line of the log."""
    findings = sorted(outcome.findings, key=lambda f: (not outcome.fails(f), bool(f.excuse), -f.rank))
    add_summary(_summary(outcome, findings))
    annotations, rest = [], []
    used: Counter[str] = Counter()
    for finding in findings:
        level = "notice" if finding.excuse else finding.level
        if used[level] < MAX_PER_LEVEL and _touched(finding, outcome):
            used[level] += 1
            annotations.append(_annotation(finding, level))
        else:
            place = f"{finding.path}:{finding.span.line}"
            rest.append(inert(one_line(f"{finding.level}[{finding.check}] {place}: {_message(finding)}")))
    return "".join(f"{line}\n" for line in annotations + rest)


def _touched(finding: Finding, outcome: Outcome) -> bool:
    """What a change brings is its own doing wherever it stands; what was there before, only in a file it changes."""
    if not (finding.excuse and outcome.base):
        return True
    try:
        return outcome.base.read(finding.path) != outcome.survey.tree.read(finding.path)
    except Unreadable:
        return True


def _message(finding: Finding) -> str:
    return finding.message + (f" (does not fail: {finding.excuse})" if finding.excuse else "")


def _annotation(finding: Finding, level: str) -> str:
    line, column, end_line, end_column = finding.span
    place = {"line": line, "endLine": end_line}
    if line == end_line and end_column > column:
        place |= {"col": column, "endColumn": end_column}
    message = "\n".join(map(one_line, [_message(finding), *finding.remedies]))
    return annotation(level, message, file=finding.path, **place, title=finding.check)


def _summary(outcome: Outcome, findings: list[Finding]) -> Iterator[str]:
    yield "### hygiene\n"
    yield from (f"{plain(line)}\n" for line in summary(outcome).split("\n"))
    yield from _table(findings)
    if outcome.not_new:
        yield f"\n<details><summary>{len(outcome.not_new):,} more that the base has too</summary>\n"
        yield from _table(outcome.not_new)
        yield "\n</details>"


def _table(findings: Iterable[Finding]) -> Iterator[str]:
    for index, finding in enumerate(findings):
        if not index:
            yield "| level | check | where | finding | remedy |\n|---|---|---|---|---|"
        place, remedies = code(f"{finding.path}:{finding.span.line}"), "<br>".join(map(plain, finding.remedies))
        cells = (finding.level, finding.check, place, plain(_message(finding)), remedies)
        yield "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
