"""Where a rule stood, remembered by its heading and neighbouring lines. These are hashed, as they may be swept next."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice, takewhile
from typing import NamedTuple

from hygiene.documents.blocks import Block, Document
from hygiene.documents.fingerprint import fingerprint
from hygiene.edits.shape import is_blank

_LEAVING, _STAYING = 30, 10  # the anchors to keep on each side
_FARTHEST = 2000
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
    last: bool  # in the file, so that those below are how the file ends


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

    def has_words(self, line: int) -> bool:
        """A fence or a rule of dashes looks like every other."""
        return any(map(str.isalnum, self.document.lines[line - 1]))

    def upwards(self, line: int, region: Region) -> Iterator[int]:
        """The region's lines of text before a line, the nearest first."""
        top = bisect_left(self.numbers, region.lines.start)
        return (self.numbers[index] for index in range(bisect_left(self.numbers, line) - 1, top - 1, -1))

    def downwards(self, line: int, region: Region) -> Iterator[int]:
        """And those from that line on."""
        stop = bisect_left(self.numbers, region.lines.stop)
        return (self.numbers[index] for index in range(bisect_left(self.numbers, line), stop))

    def places(self, path: str, texts: Mapping[range, str]) -> dict[range, Place]:
        """Of rules that leave together, by their lines, which may nest."""
        owners = {number: lines for lines in sorted(texts, key=len, reverse=True) for number in lines}
        worded = [(owners[number], number) for number in self.numbers if number in owners and self.has_words(number)]
        inner = {number for _, number in worded} - {*dict(worded).values(), *dict(reversed(worded)).values()}

        def anchors(numbers: Iterable[int], own: range) -> str:
            """A neighbour that leaves too may be back first. Its first and last lines then tell the order."""
            marks: list[str] = []
            staying = 0
            for number in islice(numbers, _FARTHEST):
                stays = number not in owners or own.start in owners[number]
                if stays or (number not in inner and len(marks) < _LEAVING):
                    marks.append(self.marks[number])
                    staying += number not in owners
                if staying == _STAYING or len(marks) == _LEAVING + _STAYING:
                    break
            return " ".join(marks)

        return {lines: self._place(path, text, lines, anchors) for lines, text in texts.items()}

    def _starts(self, heading: Block, lines: range) -> bool:
        """Whether it is the first block on the lines, and not a heading inside an item."""
        blocks = self.document.blocks
        return blocks[bisect_left(blocks, lines.start, key=lambda block: block.line)] is heading

    def _place(self, path: str, text: str, lines: range, anchors: Callable[[Iterable[int], range], str]) -> Place:
        index = bisect_right(self.headings, lines[-1], key=lambda block: block.line)
        inside = self.headings[bisect_left(self.headings, lines.start, key=lambda block: block.line) : index]
        own = inside[0] if inside and self._starts(inside[0], lines) else None
        above = index - len(inside)
        heading = own.heading if own else self.headings[above - 1] if above else None
        region = self.region(heading, whole=bool(own))
        source = self.document.lines
        return Place(
            path,
            text,
            lines.start,
            own.level if own else 0,
            " ".join(region.headings),
            anchors(self.upwards(lines.start, region), lines),
            anchors(self.downwards(lines.stop, region), lines),
            _blanks(source, range(lines.start - 2, -1, -1))[::-1],
            _blanks(source, range(lines.stop - 1, len(source))),
            lines[-1] >= self.numbers[-1],
        )


def _trail(heading: Block | None) -> tuple[str, ...]:
    return (*_trail(heading.heading), mark(heading.text)) if heading else ()


def _blanks(lines: list[str], indexes: range) -> list[str]:
    return list(takewhile(is_blank, (lines[index] for index in indexes)))
