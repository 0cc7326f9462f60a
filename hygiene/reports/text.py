"""Findings for a person at a terminal."""

from collections.abc import Callable, Iterator
from itertools import groupby

from hygiene.checks.finding import Finding, Outcome
from hygiene.documents.span import Span
from hygiene.errors import Unreadable
from hygiene.repo.tree import Tree
from hygiene.terminal import inert, one_line, paint, width

_COLOURS = {"error": "1;31", "warning": "1;33", "notice": "36"}
_GUTTER_COLOUR = "34"
_MIN_MARGIN = "  "  # where line numbers stand
_MAX_LINES = 3
_MAX_WIDTH = 140
_CONTEXT_WIDTH = 30  # how much of a long line is kept before the span

Painter = Callable[[str, str], str]


def render(outcome: Outcome, *, colour: bool = False, debug: bool = False) -> str:
    """Return one line for each notice, and then each other finding with its excerpt and remedies.

    Notices come first, so that what fails the run is what stays on the screen.
    With `debug`, each finding also says what made it fire.
    """
    tint = paint if colour else _unpainted
    notices = [finding for finding in outcome.findings if finding.level == "notice"]
    others = [finding for finding in outcome.findings if finding.level != "notice"]
    blocks = []
    if notices:
        blocks.append("\n".join(row for notice in notices for row in _in_brief(notice, tint, debug)))
    for path, findings in groupby(others, key=lambda finding: finding.path):
        lines = _lines_of(outcome.survey.tree, path)
        blocks += ["\n".join(_in_full(finding, lines, tint, debug)) for finding in findings]
    return "".join(f"{block}\n\n" for block in blocks)


def _unpainted(text: str, colour: str) -> str:
    return text


def _lines_of(tree: Tree, path: str) -> list[str]:
    try:
        return tree.read(path).split("\n")
    except Unreadable:
        return []


def _place(path: str, span: Span) -> str:
    printable = inert(path.replace("\n", "\ufffd"))
    return f"{printable}:{span.line}:{span.column}"


def _headline(finding: Finding, tint: Painter) -> str:
    label = tint(f"{finding.level}[{finding.check}]", _COLOURS[finding.level])
    return f"{label}: {inert(one_line(finding.message))}"


def _in_brief(finding: Finding, tint: Painter, debug: bool) -> Iterator[str]:
    yield f"{_place(finding.path, finding.span)}: {_headline(finding, tint)}"
    if debug:
        yield from (_note_row(note, _MIN_MARGIN, tint) for note in finding.debug)


def _in_full(finding: Finding, lines: list[str], tint: Painter, debug: bool) -> Iterator[str]:
    """Yield the rows of one finding: its headline, its place, its first lines underlined, and its notes."""
    span = finding.span
    margin = _MIN_MARGIN.ljust(len(str(span.end_line)))
    empty_gutter = tint(f"{margin} |", _GUTTER_COLOUR)
    yield _headline(finding, tint)
    yield f"{margin}{tint('-->', _GUTTER_COLOUR)} {_place(finding.path, span)}"

    last_shown = min(span.end_line, span.line + _MAX_LINES - 1, len(lines))
    if span.line <= last_shown:
        yield empty_gutter
    for number in range(span.line, last_shown + 1):
        excerpt, underline = _excerpt(lines[number - 1], number, span)
        gutter = tint(f"{number:>{len(margin)}} |", _GUTTER_COLOUR)
        yield f"{gutter} {excerpt}".rstrip()
        yield f"{empty_gutter} {tint(underline, _COLOURS[finding.level])}".rstrip()

    for note in _notes(finding, debug):
        yield _note_row(note, margin, tint)


def _note_row(note: str, margin: str, tint: Painter) -> str:
    return f"{margin} {tint('=', _GUTTER_COLOUR)} {inert(one_line(note))}"


def _notes(finding: Finding, debug: bool) -> Iterator[str]:
    for place in finding.related:
        yield f"{_place(place.path, place.span)}: {place.label}"
    yield from finding.remedies
    if finding.excuse:
        yield f"this does not fail the run: {finding.excuse}"
    if debug:
        yield from finding.debug


def _excerpt(line: str, number: int, span: Span) -> tuple[str, str]:
    """Return a line, cut around the span if it is long, and the marks to put under it."""
    line = inert(line).replace("\t", " ").rstrip()
    start, end = _underlined(line, number, span)
    left = 0
    if len(line) > _MAX_WIDTH and end > _MAX_WIDTH:
        left = max(0, start - _CONTEXT_WIDTH)
    right = left + _MAX_WIDTH

    before = f"...{line[left:start]}" if left else line[:start]
    rest = f"{line[start:right]}..." if len(line) > right else line[start:]
    underline = " " * width(before) + "^" * width(line[start : min(end, right)])
    return before + rest, underline


def _underlined(line: str, number: int, span: Span) -> tuple[int, int]:
    """Return where the span starts and ends within one of its lines. A span with no columns takes the whole text."""
    start, end = len(line) - len(line.lstrip()), len(line)
    if span == Span.at(number):
        return start, end
    if number == span.line:
        start = span.column - 1
    if number == span.end_line:
        end = span.end_column - 1
    return start, end
