"""An ADR's sections, and where among them it speaks of itself."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from hygiene.documents import vocabulary
from hygiene.documents.vocabulary import Language
from hygiene.errors import Unreadable
from hygiene.records.adr.visible import Syntax, syntax_of, visible_lines

MAX_LINES = 20_000
# Where the record speaks of itself (head, foot, history, links), as opposed to its subject (body).
Zone = Literal["head", "foot", "history", "links", "body"]
# The keys in [labels] that take a value, and those that name a part of the argument.
LEASES = ("expires", "review_by", "review", "review_in")
VALUED = ("status", "date", "updated", "reviewed", *LEASES, "revisit_when", "superseded_by", "see", "owner", "tags")
ARGUMENT = ("context", "decision", "reason", "consequences")

_ZONES: dict[str, Zone] = {"metadata": "head", "links": "links", "see": "links", "history": "history"}
_OTHER_SCRIPT = re.compile("[ß\u0370-\u1fff\u2e80-\ud7ff]")
_HEADING = re.compile(r" {0,3}(#{1,6}|={1,6}(?= ))[ \t]*+(?=[^#=\s])")
_UNDERLINE = re.compile(r"""([-=~^"'#*+`.:_])\1{2,}+\s*$""")


class Section(NamedTuple):
    """The lines from one heading to the next of any level. Indexes count from 0."""

    heading: int  # -1 for the lines above the first heading
    level: int
    title: str
    meaning: str  # the key in [labels] that lists its title, or ""
    body: range


class Outline:
    def __init__(self, path: str, lines: list[str], first: int) -> None:
        """`first` is the index of the first line below any front matter. Raises Unreadable past the limit of size."""
        if len(lines) > MAX_LINES:
            raise Unreadable(f"a record of more than {MAX_LINES:,} lines; split it")
        self.syntax = syntax_of(path)
        self.lines = visible_lines(lines, first, self.syntax)
        self.sections = _sections(self.lines, first, self.syntax)
        # Our own edits may add evidence below what was the end.
        self.closing = next(section for section in reversed(self.sections) if section.meaning != "evidence")
        self.zones = self._zones()

    def section_at(self, index: int) -> Section:
        return self.sections[bisect_right(self.sections, index, key=lambda section: section.heading) - 1]

    def title(self) -> Section | None:
        """The first heading that is not merely a label, if no part of the record's argument comes before it."""
        for section in self.sections[1:4]:
            if not section.meaning:
                return section
            if section.meaning in ("context", "decision"):
                break
        return None

    def within(self, meaning: str) -> Iterator[int]:
        """The lines of the first section with that meaning, and of its sub-sections."""
        level = 0
        for section in self.sections:
            if level and section.level <= level:
                return
            if level or section.meaning == meaning:
                level = level or section.level
                yield from section.body

    @cached_property
    def _folded(self) -> str:
        return "\n".join([line.lower() if line.isascii() else vocabulary.fold(line) for line in self.lines])

    def lines_with(self, stems: tuple[str, ...]) -> list[int]:
        """A quick search, which spares most lines a closer look."""
        # In Latin script, a search in ASCII alone is several times as fast, and needs half of the stems.
        if self._folded.isascii() or not _OTHER_SCRIPT.search(self._folded):
            text, stems = self._folded.encode("ascii", "replace").decode(), tuple(filter(str.isascii, stems))
        else:
            text = self._folded
        present = [stem for stem in stems if stem in text]
        lines = text.split("\n") if present else []
        return sorted({index for stem in present for index, line in enumerate(lines) if stem in line})

    def _zones(self) -> list[Zone]:
        zones: list[Zone] = ["head"] * len(self.lines)
        title = self.title()
        parent: tuple[int, Zone] = (0, "body")
        argument_level = 7
        for section in self.sections[1:]:
            zone = _ZONES.get(section.meaning, "head" if section.meaning in VALUED or section is title else "body")
            if section.meaning in ARGUMENT:
                argument_level = min(argument_level, section.level)
            elif section.level > argument_level and section.meaning not in ("links", "review", "review_by"):
                zone = "body"  # "Expiry" or "Status" below "Decision" is a part of the design
            if section.meaning or section.level <= parent[0] or section is title:
                parent = (section.level, "body" if section is title else zone)
            elif parent[1] != "links":
                zone = parent[1]
            zones[section.heading : section.body.stop] = [zone] * (section.body.stop - section.heading)
        body = self.closing.body
        tail = [index for index in body[-30:] if self.lines[index].strip()][-8:]
        rule = next((index for index in tail if self.lines[index].strip() in ("---", "***", "___", "'''")), None)
        if rule is not None and zones[rule] != "head":
            zones[rule : body.stop] = ["foot"] * (body.stop - rule)
        return zones


@lru_cache(maxsize=4096)
def label_meaning(label: str) -> tuple[str, Language | None]:
    """What a label or a heading stands for, through numbering, emoji, a date's format and a second language."""
    known = vocabulary.meanings("labels")
    if found := known.get(vocabulary.squash(re.sub(r"^\W*\d{1,2}[.)、]? |(?i:\((?:utc|[ymd/.-]+)\))", "", label))):
        return found
    parts = [vocabulary.squash(part) for part in re.split(r"[/(（]", label) if any(map(str.isalpha, part))]
    both = [known[part] for part in parts if part in known]
    alike = {"date" if meaning == "updated" else meaning for meaning, _ in both}
    return both[0] if len(both) == len(parts) <= 2 and len(alike) == 1 else ("", None)


def _sections(lines: list[str], first: int, syntax: Syntax) -> list[Section]:
    starts = [(-1, 0, "", first)]
    adornments: list[str] = []
    for index, line in enumerate(lines):
        if line[:1].isalpha() or not line:
            continue
        if syntax != "rst" and (mark := _HEADING.match(line)):
            title = re.sub(r"\s\{#[\w-]+\}$|\s#++$", "", line[mark.end() :].rstrip()[:1000])
            starts.append((index, len(mark[1]), title.strip(), index + 1))
        elif _UNDERLINE.match(line) and _is_underlined(lines, index - 1, starts[-1][3], syntax):
            adornments += [] if line[0] in adornments else [line[0]]
            level = adornments.index(line[0]) + 1 if syntax == "rst" else 1 + (line[0] == "-")
            starts.append((index - 1, level, lines[index - 1].strip(), index + 1))
    stops = [start[0] for start in starts[1:]] + [len(lines)]
    return [
        Section(heading, level, title, _heading_meaning(title), range(body, stop))
        for (heading, level, title, body), stop in zip(starts, stops, strict=True)
    ]


def _is_underlined(lines: list[str], index: int, floor: int, syntax: Syntax) -> bool:
    if index < floor or not lines[index].strip() or _UNDERLINE.match(lines[index]):
        return False
    if syntax == "rst":
        return True
    # A rule typed right below a block of fields does not make a heading of the last one.
    alone = index == floor or not lines[index - 1].strip()
    return alone and syntax == "md" and lines[index + 1][0] in "-=" and not re.match(r"\W+\s", lines[index])


def _heading_meaning(title: str) -> str:
    if len(title) > 80:
        return ""
    label, colon, value = title.replace("：", ":").partition(":")
    meaning = label_meaning(label)[0]
    if not meaning and " - " in label and label_meaning(part := label.rpartition(" - ")[2])[0] in ARGUMENT:
        return label_meaning(part)[0]
    # "Decision: use Postgres" is a title; "Status: accepted" is a field.
    return "" if colon and value.strip("*_ ") and meaning not in ("status", "date") else meaning
