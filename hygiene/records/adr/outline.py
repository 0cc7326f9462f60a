"""An ADR's sections, and where among them it speaks of itself. Lines are given by their index, from 0."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from hygiene.errors import Unreadable
from hygiene.languages.folding import fold
from hygiene.records.adr.labels import ARGUMENT, VALUED, heading_meaning
from hygiene.records.adr.visible import Syntax, syntax_of, visible_text

MAX_LINES = 20_000
# Where the record speaks of itself (head, foot, history, links), as opposed to its subject (body).
Zone = Literal["head", "foot", "history", "links", "body"]

_ZONES: dict[str, Zone] = {"metadata": "head", "links": "links", "see": "links", "history": "history"}
# These speak of the record even as sub-sections of its argument.
_NEVER_DESIGN = ("links", "review", "review_by")
_DEEPEST_LEVEL = 6
# A footer follows a thematic break among the last few lines that have text.
_BREAKS = ("---", "***", "___", "'''")
_FOOTER_REACH = 30
_FOOTER_LINES = 8
_LONGEST_TITLE = 1000
_HEADING = re.compile(r" {0,3}(?P<marks>#{1,6}|={1,6}(?= ))[ \t\xa0]*+(?=[^#=\s])")
_ANCHOR_OR_CLOSING_MARKS = re.compile(r"\s\{#[\w-]+\}$|\s#++$")
_UNDERLINE = re.compile(r"""([-=~^"'#*+`.:_])\1{2,}+\s*$""")


class Section(NamedTuple):
    """The lines from one heading to the next of any level."""

    heading: int  # -1 for the lines above the first heading
    level: int
    title: str
    meaning: str  # of its title, or ""
    body: range


class Outline:
    """The visible lines of an ADR, its sections, and the zone of each line."""

    def __init__(self, path: str, lines: list[str], front_lines: int) -> None:
        """Raises Unreadable past a limit."""
        if len(lines) > MAX_LINES:
            raise Unreadable(f"a record of more than {MAX_LINES:,} lines; split it")
        self.syntax = syntax_of(path)
        self.front_matter = lines[:front_lines]
        self.lines, self.problems = visible_text(lines, front_lines, self.syntax)
        self.sections = _find_sections(self.lines, front_lines, self.syntax)
        self.title = _find_title(self.sections)
        # Our own edits may add evidence below what was the end.
        self.closing = next(section for section in reversed(self.sections) if section.meaning != "evidence")
        self.zones: list[Zone] = ["head"] * len(self.lines)
        self._zone_sections()
        self._zone_footer()

    def line(self, index: int) -> str:
        """The visible line with this index, or "" outside the file."""
        return self.lines[index] if 0 <= index < len(self.lines) else ""

    def section_at(self, index: int) -> Section:
        return self.sections[bisect_right(self.sections, index, key=lambda section: section.heading) - 1]

    def title_above(self, index: int) -> Section | None:
        """The nearest heading above a line that ranks with the title, and is no mere label such as "Decision"."""
        level = self.title.level if self.title else 0
        above = (section for section in reversed(self.sections) if 0 <= section.heading < index)
        return next((section for section in above if section.level <= level and not section.meaning), None)

    def is_heading(self, index: int) -> bool:
        return self.section_at(index).heading == index

    def argues_before(self, index: int) -> bool:
        """Whether a part of the record's argument, such as its context, starts above this line."""
        first_part = self.first_argument
        return first_part is not None and first_part.heading < index

    @cached_property
    def first_argument(self) -> Section | None:
        return next((section for section in self.sections if section.meaning in ARGUMENT), None)

    def within(self, meaning: str) -> Iterator[int]:
        """The lines of the first section with that meaning, and of its sub-sections."""
        outer = None
        for section in self.sections:
            if outer and section.level <= outer.level:
                return
            if not outer and section.meaning == meaning:
                outer = section
            if outer:
                yield from section.body

    def continues_sentence(self, index: int) -> bool:
        """Whether the line goes on with a sentence from the line above."""
        above = self.line(index - 1).strip("> ")
        return " " in above and not above.startswith("#") and self.line(index).lstrip("> ")[:1].islower()

    def continuation(self, index: int) -> str:
        """The next line after a space, if it goes on with this line's sentence; else ""."""
        if not self.continues_sentence(index + 1):
            return ""
        return " " + self.lines[index + 1].lstrip("> ")

    def lines_with(self, stems: tuple[str, ...]) -> list[int]:
        """The lines that hold any of these folded pieces of text. It spares all others a closer look."""
        present = [stem for stem in stems if stem in self._folded]
        lines = self._folded.split("\n")
        return sorted({index for stem in present for index, line in enumerate(lines) if stem in line})

    @cached_property
    def _folded(self) -> str:
        return "\n".join(map(fold, self.lines))

    def in_zone(self, wanted: Zone) -> set[int]:
        return {index for index, zone in enumerate(self.zones) if zone == wanted}

    def set_zone(self, start: int, stop: int, zone: Zone) -> None:
        self.zones[start:stop] = [zone] * (stop - start)

    def _zone_sections(self) -> None:
        """Give each section the zone of its title. One whose title means nothing is in its parent's."""
        parent_level = 0
        parent_zone: Zone = "body"
        argument_level = _DEEPEST_LEVEL + 1
        for section in self.sections[1:]:
            if section.meaning in ARGUMENT:
                argument_level = min(argument_level, section.level)
            zone = self._own_zone(section, argument_level)
            if section is self.title:
                parent_level, parent_zone = section.level, "body"
            elif section.meaning or section.level <= parent_level:
                parent_level, parent_zone = section.level, zone
            elif parent_zone != "links":
                zone = parent_zone
            self.set_zone(section.heading, section.body.stop, zone)

    def _own_zone(self, section: Section, argument_level: int) -> Zone:
        # "Expiry" or "Status" below "Decision" is a part of the design.
        if section.level > argument_level and section.meaning not in _NEVER_DESIGN:
            return "body"
        if section.meaning in _ZONES:
            return _ZONES[section.meaning]
        return "head" if section.meaning in VALUED or section is self.title else "body"

    def _zone_footer(self) -> None:
        body = self.closing.body
        filled = [index for index in body[-_FOOTER_REACH:] if self.lines[index].strip()]
        breaks = [index for index in filled[-_FOOTER_LINES:] if self.lines[index].strip() in _BREAKS]
        if breaks and self.zones[breaks[0]] != "head":
            self.set_zone(breaks[0], body.stop, "foot")


def _find_title(sections: list[Section]) -> Section | None:
    """The first heading that is not merely a label, if no part of the record's argument comes before it."""
    for section in sections[1:4]:
        if not section.meaning:
            return section
        if section.meaning in ("context", "decision"):
            break
    return None


class _HeadingLine(NamedTuple):
    line_index: int
    level: int
    title: str
    body_start: int


def _find_sections(lines: list[str], front_lines: int, syntax: Syntax) -> list[Section]:
    headings = _find_headings(lines, front_lines, syntax)
    stops = [heading.line_index for heading in headings[1:]] + [len(lines)]
    return [
        Section(index, level, title, heading_meaning(title), range(body_start, stop))
        for (index, level, title, body_start), stop in zip(headings, stops, strict=True)
    ]


def _find_headings(lines: list[str], front_lines: int, syntax: Syntax) -> list[_HeadingLine]:
    """The headings, after an empty one that stands for the top of the file."""
    headings = [_HeadingLine(-1, 0, "", front_lines)]
    # In reStructuredText, each new kind of underline opens the next level.
    levels = {} if syntax == "rst" else {"=": 1, "-": 2}
    for index, line in enumerate(lines):
        marked = _HEADING.match(line)
        if marked and syntax != "rst":
            title = _ANCHOR_OR_CLOSING_MARKS.sub("", line[marked.end() :].rstrip()[:_LONGEST_TITLE])
            headings.append(_HeadingLine(index, len(marked["marks"]), title.strip(), index + 1))
        elif _UNDERLINE.match(line) and _is_underlined_title(lines, index - 1, headings[-1].body_start, syntax):
            level = levels.setdefault(line[0], len(levels) + 1)
            headings.append(_HeadingLine(index - 1, level, lines[index - 1].strip(), index + 1))
    return headings


def _is_underlined_title(lines: list[str], index: int, section_start: int, syntax: Syntax) -> bool:
    """Whether the line above an underline is a heading."""
    if index < section_start or not lines[index].strip() or _UNDERLINE.match(lines[index]):
        return False
    if syntax != "md":
        return syntax == "rst"
    # A rule typed right below a block of fields does not make a heading of the last one.
    stands_alone = index == section_start or not lines[index - 1].strip()
    is_item = re.match(r"\W+\s", lines[index])
    return stands_alone and not is_item and lines[index + 1].startswith(("-", "="))
