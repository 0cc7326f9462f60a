"""What an ADR says in sentences: its deadlines, and the paragraphs that sum it up."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cache

from hygiene.documents import vocabulary
from hygiene.documents.dates import DayOrder
from hygiene.documents.deadlines import find_deadlines, find_delays
from hygiene.leases.model import Lease
from hygiene.records.fields import Zone
from hygiene.records.markup import own_words, plain
from hygiene.records.outline import Outline

_LONGEST_PARAGRAPH = 16 * 1024
_SUMMARY = 600
_OPENS_BLOCK = re.compile(r"[\s>]*+(?:[-*+] |\d+[.)] |\||\*\*[^*]{1,40}(?::\*\*|\*\*:))")


def prose_deadlines(
    outline: Outline, zone_of: list[Zone], since: date | None, order: DayOrder | None
) -> Iterator[Lease]:
    for section in outline.sections:
        # What the context says of dates is the state of the world then, not a promise.
        if section.meaning == "context" or not section.body or zone_of[section.body[0]] == "history":
            continue
        if not _mentions_review("\n".join(outline.lines[section.body.start : section.body.stop])):
            continue
        for indexes in _paragraphs(outline.lines, section.body):
            lines = [outline.lines[index] for index in indexes]
            text = " ".join(lines)
            if len(text) > _LONGEST_PARAGRAPH or not _mentions_review(text):
                continue
            text = re.sub(r"[*>]|(?<!\w)_|_(?!\w)", " ", own_words(text))
            words = " ".join(text.split()).lstrip("-+[] ")
            found = find_deadlines(words, order, reviews_only=True) if "20" in words else []
            for deadline in found or (find_delays(words, since) if since else []):
                last_word = words[deadline.start : deadline.end].split()[-1]
                index = next(
                    (index for index, line in zip(indexes, lines, strict=True) if last_word in line), indexes[0]
                )
                yield Lease("review", index + 1, deadline.day, in_prose=True)


def _mentions_review(text: str) -> bool:
    folded = vocabulary.fold(text)
    return any(stem in folded for stem in _stems(text.isascii()))


@cache
def _stems(ascii_only: bool) -> tuple[str, ...]:
    """Enough of each cue for a quick search, which rules out most paragraphs."""
    cues = (*vocabulary.phrases("deadlines.reviews"), *vocabulary.phrases("deadlines.itself"))
    stems = {max(re.split(r"[*^~]", cue), key=len).strip() for cue in cues}
    stems = {stem for stem in stems if stem.isascii() or not ascii_only}
    return tuple(sorted(stem for stem in stems if not any(other in stem for other in stems - {stem})))


def _paragraphs(lines: list[str], indexes: Iterable[int]) -> Iterator[list[int]]:
    """Paragraphs, list items and table rows."""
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


def summary(outline: Outline, *meanings: str) -> str:
    """The opening of the first of these sections that the record has, with any list that it leads into."""
    for meaning in meanings:
        parts: list[str] = []
        for indexes in _paragraphs(outline.lines, outline.within(meaning)):
            listed = _OPENS_BLOCK.match(outline.lines[indexes[0]])
            if sum(map(len, parts)) > (_SUMMARY if listed or (parts and parts[-1].endswith(":")) else 120):
                break
            parts.append(plain(" ".join(outline.lines[index].lstrip("> ") for index in indexes)[: 4 * _SUMMARY]))
        if text := "\n".join(parts):
            return text if len(text) <= 2 * _SUMMARY else text[: 2 * _SUMMARY].rstrip() + "…"
    return ""
