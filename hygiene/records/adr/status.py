"""An ADR's status: the word that a value states, the field that holds it, and the record that took the ADR's place.

Calling a record retired takes it out of agents' sight, so every doubt is settled the other way.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple, cast
from unicodedata import normalize

from hygiene.documents.dates import find_dates
from hygiene.languages import vocabulary
from hygiene.languages.folding import fold, squash
from hygiene.languages.loader import Language, any_of
from hygiene.records.adr.fields import Field, lines_below, whole_line
from hygiene.records.adr.labels import LONGEST_LABEL, is_status_word
from hygiene.records.adr.outline import Outline
from hygiene.records.adr.values import LINK, LONGEST_VALUE, has_letters, named_record, own_words
from hygiene.records.model import ENDED, Status

# A history only ever moves up.
_RANK: dict[Status, int] = {"proposed": 0, "active": 1, "rejected": 2, "retired": 2}
_ARROWS = ("→", "->", "=>", "⇒", "➡", "➡️")
_UNTICKED = "[ ]"
_TOP_LINES = 30
_NOTICE_LENGTH = range(6, 90)
# Bounds on the work that one file can cause.
_MOST_STEPS = 8
_MOST_STATUS_FIELDS = 10
_MOST_MENTIONS = 100

_BETWEEN_CHOICES = re.compile(r"\W{0,20}(?:[|/,]|\bor\b|\[.\])\W{0,20}")
_TITLE_TAG = re.compile(
    r"[\[(（【](?P<bracketed>[^][()（）【】]{2,60})[\])）】]"
    r"|\b(?P<capitals>[A-Z]{6,12})(?=:| [-–—]|$)"
)
_FIRST_SENTENCE = re.compile(r"\W*+.{1,80}?[.!。](?=[*_]*(?:\s|$))")
_CAPTION = re.compile(r"\W*+(?P<words>[A-Z][A-Z ]{2,30}+)[:—–-] ")
_RECORD_NUMBER = re.compile(r"(?i)adr.?\d|^[-* ]*\d{1,4}\W*$")


class StatusWord(NamedTuple):
    """A word for a status, and where it stands in a value."""

    status: Status
    language: Language
    start: int
    end: int


class StatusField(NamedTuple):
    """The field in which an ADR states its status, and the word in it that holds."""

    word: StatusWord
    field: Field


def read_status(
    outline: Outline, fields: list[Field], stated: StatusField | None, title: str
) -> tuple[Status | None, str]:
    """The record's status, and its successor if it is retired.

    A successor, a tag in the title or a notice at the top ends a record whatever its status field says.
    """
    status = stated.word.status if stated else None
    successor = _find_successor(outline, fields)
    if status not in ENDED:
        announced: Status | None = "retired" if successor else _end_in_title(title)
        status = announced or _end_in_notice(outline) or status
    if status != "retired":
        return status, ""
    return status, successor or _mentioned_successor(outline, fields, stated)


def is_partly_superseded(stated: StatusField | None) -> bool:
    """Whether the status says that the record stands, though another has replaced or amended some of it."""
    if not stated or stated.word.status != "active":
        return False
    folded = _folded_words(stated.field.value)
    return any(word.status == "retired" for word in _status_words(folded))


# The word that a value states


@lru_cache(maxsize=512)
def status_word(value: str) -> StatusWord | None:
    """The status word that holds in a value: the first, unless the value tells a history or lists choices."""
    folded = _folded_words(value)
    words = list(_status_words(folded))
    if not words:
        return None
    if _lists_choices(folded, words):
        chosen = [word for word in words if value[: word.start].lower().endswith(("**", "[x] "))]
        return chosen[0] if len(chosen) == 1 else None
    if words[0].status == "retired" and _is_partial(folded, words[0]):
        return words[0]._replace(status="active")
    return _last_step(value, folded, words)


def _folded_words(value: str) -> str:
    words = own_words(value[:LONGEST_VALUE])
    return re.sub(r"-(?=[^\W\d])|_", " ", fold(normalize("NFC", words)))


def _status_words(folded: str) -> Iterator[StatusWord]:
    """Each status word that is not denied or merely foreseen, as in "not deprecated" or "will be accepted"."""
    for match in _status_pattern(ascii_only=folded.isascii()).finditer(folded):
        status, language = vocabulary.meanings("statuses")[squash(match[0])]
        clause = re.split(r"[,;.:(|—]", folded[: match.start()])[-1]
        last_words = " ".join(clause.split()[-3:])
        if not last_words or not language.pattern("records.unreal").search(last_words):
            yield StatusWord(cast(Status, status), language, match.start(), match.end())


@cache
def _status_pattern(ascii_only: bool) -> re.Pattern[str]:
    phrases = [phrase for status in _RANK for phrase in vocabulary.phrases(f"statuses.{status}")]
    return re.compile(any_of([phrase for phrase in phrases if phrase.isascii() or not ascii_only]))


def _lists_choices(folded: str, words: list[StatusWord]) -> bool:
    """Whether the value is a template's list, such as "proposed | accepted | deprecated"."""
    listed: set[Status] = set()
    for first, second in pairwise(words):
        if _BETWEEN_CHOICES.fullmatch(folded[first.end : second.start]):
            listed |= {first.status, second.status}
    if len(listed) == 2:
        return "proposed" in listed and not re.search(r"[,\d]", folded)
    return len(listed) > 2


