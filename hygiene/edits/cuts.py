"""Takes rules' lines out of a file so that the rest still reads as it did."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from hygiene.documents.blocks import Document
from hygiene.documents.markdown import parse
from hygiene.edits.shape import is_blank, shape
from hygiene.errors import Unreadable


class Cut(NamedTuple):
    lines: range  # their numbers
    spaced: bool = False  # it leaves a blank line, without which its neighbours would run together


def safe_cuts(document: Document, wanted: Sequence[range]) -> list[Cut]:
    """Those that can be made. Ranges may nest."""
    by_depth: dict[int, list[Cut]] = {}
    around: list[range] = []
    for lines in sorted(wanted, key=lambda lines: (lines.start, -lines.stop)):
        around = [*(outer for outer in around if lines.start in outer), lines]
        by_depth.setdefault(len(around), []).append(Cut(lines))
    # The inner ones first: what is left of the block around them is kept, and must be sound too.
    done: list[Cut] = []
    for depth in sorted(by_depth, reverse=True):
        done = _accept(document, done, by_depth[depth])
    return done


def without(lines: list[str], cuts: Sequence[Cut], first: int = 1) -> list[str]:
    """Lines numbered from `first`, less the cuts. Of the blank lines around a cut, only the wider gap stays."""
    gone = {number for cut in cuts for number in cut.lines}
    spaced = {cut.lines.start for cut in cuts if cut.spaced}
    kept: list[str] = []
    for loose, group in groupby(enumerate(lines, first), lambda pair: pair[0] in gone or is_blank(pair[1])):
        run = list(group)
        removed = [index for index, (number, _) in enumerate(run) if loose and number in gone]
        texts = [line for _, line in run]
        if not removed:
            kept += texts
            continue
        above, below = texts[: removed[0]], texts[removed[-1] + 1 :]
        if run[-1][0] == first + len(lines) - 1:
            # An emptied file keeps one line end, which is all that says how its lines end.
            kept += below if kept or not below else ["", ""]
        elif kept and not (above or below) and any(number in spaced for number, _ in run):
            kept.append(re.sub(r"[^\s>].*", "", texts[0]).rstrip())
        else:
            kept += wider(above, below) if kept else above
    return kept


def wider(one: list[str], other: list[str]) -> list[str]:
    """An empty line parts more than a lone `>` does."""
    return max(one, other, key=lambda gap: (any(not line.strip() for line in gap), len(gap)))


def _accept(document: Document, done: list[Cut], batch: list[Cut]) -> list[Cut]:
    """All at once nearly always works; halving finds the few that do not without a parse for each."""
    if not batch or _leaves_the_rest(document, done + batch):
        return done + batch
    if len(batch) == 1:
        return done if batch[0].spaced else _accept(document, done, [batch[0]._replace(spaced=True)])
    half = len(batch) // 2
    return _accept(document, _accept(document, done, batch[:half]), batch[half:])


def _leaves_the_rest(document: Document, cuts: list[Cut]) -> bool:
    try:
        rest = parse("\n".join(without(document.lines, cuts)))
    except Unreadable:
        return False
    return shape(rest) == shape(document, {number for cut in cuts for number in cut.lines})
