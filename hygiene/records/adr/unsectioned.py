"""Tells a record's own fields from those of its options and its subject, where no heading parts the two.

Most entries of a log are like that: their fields, their argument and the alternatives all stand below the one title.
"""

import re

from hygiene.records.adr.fields import Field
from hygiene.records.adr.labels import ARGUMENT, LONGEST_LABEL
from hygiene.records.adr.outline import Outline
from hygiene.records.adr.values import has_letters

_LONG_LINE = 40
_NESTED_ITEM = re.compile(r"(?: {2,}|\t)")


def argument_lines(outline: Outline, fields: list[Field]) -> range:
    """The lines below the title from its first sentence or "Decision:" on; none if the argument has sections."""
    if not outline.title or outline.first_argument:
        return range(0)
    body = outline.title.body
    labelled = {field.line_index for field in fields}
    argued = {field.line_index for field in fields if field.meaning in ARGUMENT}
    for index in body:
        if index in argued or (index not in labelled and _is_prose(outline.lines[index])):
            return range(index, body.stop)
    return range(0)


def without_options(outline: Outline, fields: list[Field]) -> list[Field]:
    """The fields, with each status that belongs to an option moved from the record's head to its body."""
    below_opening = argument_lines(outline, fields)[1:]
    return [
        field._replace(zone="body")
        if field.line_index in below_opening and _is_of_an_option(field, outline, fields)
        else field
        for field in fields
    ]


def _is_prose(line: str) -> bool:
    if not has_letters(line) or re.search(r"[|:：]", line[:LONGEST_LABEL]):
        return False
    return len(line) >= _LONG_LINE or line.rstrip(" *_").endswith((".", "。"))


def _is_of_an_option(field: Field, outline: Outline, fields: list[Field]) -> bool:
    """Whether it is a status in a nested item, in a table of options, or alone above a list of what was rejected."""
    if field.meaning not in ("status", "event"):
        return False
    if field.form == "column":
        return not any(other.meaning == "date" and other.line_index == field.line_index for other in fields)
    is_nested = field.form == "line" and bool(_NESTED_ITEM.match(outline.lines[field.line_index]))
    return is_nested or (field.meaning == "event" and not any(map(str.isdigit, field.value)))
