"""Deadlines in prose: "until March 2026", "revisit before 2026-11-30". A date that tells history is none."""

import re
from collections.abc import Iterator
from datetime import date
from typing import Literal, NamedTuple

from hygiene.documents import vocabulary
from hygiene.documents.dates import DayOrder, Written, find_dates
from hygiene.documents.durations import find_durations
from hygiene.documents.vocabulary import Language

# A second look at the text itself; what its writers will do until then; or any other end.
Purpose = Literal["review", "promise", "end"]

# How far to look, on each side of a date, for the rest of its clause.
_REACH = 160
# A block with more dates than this is a table of data.
_MOST_DATES = 20
_QUOTED = r"`[^`]{1,200}`|\"[^\"]{1,200}\"|“[^“”]{1,200}”|«[^«»]{1,200}»|「[^「」]{1,200}」|://\S+"
_SENTENCE_END = r"(?<!e\.g)(?<!i\.e)[.!?](?:\s|$)|[。;|]"
_CLAUSE_END = r"[,、:()—]| [-–] "


class Deadline(NamedTuple):
    """From its first word ("until") to its last; `day` is the last day of the period that it names."""

    start: int
    end: int
    day: date


class Limit(NamedTuple):
    start: int
    end: int
    date: Written
    purpose: Purpose


class _Phrase(NamedTuple):
    """A date with the word that makes it a limit."""

    kind: str  # the key in [deadlines] that lists that word
    start: int
    end: int
    language: Language


def find_deadlines(text: str) -> list[Deadline]:
    """The deadlines in one block's plain text."""
    return [Deadline(limit.start, limit.end, limit.date.last) for limit in find_limits(text) if limit.date.last]


def find_limits(text: str, order: DayOrder | None = None) -> list[Limit]:
    """The same, with what each is for, and with those whose date is impossible or ambiguous."""
    folded = vocabulary.fold(text)
    if "20" not in folded:
        return []
    folded = _without_quotations(folded)
    found = []
    for written in _dates_and_years(text, folded, order)[:_MOST_DATES]:
        if folded[written.start] == "\0":
            continue
        bare_year = written.end - written.start == 4
        for phrase in _phrases(folded, written.start, written.end, ("until", "by", "before", "at"), bare_year):
            if purpose := _purpose(folded, phrase):
                found.append(Limit(phrase.start, phrase.end, written, purpose))
                break
    return found


def find_delays(text: str, since: date) -> list[Limit]:
    """Promises such as "we will review this in six months", counted from a day."""
    folded = _without_quotations(vocabulary.fold(text))
    return [
        Limit(phrase.start, phrase.end, Written(duration.start, duration.end, since, duration.after(since)), "review")
        for duration in find_durations(folded)[:_MOST_DATES]
        for phrase in _phrases(folded, duration.start, duration.end, ("delay",))
        if _purpose(folded, phrase) == "review"
        and phrase.language.pattern("deadlines.itself").search("".join(_sentence(folded, phrase)))
        and not counts_from_an_event(folded[phrase.end :])
    ]


def counts_from_an_event(after: str) -> bool:
    """Whether the folded words after a length of time count it from a day that nobody knows: "after launch"."""
    rest = " ".join(re.split(r"[.,;]", after[:40].replace("-", " "))[0].lstrip("*_( ").split()[:4])
    return bool(
        vocabulary.pattern("deadlines.counted_from").match(rest)
        and not vocabulary.pattern("deadlines.outset").search(rest)
    )


def _without_quotations(folded: str) -> str:
    """Code and quoted speech are not the writer's own promise, unless the date is all that they hold."""

    def hide(match: re.Match[str]) -> str:
        inside = match[0][1:-1]
        dates = find_dates(inside) if len(inside) < 25 else []
        alone = dates and dates[0][:2] == (0, len(inside))
        return f" {inside} " if alone else "\0" * len(match[0])

    return re.sub(_QUOTED, hide, folded)


def _dates_and_years(text: str, folded: str, order: DayOrder | None) -> list[Written]:
    dates = find_dates(text, order)
    taken = {position for written in dates for position in range(written.start, written.end)}
    years = [
        Written(*match.span(), date(int(match[0]), 1, 1), date(int(match[0]), 12, 31))
        for match in re.finditer(r"(?<![a-z\d./#-])20[1-3]\d(?![a-z\d/%-]|[.,]\d)", folded)
        if match.start() not in taken
    ]
    return sorted(dates + years, key=lambda written: written.start)


