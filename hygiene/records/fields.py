"""An ADR's labelled values, wherever teams put them: front matter, lines, bullets, tables and sections."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from hygiene.documents import vocabulary
from hygiene.documents.frontmatter import FrontMatter
from hygiene.documents.vocabulary import Language
from hygiene.records.outline import Outline, Section, label_meaning

# Where the record speaks of itself (head, foot, history, links), as opposed to its subject (body).
Zone = Literal["head", "foot", "history", "links", "body"]
# `key` is front matter; `line` has its label beside it, `row` in the cell before, `column` and `below` above it.
Form = Literal["key", "line", "row", "column", "below"]

_VALUED = frozenset(
    ["status", "date", "updated", "reviewed", "review_by", "review", "review_in", "expires", "revisit_when", "superseded_by", "see", "owner", "tags"]
)
_LONGEST_LINE = 2000
_LABEL = re.compile(
    r"(?P<lead>[\s>]{0,20}+[\W_]{0,12}+(?:\d\d?\. [*_]{0,2})?)"
    r"(?:(?P<label>[^\W\d_][^:：|*\[\]]{0,45}?)[*_`\]]{0,3} ?[:：](?!//):?[*_]{0,3}"
    r"|(?<=\*\*|__)(?P<bold>[^\W\d_][^:：|*_]{0,45})(?:\*\*|__)(?: [-–—])?"
    r"|(?P<bare>[^\W\d_][^:：|*\d]{0,30}?)(?: [-–—] | (?=[*_]{0,2}\d)|\W{0,4}$))[ \t]*"
)
_SEPARATOR = re.compile(r"[|·•｜]|<br ?/?>|[,;(—–/]|\. |\s(?=\*\*\w)|\s\s(?=\S)")
_TABLE_RULE = re.compile(r"[\s>]*+[|+]?[\s:]*+[-=][-=|+:\s]*+$")


class Field(NamedTuple):
    meaning: str  # a key in [labels]; `event` for a status word as a label, as in "Accepted: 2026-01-05"
    language: Language
    label: str
    value: str
    line_index: int  # of the value's line, from 0
    start: int  # where the value stands in that line
    end: int
    form: Form
    zone: Zone
    label_start: int = 0  # for the forms `line` and `row`


def zones(outline: Outline) -> list[Zone]:
    """The zone of each line."""
    found: list[Zone] = ["head"] * len(outline.lines)
    title = outline.title()
    parent: tuple[int, Zone] = (0, "body")
    for section in outline.sections[1:]:
        zone = "head" if section is title else _zone(section)
        if section.meaning or section.level <= parent[0] or section is title:
            parent = (section.level, "body" if section is title else zone)
        elif parent[1] != "links":
            zone = parent[1]
        found[section.heading : section.body.stop] = [zone] * (section.body.stop - section.heading)
    tail = [index for index in outline.sections[-1].body[-30:] if outline.lines[index].strip()][-8:]
    rule = next((index for index in tail if outline.lines[index].strip() in ("---", "***", "___", "'''")), None)
    if rule is not None and found[rule] != "head":
        found[rule:] = ["foot"] * (len(found) - rule)
    return found


def _zone(section: Section) -> Zone:
    if section.meaning in ("links", "see"):
        return "links"
    if section.meaning == "history":
        return "history"
    return "head" if section.meaning in _VALUED or section.meaning == "metadata" else "body"


def front_fields(front: FrontMatter) -> Iterator[Field]:
    for entry in front.entries:
        meaning, language = _meaning(entry.key)
        if language:
            yield Field(meaning, language, entry.key, entry.text, entry.line - 1, entry.start, entry.end, "key", "head")


def body_fields(outline: Outline, zone_of: list[Zone]) -> list[Field]:
    lines = outline.lines
    found: list[Field] = []
    columns: list[str] = []
    headings = {section.heading for section in outline.sections}
    for index, line in enumerate(lines):
        if not line or len(line) > _LONGEST_LINE:
            columns = []
        elif "|" in line and (columns or line.lstrip("> \t").startswith("|") or _is_rule(lines, index + 1)):
            columns = _read_row(lines, index, zone_of[index], columns, found)
        elif zone_of[index] != "body" or ":" in line[:60] or "：" in line[:60] or len(line) < 30:
            for field in _line_fields(line, index, zone_of[index]):
                found += [field] if field.value else _below(field, lines, headings)
    return found


def _meaning(label: str) -> tuple[str, Language | None]:
    meaning, language = label_meaning(label) if len(label) < 60 else ("", None)
    if meaning in _VALUED:
        return meaning, language
    status = None if meaning else vocabulary.meanings("statuses").get(vocabulary.squash(label[:60]))
    return ("event", status[1]) if status else ("", None)


def _line_fields(line: str, index: int, zone: Zone) -> Iterator[Field]:
    first = _LABEL.match(line)
    if not first:
        return
    labels = [(0, first)]
    for separator in _SEPARATOR.finditer(line, first.end()) if zone != "body" or _meaning(_text(first))[0] else ():
        label = _LABEL.match(line, separator.end()) if separator.start() >= labels[-1][1].end() else None
        if label and not label["bare"] and (_meaning(_text(label))[0] in _VALUED or separator[0] in "|·•｜"):
            labels.append((separator.start(), label))
    stops = [start for start, _ in labels[1:]] + [len(line)]
    for (_, label), stop in zip(labels, stops, strict=True):
        meaning, language = _meaning(_text(label))
        # Without a colon or bold type, a word in the running text is no label.
        if language and not (label["bare"] and zone == "body" and meaning != "status"):
            value = re.sub(r"(?:<br ?/?>|\\| \+)$", "", line[label.end() : stop].rstrip()).rstrip()
            place = (index, label.end(), label.end() + len(value))
            yield Field(meaning, language, _text(label), value, *place, "line", zone, label.end("lead"))


def _text(label: re.Match[str]) -> str:
    return (label["label"] or label["bold"] or label["bare"]).rstrip()


def _below(label: Field, lines: list[str], headings: set[int]) -> list[Field]:
    """A label with nothing beside it takes the next line, unless that is another field or another section."""
    if label.meaning == "event":
        return [label]
    for index in range(label.line_index + 1, min(label.line_index + 8, len(lines))):
        line = lines[index].rstrip()
        if not line or _TABLE_RULE.match(line) or not line.strip("*#~^ "):
            continue
        other = _LABEL.match(line)
        meaning = _meaning(_text(other))[0] if other else ""
        labelled = meaning in _VALUED or (other and other["label"] and meaning != "event")
        if (labelled or index in headings) and not (label.meaning == "status" and _is_status_word(line, meaning)):
            break
        start = re.match(r"[\s>|:]*(?:[-*+#=]+ +)?", line).end()  # type: ignore[union-attr]
        return [label._replace(value=line[start:], line_index=index, start=start, end=len(line), form="below")]
    return [label]


def _is_status_word(line: str, meaning: str) -> bool:
    return meaning in ("event", "superseded_by") or vocabulary.squash(line) in vocabulary.meanings("statuses")


def _is_rule(lines: list[str], index: int) -> bool:
    return index < len(lines) and "|" in lines[index] and bool(_TABLE_RULE.match(lines[index]))


def cells(line: str) -> list[tuple[int, int]]:
    """Where the text of each cell of a table's row stands."""
    found = []
    for cell in re.finditer(r"(?:^[\s>]*+\|?|\|)(?=.*?[^\s])([ \t]*+)((?:\\\||`[^`]{0,300}`|[^|])*+)", line):
        text = cell[2].rstrip()
        start = cell.start(2) if text else min(cell.start(1) + 1, cell.end())
        found.append((start, start + len(text)))
    return found


