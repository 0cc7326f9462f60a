"""Tells the entries of a log apart. Lines are given by their index, from 0."""

import re
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import date

from hygiene.documents.fingerprint import fingerprint
from hygiene.languages import vocabulary
from hygiene.languages.folding import fold
from hygiene.records.adr.labels import ARGUMENT, LEASES
from hygiene.records.adr.outline import Section
from hygiene.records.adr.reading import Adr
from hygiene.records.log.headings import Heading, read_heading
from hygiene.records.log.tables import Row, find_tables
from hygiene.records.succession import plain_id

# A section that has a field or a sub-section with one of these meanings is a decision.
_TELLING = frozenset(("status", "decision", "context", "reason", *LEASES))
_BREAK = re.compile(r"\s*(?:[-*_=~']\s*){3,}")
# What stands between two entries and belongs to neither: a link's definition, an anchor, another tool's comment.
_BETWEEN_ENTRIES = re.compile(r"\s*(?:|\[[^]^]+\]: \S.*|<a [^<>]*>(?:</a>)?|<!--(?!\s*hyg).*-->)\s*")
_NO_MORE_WORDS: tuple[list[str], ...] = ([], ["entries"], ["entry"])
_FOOTER_LINES = 6
_MOST_ASIDE_WORDS = 6


@dataclass(frozen=True)
class FoundEntry:
    """A section or a row that may be a decision."""

    heading: Heading
    lines: range
    parts: frozenset[str]  # the meanings of its own fields and sub-sections, or of its table's columns
    row: Row | None = None
    level: int = 0  # of a section's heading
    group_day: date | None = None  # of a heading above it
    name: str = ""

    @property
    def is_told(self) -> bool:
        """Whether it has the parts of a decision."""
        return not self.parts.isdisjoint(_TELLING)

    @property
    def is_sure(self) -> bool:
        """Whether it looks like a decision wherever it stands."""
        return self.is_told or bool(self.heading.id)

    @property
    def is_marked(self) -> bool:
        """Whether anything at all sets it off from the other headings of a log."""
        return self.is_sure or not self.heading.is_plain or "date" in self.parts


@dataclass
class _NestedSection:
    """A heading, with those below it."""

    section: Section
    stop: int = 0
    children: list["_NestedSection"] = field(default_factory=list)