def _phrases(folded: str, start: int, end: int, kinds: tuple[str, ...], bare_year: bool = False) -> Iterator[_Phrase]:
    floor = max(start - 60, 0)
    for language in vocabulary.languages():
        before, after = folded[floor:start].rstrip(" :"), folded[end : end + 40].lstrip(" ")
        tail = len(after)
        fillers = language.phrases("deadlines.fillers")
        while filler := _ending(before, fillers):
            before = before[: -len(filler)].rstrip(" -")
        while filler := _opening(after, fillers):
            after = after[len(filler) :].lstrip(" ")
        # Four digits may be a count or a port, unless words such as "end of" or a full stop say otherwise.
        filled = len(after) < tail or len(before) < len(folded[floor:start].rstrip(" :"))
        for kind in kinds:
            if bare_year and not filled and (kind != "until" or vocabulary.is_spaced(after[:1])):
                continue
            words = language.phrases(f"deadlines.{kind}")
            if word := _ending(before, words):
                yield _Phrase(kind, floor + len(before) - len(word), end, language)
            elif word := _opening(after, words):
                yield _Phrase(kind, start, min(end + 40, len(folded)) - len(after) + len(word), language)


def _ending(text: str, words: tuple[str, ...]) -> str:
    """The longest of the words that the text ends with."""
    if not text.endswith(words):
        return ""
    fits = (word for word in words if text.endswith(word) and not _run_together(text[: -len(word)], word))
    return max(fits, key=len, default="")


def _opening(text: str, words: tuple[str, ...]) -> str:
    """The longest of the words that follow a date, which are listed after a ~, that the text opens with."""
    following = (word[1:] for word in words if word[0] == "~" and text.startswith(word[1:]))
    return max((word for word in following if not _run_together(word, text[len(word) :])), key=len, default="")


def _run_together(left: str, right: str) -> bool:
    return vocabulary.is_spaced(left[-1:]) and vocabulary.is_spaced(right[:1])


def _sentence(folded: str, phrase: _Phrase) -> tuple[str, str]:
    before = re.split(_SENTENCE_END, folded[max(phrase.start - _REACH, 0) : phrase.start])[-1]
    return before, re.split(_SENTENCE_END, folded[phrase.end : phrase.end + _REACH])[0]


def _clause(before: str, after: str, language: Language) -> str:
    """The words that the phrase belongs to, with a ~ in its place."""
    parting = f"{_CLAUSE_END}|{language.pattern('deadlines.conjunctions').pattern}"
    left = [part.strip() for part in re.split(parting, before)]
    right = [part.strip() for part in re.split(parting, after)]
    if left[-1] or right[0]:
        return f"{left[-1]} ~ {right[0]}".strip()
    # "Until March, do this" and "Do this (until March)" stand apart from the clause that they limit.
    earlier, later = next(filter(None, reversed(left)), ""), next(filter(None, right), "")
    return f"{earlier} ~" if earlier and (before.rstrip().endswith("(") or not later) else f"{later} ~"


def _purpose(folded: str, phrase: _Phrase) -> Purpose | None:
    before, after = _sentence(folded, phrase)
    clause = _clause(before, after, phrase.language)

    def says(key: str, text: str = clause) -> bool:
        return bool(phrase.language.pattern(f"deadlines.{key}").search(text))

    if says("examples", before) or says("past"):
        return None
    ordered, of_data = says("orders"), says("data")
    if says("perhaps_past") and not ordered and not says("states"):
        return None
    if (says("reviews") or says("reviews", folded[phrase.start : phrase.end])) and (not of_data or says("itself")):
        return "review"
    if phrase.kind == "until":
        if not ordered and (of_data or says("ranges", before) or re.search(r"\b20\d\d\W*$", before)):
            return None
        return "review" if says("itself") else "promise" if says("promises") else "end"
    cued = (phrase.kind in ("by", "before") and says("endings")) or (phrase.kind == "by" and ordered)
    return "end" if cued and not of_data else None
