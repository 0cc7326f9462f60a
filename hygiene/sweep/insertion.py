"""Finds the spot for a swept rule in its file as that is today, and lays the rule out there."""

import re
from collections.abc import Iterable, Iterator
from textwrap import dedent
from typing import Literal, NamedTuple

from hygiene.documents.blocks import Document
from hygiene.documents.markdown import parse
from hygiene.errors import Unreadable
from hygiene.sweep.places import MarkedFile, Place, Region
from hygiene.sweep.shape import is_blank, shape, wider_gap

FoundBy = Literal["neighbours", "heading", "end"]

_MAX_SPOTS = 8  # beside old neighbours to try, as each takes some parses of the file
_ROW_OR_ITEM = re.compile(r"[\s>]*(?:(?P<row>\|)|[-*+]\s|\d{1,9}[.)]\s)")


class Insertion(NamedTuple):
    """A document with a rule put back."""

    document: Document
    own: range  # the numbers of the rule's lines
    follows: int  # the last line of text above it
    found_by: FoundBy


class Bounds(NamedTuple):
    """The lines that a text must go between, where they are known."""

    above: int | None = None
    below: int | None = None

    def allow(self, follows: int) -> bool:
        """Whether the text may follow a line."""
        return follows >= (self.above or 0) and (self.below is None or follows < self.below)


ANYWHERE = Bounds()


class _Spot(NamedTuple):
    """Where a rule might go."""

    follows: int  # the line of text that it would follow; 0 at the top
    found_by: FoundBy
    joins_above: bool = False  # the same line was above it before, or none was and none is
    joins_below: bool = False


class _Spacing(NamedTuple):
    """The sides of a rule that get a blank line, if they have none."""

    above: bool
    below: bool


def put_back(
    document: Document, place: Place, bounds: Bounds = ANYWHERE, *, by_neighbours: bool = True
) -> Insertion | None:
    """The document with a rule at the best spot for it.

    None if it would change the meaning of other lines wherever it went, as after a fence that is never closed.
    """
    file, expected = MarkedFile(document), shape(document)
    near_neighbours = _spots_by_neighbours(file, place) if by_neighbours else []
    allowed = [spot for spot in near_neighbours if bounds.allow(spot.follows)]
    for spot in allowed[:_MAX_SPOTS] + _spots_at(bounds, document.lines) + _last_resorts(file, place):
        for lines, own in _layouts(document.lines, place, spot):
            try:
                after = parse("\n".join(lines))
            except Unreadable:
                continue
            if _reads_as_itself(after, own, place, spot) and shape(after, without=own) == expected:
                return Insertion(after, own, spot.follows, spot.found_by)
    return None


def _reads_as_itself(document: Document, own: range, place: Place, spot: _Spot) -> bool:
    """Whether the rule on the lines `own` is the kind of block that it was."""
    first = next((block for block in document.blocks if block.line in own), None)
    if not first or first.level != place.level:
        return False
    # Away from its neighbours, a sub-item must not become some other item's.
    return spot.found_by == "neighbours" or not first.parent


class _Side(NamedTuple):
    """How the lines on one side of a spot agree with those that a rule remembers there."""

    matched: int  # how many of them in a row, from the spot on, are old neighbours
    distance: int | None  # the old neighbours that are missing before the first; None if no match holds a word
    at_edge: bool  # the rule had no neighbour on this side, and the spot has none
    joins: bool  # at that edge, or the nearest line is the one that was nearest


class _Rank(NamedTuple):
    """How badly a spot fits a rule. The first field weighs most, and the lowest rank wins."""

    under_another_heading: bool
    distance_to_a_neighbour: int
    sides_not_joined: int
    neighbours_missing: int
    under_other_outer_headings: bool
    no_neighbour_above: bool
    distance_to_old_line: int


def _spots_by_neighbours(file: MarkedFile, place: Place) -> list[_Spot]:
    """The spots beside a rule's old neighbours, the best first."""
    ranked = [spot for region in _regions(file, place) for spot in _ranked_spots(file, place, region)]
    return list(dict.fromkeys(spot for _, spot in sorted(ranked)))


def _ranked_spots(file: MarkedFile, place: Place, region: Region) -> Iterator[tuple[_Rank, _Spot]]:
    """The spots in one region at which something shows that the rule stood there."""
    before, after, headings = place.before.split(), place.after.split(), tuple(place.headings.split())
    at_home = region.headings[-1:] == headings[-1:]
    text_lines = list(file.downwards(region.lines.start, region))
    # Any file has a top and a bottom, so under no heading an edge shows nothing, unless there is no more to go by.
    edges_count = bool(headings) or not text_lines or not (before or after)
    for line in [region.lines.start, *(number + 1 for number in text_lines)]:
        above = _compare(file, file.upwards(line, region), before)
        below = _compare(file, file.downwards(line, region), after)
        matched = above.matched + below.matched
        distances = [side.distance for side in (above, below) if side.distance is not None]
        if not distances and not (at_home and _has_faint_sign(above, below, edges_count)):
            continue
        rank = _Rank(
            under_another_heading=not at_home,
            distance_to_a_neighbour=min(distances, default=len(before + after)),
            sides_not_joined=[above.joins, below.joins].count(False),
            neighbours_missing=len(before + after) - matched,
            under_other_outer_headings=region.headings != headings,
            no_neighbour_above=not above.matched,
            distance_to_old_line=abs(line - place.line),
        )
        yield rank, _Spot(_text_above(file.document.lines, line), "neighbours", above.joins, below.joins)