def _is_partial(folded: str, word: StatusWord) -> bool:
    """Whether "in part" stands just before or after the word, at the value's end or in brackets."""
    before, after = folded[: word.start], folded[word.end :]
    places = (before[-30:], after[:12], after.rstrip(" .")[-12:], *re.findall(r"\(([^()]{1,16})\)", after))
    return any(word.language.pattern("records.partly").search(place) for place in places)


def _last_step(value: str, folded: str, words: list[StatusWord]) -> StatusWord:
    """The last word of a history such as "Proposed → Accepted"; or the first, if the others are only remarks."""
    current = words[0]
    stops = [word.start for word in words[2:]] + [len(value)]
    for word, stop in zip(words[1:_MOST_STEPS], stops, strict=False):
        gap = folded[current.end : word.start]
        # "Draft, implemented" tells of the work, not of the decision.
        may_be_step = _is_padding(gap) and (word.status != "active" or find_dates(folded))
        if _ends_in_arrow(gap) or (may_be_step and _is_next_step(current, word, value[:stop])):
            current = word
    return current


def _ends_in_arrow(gap: str) -> bool:
    """Whether an arrow leads on to the next word. In brackets, "Draft (=> Accepted)", it only names a hope."""
    return gap.rstrip("*` ").endswith(_ARROWS) and gap.count("(") <= gap.count(")")


def _is_next_step(current: StatusWord, word: StatusWord, value: str) -> bool:
    """Whether a later status word in this value is the next step of a history, rather than a remark."""
    if _RANK[word.status] <= _RANK[current.status]:
        return False
    if word.status == "retired" and _successor_at(value, word.start):
        return True
    rest = _folded_words(value)[word.end :]
    if not _is_padding(rest) or LINK.search(value, word.end):
        return False
    return ":" not in rest or bool(find_dates(rest))


def _is_padding(folded: str) -> bool:
    """Whether the text is nothing but punctuation, dates and words such as "now" or "this decision was"."""
    if not has_letters(folded):
        return True
    for found in reversed(find_dates(folded)):
        folded = folded[: found.start] + folded[found.end :]
    for key in ("records.this", "records.then"):
        folded = vocabulary.pattern(key).sub("", folded)
    return not has_letters(folded)


# The field that states the status


def find_status_field(outline: Outline, fields: list[Field]) -> StatusField | None:
    """Where the record states its own status: under that label, else in a word at the top, else in a badge."""
    labelled = [field for field in fields if field.meaning == "status"]
    own = [field for field in labelled if field.zone in ("head", "foot")]
    if not own:
        own = [field for field in labelled if field.zone == "history"]
    if own:
        return _labelled_status(outline, own)
    return _furthest(_events(outline, fields) or _verdicts(fields)) or _badge(outline)


def _labelled_status(outline: Outline, own: list[Field]) -> StatusField | None:
    for field in own[:_MOST_STATUS_FIELDS]:
        if field.form == "column":
            found = _furthest([row for row in own if row.form == "column"])
        else:
            found = _status_under_label(outline, field)
        if found:
            return found
    return None


def _furthest(steps: list[Field]) -> StatusField | None:
    """The step that has come furthest in a record's life."""
    stated = [StatusField(word, field) for field in steps if (word := status_word(field.value))]
    return max(stated, key=lambda step: _RANK[step.word.status], default=None)


