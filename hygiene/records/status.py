"""What an ADR says of its own standing, and which record took its place."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple, cast
from unicodedata import normalize

from hygiene.documents import vocabulary
from hygiene.documents.dates import find_dates
from hygiene.documents.vocabulary import Language
from hygiene.records.fields import Field, Zone
from hygiene.records.markup import LINK, own_words
from hygiene.records.model import Status
from hygiene.records.outline import Outline

_RANK: dict[Status, int] = {"proposed": 0, "active": 1, "rejected": 2, "retired": 2}
_LONGEST_VALUE = 600


class Word(NamedTuple):
    status: Status
    language: Language
    start: int
    end: int


class Standing(NamedTuple):
    """The status word that holds, and the line that it stands on."""

    word: Word
    line_index: int
    field: Field | None = None


@cache
def _status_pattern() -> re.Pattern[str]:
    return re.compile(
        vocabulary.any_of([phrase for name in _RANK for phrase in vocabulary.phrases(f"statuses.{name}")])
    )


def _folded(value: str) -> str:
    words = own_words(value[:_LONGEST_VALUE])
    return re.sub(r"-(?=[^\W\d])|_", " ", vocabulary.fold(normalize("NFC", words)))


def _words(folded: str) -> Iterator[Word]:
    for match in _status_pattern().finditer(folded):
        status, language = vocabulary.meanings("statuses")[vocabulary.squash(match[0])]
        before = " ".join(re.split(r"[,;.:(|—]", folded[: match.start()])[-1].split()[-3:])
        if not language.pattern("records.unreal").search(before):
            yield Word(cast(Status, status), language, *match.span())


@lru_cache(maxsize=512)
def status_of(value: str) -> Word | None:
    """The first status word decides, unless the value tells a history or is a template's list of choices."""
    folded = _folded(value)
    words = list(_words(folded))
    if _is_menu(folded, words):
        chosen = [word for word in words if value[: word.start].lower().endswith(("**", "[x] "))]
        return chosen[0] if len(chosen) == 1 else None
    if not words:
        return None
    current = words[0]
    if current.status == "retired" and _is_partial(folded, current):
        return current._replace(status="active")
    for word, following in zip(words[1:], [*(word.start for word in words[2:]), None], strict=False):
        gap = folded[current.end : word.start]
        arrow = gap.rstrip("*` ").endswith(("→", "->", "=>", "⇒", "➡", "➡️"))
        if arrow or (_is_padding(gap) and _moves_on(current, word, value, folded[:following])):
            current = word
    return current


def _is_menu(folded: str, words: list[Word]) -> bool:
    listed = {
        word.status
        for first, second in zip(words, words[1:], strict=False)
        if re.fullmatch(r"[\W\d]*?(?:[|/,]|\bor\b|\[.\])[\W\d]*", folded[first.end : second.start][:40])
        and not re.search(r"\d", folded[first.end : second.start])
        for word in (first, second)
    }
    return len(listed) > 2 or (len(listed) == 2 and "proposed" in listed and "," not in folded)


def _is_partial(folded: str, word: Word) -> bool:
    partly = word.language.pattern("records.partly")
    after = folded[word.end :]
    beside = (folded[max(word.start - 30, 0) : word.start], after[:12], *re.findall(r"\(([^()]{1,16})\)", after))
    return any(map(partly.search, beside)) or bool(partly.search(after.rstrip(" .")[-12:]))


def _is_padding(folded: str) -> bool:
    """Nothing but punctuation, dates and words such as "now" or "this decision was"."""
    for written in reversed(find_dates(folded)):
        folded = folded[: written.start] + folded[written.end :]
    rest = vocabulary.pattern("records.then").sub("", vocabulary.pattern("records.this").sub("", folded))
    return not any(map(str.isalpha, rest))


def _moves_on(current: Word, word: Word, value: str, folded: str) -> bool:
    """Whether a later status word is the next step of a history, rather than a remark."""
    if _RANK[word.status] <= _RANK[current.status]:
        return False
    if word.status == "retired" and _names_successor(value, folded, word.start):
        return True
    rest = folded[word.end :]
    return _is_padding(rest) and (bool(find_dates(rest)) or ":" not in rest) and not LINK.search(value, word.end)


def _names_successor(value: str, folded: str, start: int) -> bool:
    """Whether "superseded by" stands here, with another record, and for the whole of this one."""
    label = vocabulary.pattern("labels.superseded_by").match(folded, start)
    if not label or not reference(value[label.end() :]):
        return False
    rest = re.split(r"[.;](?:\s|$)", folded[label.end() :])[0]
    return not (vocabulary.pattern("records.partly").search(rest) or vocabulary.pattern("records.scope").search(rest))


def reference(text: str) -> str:
    """The record that the text opens by naming: a link's target, else its id. A placeholder or "N/A" names none."""
    text = text[:_LONGEST_VALUE].lstrip(" :*_\"'")
    link = LINK.search(text)
    if link and link.start() < 20:
        name = link[2] or link[4] or link[1] or ""
    else:
        found = re.match(r"\D{0,20}?((?:[A-Za-z]+-)*(?:ADR ?)?\d[\w./-]*)|\W*([\w./-]+\.(?:md|rst|adoc))", text)
        name = (found[1] or found[2]).rstrip(".") if found else ""
    nothing = vocabulary.pattern("records.nothing").match(vocabulary.fold(text).lstrip("([`-— "))
    return "" if nothing or re.search(r"(?i)xxx|nnn|yyyy|example\.md|^#?$|^(adr.?)?0+$", name) else name.strip()


