"""Where an ADR states its own status."""

import re
from typing import NamedTuple

from hygiene.documents import vocabulary
from hygiene.documents.dates import find_dates
from hygiene.records.adr.fields import lines_below
from hygiene.records.adr.labels import Field
from hygiene.records.adr.outline import ARGUMENT, Outline
from hygiene.records.adr.status import RANK, Word, folded_words, is_padding, moves_on, status_of
from hygiene.records.model import Status


class Standing(NamedTuple):
    """The status word that holds, and the value that it stands in."""

    word: Word
    field: Field


def find_standing(outline: Outline, fields: list[Field]) -> Standing | None:
    stated = [field for field in fields if field.meaning == "status"]
    own = [field for field in stated if field.zone in ("head", "foot")] or [f for f in stated if f.zone == "history"]
    if not own:
        return _furthest(_events(outline, fields) or _verdicts(fields)) or _badge(outline)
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
    standing = None
    late = any(s.meaning in ARGUMENT and s.heading < field.line_index for s in outline.sections[:20])
    if (word := status_of(field.value)) and not field.value.startswith("[ ]"):
        standing = Standing(word, field) if not late or _opens(field.value, word) else None
    for index in lines_below(outline, field) if field.form == "below" or not field.value else ():
        step = whole_line(outline, field, index)
        word = None if continues(outline, index) else status_of(step.value)
        if word and _opens(step.value, word):
            whole = step.value + continuation(outline, index)
            standing = Standing(word, step) if not standing or moves_on(standing.word, word, whole) else standing
    return standing


def _opens(value: str, word: Word) -> bool:
    return "[ ]" not in value[:4] and is_padding(folded_words(value)[: word.start].replace("[x]", ""))


def continues(outline: Outline, index: int) -> bool:
    """Whether the line goes on with a sentence from the line above."""
    above = outline.lines[index - 1].strip("> ") if 0 < index < len(outline.lines) else ""
    return " " in above and above[0] != "#" and outline.lines[index].lstrip("> ")[:1].islower()


def continuation(outline: Outline, index: int) -> str:
    return " " + outline.lines[index + 1].lstrip("> ") if continues(outline, index + 1) else ""


def declared_end(outline: Outline) -> Status | None:
    """A notice at the top that opens with no more than "This decision is deprecated." or, as a callout, "Obsolete"."""
    for index, line in enumerate(outline.lines[:30]):
        called_out = line.startswith((">", "!!!", ":::"))
        sentence = re.match(r"\W*+.{1,80}?[.!。](?=[*_]*(?:\s|$))", line)
        wraps = "".join(outline.lines[index + 1 : index + 2]).lstrip("> ")[:1].islower()
        opening = sentence[0] if sentence else line if called_out and not wraps else ""
        stands_alone = outline.zones[index] == "head" and not continues(outline, index)
        if not (stands_alone and 5 < len(opening) < 90 and (word := status_of(opening))):
            continue
        folded = folded_words(opening)
        # "Superseded [ADR 2]" and "Deprecated: the old flag" tell of something else.
        alone = called_out and not re.search(r"[:\[]", opening[word.end :])
        banner = alone and vocabulary.pattern("records.banners").fullmatch(folded[word.start : word.end])
        of_itself = vocabulary.pattern("records.this").search(folded[: word.start])
        if RANK[word.status] == 2 and (banner or of_itself) and is_padding(folded[: word.start] + folded[word.end :]):
            return word.status
    return None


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


def _verdicts(fields: list[Field]) -> list[Field]:
    """A status word that is all that "Decision" holds, among the fields at the top."""
    labelled = (field for field in fields if (field.meaning, field.zone) == ("decision", "head"))
    return [field for field in labelled if vocabulary.squash(field.value[:60]) in vocabulary.meanings("statuses")]


def _badge(outline: Outline) -> Standing | None:
    for index, line in enumerate(outline.lines[:30]):
        if "/badge/" in line and re.search(r"(?i)/badge/(status|adr)\W", line) and (word := status_of(line)):
            return Standing(word, Field("status", word.language, "", line, index, 0, len(line), "below", "head"))
    return None