def _status_under_label(outline: Outline, field: Field) -> StatusField | None:
    """The status that one label gives. Below it may stand the steps of a history, or boxes of which one is ticked."""
    current = _status_in_value(outline, field)
    if field.value and field.form != "below":
        return current
    for index in lines_below(outline, field):
        step = whole_line(outline, field, index)
        word = None if outline.continues_sentence(index) else status_word(step.value)
        if not word or not _opens_with(step.value, word):
            continue
        if not current or _is_next_step(current.word, word, step.value + outline.continuation(index)):
            current = StatusField(word, step)
    return current


def _status_in_value(outline: Outline, field: Field) -> StatusField | None:
    word = status_word(field.value)
    if not word or field.value.startswith(_UNTICKED):
        return None
    # Below the argument, a section called "State" may be about the program.
    if outline.argues_before(field.line_index) and not _opens_with(field.value, word):
        return None
    return StatusField(word, field)


def _opens_with(value: str, word: StatusWord) -> bool:
    before = _folded_words(value)[: word.start]
    return _UNTICKED not in value[:4] and _is_padding(before.replace("[x]", ""))


def _events(outline: Outline, fields: list[Field]) -> list[Field]:
    """The status words at the top that stand alone, or label a date."""
    events = []
    for field in fields:
        if (field.meaning, field.zone, field.form) != ("event", "head", "line"):
            continue
        is_dated_or_alone = find_dates(field.value) or ":" not in outline.lines[field.line_index]
        if is_dated_or_alone and _is_padding(_folded_words(field.value)):
            events.append(whole_line(outline, field, field.line_index))
    return events


def _verdicts(fields: list[Field]) -> list[Field]:
    """The fields at the top that are labelled "Decision" and hold nothing but a status word."""
    decisions = (field for field in fields if field.meaning == "decision" and field.zone == "head")
    return [field for field in decisions if is_status_word(field.value[:LONGEST_LABEL])]


def _badge(outline: Outline) -> StatusField | None:
    for index, line in enumerate(outline.lines[:_TOP_LINES]):
        word = status_word(line) if re.search(r"/badge/(?i:status|adr)\W", line) else None
        if word:
            return StatusField(word, Field("status", word.language, "", line, index, 0, len(line), "below", "head"))
    return None


# An end that is announced outside the status field


def _end_in_title(title: str) -> Status | None:
    """The end that a title announces: "[superseded] Use X", "Use X (deprecated)", "REJECTED: Use X"."""
    for match in _TITLE_TAG.finditer(title):
        tag = match["bracketed"] or match["capitals"]
        word = status_word(tag)
        if not word or word.start > 0 or word.status not in ENDED:
            continue
        if _is_partial(fold(title), word._replace(start=match.start(), end=match.end())):
            continue
        # In "Old cache REMOVED", the word is what was decided.
        ends_a_phrase = match["capitals"] and title[: match.start()].rstrip()[-1:].isalnum()
        if ends_a_phrase and not vocabulary.pattern("records.banners").fullmatch(fold(tag)):
            continue
        if _is_padding(_folded_words(tag)[word.end :]) or _successor_at(tag, 0):
            return word.status
    return None


def _end_in_notice(outline: Outline) -> Status | None:
    """The end that a notice at the top announces: "This decision is deprecated." or, as a callout, "Obsolete"."""
    for index, line in enumerate(outline.lines[:_TOP_LINES]):
        if outline.zones[index] != "head" or outline.continues_sentence(index):
            continue
        is_callout = line.startswith((">", "!!!", ":::"))
        opening = _opening_of_notice(line, outline.line(index + 1), is_callout)
        word = status_word(opening) if len(opening) in _NOTICE_LENGTH else None
        if word and _announces_end(opening, word, is_callout):
            return word.status
    return None


def _opening_of_notice(line: str, next_line: str, is_callout: bool) -> str:
    """The line's first sentence; or all of a callout that ends with its line."""
    sentence = _FIRST_SENTENCE.match(line)
    if sentence:
        return sentence[0]
    wraps = next_line.lstrip("> ")[:1].islower()
    return line if is_callout and not wraps else ""


def _announces_end(opening: str, word: StatusWord, is_callout: bool) -> bool:
    folded = _folded_words(opening)
    before, after = folded[: word.start], folded[word.end :]
    if word.status not in ENDED or not _is_padding(before + after):
        return False
    if vocabulary.pattern("records.this").search(before):
        return True
    # "Superseded [ADR 2]" and "Deprecated: the old flag" tell of something else.
    if not is_callout or re.search(r"[:\[]", opening[word.end :]):
        return False
    return bool(vocabulary.pattern("records.banners").fullmatch(folded[word.start : word.end]))


