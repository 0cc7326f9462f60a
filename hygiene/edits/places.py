"""Where a rule stood, remembered by its heading and neighbouring lines. These are hashed, as they may be swept next."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterable, Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from hygiene.documents.blocks import Block, Document
from hygiene.documents.fingerprint import fingerprint
from hygiene.edits.shape import is_blank

_NEAREST = 30
_STAYING = 10
_INCIDENTAL = re.compile(r"<!--(?:(?!<!--).)*?-->|^[\s>]*\d{1,9}[.)]")


class Place(NamedTuple):
    path: str
    text: str  # the rule's own lines
    line: int
    level: int  # of its heading, if it is a section
    headings: str  # these three are marks, parted by spaces: the outermost first,
    before: str  # and the nearest first
    after: str
    above: list[str]  # the blank lines around it
    below: list[str]


def mark(line: str) -> str:
    """The same after a renewal, a renumbering or a change of emphasis."""
    return fingerprint(_INCIDENTAL.sub("", line).strip())[:5]


class Region(NamedTuple):
    """What lies under one heading, or before the first."""

    headings: tuple[str, ...]
    lines: range


class Outline:
    """A file's lines as marks, and its regions."""

    def __init__(self, document: Document) -> None:
        self.document = document
        lines = enumerate(document.lines[document.body_line - 1 :], document.body_line)
        self.marks = {number: mark(line) for number, line in lines if not is_blank(line)}
        self.numbers = list(self.marks)
        self.headings = [block for block in document.blocks if block.kind == "heading"]

    def region(self, heading: Block | None, *, whole: bool) -> Region:
        """`whole` takes its subsections too."""
        start = heading.last_line + 1 if heading else self.document.body_line
        stop = len(self.document.lines) + 1
        following = bisect_left(self.headings, start, key=lambda block: block.line)
        if whole:
            stop = heading.reach + 1 if heading else stop
        elif following < len(self.headings):
            stop = self.headings[following].line
        return Region(_trail(heading), range(start, stop))

    def upwards(self, line: int, region: Region) -> Iterator[int]:
        """The region's lines of text before a line, the nearest first."""
        top = bisect_left(self.numbers, region.lines.start)
        return (self.numbers[index] for index in range(bisect_left(self.numbers, line) - 1, top - 1, -1))

    def downwards(self, line: int, region: Region) -> Iterator[int]:
        """And those from that line on."""
        stop = bisect_left(self.numbers, region.lines.stop)
        return (self.numbers[index] for index in range(bisect_left(self.numbers, line), stop))

    def place(self, path: str, text: str, lines: range, leaving: Container[int], edges: Container[int]) -> Place:
        """`leaving` are all the lines that go now; `edges` are the first and last of each rule among them."""
        index = bisect_right(self.headings, lines[-1], key=lambda block: block.line)
        inside = self.headings[bisect_left(self.headings, lines.start, key=lambda block: block.line) : index]
        own = inside[0] if inside else None
        heading = own.heading if own else self.headings[index - 1] if index else None
        region = self.region(heading, whole=bool(own))
        source = self.document.lines
        return Place(
            path,
            text,
            lines.start,
            own.level if own else 0,
            " ".join(region.headings),
            self._anchors(self.upwards(lines.start, region), leaving, edges),
            self._anchors(self.downwards(lines.stop, region), leaving, edges),
            _blanks(source, range(lines.start - 2, -1, -1))[::-1],
            _blanks(source, range(lines.stop - 1, len(source))),
        )

    def _anchors(self, numbers: Iterable[int], leaving: Container[int], edges: Container[int]) -> str:
        """Neighbours that leave too may be back first, and then tell the order."""
        anchors: list[str] = []
        staying = 0
        for number in islice(numbers, 100 * _NEAREST):
            if number not in leaving or (number in edges and len(anchors) < _NEAREST):
                anchors.append(self.marks[number])
                staying += number not in leaving
            if staying == _STAYING:
                break
        return " ".join(anchors)


def _trail(heading: Block | None) -> tuple[str, ...]:
    return (*_trail(heading.heading), mark(heading.text)) if heading else ()


def _blanks(lines: list[str], indexes: range) -> list[str]:
    return list(takewhile(is_blank, (lines[index] for index in indexes)))
