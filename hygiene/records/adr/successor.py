"""Which record took an ADR's place."""

import re
from functools import cache

from hygiene.documents import vocabulary
from hygiene.documents.dates import find_dates
from hygiene.records.adr.labels import Field
from hygiene.records.adr.markup import LINK, LONGEST_VALUE, reference
from hygiene.records.adr.outline import Outline
from hygiene.records.adr.standing import Standing, continuation, continues
from hygiene.records.adr.status import folded_words, is_padding, whole_successor


def find_successor(outline: Outline, fields: list[Field]) -> str:
    """The record that this one says replaces it as a whole, which retires it whatever its status says."""
    for field in fields:
        labelled = field.meaning == "superseded_by" and field.zone != "body" and field.form != "line"
        if labelled and "[ ]" not in outline.lines[field.line_index] and (name := whole_successor(field.value)):
            return name
    for index in outline.lines_with(_first_words())[:100]:
        if name := _announced(outline, index):
            return name
    return ""


@cache
def _first_words() -> tuple[str, ...]:
    """Only the first word of "superseded by", since bold type may part it from the second."""
    return tuple({phrase.split()[0] for phrase in vocabulary.phrases("labels.superseded_by")})


def _announced(outline: Outline, index: int) -> str:
    """A sentence that opens with "Superseded by" where the record speaks of itself, or with "This ADR is"."""
    line = outline.lines[index][:LONGEST_VALUE].replace("**", "").rstrip()
    label = vocabulary.pattern("labels.superseded_by").search(folded_words(line))
    if not label:
        return ""
    before = re.split(r"[.!](?:\s|$)", line[: label.start()])[-1]
    if outline.zones[index] == "head":
        before = _without_caption(before)
    of_another = LINK.search(before) or re.search(r"(?i)adr.?\d|^[-* ]*\d{1,4}\W*$", before)
    wrapped = not before.strip("> ") and continues(outline, index)
    of_itself = vocabulary.pattern("records.this").search(vocabulary.fold(before)) or line.startswith("[^")
    if of_another or wrapped or "[ ]" in before or not is_padding(vocabulary.fold(before)):
        return ""
    if outline.zones[index] == "body" and not of_itself:
        return ""
    rest = line[label.end() :] or "".join(outline.lines[index + 1 : index + 2]).lstrip("> ") * bool(of_itself)
    return whole_successor(rest + continuation(outline, index))


def _without_caption(before: str) -> str:
    """A notice may have a caption in capitals: "LEGACY DOCUMENT: This ADR is"."""
    caption = re.match(r"\W*+([A-Z][A-Z ]{2,30}+)[:—–-] ", before)
    partial = caption and vocabulary.pattern("records.partly").search(caption[1].lower())
    own = caption and vocabulary.pattern("records.this").match(vocabulary.fold(before), caption.end())
    return before[caption.end() :] if caption and own and not partial else before


def mentioned_successor(outline: Outline, fields: list[Field], standing: Standing | None) -> str:
    """Once a record is known to be retired, a looser mention will do."""
    texts = [standing.field.value[standing.word.end :], standing.field.value] if standing else []
    texts += [field.value for field in fields if field.meaning in ("superseded_by", "see")]
    for index in outline.lines_with(vocabulary.stems("records.in_favour"))[:100]:
        found = vocabulary.pattern("records.in_favour").search(vocabulary.fold(outline.lines[index]))
        if found and outline.zones[index] != "body":
            texts.append(outline.lines[index][found.end() :])
    for text in texts:
        name = reference(re.sub(r"\[\^\w+\]", "", text))
        if name and (LINK.search(text) or not find_dates(text[:LONGEST_VALUE]) or not name[0].isdigit()):
            return name
    return ""