# The successor


def _find_successor(outline: Outline, fields: list[Field]) -> str:
    """The record that this one says replaces it as a whole, in a field or in a sentence; or ""."""
    for field in fields:
        # A label on a line is read below, with the rest of its sentence.
        if field.meaning != "superseded_by" or field.zone == "body" or field.form == "line":
            continue
        name = _whole_successor(field.value)
        if name and _UNTICKED not in outline.lines[field.line_index]:
            return name
    for index in outline.lines_with(_first_words_of_superseded_by())[:_MOST_MENTIONS]:
        name = _successor_in_sentence(outline, index)
        if name:
            return name
    return ""


@cache
def _first_words_of_superseded_by() -> tuple[str, ...]:
    """The words to search for. Bold type may part the first word of the phrase from the second."""
    return tuple({phrase.split()[0] for phrase in vocabulary.phrases("labels.superseded_by")})


def _successor_in_sentence(outline: Outline, index: int) -> str:
    """The record named after "This ADR is superseded by"; or, outside the body, after "Superseded by" alone."""
    line = outline.lines[index][:LONGEST_VALUE].replace("**", "").rstrip()
    phrase = vocabulary.pattern("labels.superseded_by").search(_folded_words(line))
    if not phrase:
        return ""
    subject = re.split(r"[.!](?:\s|$)", line[: phrase.start()])[-1]
    if outline.zones[index] == "head":
        subject = _without_caption(subject)
    subject_is_above = not subject.strip("> ") and outline.continues_sentence(index)
    if subject_is_above or not _may_be_this_record(subject):
        return ""
    names_itself = vocabulary.pattern("records.this").search(fold(subject)) or line.startswith("[^")
    if outline.zones[index] == "body" and not names_itself:
        return ""
    rest = line[phrase.end() :]
    if names_itself and not rest:
        rest = outline.line(index + 1).lstrip("> ")
    return _whole_successor(rest + outline.continuation(index))


def _without_caption(subject: str) -> str:
    """The words before "superseded by", less a caption in capitals: "LEGACY DOCUMENT: This ADR is"."""
    caption = _CAPTION.match(subject)
    if not caption or vocabulary.pattern("records.partly").search(caption["words"].lower()):
        return subject
    if vocabulary.pattern("records.this").match(fold(subject), caption.end()):
        return subject[caption.end() :]
    return subject


def _may_be_this_record(subject: str) -> bool:
    """Whether the words before "superseded by" name no other record and no other thing, and are no empty box."""
    if LINK.search(subject) or _RECORD_NUMBER.search(subject) or _UNTICKED in subject:
        return False
    return _is_padding(fold(subject))


def _successor_at(value: str, start: int) -> str:
    """The record that a "superseded by" at this place names, if it replaces the whole of this one."""
    phrase = vocabulary.pattern("labels.superseded_by").match(_folded_words(value), start)
    return _whole_successor(value[phrase.end() :]) if phrase else ""


def _whole_successor(text: str) -> str:
    """The record that the text names, unless its sentence adds "in part" or "for the mail jobs"."""
    sentence = re.split(r"[.;](?:\s|$)", _folded_words(text))[0]
    if any(vocabulary.pattern(key).search(sentence) for key in ("records.partly", "records.scope")):
        return ""
    return named_record(text)


def _mentioned_successor(outline: Outline, fields: list[Field], stated: StatusField | None) -> str:
    """The successor of a record that is known to be retired, for which a looser mention will do."""
    for text in _mentions(outline, fields, stated):
        name = named_record(re.sub(r"\[\^\w+\]", "", text))
        may_be_date = name[:1].isdigit() and not LINK.search(text) and find_dates(text[:LONGEST_VALUE])
        if name and not may_be_date:
            return name
    return ""


def _mentions(outline: Outline, fields: list[Field], stated: StatusField | None) -> Iterator[str]:
    """The texts that may open with the successor's name, likeliest first."""
    if stated:
        yield stated.field.value[stated.word.end :]
        yield stated.field.value
    yield from (field.value for field in fields if field.meaning in ("superseded_by", "see"))
    for index in outline.lines_with(vocabulary.stems("records.in_favour"))[:_MOST_MENTIONS]:
        phrase = vocabulary.pattern("records.in_favour").search(fold(outline.lines[index]))
        if phrase and outline.zones[index] != "body":
            yield outline.lines[index][phrase.end() :]