def find_standing(outline: Outline, fields: list[Field], zone_of: list[Zone]) -> Standing | None:
    stated = [field for field in fields if field.meaning == "status"]
    own = [field for field in stated if field.zone in ("head", "foot")] or [f for f in stated if f.zone == "history"]
    for field in own:
        if standing := _stated(outline, field, own):
            return standing
    return next(_implied(outline, fields, zone_of, bool(own)), None)


def _stated(outline: Outline, field: Field, others: list[Field]) -> Standing | None:
    if field.form == "column":  # of several rows, the furthest step
        rows = [Standing(w, f.line_index, f) for f in others if f.form == "column" and (w := status_of(f.value))]
        return max(rows, key=lambda row: _RANK[row.word.status], default=None)
    word = status_of(field.value)
    standing = (
        Standing(word._replace(start=word.start + field.start, end=word.end + field.start), field.line_index, field)
        if word
        else None
    )
    if field.form != "below" and field.value:
        return standing
    if re.match(r"\W*\[ \]", field.value):
        standing = None
    for index in lines_below(outline, field):
        line = outline.lines[index]
        word, folded = status_of(line), _folded(line)
        if not word or "[ ]" in line or not _is_padding(folded[: word.start].replace("[x]", "")):
            continue
        if not standing or _moves_on(standing.word, word, line, folded):
            standing = Standing(word, index, field)
    return standing


def lines_below(outline: Outline, field: Field) -> range:
    """The rest of the section that a label heads."""
    section = next(section for section in outline.sections if field.line_index < section.body.stop)
    stop = section.body.stop if section.meaning == field.meaning else field.line_index
    while stop < section.body.stop and (stop == field.line_index or outline.lines[stop].strip()):
        stop += 1
    return range(field.line_index + 1, min(stop, field.line_index + 40))


def _implied(outline: Outline, fields: list[Field], zone_of: list[Zone], labelled: bool) -> Iterator[Standing]:
    """With no status field: a word that stands alone or labels a date at the top, or a badge."""
    if labelled:
        return
    events = [f for f in fields if f.meaning == "event" and f.zone == "head" and _is_padding(_folded(f.value))]
    found = [
        Standing(word, field.line_index)
        for field in events
        if (find_dates(field.value) or ":" not in outline.lines[field.line_index] + ":" * (field.form != "line"))
        and (word := status_of(outline.lines[field.line_index] or field.label))
    ]
    yield from sorted(found, key=lambda standing: -_RANK[standing.word.status])
    for index, line in enumerate(outline.lines[:30]):
        if zone_of[index] == "head" and re.search(r"(?i)/badge/(status|adr)\W", line) and (word := status_of(line)):
            yield Standing(word, index)


def title_status(title: str) -> Status | None:
    """An end that the title announces: "[superseded] Use X", "Use X (deprecated)", "REJECTED: Use X"."""
    for tag in re.findall(r"[\[(（【]([^][()（）【】]{2,60})[\])）】]|\b([A-Z]{6,12})(?=:| [-–—]|$)", title[:300]):
        text = "".join(tag)
        word = status_of(text)
        if word and _RANK[word.status] == 2 and word.start == 0:
            folded = _folded(text)
            if _is_padding(folded[word.end :]) or _names_successor(text, folded, 0):
                return word.status
    return None


def find_successor(outline: Outline, fields: list[Field], zone_of: list[Zone]) -> str:
    """The record that this one says replaces it as a whole."""
    for field in fields:
        if field.meaning == "superseded_by" and field.zone != "body" and field.form != "line":
            line = f"superseded by {field.value}"
            if _names_successor(line, _folded(line), 0):
                return reference(field.value)
    labels = vocabulary.phrases("labels.superseded_by")
    folded_text = vocabulary.fold("\n".join(outline.lines))
    present = [label for label in labels if label.split()[0] in folded_text]
    for index, line in enumerate(folded_text.split("\n") if present else ()):
        if any(label.split()[0] in line for label in present) and (name := _announced(outline, index, zone_of[index])):
            return name
    return ""


def _announced(outline: Outline, index: int, zone: Zone) -> str:
    line = outline.lines[index].replace("**", "  ")
    folded = re.sub(r"(?<=\w)  ", " ", _folded(line))
    line = re.sub(r"(?<=\w)  ", " ", line)
    label = vocabulary.pattern("labels.superseded_by").search(folded)
    if not label or not _names_successor(line, folded, label.start()):
        return ""
    before = re.split(r"[.!](?:\s|$)", line[: label.start()])[-1]
    if LINK.search(before) or re.search(r"(?i)adr.?\d|^\W*\d+\W*$(?<!\]: )(?<!\d\d\d: )", before):
        return ""  # it speaks of another record
    before = vocabulary.fold(before)
    wrapped = not before.strip("> ") and line[label.start()].islower() and outline.lines[index - 1].strip("> ")
    of_itself = vocabulary.pattern("records.this").search(before) or line.startswith("[^")
    if _is_padding(before) and not wrapped and (zone != "body" or of_itself):
        return reference(line[label.end() :])
    return ""
