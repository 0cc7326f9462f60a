"""An ADR's labelled values, wherever teams put them: front matter, lines, bullets, tables and sections."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from hygiene.documents.frontmatter import FrontMatter
from hygiene.languages.loader import Language
from hygiene.records.adr.labels import (
    ARGUMENT,
    LEASES,
    LONGEST_LABEL,
    VALUED,
    field_meaning,
    is_listed,
    is_status_word,
    label_meaning,
)
from hygiene.records.adr.outline import Outline, Zone

# `key` is front matter; `line` has its label beside it, `row` in the cell before, `column` and `below` above it.
Form = Literal["key", "line", "row", "column", "below"]

_LONGEST_LINE = 2000
# In running text, a line of this length or more is no field unless a colon stands near its start.
_SHORT_LINE = 40
# How many lines below a label its value may start, and how many it may take.
_VALUE_REACH = 7
_VALUE_LINES = 39
_BARE_IN_BODY = ("status", "updated", "reviewed")
_BARS = ("|", "·", "•", "｜")

_LABEL = re.compile(
    # Quote marks, a bullet, emoji or a number
    r"(?P<lead>[\s>]{0,20}+[\W_]{0,32}+(?:\d\d?\. [*_]{0,2})?)"
    # Status: accepted
    r"(?:(?P<with_colon>[^\W\d_][^:：|*\[\]]{0,45}+)[*`\]]{0,3} ?[:：](?!//):?[*_]{0,3}"
    # **Status** accepted
    r"|(?<=\*\*|__)(?P<bold>[^\W\d_][^:：|*_]{0,45}+)(?:\*\*|__)(?: [-–—])?"
    # Status - accepted, Updated 2026-01-05, or a label alone
    r"|(?P<bare>[^\W\d_][^:：|*\d]{0,30}?)(?: [-–—] | (?=[*_]{0,2}\d)|\W{0,4}$))[ \t]*"
)
_BETWEEN_FIELDS = re.compile(r"[|·•｜]|<br ?/?>|[,;(—–/]|\. |\s(?=\*\*\w)|\s\s(?=\S)|(?<=\d) (?=[A-Z])")
_LINE_BREAK = re.compile(r"(?:<br ?/?>|\\| \+)$")
_TABLE_RULE = re.compile(r"[\s>]*+[|+]?[\s:]*+[-=][-=|+:\s]*+$")
_CELL = re.compile(r"(?:^[\s>]*+\|?|\|)(?P<padding>[ \t]*+)(?P<text>(?:\\\||`[^`]{0,300}`|[^|])*+)")


class Field(NamedTuple):
    """A labelled value, and the place at which an edit would change it."""

    meaning: str  # as `labels.field_meaning` gives it
    language: Language
    label: str
    value: str
    line_index: int  # of the value's line, from 0
    start: int  # where the value stands in that line
    end: int
    form: Form
    zone: Zone
    label_start: int = 0  # for the form `line`

    def below(self, index: int, line: str, value: str) -> "Field":
        """This label with another value: the end of the line with this index."""
        return self._replace(value=value, line_index=index, start=len(line) - len(value), end=len(line), form="below")


def read_fields(front: FrontMatter, outline: Outline) -> list[Field]:
    """Every field whose label we know, in the order of the file."""
    return [*_front_matter_fields(front), *_body_fields(outline)]


def lines_below(outline: Outline, field: Field) -> range:
    """The rest of the section that a label heads, or else of its paragraph."""
    section = outline.section_at(field.line_index)
    start = field.line_index + 1
    stop = min(section.body.stop, start + _VALUE_LINES)
    if section.meaning != field.meaning:
        stop = next((index for index in range(start, stop) if not outline.lines[index].strip()), stop)
    return range(start, stop)


def whole_line(outline: Outline, field: Field, index: int) -> Field:
    """A line's text, taken as a further value of the field."""
    line = outline.lines[index].rstrip()
    return field.below(index, line, re.sub(r"^[\s>]*(?:[-*+#]+ +)?", "", line))


def _front_matter_fields(front: FrontMatter) -> Iterator[Field]:
    for entry in front.entries:
        meaning, language = field_meaning(entry.key)
        if language:
            yield Field(meaning, language, entry.key, entry.text, entry.line - 1, entry.start, entry.end, "key", "head")


def _body_fields(outline: Outline) -> Iterator[Field]:
    lines = [line if len(line) <= _LONGEST_LINE else "" for line in outline.lines]
    headings = {section.heading for section in outline.sections}
    table_end = 0
    for index, line in enumerate(lines):
        if not line or index < table_end:
            continue
        zone = outline.zones[index]
        if _starts_table(lines, index):
            table_end = _end_of_table(lines, index)
            yield from _table_fields(lines, range(index, table_end), zone)
        elif zone != "body" or _may_be_field(line):
            for field in _line_fields(line, index, zone):
                yield _with_value(field, lines, headings)


def _may_be_field(line: str) -> bool:
    opening = line[:LONGEST_LABEL]
    return len(line) < _SHORT_LINE or ":" in opening or "：" in opening


def _line_fields(line: str, index: int, zone: Zone) -> Iterator[Field]:
    """The fields on one line: `**Status:** Accepted | **Date:** 2026-01-05`."""
    first = _LABEL.match(line)
    if not first or (zone == "body" and not label_meaning(_words_of(first))):
        return
    for label, stop in _labels_and_stops(line, first):
        words = _words_of(label)
        meaning, language = field_meaning(words)
        if language is None or (label["bare"] and not (is_listed(words) and _may_stand_bare(meaning, zone))):
            continue
        start = label.end()
        value = _LINE_BREAK.sub("", line[start:stop].rstrip()).rstrip()
        yield Field(meaning, language, words, value, index, start, start + len(value), "line", zone, label.end("lead"))


