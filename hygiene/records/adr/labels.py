"""A labelled value, and the labels on one line: `**Status:** Accepted | **Date:** 2026-01-05`."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from hygiene.documents import vocabulary
from hygiene.documents.vocabulary import Language
from hygiene.records.adr.outline import ARGUMENT, VALUED, Zone, label_meaning

# `key` is front matter; `line` has its label beside it, `row` in the cell before, `column` and `below` above it.
Form = Literal["key", "line", "row", "column", "below"]

TABLE_RULE = re.compile(r"[\s>]*+[|+]?[\s:]*+[-=][-=|+:\s]*+$")
_LABEL = re.compile(
    r"(?P<lead>[\s>]{0,20}+[\W_]{0,32}+(?:\d\d?\. [*_]{0,2})?)"
    r"(?:(?P<label>[^\W\d_][^:：|*\[\]]{0,45}+)[*`\]]{0,3} ?[:：](?!//):?[*_]{0,3}"
    r"|(?<=\*\*|__)(?P<bold>[^\W\d_][^:：|*_]{0,45}+)(?:\*\*|__)(?: [-–—])?"
    r"|(?P<bare>[^\W\d_][^:：|*\d]{0,30}?)(?: [-–—] | (?=[*_]{0,2}\d)|\W{0,4}$))[ \t]*"
)
_BARE_ANYWHERE = ("status", "updated", "reviewed")
_SEPARATOR = re.compile(r"[|·•｜]|<br ?/?>|[,;(—–/]|\. |\s(?=\*\*\w)|\s\s(?=\S)|(?<=\d) (?=[A-Z])")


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
    label_start: int = 0  # for the form `line`


@lru_cache(maxsize=4096)
def field_meaning(label: str) -> tuple[str, Language | None]:
    if len(label) > 60:
        return "", None
    meaning, language = label_meaning(label)
    if meaning in VALUED or meaning in ARGUMENT:
        return meaning, language
    status = None if meaning else vocabulary.meanings("statuses").get(vocabulary.squash(label))
    return ("event", status[1]) if status else ("", None)


def line_fields(line: str, index: int, zone: Zone) -> Iterator[Field]:
    first = _LABEL.match(line)
    if not first or (zone == "body" and not field_meaning(_text(first))[0]):
        return
    labels = [(0, first)]
    for separator in _SEPARATOR.finditer(line, first.end()):
        label = _LABEL.match(line, separator.end()) if separator.start() >= labels[-1][1].end() else None
        if label and not label["bare"] and (field_meaning(_text(label))[0] in VALUED or separator[0] in "|·•｜"):
            labels.append((separator.start(), label))
    stops = [start for start, _ in labels[1:]] + [len(line)]
    for (_, label), stop in zip(labels, stops, strict=True):
        meaning, language = field_meaning(_text(label))
        # Without a colon or bold type, a word in the running text is no label.
        if language and not (
            label["bare"] and (meaning in ARGUMENT or (zone == "body" and meaning not in _BARE_ANYWHERE))
        ):
            value = re.sub(r"(?:<br ?/?>|\\| \+)$", "", line[label.end() : stop].rstrip()).rstrip()
            start, end = label.end(), label.end() + len(value)
            yield Field(meaning, language, _text(label), value, index, start, end, "line", zone, label.end("lead"))


def _text(label: re.Match[str]) -> str:
    return (label["label"] or label["bold"] or label["bare"]).rstrip("`_ \t\xa0\u202f")


def with_value(field: Field, lines: list[str], headings: Collection[int]) -> Field:
    """A label with nothing beside it takes the next line, unless that is another field or another section."""
    if field.value or field.meaning == "event":
        return field
    for index in range(field.line_index + 1, min(field.line_index + 8, len(lines))):
        line = lines[index].rstrip()
        if TABLE_RULE.match(line) or not line.strip("*#~^ "):
            continue
        if _stands_apart(line, index in headings, field.meaning):
            break
        value = re.sub(r"^[\s>|:]*(?:[-*+#=]+ +)?", "", line)
        return field._replace(value=value, line_index=index, start=len(line) - len(value), end=len(line), form="below")
    return field


def _stands_apart(line: str, is_heading: bool, wanted: str) -> bool:
    label = _LABEL.match(line)
    meaning = field_meaning(_text(label))[0] if label else ""
    if wanted == "status" and (
        meaning in ("event", "superseded_by") or vocabulary.squash(line[:60]) in vocabulary.meanings("statuses")
    ):
        return False
    return is_heading or meaning in VALUED or bool(label and label["label"] and meaning != "event")
