"""Deadlines in prose: "until March 2026", "revisit before 2026-11-30". A date that tells history is none.

A date is a deadline if a cue such as "until" stands beside it, and its clause looks ahead.
The words for both are in the table [deadlines] of each language.
"""

import re
from collections.abc import Iterator
from datetime import date
from typing import Literal, NamedTuple

from hygiene.documents.dates import DateMatch, DayOrder, find_dates, find_durations
from hygiene.languages import loader, vocabulary
from hygiene.languages.detect import LanguageDetector
from hygiene.languages.folding import fold, is_spaced
from hygiene.languages.loader import Language, languages

# A second look at the text itself; what its writers will do until then; or any other end.
Purpose = Literal["review", "promise", "end"]

# How many characters to look through: for a cue before and after a date, and on each side for its sentence.
_CUE_BEFORE = 60
_CUE_AFTER = 40
_SENTENCE_REACH = 160
# A block with more dates than this is a table of data.
_MOST_DATES = 20
_LONGEST_QUOTED_DATE = 24
_DATE_CUES = ("until", "by", "before", "at")
_QUOTED = r"`[^`]{1,200}`|\"[^\"]{1,200}\"|“[^“”]{1,200}”|«[^«»]{1,200}»|「[^「」]{1,200}」|://\S+"
_BARE_YEAR = r"(?<![a-z\d./#-])20[1-3]\d(?![a-z\d/%-]|[.,]\d)"
_SENTENCE_END = r"(?<!e\.g)(?<!i\.e)[.!?](?:\s|$)|[。;|]"
_CLAUSE_END = r"[,、:()—]| [-–] "


class Deadline(NamedTuple):
    """A deadline from its first word ("until") to its last. `day` is the last day of the period that it names."""

    start: int
    end: int
    day: date


class TimeLimit(NamedTuple):
    """A deadline with what it is for. Its date may be impossible or ambiguous."""

    start: int
    end: int
    date: DateMatch
    purpose: Purpose


class _CuedDate(NamedTuple):
    """A date together with the cue that may make it a limit."""

    cue: str  # the key in [deadlines] that lists the cue's words
    start: int
    end: int
    language: Language


def find_deadlines(text: str) -> list[Deadline]:
    """The deadlines in one block's plain text."""
    return [Deadline(limit.start, limit.end, limit.date.last) for limit in find_limits(text) if limit.date.last]


def find_limits(text: str, order: DayOrder | None = None) -> list[TimeLimit]:
    """The deadlines in one block's plain text, each with its purpose, and also those whose date has a fault."""
    folded = fold(text)
    if "20" not in folded:
        return []
    folded = _mask_quotations(folded)
    limits = []
    for found in _dates_and_years(text, folded, order)[:_MOST_DATES]:
        if folded[found.start] == "\0":
            continue
        is_bare_year = found.end - found.start == len("2026")
        for cued in _find_cues(folded, found.start, found.end, _DATE_CUES, is_bare_year):
            purpose = _WordsAroundDate(folded, cued).purpose()
            if purpose:
                limits.append(TimeLimit(cued.start, cued.end, found, purpose))
                break
    return limits


def find_delays(text: str, since: date) -> list[TimeLimit]:
    """Promises such as "we will review this in six months", counted from a day."""
    folded = _mask_quotations(fold(text))
    limits = []
    for duration in find_durations(folded)[:_MOST_DATES]:
        for cued in _find_cues(folded, duration.start, duration.end, ("delay",)):
            sentence = _WordsAroundDate(folded, cued)
            reviews_itself = sentence.purpose() == "review" and sentence.has("itself", sentence.before + sentence.after)
            if reviews_itself and not counts_from_an_event(folded[cued.end :]):
                period = DateMatch(duration.start, duration.end, first=since, last=duration.after(since))
                limits.append(TimeLimit(cued.start, cued.end, period, "review"))
    return limits


def counts_from_an_event(after: str) -> bool:
    """Whether the folded words after a length of time count it from a day that nobody knows: "after launch"."""
    clause = re.split(r"[.,;]", after[:_CUE_AFTER].replace("-", " "))[0]
    opening = " ".join(clause.lstrip("*_( ").split()[:4])
    if not vocabulary.pattern("deadlines.counted_from").match(opening):
        return False
    return not vocabulary.pattern("deadlines.outset").search(opening)


def _mask_quotations(folded: str) -> str:
    """The text with NUL in place of code and quoted speech, which are not the writer's own promise.

    A date that is alone in its quotes stays.
    """

    def mask(quotation: re.Match[str]) -> str:
        inside = quotation[0][1:-1]
        dates = find_dates(inside) if len(inside) <= _LONGEST_QUOTED_DATE else []
        if dates and (dates[0].start, dates[0].end) == (0, len(inside)):
            return f" {inside} "
        return "\0" * len(quotation[0])

    return re.sub(_QUOTED, mask, folded)


def _dates_and_years(text: str, folded: str, order: DayOrder | None) -> list[DateMatch]:
    """The dates, and the years that stand alone, in order."""
    dates = find_dates(text, order)
    taken = {position for found in dates for position in range(found.start, found.end)}
    for match in re.finditer(_BARE_YEAR, folded):
        if match.start() not in taken:
            year = int(match[0])
            dates.append(DateMatch(match.start(), match.end(), first=date(year, 1, 1), last=date(year, 12, 31)))
    return sorted(dates, key=lambda found: found.start)