def _labels_and_stops(line: str, first: re.Match[str]) -> Iterator[tuple[re.Match[str], int]]:
    """Each label on the line, and where its value must stop."""
    current = first
    for separator in _BETWEEN_FIELDS.finditer(line, first.end()):
        if separator.start() < current.end():
            continue
        following = _LABEL.match(line, separator.end())
        if not following:
            continue
        # After a bar, "review 2026-08-01" is a field even with no colon.
        if following["bare"] and not (separator[0] in _BARS and label_meaning(_words_of(following)) in LEASES):
            continue
        if separator[0] in _BARS or label_meaning(_words_of(following)) in VALUED:
            yield current, separator.start()
            current = following
    yield current, len(line)


def _may_stand_bare(meaning: str, zone: Zone) -> bool:
    """Whether such a word is a label even with no colon or bold type. In running text, most are not."""
    if zone == "body":
        return meaning in _BARE_IN_BODY
    return meaning not in ARGUMENT


def _words_of(label: re.Match[str]) -> str:
    return (label["with_colon"] or label["bold"] or label["bare"]).rstrip("`_ \t\xa0\u202f")


def _with_value(field: Field, lines: list[str], headings: set[int]) -> Field:
    """The field, with the next line as its value if it has none and that line is no other field or section."""
    if field.value or field.meaning == "event":
        return field
    start = field.line_index + 1
    for index in range(start, min(start + _VALUE_REACH, len(lines))):
        line = lines[index].rstrip()
        if _TABLE_RULE.match(line) or not line.strip("*#~^ "):
            continue
        if not _is_value_of(field.meaning, line, is_heading=index in headings):
            break
        return field.below(index, line, re.sub(r"^[\s>|:]*(?:[-*+#=]+ +)?", "", line))
    return field


def _is_value_of(wanted: str, line: str, is_heading: bool) -> bool:
    """Whether a line may be the value of an empty label, of this meaning, above it."""
    label = _LABEL.match(line)
    meaning = label_meaning(_words_of(label)) if label else ""
    if wanted == "status" and (meaning in ("event", "superseded_by") or is_status_word(line[:LONGEST_LABEL])):
        return True
    if is_heading or meaning in VALUED:
        return False
    return meaning == "event" or not (label and label["with_colon"])


def is_table_rule(lines: list[str], index: int) -> bool:
    """Whether this is the line below a table's header."""
    return index < len(lines) and "|" in lines[index] and bool(_TABLE_RULE.match(lines[index]))


def cells(line: str) -> list[tuple[int, int]]:
    """Where the text of each cell of a row stands. That of an empty cell would stand after one space."""
    places = []
    for cell in _CELL.finditer(line.rstrip().removesuffix("|")):
        text = cell["text"].rstrip()
        start = cell.start("text") if text else min(cell.start("padding") + 1, cell.end())
        places.append((start, start + len(text)))
    return places


def _starts_table(lines: list[str], index: int) -> bool:
    line = lines[index]
    return line.lstrip("> \t").startswith("|") or ("|" in line and is_table_rule(lines, index + 1))


def _end_of_table(lines: list[str], start: int) -> int:
    return next((index for index in range(start, len(lines)) if "|" not in lines[index]), len(lines))


def _table_fields(lines: list[str], rows: range, zone: Zone) -> Iterator[Field]:
    """The fields of a table, whose labels stand beside their values or at the top of their columns."""
    column_labels: list[str] = []
    for index in rows:
        if _TABLE_RULE.match(lines[index]):
            continue
        texts = [lines[index][start:end] for start, end in cells(lines[index])]
        if is_table_rule(lines, index + 1) and not _holds_pairs(texts):
            if zone == "body" and len(texts) > 2:
                return  # a comparison of options or releases
            column_labels = texts if any(label_meaning(text) in VALUED for text in texts) else []
        elif column_labels and label_meaning(texts[0]) not in VALUED:
            yield from _column_fields(lines[index], index, column_labels, zone)
        else:
            yield from _row_fields(lines, index, zone)


def _holds_pairs(texts: list[str]) -> bool:
    """Whether a table's first row has labels with their values, rather than the labels of its columns."""
    if len(texts) not in (2, 4):
        return False
    pairs = zip(texts[::2], texts[1::2], strict=True)
    return any(label_meaning(label) in VALUED and _is_status_or_date(value) for label, value in pairs)


def _is_status_or_date(value: str) -> bool:
    opening = re.split(r" [(\[]| by ", value)[0]
    return label_meaning(opening) == "event" or any(map(str.isdigit, value))


def _column_fields(line: str, index: int, labels: list[str], zone: Zone) -> Iterator[Field]:
    for label, (start, end) in zip(labels, cells(line), strict=False):
        meaning, language = field_meaning(label)
        if language:
            yield Field(meaning, language, label, line[start:end], index, start, end, "column", zone)


def _row_fields(lines: list[str], index: int, zone: Zone) -> Iterator[Field]:
    line = lines[index]
    places = cells(line)
    for cell in range(0, len(places), 2):
        label = line[slice(*places[cell])]
        meaning, language = field_meaning(label)
        if language is None:
            continue
        if cell + 1 < len(places):
            start, end = places[cell + 1]
            yield Field(meaning, language, label, line[start:end], index, start, end, "row", zone)
        else:  # AsciiDoc and HTML may give each cell a line
            empty = Field(meaning, language, label, "", index, len(line), len(line), "row", zone)
            yield _with_value(empty, lines, headings=set())
