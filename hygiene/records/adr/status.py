"""Which status some words state."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple, cast
from unicodedata import normalize

from hygiene.documents import vocabulary
from hygiene.documents.dates import find_dates
from hygiene.documents.vocabulary import Language
from hygiene.records.adr.markup import LINK, LONGEST_VALUE, own_words, reference
from hygiene.records.model import Status

# A history only ever moves up.
RANK: dict[Status, int] = {"proposed": 0, "active": 1, "rejected": 2, "retired": 2}
_ARROWS = ("→", "->", "=>", "⇒", "➡", "➡️")


class Word(NamedTuple):
    status: Status
    language: Language
    start: int
    end: int


@lru_cache(maxsize=512)
def status_of(value: str) -> Word | None:
    """The first status word decides, unless the value tells a history or is a template's list of choices."""
    folded = folded_words(value)
    words = list(_words(folded))
    if _is_menu(folded, words):
        chosen = [word for word in words if value[: word.start].lower().endswith(("**", "[x] "))]
        return chosen[0] if len(chosen) == 1 else None
    if not words:
        return None
    current = words[0]
    if current.status == "retired" and _is_partial(folded, current):
        return current._replace(status="active")
    for word, following in zip(words[1:8], [*(word.start for word in words[2:]), None], strict=False):
        gap = folded[current.end : word.start]
        # "Draft, implemented" tells of the work, not of the decision.
        is_step = is_padding(gap) and (word.status != "active" or find_dates(folded))
        # "Draft (=> Accepted)" names the status that is hoped for.
        arrow = gap.rstrip("*` ").endswith(_ARROWS) and gap.count("(") <= gap.count(")")
        if arrow or (is_step and moves_on(current, word, value[:following])):
            current = word
    return current


def folded_words(value: str) -> str:
    words = own_words(value[:LONGEST_VALUE])
    return re.sub(r"-(?=[^\W\d])|_", " ", vocabulary.fold(normalize("NFC", words)))


@cache
def _pattern(ascii_only: bool) -> re.Pattern[str]:
    phrases = [phrase for status in RANK for phrase in vocabulary.phrases(f"statuses.{status}")]
    return re.compile(vocabulary.any_of([phrase for phrase in phrases if phrase.isascii() or not ascii_only]))


def _words(folded: str) -> Iterator[Word]:
    for match in _pattern(folded.isascii()).finditer(folded):
        status, language = vocabulary.meanings("statuses")[vocabulary.squash(match[0])]
        before = " ".join(re.split(r"[,;.:(|—]", folded[: match.start()])[-1].split()[-3:])
        if not (before and language.pattern("records.unreal").search(before)):
            yield Word(cast(Status, status), language, *match.span())


def _is_menu(folded: str, words: list[Word]) -> bool:
    listed = {
        word.status
        for first, second in pairwise(words)
        if re.fullmatch(r"\W{0,20}(?:[|/,]|\bor\b|\[.\])\W{0,20}", folded[first.end : second.start])
        for word in (first, second)
    }
    return len(listed) > 2 or (len(listed) == 2 and "proposed" in listed and not re.search(r"[,\d]", folded))


def _is_partial(folded: str, word: Word) -> bool:
    after = folded[word.end :]
    beside = (
        folded[: word.start][-30:],
        after[:12],
        after.rstrip(" .")[-12:],
        *re.findall(r"\(([^()]{1,16})\)", after),
    )
    return any(map(word.language.pattern("records.partly").search, beside))


def is_padding(folded: str) -> bool:
    """Nothing but punctuation, dates and words such as "now" or "this decision was"."""
    if not any(map(str.isalpha, folded)):
        return True
    for written in reversed(find_dates(folded)):
        folded = folded[: written.start] + folded[written.end :]
    rest = vocabulary.pattern("records.then").sub("", vocabulary.pattern("records.this").sub("", folded))
    return not any(map(str.isalpha, rest))


def moves_on(current: Word, word: Word, value: str) -> bool:
    """Whether a later status word in this value is the next step of a history, rather than a remark."""
    if RANK[word.status] <= RANK[current.status]:
        return False
    if word.status == "retired" and successor_at(value, word.start):
        return True
    rest = folded_words(value)[word.end :]
    return is_padding(rest) and (bool(find_dates(rest)) or ":" not in rest) and not LINK.search(value, word.end)


def successor_at(value: str, start: int) -> str:
    """The record that a "superseded by" at this place names, if it replaces the whole of this one."""
    folded = folded_words(value)
    label = vocabulary.pattern("labels.superseded_by").match(folded, start)
    return whole_successor(value[label.end() :]) if label else ""


def whole_successor(value: str) -> str:
    rest = re.split(r"[.;](?:\s|$)", folded_words(value))[0]
    limited = vocabulary.pattern("records.partly").search(rest) or vocabulary.pattern("records.scope").search(rest)
    return "" if limited else reference(value)


def title_status(title: str) -> Status | None:
    """An end that the title announces: "[superseded] Use X", "Use X (deprecated)", "REJECTED: Use X"."""
    for tag in re.findall(r"[\[(（【]([^][()（）【】]{2,60})[\])）】]|\b([A-Z]{6,12})(?=:| [-–—]|$)", title):
        text = "".join(tag)
        word = status_of(text)
        ends = word and word.start == 0 and word.status in ("retired", "rejected")
        if word and ends and (is_padding(folded_words(text)[word.end :]) or successor_at(text, 0)):
            return word.status
    return None
