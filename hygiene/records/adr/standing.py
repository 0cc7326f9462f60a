"""Where an ADR states its own status."""

import re
from typing import NamedTuple

from hygiene.documents.dates import find_dates
from hygiene.records.adr.fields import lines_below
from hygiene.records.adr.labels import Field
from hygiene.records.adr.outline import Outline
from hygiene.records.adr.status import RANK, Word, folded_words, is_padding, moves_on, status_of


class Standing(NamedTuple):
    """The status word that holds, and the value that it stands in."""

    word: Word
    field: Field


def find_standing(outline: Outline, fields: list[Field]) -> Standing | None:
    stated = [field for field in fields if field.meaning == "status"]
    own = [field for field in stated if field.zone in ("head", "foot")] or [f for f in stated if f.zone == "history"]
    if not own:
        return _furthest(_events(outline, fields)) or _badge(outline)
    for field in own[:10]:
        if field.form == "column":
            standing = _furthest([row for row in own if row.form == "column"])
        else:
            standing = _stated(outline, field)
        if standing:
            return standing
    return None


def _furthest(steps: list[Field]) -> Standing | None:
    found = [Standing(word, field) for field in steps if (word := status_of(field.value))]
    return max(found, key=lambda standing: RANK[standing.word.status], default=None)


def _stated(outline: Outline, field: Field) -> Standing | None:
    """A section may list the steps of a history, or boxes of which one is ticked."""
    word = None if field.value.startswith("[ ]") else status_of(field.value)
    standing = Standing(word, field) if word else None
    for index in lines_below(outline, field) if field.form == "below" or not field.value else ():
        step = whole_line(outline, field, index)
        word = None if step.value.startswith("[ ]") else status_of(step.value)
        opens = word and is_padding(folded_words(step.value)[: word.start].replace("[x]", ""))
        if word and opens and (not standing or moves_on(standing.word, word, step.value)):
            standing = Standing(word, step)
    return standing


def whole_line(outline: Outline, field: Field, index: int) -> Field:
    """A line's text, taken as a further value of the field."""
    line = outline.lines[index].rstrip()
    value = re.sub(r"^[\s>]*(?:[-*+#]+ +)?", "", line)
    return field._replace(value=value, line_index=index, start=len(line) - len(value), end=len(line), form="below")


def _events(outline: Outline, fields: list[Field]) -> list[Field]:
    """Status words at the top that stand alone, or label a date."""
    return [
        whole_line(outline, field, field.line_index)
        for field in fields
        if (field.meaning, field.zone, field.form) == ("event", "head", "line")
        and is_padding(folded_words(field.value))
        and (find_dates(field.value) or ":" not in outline.lines[field.line_index])
    ]


def _badge(outline: Outline) -> Standing | None:
    for index, line in enumerate(outline.lines[:30]):
        if "/badge/" in line and re.search(r"(?i)/badge/(status|adr)\W", line) and (word := status_of(line)):
            return Standing(word, Field("status", word.language, "", line, index, 0, len(line), "below", "head"))
    return None
