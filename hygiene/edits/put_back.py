"""Finds a swept rule's place in its file as that is now, and puts it there."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, product
from textwrap import dedent
from typing import Literal, NamedTuple

from hygiene.documents.blocks import Document
from hygiene.documents.markdown import parse
from hygiene.edits.cuts import wider
from hygiene.edits.places import Outline, Place, Region
from hygiene.edits.shape import is_blank, shape
from hygiene.errors import Unreadable

Found = Literal["neighbours", "heading", "end"]
_MAX_TRIES = 8
_OPENER = re.compile(r"[\s>]*(?:(\|)|[-*+]\s|\d{1,9}[.)]\s)")


class Insertion(NamedTuple):
    document: Document  # afterwards
    follows: int  # the last line of text above the rule
    found: Found


class _Spot(NamedTuple):
    follows: int  # the line of text that the rule would follow; 0 at the top
    found: Found
    joins_above: bool = False  # that very line was above it
    joins_below: bool = False


def put_back(document: Document, place: Place) -> Insertion | None:
    """None if it would change the meaning of other lines wherever it went, as after a fence that is never closed."""
    outline, expected = Outline(document), shape(document)
    for spot in [*islice(_by_neighbours(outline, place), _MAX_TRIES), *_last_resorts(outline, place)]:
        # Blank lines are added only as needed, and last beside an old neighbour, where nothing would take them away.
        spacings = [(spot.found == "end",) * 2, (not spot.joins_above, not spot.joins_below), (True, True)]
        for text, spaced in product(dict.fromkeys([place.text, dedent(place.text)]), dict.fromkeys(spacings)):
            lines, own = _inserted(document.lines, place._replace(text=text), spot, spaced)
            try:
                after = parse("\n".join(lines))
            except Unreadable:
                continue
            first = next((block for block in after.blocks if block.line in own), None)
            # Away from its neighbours, a sub-item must not become some other item's.
            itself = first and first.level == place.level and (spot.found == "neighbours" or not first.parent)
            if itself and shape(after, own) == expected:
                return Insertion(after, spot.follows, spot.found)
    return None


def _by_neighbours(outline: Outline, place: Place) -> Iterator[_Spot]:
    """Best first: under its heading, beside its nearest neighbour, among the most neighbours, near its old line."""
    before, after, headings = place.before.split(), place.after.split(), place.headings.split()
    ranked = []
    for region in _regions(outline, place):
        at_home = list(region.headings[-1:]) == headings[-1:]
        bare = next(outline.downwards(region.lines.start, region), None) is None
        for line in [region.lines.start, *(number + 1 for number in outline.downwards(region.lines.start, region))]:
            above = _matches(outline, outline.upwards(line, region), before)
            below = _matches(outline, outline.downwards(line, region), after)
            worded = [side for side in (above, below) if any(outline.has_words(number) for number, _ in side)]
            top = not before and next(outline.upwards(line, region), None) is None
            bottom = not after and next(outline.downwards(line, region), None) is None
            bounded = (top or bottom) and (headings or bare or not (before or after))
            if not (worded or (at_home and (above or below or bounded))):
                continue
            nearest = min((side[0][1] for side in worded), default=len(before + after))
            joins = (top or bool(above and not above[0][1]), bottom or bool(below and not below[0][1]))
            strayed = list(region.headings) != headings
            rank = (not at_home, nearest, -sum(joins), -len(above + below), strayed, not above, abs(line - place.line))
            ranked.append((rank, _Spot(_text_above(outline.document.lines, line), "neighbours", *joins)))
    return iter(dict.fromkeys(spot for _, spot in sorted(ranked)))


def _regions(outline: Outline, place: Place) -> list[Region]:
    parents = [heading for heading in outline.headings if not place.level or heading.level < place.level]
    return [outline.region(heading, whole=bool(place.level)) for heading in (None, *parents)]


def _matches(outline: Outline, numbers: Iterable[int], anchors: list[str]) -> list[tuple[int, int]]:
    """The run of lines that are anchors, in their order, each with its rank. Anchors that are gone are passed over."""
    run, rank = [], 0
    for number in numbers:
        if outline.marks[number] not in anchors[rank:]:
            break
        rank = anchors.index(outline.marks[number], rank) + 1
        run.append((number, rank - 1))
    return run


def _last_resorts(outline: Outline, place: Place) -> list[_Spot]:
    lines, headings = outline.document.lines, tuple(place.headings.split())
    homes = [region for region in _regions(outline, place) if headings and region.headings[-1:] == headings[-1:]]
    homes.sort(key=lambda region: (region.headings != headings, abs(region.lines.stop - place.line)))
    spots = [_Spot(_text_above(lines, region.lines.stop), "heading") for region in homes[:1]]
    return [*spots, _Spot(_text_above(lines, len(lines) + 1), "end")]


def _text_above(lines: list[str], line: int) -> int:
    return next((number for number in range(line - 1, 0, -1) if not is_blank(lines[number - 1])), 0)


def _inserted(lines: list[str], place: Place, spot: _Spot, spaced: tuple[bool, bool]) -> tuple[list[str], range]:
    """Beside an old neighbour the old gap comes back, so the file ends up as it was in whatever order rules return."""
    own = place.text.split("\n")
    resumes = next((index for index in range(spot.follows, len(lines)) if not is_blank(lines[index])), len(lines))
    head, gap, tail = lines[: spot.follows], lines[spot.follows : resumes], lines[resumes:]
    above, below = place.above, place.below
    if not spot.joins_above:
        above = _gap(head[-1], own[0], above, gap) if head else gap if tail else []
    if tail and not spot.joins_below:
        below = _gap(own[-1], tail[0], below, gap)
    elif not tail and not (place.last and spot.found != "end"):
        below = gap if head else [""]
    above, below = above or [""] * bool(head and spaced[0]), below or [""] * bool(tail and spaced[1])
    start = len(head) + len(above) + 1
    return head + above + own + below + tail, range(start, start + len(own))


def _gap(upper: str, lower: str, remembered: list[str], present: list[str]) -> list[str]:
    """Rows of one table, and items of one list, stay together."""
    one, other = _OPENER.match(upper), _OPENER.match(lower)
    if other and (one[1] == other[1] if one else upper[:1].isspace()):
        return min(remembered, present, key=len)
    return wider(remembered, present)
