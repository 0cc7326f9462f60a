"""Findings for a person at a terminal."""

from collections.abc import Callable
from functools import lru_cache

from hygiene.checks.finding import Finding, Outcome
from hygiene.documents.span import Span
from hygiene.errors import Unreadable
from hygiene.terminal import inert, one_line, paint, width

_COLOURS = {"error": "1;31", "warning": "1;33", "notice": "36"}
_GUTTER = "34"
_MAX_LINES = 3
_MAX_WIDTH = 140


def render(outcome: Outcome, colour: bool = False) -> str:
    """Notices first, so that what fails the run is what stays on the screen."""

    @lru_cache(maxsize=1)
    def lines_of(path: str) -> list[str]:
        try:
            return outcome.survey.tree.read(path).split("\n")
        except Unreadable:
            return []

    def tint(text: str, code: str) -> str:
        return paint(text, code) if colour else text

    notices = [_one_line(finding, tint) for finding in outcome.findings if finding.level == "notice"]
    others = [
        _in_full(finding, lines_of(finding.path), tint) for finding in outcome.findings if finding.level != "notice"
    ]
    return "".join(f"{part}\n\n" for part in filter(None, ["\n".join(notices), *others]))


def _place(finding: Finding) -> str:
    return inert(finding.path.replace("\n", "\ufffd")) + f":{finding.span.line}:{finding.span.column}"


def _headline(finding: Finding, tint: Callable[[str, str], str]) -> str:
    return f"{tint(f'{finding.level}[{finding.check}]', _COLOURS[finding.level])}: {inert(one_line(finding.message))}"


def _one_line(finding: Finding, tint: Callable[[str, str], str]) -> str:
    return f"{_place(finding)}: {_headline(finding, tint)}"


def _in_full(finding: Finding, lines: list[str], tint: Callable[[str, str], str]) -> str:
    span = finding.span
    numbers = range(span.line, min(span.end_line, span.line + _MAX_LINES - 1, len(lines)) + 1)
    pad = " " * max(2, len(str(span.end_line)))
    rows = [_headline(finding, tint), f"{pad}{tint('-->', _GUTTER)} {_place(finding)}"]
    if numbers:
        rows.append(tint(f"{pad} |", _GUTTER))
    for number in numbers:
        shown, underline = _excerpt(lines[number - 1], number, span)
        rows.append(f"{tint(f'{number:>{len(pad)}} |', _GUTTER)} {shown}".rstrip())
        rows.append(f"{tint(f'{pad} |', _GUTTER)} {tint(underline, _COLOURS[finding.level])}".rstrip())
    notes = [*finding.remedies, *([f"this does not fail the run: {finding.excuse}"] if finding.excuse else [])]
    return "\n".join(rows + [f"{pad} {tint('=', _GUTTER)} {inert(one_line(note))}" for note in notes])


def _excerpt(line: str, number: int, span: Span) -> tuple[str, str]:
    """The line, cut around the span if it is long, and the marks to put under it."""
    line = inert(line).replace("\t", " ").rstrip()
    whole_line = span == Span.at(number)
    start = span.column - 1 if number == span.line and not whole_line else len(line) - len(line.lstrip())
    end = span.end_column - 1 if number == span.end_line and not whole_line else len(line)
    left = max(0, start - 30) if len(line) > _MAX_WIDTH and end > _MAX_WIDTH else 0
    right = left + _MAX_WIDTH
    before = ("..." if left else "") + line[left:start]
    shown = before + line[start:right] + ("..." if len(line) > right else "")
    return shown, " " * width(before) + "^" * width(line[start : min(end, right)])
