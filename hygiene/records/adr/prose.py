"""What an ADR says in sentences: its deadlines, and the paragraphs that sum it up."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import islice, takewhile
from typing import NamedTuple

from hygiene.documents.dates import DateMatch, DayOrder, find_durations
from hygiene.documents.deadlines import TimeLimit, find_delays, find_limits
from hygiene.documents.markdown import MAX_BLOCK_CHARACTERS
from hygiene.languages import vocabulary
from hygiene.languages.folding import fold
from hygiene.records.adr.fields import Field
from hygiene.records.adr.outline import Outline
from hygiene.records.adr.values import own_words, plain

# A summary takes another paragraph while it is shorter than the first of these, and another item than the second.
_ENOUGH_PARAGRAPHS = 120
_ENOUGH_ITEMS = 600
_LONGEST_SUMMARY = 1200
_WORDS_TO_WHEN = 5
_MOST_ITEMS = 10
_LIST_ITEM = re.compile(r"[\s>]*+(?:[-*+]|\d+[.)]) ")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.) +|(?<=。)")
_TICKED = re.compile(r"[\s>]*+(?:[-*+]|\d+[.)]) +(?:\[[xX]\]|✅)")
# A list item, a table row or a label.
_OPENS_ITEM = re.compile(r"[\s>]*+(?:[-*+] |\d+[.)] |\||\*\*[^*]{1,40}(?::\*\*|\*\*:)|[A-Z][\w ]{2,20}: )")
_EMPHASIS_OR_QUOTE = re.compile(r"[*>]|(?<!\w)_|_(?!\w)")


class ProseDeadline(NamedTuple):
    line: int
    date: DateMatch


def prose_deadlines(outline: Outline, since: date | None, order: DayOrder | None) -> Iterator[ProseDeadline]:
    """Each deadline for a review, and each promise that the decision limits. "In six months" counts from `since`."""
    decision = set(outline.within("decision"))
    cued = set(outline.lines_with(vocabulary.stems("deadlines.reviews", "deadlines.itself")))
    cued |= {index for index in decision if "20" in outline.lines[index]}
    for paragraph in _paragraphs_that_look_ahead(outline, cued):
        for index, limit in _limits(outline.lines, paragraph, since, order):
            if limit.purpose == "review" or (limit.purpose == "promise" and index in decision):
                yield ProseDeadline(index + 1, limit.date)


def _paragraphs_that_look_ahead(outline: Outline, cued: set[int]) -> Iterator[list[int]]:
    """The paragraphs with one of these lines. The context, the evidence and the history tell only of the past."""
    for section in outline.sections:
        if section.meaning in ("context", "evidence") or cued.isdisjoint(section.body):
            continue
        for paragraph in _paragraphs(outline.lines, section.body):
            if not cued.isdisjoint(paragraph) and outline.zones[paragraph[0]] != "history":
                yield paragraph


def _limits(
    lines: list[str], paragraph: list[int], since: date | None, order: DayOrder | None
) -> Iterator[tuple[int, TimeLimit]]:
    """Each limit in a paragraph that is no finished task, with the index of its line."""
    text = " ".join(lines[index] for index in paragraph)[:MAX_BLOCK_CHARACTERS]
    may_hold_limit = "20" in fold(text) or (since and find_durations(text))
    if not may_hold_limit or _TICKED.match(text):
        return
    words = " ".join(_EMPHASIS_OR_QUOTE.sub(" ", own_words(text)).split()).lstrip("-+[] ")
    limits = find_limits(words, order)
    if since and not limits:
        limits = find_delays(words, since)
    for limit in limits:
        last_word = words[limit.date.start : limit.date.end].split()[-1]
        yield next((index for index in paragraph if last_word in lines[index]), paragraph[0]), limit


def summary(outline: Outline, fields: list[Field], meaning: str) -> str:
    """The opening of the section with this meaning; else the paragraph that has such a label."""
    text = opening(outline, outline.within(meaning))
    if not text:
        labelled = (field for field in fields if field.meaning == meaning and field.value)
        text = next((_labelled_paragraph(outline, field) for field in labelled), "")
    if len(text) > _LONGEST_SUMMARY:
        return text[:_LONGEST_SUMMARY].rstrip() + "…"
    return text


def revisit_sentence(outline: Outline, labelled_lines: set[int]) -> str:
    """The first sentence that says when to look at the decision again: "Revisit this if the team doubles"."""
    cued = set(outline.lines_with(vocabulary.stems("deadlines.reviews"))) - labelled_lines
    for paragraph in _paragraphs_that_look_ahead(outline, cued):
        for sentence in _SENTENCE_END.split(_text_of(outline.lines, paragraph).lstrip("-*+ ")):
            if _names_a_circumstance(fold(sentence)):
                is_lead_in = sentence.endswith((":", "："))
                below = range(paragraph[0], outline.section_at(paragraph[0]).body.stop)
                return opening(outline, below) if is_lead_in else sentence
    return ""


def _names_a_circumstance(sentence: str) -> bool:
    """Whether a folded sentence has "revisit" with "when" soon after it, or opens with "if"."""
    revisit = vocabulary.pattern("deadlines.reviews").search(sentence)
    if not revisit or revisit[0].startswith(("review", "for review")) or revisit[0].endswith("ed"):
        return False
    if re.search(r"\b(?:not|never|n't) \w* ?$", sentence[: revisit.start()]):
        return False
    when = vocabulary.pattern("records.when")
    return bool(when.match(sentence) or when.search(" ".join(sentence[revisit.end() :].split()[:_WORDS_TO_WHEN])))


def opening(outline: Outline, indexes: Iterable[int]) -> str:
    """The first paragraph or so among these lines, with any list that it leads into."""
    parts: list[str] = []
    for paragraph in _paragraphs(outline.lines, indexes):
        is_led_into = bool(parts) and parts[-1].endswith(":")
        is_item = _OPENS_ITEM.match(outline.lines[paragraph[0]])
        enough = _ENOUGH_ITEMS if is_item or is_led_into else _ENOUGH_PARAGRAPHS
        if sum(map(len, parts)) > enough:
            break
        parts.append(_text_of(outline.lines, paragraph))
    return "\n".join(parts)


def _labelled_paragraph(outline: Outline, field: Field) -> str:
    """A field's value, with the lines that it wraps onto; or the list below its label."""
    if field.form not in ("line", "below"):
        return plain(field.value)
    rest_of_section = range(field.line_index, outline.section_at(field.line_index).body.stop)
    paragraphs = list(islice(_paragraphs(outline.lines, rest_of_section), _MOST_ITEMS))
    items = list(takewhile(lambda item: _LIST_ITEM.match(outline.lines[item[0]]), paragraphs))
    if field.form == "below" and len(items) > 1:
        return "\n".join(_text_of(outline.lines, item) for item in items)
    paragraph = paragraphs[0] if paragraphs else []
    return plain(f"{field.value} {_text_of(outline.lines, paragraph[1:])}")


def bullets(outline: Outline, meaning: str) -> list[str]:
    """The text of each bullet in the section with this meaning."""
    texts = (_text_of(outline.lines, paragraph) for paragraph in _paragraphs(outline.lines, outline.within(meaning)))
    return [text[2:].replace("&lt;", "<") for text in texts if text.startswith(("- ", "* ", "+ "))]


def _paragraphs(lines: list[str], indexes: Iterable[int]) -> Iterator[list[int]]:
    """These lines, grouped into paragraphs, list items, labelled lines and table rows."""
    current: list[int] = []
    for index in indexes:
        has_words = bool(lines[index].strip("-=*_#~>|: \t"))
        if current and (not has_words or _OPENS_ITEM.match(lines[index])):
            yield current
            current = []
        if has_words:
            current.append(index)
    if current:
        yield current


def _text_of(lines: list[str], paragraph: list[int]) -> str:
    source = " ".join(lines[index].lstrip("> ") for index in paragraph)
    return plain(source[: 2 * _LONGEST_SUMMARY])
