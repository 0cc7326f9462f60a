"""Takes lines out of a Markdown file so that the rest still reads as it did."""

import re
from collections.abc import Container, Sequence
from itertools import groupby
from typing import NamedTuple

from hygiene.documents.blocks import Document
from hygiene.documents.markdown import parse
from hygiene.errors import Unreadable
from hygiene.sweep.shape import is_blank, shape, wider_gap

_AFTER_QUOTE_MARKERS = re.compile(r"[^\s>].*")


class Cut(NamedTuple):
    """Lines to take out."""

    lines: range  # their numbers
    spaced: bool = False  # it leaves a blank line, without which its neighbours would run together


def safe_cuts(document: Document, wanted: Sequence[range]) -> list[Cut]:
    """Cuts for as many of the ranges as can go without changing how other lines read. The ranges may nest."""
    by_depth: dict[int, list[Cut]] = {}
    around: list[range] = []
    for lines in sorted(wanted, key=lambda lines: (lines.start, -lines.stop)):
        around = [outer for outer in around if lines.start in outer]
        by_depth.setdefault(len(around), []).append(Cut(lines))
        around.append(lines)
    # The inner ones first: what is left of the block around them is kept, and must be sound too.
    accepted: list[Cut] = []
    for depth in sorted(by_depth, reverse=True):
        accepted = _with_safe_ones(document, accepted, by_depth[depth])
    return accepted


def _with_safe_ones(document: Document, accepted: list[Cut], candidates: list[Cut]) -> list[Cut]:
    """The accepted cuts, and those of the candidates that can be made as well.

    All at once nearly always works, and halving finds the few that do not without a parse for each.
    """
    if _leaves_the_rest(document, accepted + candidates):
        return accepted + candidates
    if len(candidates) > 1:
        half = len(candidates) // 2
        accepted = _with_safe_ones(document, accepted, candidates[:half])
        return _with_safe_ones(document, accepted, candidates[half:])
    with_blank_line = [*accepted, candidates[0]._replace(spaced=True)]
    return with_blank_line if _leaves_the_rest(document, with_blank_line) else accepted


def _leaves_the_rest(document: Document, cuts: list[Cut]) -> bool:
    try:
        rest = parse("\n".join(without(document.lines, cuts)))
    except Unreadable:
        return False
    return shape(rest) == shape(document, _numbers(cuts))


def without(lines: list[str], cuts: Sequence[Cut], first: int = 1) -> list[str]:
    """The lines, which are numbered from `first`, less the cuts. Of the gaps around a cut, only the wider stays."""
    gone = _numbers(cuts)
    spaced = {cut.lines.start for cut in cuts if cut.spaced}
    numbered = dict(enumerate(lines, first))
    kept: list[str] = []
    for _, numbers in groupby(numbered, lambda number: number in gone or is_blank(numbered[number])):
        run = {number: numbered[number] for number in numbers}
        if gone.isdisjoint(run):
            kept += run.values()
        else:
            at_bottom = max(run) + 1 not in numbered
            kept += _gap_left(run, gone, at_top=not kept, at_bottom=at_bottom, spaced=not spaced.isdisjoint(run))
    return kept


def _gap_left(run: dict[int, str], gone: Container[int], *, at_top: bool, at_bottom: bool, spaced: bool) -> list[str]:
    """The blank lines that take the place of a run of blank and removed lines."""
    above, below = _gaps_around(run, gone)
    if at_top and at_bottom and below:
        return ["", ""]  # an emptied file keeps one line end, which is all that says how its lines end
    if at_bottom:
        return below
    if at_top:
        return above
    if spaced and not above and not below:
        return [_AFTER_QUOTE_MARKERS.sub("", run[min(run)]).rstrip()]
    return wider_gap(above, below)


def _gaps_around(run: dict[int, str], gone: Container[int]) -> tuple[list[str], list[str]]:
    """The blank lines that open and close a run of blank and removed lines."""
    removed = [number for number in run if number in gone]
    above = [line for number, line in run.items() if number < removed[0]]
    below = [line for number, line in run.items() if number > removed[-1]]
    return above, below


def _numbers(cuts: Sequence[Cut]) -> set[int]:
    return {number for cut in cuts for number in cut.lines}