def _has_faint_sign(above: _Side, below: _Side, edges_count: bool) -> bool:
    """Whether a spot agrees with a rule in a way that only tells under its own heading: by a fence, or by an edge."""
    if above.matched or below.matched:
        return True
    return edges_count and (above.at_edge or below.at_edge)


def _compare(file: MarkedFile, nearest_first: Iterable[int], remembered: list[str]) -> _Side:
    """Follow the lines on one side of a spot for as long as they are old neighbours, in their old order."""
    positions: dict[int, int] = {}  # of each matching line, among the remembered marks
    has_lines, start = False, 0
    for number in nearest_first:
        has_lines = True
        if file.marks[number] not in remembered[start:]:
            break
        positions[number] = remembered.index(file.marks[number], start)
        start = positions[number] + 1
    nearest = min(positions.values(), default=None)
    at_edge = not remembered and not has_lines
    distance = nearest if any(map(file.has_words, positions)) else None
    return _Side(len(positions), distance, at_edge, joins=at_edge or nearest == 0)


def _regions(file: MarkedFile, place: Place) -> list[Region]:
    """The regions that could hold a rule. A section can only go under a higher heading than its own."""
    is_section = place.level > 0
    headings = [heading for heading in file.headings if not is_section or heading.level < place.level]
    return [file.region(heading, with_subsections=is_section) for heading in (None, *headings)]


def _spots_at(bounds: Bounds, lines: list[str]) -> list[_Spot]:
    """The spots right beside the lines that bound a text."""
    follows = [bounds.above] if bounds.above else []
    if bounds.below:
        follows.append(_text_above(lines, bounds.below))
    return [_Spot(line, "neighbours") for line in follows]


def _last_resorts(file: MarkedFile, place: Place) -> list[_Spot]:
    """The end of the rule's old section, if that is still there, and then the end of the file."""
    lines, headings = file.document.lines, tuple(place.headings.split())
    end_of_file = _Spot(_text_above(lines, len(lines) + 1), "end")
    homes = [region for region in _regions(file, place) if headings and region.headings[-1:] == headings[-1:]]
    if not homes:
        return [end_of_file]
    home = min(homes, key=lambda region: (region.headings != headings, abs(region.lines.stop - place.line)))
    return [_Spot(_text_above(lines, home.lines.stop), "heading"), end_of_file]


def _text_above(lines: list[str], line: int) -> int:
    """The number of the last line of text above a line, or 0."""
    return next((number for number in range(line - 1, 0, -1) if not is_blank(lines[number - 1])), 0)


def _layouts(lines: list[str], place: Place, spot: _Spot) -> Iterator[tuple[list[str], range]]:
    """Ways to write a rule at a spot, the closest to how it was first: the file's lines, and the numbers of its own."""
    at_end = spot.found_by == "end"
    # Blank lines are added only as needed, and last beside an old neighbour, where nothing would take them away.
    spacings = [_Spacing(at_end, at_end), _Spacing(not spot.joins_above, not spot.joins_below), _Spacing(True, True)]
    for text in dict.fromkeys([place.text, dedent(place.text)]):
        for spacing in dict.fromkeys(spacings):
            yield _layout(lines, place._replace(text=text), spot, spacing)


def _layout(lines: list[str], place: Place, spot: _Spot, spacing: _Spacing) -> tuple[list[str], range]:
    resumes = next((index for index in range(spot.follows, len(lines)) if not is_blank(lines[index])), len(lines))
    head, gap, tail = lines[: spot.follows], lines[spot.follows : resumes], lines[resumes:]
    above, below = _gaps(place, spot, head, gap, tail)
    if spacing.above and head and not above:
        above = [""]
    if spacing.below and tail and not below:
        below = [""]
    own = place.text.split("\n")
    start = len(head) + len(above) + 1
    return head + above + own + below + tail, range(start, start + len(own))


def _gaps(place: Place, spot: _Spot, head: list[str], gap: list[str], tail: list[str]) -> tuple[list[str], list[str]]:
    """The blank lines above and below a rule that goes into the `gap` between `head` and `tail`.

    Beside an old neighbour the old gap comes back, so the file ends up as it was in whatever order rules return.
    """
    own = place.text.split("\n")
    if spot.joins_above:
        above = place.above
    elif head:
        above = _gap_between(head[-1], own[0], place.above, gap)
    else:
        above = gap if tail else []

    if tail:
        below = place.below if spot.joins_below else _gap_between(own[-1], tail[0], place.below, gap)
    elif place.last and spot.found_by != "end":
        below = place.below
    else:
        below = gap if head else [""]
    return above, below


def _gap_between(upper: str, lower: str, remembered: list[str], present: list[str]) -> list[str]:
    """The blank lines between two lines that were not neighbours: the wider gap, but the narrower within a list."""
    if _in_one_list_or_table(upper, lower):
        return min(remembered, present, key=len)
    return wider_gap(remembered, present)


def _in_one_list_or_table(upper: str, lower: str) -> bool:
    upper_marker, lower_marker = _ROW_OR_ITEM.match(upper), _ROW_OR_ITEM.match(lower)
    if not lower_marker:
        return False
    if not upper_marker:
        return upper[:1].isspace()  # a further line of an item
    return upper_marker["row"] == lower_marker["row"]
