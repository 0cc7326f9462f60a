"""Findings for a person at a terminal."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache

from hygiene.catalog import CHECKS
from hygiene.checks.finding import Finding, Outcome
from hygiene.documents.span import Span
from hygiene.errors import Unreadable
from hygiene.repo.tree import Tree
from hygiene.reports.grouping import by_cause
from hygiene.terminal import counted, inert, one_line, paint, width

MAX_LISTED_NOTICES = 10
_WITH_A_LEASE_TO_PASTE = ("rule-temporary",)  # other notices of one check all have the same remedy
_COLOURS = {"error": "1;31", "warning": "1;33", "notice": "36"}
_GUTTER_COLOUR = "34"
_MIN_MARGIN = "  "  # where line numbers stand
_MAX_LINES = 3
_MAX_WIDTH = 140
_CONTEXT_WIDTH = 30  # how much of a long line is kept before the span

Painter = Callable[[str, str], str]


def render(outcome: Outcome, *, colour: bool = False, debug: bool = False, every_notice: bool = False) -> str:
    """Return errors and warnings with their excerpts and remedies, the worst first, and then the notices in brief.

    Findings of one cause are shown as one. With `debug`, each also says what made it fire.
    """
    tint = paint if colour else _unpainted
    lines_of = cache(lambda path: _lines_of(outcome.survey.tree, path))
    notices = [finding for finding in outcome.findings if finding.level == "notice"]
    others = [finding for finding in outcome.findings if finding.level != "notice"]
    others.sort(key=lambda finding: (bool(finding.excuse), -finding.rank))
    blocks = [list(_in_full(group, lines_of(group[0].path), tint, debug)) for group in by_cause(others)]

    listed, folded = (notices, []) if every_notice else _listed_and_folded(notices, outcome)
    blocks.append([row for group in by_cause(listed) for row in _in_brief(group, tint, debug)])
    blocks.append(list(_counts(folded, tint)))
    return "".join("\n".join(rows) + "\n\n" for rows in blocks if rows)


def _listed_and_folded(notices: list[Finding], outcome: Outcome) -> tuple[list[Finding], list[Finding]]:
    """Split off the notices that are only counted. One that fails the run, or that a change brings, never is."""
    if len(notices) <= MAX_LISTED_NOTICES:
        return notices, []
    listed, folded = [], []
    for notice in notices:
        is_new = outcome.base is not None and not notice.excuse
        if is_new or outcome.fails(notice):
            listed.append(notice)
        else:
            folded.append(notice)
    return listed, folded


def _counts(notices: list[Finding], tint: Painter) -> Iterator[str]:
    """Yield a row for each check, the weightiest first, with the number of its notices."""
    if not notices:
        return
    yield f"{counted(len(notices), 'notice')}, which `hygiene check --all` lists:"
    counts = Counter(notice.check for notice in notices)
    for check in sorted(counts, key=lambda check: -CHECKS[check].weight):
        yield f"{counts[check]:7,}  {tint(check, _COLOURS['notice'])}"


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


def _in_brief(group: list[Finding], tint: Painter, debug: bool) -> Iterator[str]:
    finding = group[0]
    yield f"{_place(finding.path, finding.span)}: {_headline(finding, tint)}"
    yield from (_note_row(note, _MIN_MARGIN, tint) for note in _other_places(group))
    if finding.check in _WITH_A_LEASE_TO_PASTE:
        yield from (_note_row(remedy, _MIN_MARGIN, tint) for remedy in finding.remedies[:1])
    if debug:
        yield from (_note_row(note, _MIN_MARGIN, tint) for note in finding.debug)


def _in_full(group: list[Finding], lines: list[str], tint: Painter, debug: bool) -> Iterator[str]:
    """Yield the rows of a group's first finding: its headline, its place, its first lines underlined, and notes."""
    finding = group[0]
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

    for note in [*_other_places(group), *_notes(finding, debug)]:
        yield _note_row(note, margin, tint)


def _note_row(note: str, margin: str, tint: Painter) -> str:
    return f"{margin} {tint('=', _GUTTER_COLOUR)} {inert(one_line(note))}"


def _other_places(group: list[Finding]) -> Iterator[str]:
    """Yield a note for each finding after the first, with its message if that says anything else."""
    first, *others = group
    for finding in others:
        detail = "" if finding.message == first.message else f": {finding.message}"
        yield f"also at {_place(finding.path, finding.span)}{detail}"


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
