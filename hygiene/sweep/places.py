"""Where a rule stood, remembered by its headings and its neighbouring lines.

Those lines are kept as marks, which are short hashes, since their words may be swept next.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, takewhile
from typing import NamedTuple

from hygiene.documents.blocks import Block, Document
from hygiene.documents.fingerprint import fingerprint
from hygiene.sweep.shape import is_blank

# The neighbours to remember on each side of a rule, and how far to look for them.
_MAX_LEAVING = 30
_MAX_STAYING = 10
_MAX_DISTANCE = 2000
_COMMENT_OR_NUMBER = re.compile(r"<!--(?:(?!<!--).)*?-->|^[\s>]*\d{1,9}[.)]")


class Place(NamedTuple):
    """A rule's lines, and where they stood. Records store these fields by name."""

    path: str
    text: str  # the rule's own lines
    line: int
    level: int  # of its heading, if it is a section
    headings: str  # marks parted by spaces, the outermost first
    before: str  # marks of the lines above, the nearest first
    after: str  # and of those below
    above: list[str]  # the blank lines around it
    below: list[str]
    last: bool  # it ended the file, so `below` is how the file ends
    fingerprint: str = ""  # of the rule's own words, or of an entry's title
    lead_in: str = ""
    first_line: int = 0  # of those words in the file that it left; `line` also counts the neighbours swept before it
    last_line: int = 0
    inside: str = ""  # the ids of the leased rules around it, parted by spaces, the outermost first
    line_ends: str = ""  # as `line_ends.py` spells them
    entries_above: str = ""  # for an entry of a log, marks of the others' names, the nearest first
    entries_below: str = ""
    guest: str = ""  # set if this is the place of another rule, by its id; see `nesting.py`


class Region(NamedTuple):
    """What lies under one heading, or before the first."""

    headings: tuple[str, ...]  # marks, the outermost first
    lines: range


def mark(line: str) -> str:
    """A short hash of a line, which is the same after a renewal, a renumbering or a change of emphasis."""
    return fingerprint(_COMMENT_OR_NUMBER.sub("", line).strip())[:5]


class MarkedFile:
    """A file's lines of text as marks, and its regions."""

    def __init__(self, document: Document) -> None:
        self.document = document
        body = enumerate(document.lines[document.body_line - 1 :], document.body_line)
        self.marks = {number: mark(line) for number, line in body if not is_blank(line)}
        self.numbers = list(self.marks)
        self.headings = [block for block in document.blocks if block.kind == "heading"]

    def region(self, heading: Block | None, *, with_subsections: bool) -> Region:
        """The region under a heading, or for None the one that opens the file."""
        start = heading.last_line + 1 if heading else self.document.body_line
        stop = len(self.document.lines) + 1
        following = _index_from(self.headings, start)
        if with_subsections and heading:
            stop = heading.reach + 1
        elif not with_subsections and following < len(self.headings):
            stop = self.headings[following].line
        return Region(_heading_marks(heading), range(start, stop))

    def has_words(self, line: int) -> bool:
        """Whether a line can be told from others. A fence or a row of dashes looks like every other."""
        return any(map(str.isalnum, self.document.lines[line - 1]))

    def upwards(self, line: int, region: Region) -> Iterator[int]:
        """The region's lines of text before a line, the nearest first."""
        top = bisect_left(self.numbers, region.lines.start)
        here = bisect_left(self.numbers, line)
        return (self.numbers[index] for index in reversed(range(top, here)))

    def downwards(self, line: int, region: Region) -> Iterator[int]:
        """The region's lines of text from a line on."""
        here = bisect_left(self.numbers, line)
        stop = bisect_left(self.numbers, region.lines.stop)
        return (self.numbers[index] for index in range(here, stop))


def remember_places(path: str, document: Document, texts: Mapping[range, str]) -> dict[range, Place]:
    """The places of rules that leave a file together. Each is given by its lines, which may nest, and its text."""
    file = MarkedFile(document)
    neighbours = _Neighbours(file, texts)
    places = {}
    for lines, text in texts.items():
        level, region = _home(file, lines)
        places[lines] = Place(
            path=path,
            text=text,
            line=lines.start,
            level=level,
            headings=" ".join(region.headings),
            before=neighbours.marks(file.upwards(lines.start, region), lines),
            after=neighbours.marks(file.downwards(lines.stop, region), lines),
            above=_blank_run(document.lines, reversed(range(1, lines.start)))[::-1],
            below=_blank_run(document.lines, range(lines.stop, len(document.lines) + 1)),
            last=lines[-1] >= file.numbers[-1],
        )
    return places


class _Neighbours:
    """Chooses the lines by which a rule remembers its place, when other rules leave with it.

    A neighbour that leaves too may be back first. Its first and last lines are then enough to tell the order.
    """

    def __init__(self, file: MarkedFile, leaving: Iterable[range]) -> None:
        self.file = file
        outermost_first = sorted(leaving, key=len, reverse=True)
        self.owners = {number: lines for lines in outermost_first for number in lines}
        worded: dict[range, list[int]] = {}
        for number in file.numbers:
            if number in self.owners and file.has_words(number):
                worded.setdefault(self.owners[number], []).append(number)
        self.middles = {number for numbers in worded.values() for number in numbers[1:-1]}

    def marks(self, nearest_first: Iterable[int], own: range) -> str:
        """The marks to remember on one side of the rule on the lines `own`."""
        marks: list[str] = []
        staying = 0
        for number in islice(nearest_first, _MAX_DISTANCE):
            owner = self.owners.get(number)
            if owner is None:
                staying += 1
            stays_with_it = owner is None or own.start in owner
            is_worth_keeping = number not in self.middles and len(marks) < _MAX_LEAVING
            if stays_with_it or is_worth_keeping:
                marks.append(self.file.marks[number])
            if staying == _MAX_STAYING or len(marks) == _MAX_LEAVING + _MAX_STAYING:
                break
        return " ".join(marks)


def _home(file: MarkedFile, lines: range) -> tuple[int, Region]:
    """The level of the section on the lines, or 0 if they are none, and the region that holds them."""
    blocks = file.document.blocks
    first = _index_from(blocks, lines.start)
    if first < len(blocks) and blocks[first].kind == "heading" and blocks[first].line in lines:
        return blocks[first].level, file.region(blocks[first].heading, with_subsections=True)
    headings_above = _index_from(file.headings, lines.start)
    heading = file.headings[headings_above - 1] if headings_above else None
    region = file.region(heading, with_subsections=False)
    # A heading inside the lines, as in a list item, leaves with them, so only a later one ends the region.
    following = _index_from(file.headings, lines.stop)
    stop = file.headings[following].line if following < len(file.headings) else len(file.document.lines) + 1
    return 0, region._replace(lines=range(region.lines.start, stop))


def _index_from(blocks: list[Block], line: int) -> int:
    """The index of the first block that starts on a line or below it."""
    return bisect_left(blocks, line, key=lambda block: block.line)


def _heading_marks(heading: Block | None) -> tuple[str, ...]:
    if not heading:
        return ()
    return (*_heading_marks(heading.heading), mark(heading.text))


def _blank_run(lines: list[str], numbers: Iterable[int]) -> list[str]:
    """The lines with these numbers, up to the first that holds text."""
    return list(takewhile(is_blank, (lines[number - 1] for number in numbers)))