class LogLayout:
    """The headings and tables of a file that may be a log."""

    def __init__(self, whole: Adr) -> None:
        self._lines = whole.lines
        self._visible = whole.outline.lines
        self._fields = sorted((found.line_index, found.meaning) for found in whole.fields if found.form != "column")
        dates = (found for found in whole.fields if found.meaning == "date" and found.form == "line")
        self._blank_dates = {found.line_index for found in dates if "yyyy" in found.value.lower()}
        self._top = _heading_tree(whole.outline.sections, len(whole.lines))
        self._root = self._title_node() or self._top

    @property
    def own_parts(self) -> frozenset[str]:
        """The parts that the file has as a whole, as a single ADR would."""
        return self._parts(self._top) | self._parts(self._root)

    def entries(self) -> list[FoundEntry]:
        """The marked sections and the rows of decisions, each with a name of its own."""
        found = self._within(self._root, plain_levels=frozenset())
        # Where entries have plain headings, their neighbours are entries too, even if those label nothing.
        plain = (entry for entry in found if not entry.row and entry.heading.is_plain)
        if plain_levels := frozenset(entry.level for entry in plain):
            found = self._within(self._root, plain_levels)
        if self._root is not self._top:
            found = self._rows(self._top) + found
        return self._named(_without_summary_rows(found))

    def plain_sections(self) -> list[FoundEntry]:
        """The sections of a log that marks none, if all are of one level. With more, any level could be meant."""
        nodes = [node for node in self._root.children if not _is_aside(node.section)]
        if len(nodes) < 2 or any(node.children for node in nodes):
            return []
        return self._named(self._within(self._root, frozenset(node.section.level for node in nodes)))

    def content(self) -> list[str]:
        """The lines that say something, but for headings and the sections about the log itself."""
        nodes = [self._top]
        lines: list[str] = []
        while nodes:
            node = nodes.pop()
            lines += (self._visible[index] for index in node.section.body)
            nodes += (child for child in node.children if child is self._root or not _is_aside(child.section))
        return [line for line in lines if any(map(str.isalpha, line))]

    def _title_node(self) -> _NestedSection | None:
        """The first heading, if it is the title of the whole file and no entry."""
        if not self._top.children:
            return None
        first, *others = self._top.children
        heading = read_heading(first.section.title)
        if others:
            return None
        is_lone_entry = first.section.level > 1 and (heading.id or heading.day)
        return None if is_lone_entry else first

    def _within(self, node: _NestedSection, plain_levels: frozenset[int]) -> list[FoundEntry]:
        found = self._rows(node)
        for child in node.children:
            if not _is_aside(child.section):
                found += self._at(child, plain_levels)
        return found

    def _at(self, node: _NestedSection, plain_levels: frozenset[int]) -> list[FoundEntry]:
        """The entry that a heading opens, or those that it groups. One of `plain_levels` needs no mark."""
        outer = self._as_entry(node)
        if outer.heading.is_placeholder or (outer.heading.is_plain and self._is_blank_form(node)):
            return []
        inner = self._within(node, plain_levels)
        is_plain_entry = outer.level in plain_levels and not inner and len(outer.lines) > 1
        if _is_container(node.section) or not (outer.is_marked or is_plain_entry) or _is_group(outer, inner):
            return [replace(entry, group_day=entry.group_day or outer.heading.day) for entry in inner]
        return [outer]

    def _is_blank_form(self, node: _NestedSection) -> bool:
        """Whether a section only shows how to write an entry, with "YYYY-MM-DD" for its date."""
        return not node.children and not self._blank_dates.isdisjoint(node.section.body)

    def _as_entry(self, node: _NestedSection) -> FoundEntry:
        return FoundEntry(
            read_heading(node.section.title), self._extent(node), self._parts(node), level=node.section.level
        )

    def _parts(self, node: _NestedSection) -> frozenset[str]:
        body = node.section.body
        first, stop = (bisect_left(self._fields, (index, "")) for index in (body.start, body.stop))
        labelled = (meaning for _, meaning in self._fields[first:stop])
        return frozenset((*labelled, *(child.section.meaning for child in node.children)))

    def _extent(self, node: _NestedSection) -> range:
        """A section's lines, without what parts it from the next, and without the footer of the file."""
        start, stop = node.section.heading, node.stop
        if stop == len(self._lines):
            stop = self._start_of_footer(node)
        while stop > node.section.body.start and self._is_filler(stop - 1):
            stop -= 1
        has_overline = node.section.body.start == start + 2 and self._lines[start - 1] == self._lines[start + 1]
        return range(start - 1 if has_overline else start, stop)

    def _is_filler(self, index: int) -> bool:
        return bool(_BETWEEN_ENTRIES.fullmatch(self._lines[index]) or _BREAK.fullmatch(self._visible[index]))

    def _start_of_footer(self, node: _NestedSection) -> int:
        while node.children:
            node = node.children[-1]
        filled = [index for index in node.section.body if self._lines[index].strip()]
        breaks = (index for index in filled[-_FOOTER_LINES:] if _BREAK.fullmatch(self._visible[index]))
        return next(breaks, node.stop)

    def _rows(self, node: _NestedSection) -> list[FoundEntry]:
        found = []
        for table in find_tables(self._visible, node.section.body):
            if table.holds_decisions():
                parts = frozenset(table.meanings)
                rows = ((index, Row(table, self._lines[index])) for index in table.rows)
                found += [FoundEntry(_heading_of(row), range(index, index + 1), parts, row) for index, row in rows]
        return [entry for entry in found if _is_filled_in(entry)]

    def _named(self, entries: list[FoundEntry]) -> list[FoundEntry]:
        """The entries, named by their ids or titles; namesakes also by their other words, and at last by a count."""
        names = [_plain_name(entry.heading) for entry in entries]
        uses = Counter(names)
        seen: Counter[str] = Counter()
        named = []
        for entry, plain_name in zip(entries, names, strict=True):
            name = plain_name if uses[plain_name] == 1 else f"{plain_name}-{fingerprint(self._lasting_words(entry))}"
            seen[name] += 1
            named.append(replace(entry, name=name if seen[name] == 1 else f"{name}-{seen[name]}"))
        return named

    def _lasting_words(self, entry: FoundEntry) -> str:
        """Some of an entry's words that neither renewing nor retiring it changes."""
        if entry.row:
            return " ".join(entry.row.plain_cells())
        first, stop = (bisect_left(self._fields, (index, "")) for index in (entry.lines.start, entry.lines.stop))
        labelled = {index for index, meaning in self._fields[first:stop] if meaning not in ARGUMENT}
        prose = [
            self._visible[index] for index in entry.lines if index not in labelled and self._visible[index].strip()
        ]
        return " ".join(prose[:2])


