"""What an ADR says in sentences: its deadlines, and the paragraphs that sum it up."""

import re
from collections.abc import Iterable, Iterator
from datetime import date

from hygiene.documents import vocabulary
from hygiene.documents.dates import DayOrder, Written
from hygiene.documents.deadlines import Limit, find_delays, find_limits
from hygiene.documents.durations import find_durations
from hygiene.records.adr.labels import Field
from hygiene.records.adr.markup import own_words, plain
from hygiene.records.adr.outline import Outline

_LONGEST_PARAGRAPH = 16 * 1024
_SUMMARY = 600
_TICKED = re.compile(r"[\s>]*+(?:[-*+]|\d+[.)]) +(?:\[[xX]\]|✅)")
_OPENS_BLOCK = re.compile(r"[\s>]*+(?:[-*+] |\d+[.)] |\||\*\*[^*]{1,40}(?::\*\*|\*\*:)|[A-Z][\w ]{2,20}: )")


def prose_limits(outline: Outline, since: date | None, order: DayOrder | None) -> Iterator[tuple[int, Written]]:
    """The line and the date of each deadline for a review, and of each promise that the decision limits."""
    decided = set(outline.within("decision"))
    cued = set(outline.lines_with(vocabulary.stems("deadlines.reviews", "deadlines.itself")))
    cued |= {index for index in decided if "20" in outline.lines[index]}
    for section in sorted({outline.section_at(index) for index in cued}, key=lambda section: section.heading):
        # What the context says of dates is the state of the world then, not a promise.
        if section.meaning in ("context", "evidence"):
            continue
        for indexes in _paragraphs(outline.lines, section.body):
            if not cued.isdisjoint(indexes) and outline.zones[indexes[0]] != "history":
                for index, limit in _limits(outline.lines, indexes, since, order):
                    if limit.purpose == "review" or (limit.purpose == "promise" and index in decided):
                        yield index + 1, limit.date


def _limits(
    lines: list[str], indexes: list[int], since: date | None, order: DayOrder | None
) -> Iterator[tuple[int, Limit]]:
    text = " ".join(lines[index] for index in indexes)[:_LONGEST_PARAGRAPH]
    if _TICKED.match(text) or ("20" not in vocabulary.fold(text) and not (since and find_durations(text))):
        return
    words = " ".join(re.sub(r"[*>]|(?<!\w)_|_(?!\w)", " ", own_words(text)).split()).lstrip("-+[] ")
    for limit in find_limits(words, order) or (find_delays(words, since) if since else []):
        last_word = words[limit.date.start : limit.date.end].split()[-1]
        yield next((index for index in indexes if last_word in lines[index]), indexes[0]), limit


def _paragraphs(lines: list[str], indexes: Iterable[int]) -> Iterator[list[int]]:
    """Paragraphs, list items, labelled lines and table rows."""
    current: list[int] = []
    for index in indexes:
        worded = bool(lines[index].strip("-=*_#~>|: \t"))
        if current and (not worded or _OPENS_BLOCK.match(lines[index])):
            yield current
            current = []
        if worded:
            current.append(index)
    if current:
        yield current


def _joined(lines: list[str], indexes: list[int]) -> str:
    return plain(" ".join(lines[index].lstrip("> ") for index in indexes)[: 4 * _SUMMARY])


def summary(outline: Outline, fields: list[Field], meaning: str) -> str:
    """The opening of a section, with any list that it leads into; else the paragraph that has this label."""
    parts: list[str] = []
    for indexes in _paragraphs(outline.lines, outline.within(meaning)):
        continues = _OPENS_BLOCK.match(outline.lines[indexes[0]]) or (parts and parts[-1].endswith(":"))
        if sum(map(len, parts)) > (_SUMMARY if continues else 120):
            break
        parts.append(_joined(outline.lines, indexes))
    text = "\n".join(parts) or next((_labelled(outline, f) for f in fields if f.meaning == meaning and f.value), "")
    return text if len(text) <= 2 * _SUMMARY else text[: 2 * _SUMMARY].rstrip() + "…"


def _labelled(outline: Outline, field: Field) -> str:
    if field.form not in ("line", "below"):
        return plain(field.value)
    rest = range(field.line_index, outline.section_at(field.line_index).body.stop)
    return plain(f"{field.value} {_joined(outline.lines, next(_paragraphs(outline.lines, rest), [])[1:])}")


def listed(outline: Outline, meaning: str) -> list[str]:
    """The bullets of a section."""
    items = (_joined(outline.lines, indexes) for indexes in _paragraphs(outline.lines, outline.within(meaning)))
    return [item[2:].replace("&lt;", "<") for item in items if item.startswith(("- ", "* ", "+ "))]