def _find_cues(
    folded: str, start: int, end: int, cues: tuple[str, ...], is_bare_year: bool = False
) -> Iterator[_CuedDate]:
    """Each cue, in any language, that stands beside the date at this place."""
    window_start = max(start - _CUE_BEFORE, 0)
    window_end = min(end + _CUE_AFTER, len(folded))
    beside = (folded[window_start:start].rstrip(" :"), folded[end:window_end].lstrip(" "))
    for language in languages():
        before, after = _without_fillers(*beside, language)
        # Four digits may be a count or a port, unless words such as "end of" or a full stop say otherwise.
        may_be_number = is_bare_year and (before, after) == beside
        for cue in cues:
            if may_be_number and (cue != "until" or is_spaced(after[:1])):
                continue
            words = language.phrases(f"deadlines.{cue}")
            if word := _ending(before, words):
                yield _CuedDate(cue, window_start + len(before) - len(word), end, language)
            elif word := _opening(after, words):
                yield _CuedDate(cue, start, window_end - len(after) + len(word), language)


def _without_fillers(before: str, after: str, language: Language) -> tuple[str, str]:
    """The text on each side of a date, less the words such as "the end of" that part it from its cue."""
    fillers = language.phrases("deadlines.fillers")
    while filler := _ending(before, fillers):
        before = before.removesuffix(filler).rstrip(" -")
    while filler := _opening(after, fillers):
        after = after.removeprefix(filler).lstrip(" ")
    return before, after


def _ending(text: str, words: tuple[str, ...]) -> str:
    """The longest of the words that the text ends with, or ""."""
    if not text.endswith(words):
        return ""
    endings = (word for word in words if text.endswith(word))
    whole = (word for word in endings if not _run_together(text.removesuffix(word), word))
    return max(whole, key=len, default="")


def _opening(text: str, words: tuple[str, ...]) -> str:
    """The longest of the words that the text opens with, or "". Only words listed after a ~ may follow a date."""
    openings = (word[1:] for word in words if word.startswith("~") and text.startswith(word[1:]))
    whole = (word for word in openings if not _run_together(word, text.removeprefix(word)))
    return max(whole, key=len, default="")


def _run_together(left: str, right: str) -> bool:
    return is_spaced(left[-1:]) and is_spaced(right[:1])


class _WordsAroundDate:
    """The folded words around a cued date, which tell what the date is for."""

    def __init__(self, folded: str, cued: _CuedDate) -> None:
        self.cued = cued
        self.cued_words = folded[cued.start : cued.end]
        self.before = re.split(_SENTENCE_END, folded[max(cued.start - _SENTENCE_REACH, 0) : cued.start])[-1]
        self.after = re.split(_SENTENCE_END, folded[cued.end : cued.end + _SENTENCE_REACH])[0]
        self.clause = self._limited_clause()

    def _limited_clause(self) -> str:
        """The clause that the cued date limits, with a ~ in the date's place."""
        parting = f"{_CLAUSE_END}|{self.cued.language.pattern('deadlines.conjunctions').pattern}"
        left = [part.strip() for part in re.split(parting, self.before)]
        right = [part.strip() for part in re.split(parting, self.after)]
        if left[-1] or right[0]:
            return f"{left[-1]} ~ {right[0]}".strip()
        # "Until March, do this" and "Do this (until March)" stand apart from the clause that they limit.
        earlier = next((part for part in reversed(left) if part), "")
        later = next((part for part in right if part), "")
        in_brackets = self.before.rstrip().endswith("(")
        if earlier and (in_brackets or not later):
            return f"{earlier} ~"
        return f"{later} ~"

    def has(self, key: str, text: str) -> bool:
        """Whether the text holds a word that the language lists under this key of [deadlines]."""
        return bool(self.cued.language.pattern(f"deadlines.{key}").search(text))

    def clause_has(self, key: str) -> bool:
        return self.has(key, self.clause)

    def purpose(self) -> Purpose | None:
        """What the date is for; None if it is no deadline."""
        if self.has("examples", self.before) or self._tells_history():
            return None
        if self._asks_for_review():
            return "review"
        if self.cued.cue == "until":
            return self._purpose_of_until()
        return "end" if self._sets_an_end() else None

    def _tells_history(self) -> bool:
        # Other languages borrow cues such as "deadline", and keep their own verbs.
        words = f"{self.before} {self.after}"
        spoken = loader.language(LanguageDetector(words).detect(words))
        if self.clause_has("past") or spoken.pattern("deadlines.past").search(self.clause):
            return True
        return self.clause_has("perhaps_past") and not self.clause_has("orders") and not self.clause_has("states")

    def _asks_for_review(self) -> bool:
        if not self.clause_has("reviews") and not self.has("reviews", self.cued_words):
            return False
        return self.clause_has("itself") or not self.clause_has("data")

    def _purpose_of_until(self) -> Purpose | None:
        ends_a_range = self.has("ranges", self.before) or re.search(r"\b20\d\d\W*$", self.before)
        if not self.clause_has("orders") and (self.clause_has("data") or ends_a_range):
            return None
        if self.clause_has("itself"):
            return "review"
        return "promise" if self.clause_has("promises") else "end"

    def _sets_an_end(self) -> bool:
        """Whether "by" or "before" ends something, as in "remove it by March"."""
        if self.cued.cue not in ("by", "before") or self.clause_has("data"):
            return False
        return self.clause_has("endings") or (self.cued.cue == "by" and self.clause_has("orders"))