def _heading_tree(sections: list[Section], line_count: int) -> _NestedSection:
    top = _NestedSection(sections[0], line_count)
    open_nodes = [top]
    for section in sections[1:]:
        while len(open_nodes) > 1 and open_nodes[-1].section.level >= section.level:
            open_nodes.pop().stop = section.heading
        node = _NestedSection(section, line_count)
        open_nodes[-1].children.append(node)
        open_nodes.append(node)
    return top


def _is_container(section: Section) -> bool:
    """Whether a heading is only a label, such as "Context", "Decision log" or "Entries"."""
    rest = vocabulary.pattern("records.generic").sub("", fold(section.title))
    return bool(section.meaning) or re.findall(r"\w+", rest) in _NO_MORE_WORDS


def _is_aside(section: Section) -> bool:
    """Whether a section is about the log: its template, its legend, its changelog."""
    words = re.findall(r"[^\W\d_]+", fold(section.title))
    if section.meaning in ("history", "links", "metadata"):
        return not vocabulary.pattern("records.logs").search(" ".join(words))
    opening = vocabulary.pattern("records.asides").match(" ".join(words))
    if not opening or len(words) > _MOST_ASIDE_WORDS:
        return False
    # "Index the orders by date" is a decision.
    rest = " ".join(words)[opening.end() :]
    is_about_entries = vocabulary.pattern("records.generic").sub("", rest).split() in _NO_MORE_WORDS
    return is_about_entries or opening[0].startswith(("how", "about"))


def _is_group(outer: FoundEntry, inner: list[FoundEntry]) -> bool:
    """Whether a marked heading, such as a day or a phase, only gathers the entries below it."""
    has_own_entries = any(entry.heading.id and entry.is_told and not entry.row for entry in inner)
    if outer.heading.id:
        return has_own_entries and not outer.is_told
    if outer.is_told:
        return has_own_entries or any(entry.row and entry.heading.id for entry in inner)
    return any(entry.is_sure or outer.heading.is_only_a_day for entry in inner)


def _heading_of(row: Row) -> Heading:
    """What a row's id and subject say, as if they were a heading."""
    subject = read_heading(row.subject)
    written_id = read_heading(row.cell(row.table.id_column))
    is_struck = subject.is_struck or written_id.is_struck
    if written_id.id or written_id.number:
        return subject._replace(id=written_id.id, number=written_id.number, is_struck=is_struck)
    return subject


def _is_filled_in(entry: FoundEntry) -> bool:
    """Whether a row is no blank for the next decision."""
    has_blank_date = entry.row is not None and re.search(r"(?i)\|\W*yyyy\W", entry.row.line)
    return any(map(str.isalpha, entry.heading.title)) and not entry.heading.is_placeholder and not has_blank_date


def _without_summary_rows(entries: list[FoundEntry]) -> list[FoundEntry]:
    """The entries, less any table that sums up the sections of the same file."""
    sections = [entry.heading for entry in entries if not entry.row]
    known = {plain_id(heading.id or heading.number) for heading in sections} | {fold(each.title) for each in sections}
    known.discard("")
    repeats: Counter[range] = Counter()
    for entry in entries:
        heading = entry.heading
        if entry.row and not known.isdisjoint((plain_id(heading.id or heading.number), fold(heading.title))):
            repeats[entry.row.table.rows] += 1
    summaries = {rows for rows, count in repeats.items() if 2 * count >= len(rows)}
    return [entry for entry in entries if not entry.row or entry.row.table.rows not in summaries]


def _plain_name(heading: Heading) -> str:
    return plain_id(heading.id) if heading.id else fingerprint(f"{heading.day or ''} {heading.title}")