def _read_row(lines: list[str], index: int, zone: Zone, columns: list[str], found: list[Field]) -> list[str]:
    """Add the row's fields, and give the table's column labels if it has any."""
    line = lines[index]
    if _TABLE_RULE.match(line) or (zone == "body" and columns):
        return columns
    places = cells(line)
    texts = [line[start:end] for start, end in places]
    if _is_rule(lines, index + 1) and not _is_pair(texts):
        return texts if zone != "body" or len(texts) > 2 else []
    if columns and _meaning(texts[0] if texts else "")[0] not in _VALUED and any(_meaning(c)[0] for c in columns):
        for label, value, place in zip(columns, texts, places, strict=False):
            meaning, language = _meaning(label)
            if language:
                found.append(Field(meaning, language, label, value, index, *place, "column", zone))
        return columns
    for cell in range(0, len(texts), 2):
        meaning, language = _meaning(texts[cell])
        if language and cell + 1 < len(texts):
            place = (index, *places[cell + 1])
            found.append(Field(meaning, language, texts[cell], texts[cell + 1], *place, "row", zone, places[cell][0]))
        elif language:
            found += _below(
                Field(meaning, language, texts[cell], "", index, len(line), len(line), "row", zone), lines, set()
            )
    return columns or [""] * (zone != "body")


def _is_pair(texts: list[str]) -> bool:
    """Whether a table's first row is a label and its value, rather than the labels of its columns."""
    if len(texts) != 2 or _meaning(texts[0])[0] not in _VALUED:
        return False
    return _meaning(texts[1])[0] == "event" or any(map(str.isdigit, texts[1]))
