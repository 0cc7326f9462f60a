"""The term of a lease as people type it: `6 months`, `for a year`, `until March 2027`, a condition."""

import re
from contextlib import suppress
from datetime import date
from difflib import get_close_matches
from typing import NamedTuple

from hygiene.config import MAX_DAYS
from hygiene.documents.dates import find_dates, find_durations
from hygiene.errors import HygieneError, Unreadable
from hygiene.leases.grammar import CONDITIONS, alternatives, parse_terms
from hygiene.leases.model import Condition, Lease
from hygiene.terminal import one_line

TERM_HELP = "a term is a length (90d, 6 months, 1y), a day (2030-01-31, March 2030) or a condition (exists uv.lock)"
_REASON_HELP = "to start a reason with such words, put a dash before it"
_MAX_WORDS = 40

_OPENING = r"(?:for|until|untill|till|til|to|through|thru|by|in|when|once|another)"
_PADDING = re.compile(rf"(?:{_OPENING} |the |next (?=\d)|end of |\+ ?)*", re.IGNORECASE)
_OPENS_A_TERM = re.compile(rf"{_OPENING}\b|next\b|end of\b|[-+]?\d", re.IGNORECASE)
_CONTINUES_A_TERM = re.compile(r"(?:or|and|plus|until|till|unless|from|after|ago)\b|[<>=]|[-+]?[\d.]+$", re.IGNORECASE)
_BEFORE_A_REASON = re.compile(r"(?::|--?|–|—)(?: |$)")
_NO_END = ("never", "forever", "ever", "always", "permanent", "permanently", "indefinitely")
# Spellings of a length that only a command has, and what `find_durations` knows them as.
_RESPELLINGS = (
    (r"\bhalf a year\b|\ba half[- ]year\b", "6 months"),
    (r"(?<=\d) ?(?:m|mos|mths?)\b", " months"),
    (r"(?<=\d) ?wks?\b", " weeks"),
    (r" more\b|,| and\b", ""),
    (r"^(?=(?:day|week|month|quarter|year)$)", "1 "),  # after "another"
)


class Term(NamedTuple):
    """What is to end a lease: a day, conditions, or the first of both."""

    last_day: date | None = None
    conditions: tuple[Condition, ...] = ()

    def __str__(self) -> str:
        """The term in a spelling that `parse_term` reads the same on any day."""
        return Lease("review", 1, self.last_day, self.conditions).terms()


def parse_term(text: str, today: date) -> Term:
    """Read a text that is a term and nothing else. Raises HygieneError, which says what would be understood."""
    spelled = " or ".join(_as_in_a_lease(words, today) for words in alternatives(_unquoted(text.strip())))
    try:
        lease = parse_terms(spelled, "review", 1)
    except Unreadable as error:
        raise HygieneError(_with_help(error.cause, spelled)) from None
    return Term(lease.last_day, lease.conditions)


def split_term(text: str, today: date) -> tuple[Term | None, str]:
    """The term that a text starts with, if any, and the reason that follows it.

    Raises HygieneError if words that were probably meant as a term would be taken for the reason. A dash or a colon
    before the reason settles that.
    """
    words = text.split()
    for length in range(min(len(words), _MAX_WORDS), 0, -1):
        if term := term_or_none(" ".join(words[:length]), today):
            is_set_off = words[length - 1].endswith((":", ".", ";"))
            rest = " ".join(words[length:])
            if _continues_a_term(rest) and not is_set_off:
                raise _not_understood(text, today)
            return term, _without_dash(rest)
    reason = " ".join(words)
    if not _BEFORE_A_REASON.match(reason) and _may_hold_a_term(reason, today):
        raise _not_understood(reason, today)
    return None, _without_dash(reason)


def _as_in_a_lease(alternative: str, today: date) -> str:
    """One of a term's alternatives as a lease would spell it: without its opening words, and a length as a day."""
    words = _PADDING.sub("", alternative, count=1)
    if words.lower() in _NO_END:
        raise HygieneError("for a lease with no end, give `renew --permanent`, `add --expires never` or `/keep`")
    if last_day := _end_of_length(words, today):
        if not 1 <= (last_day - today).days <= MAX_DAYS:
            raise HygieneError(f"a lease lasts from 1 to {MAX_DAYS} days, not {words}")
        return last_day.isoformat()
    return _unquoted(words)


def _end_of_length(words: str, today: date) -> date | None:
    """The day that a length such as "1 year and 6 months" reaches; None if the words are anything else."""
    words = words.lower()
    for pattern, spelling in _RESPELLINGS:
        words = re.sub(pattern, spelling, words)
    durations = find_durations(words)
    if not durations or " ".join(words[found.start : found.end] for found in durations) != words:
        return None
    last_day = today
    for duration in durations:
        last_day = duration.after(last_day)
    return last_day


def term_or_none(text: str, today: date) -> Term | None:
    """The term that some words of a sentence spell, whatever mark ends them."""
    if _BEFORE_A_REASON.fullmatch(text.rpartition(" ")[2]):
        return None
    with suppress(HygieneError):
        return parse_term(text.rstrip(",.:;!"), today)
    return None


def _continues_a_term(rest: str) -> bool:
    """Whether the words after a term qualify it or give another, instead of starting a reason."""
    starts = [found.start for found in find_durations(rest)] + [found.start for found in find_dates(rest)]
    return 0 in starts or bool(_CONTINUES_A_TERM.match(rest))


def _may_hold_a_term(reason: str, today: date) -> bool:
    """Whether a would-be reason starts as a term does, or names a length or a day to come."""
    first_word = reason.lower().lstrip("`").partition(" ")[0]
    if _OPENS_A_TERM.match(reason.lstrip("`")) or first_word in (*CONDITIONS, *_NO_END):
        return True
    if any(not reason[found.end :].startswith(" ago") for found in find_durations(reason)):
        return True
    return any(found.last is None or found.last > today for found in find_dates(reason))


def _not_understood(text: str, today: date) -> HygieneError:
    """Why a text was refused, by what is wrong with it as a term."""
    before_the_reason = re.split(r" (?:--?|–|—) |: ", text, maxsplit=1)[0]
    try:
        parse_term(before_the_reason, today)
    except HygieneError as error:
        return HygieneError(f"{error}; {_REASON_HELP}")
    return HygieneError(f"{one_line(text, 60)!r} is not understood; {TERM_HELP}; {_REASON_HELP}")


def _with_help(cause: str, spelled: str) -> str:
    """The grammar's complaint if it is about a condition or a real date, and else the terms that there are."""
    is_about_a_condition = any(get_close_matches(word, CONDITIONS, cutoff=0.8) for word in spelled.lower().split())
    has_faulty_date = any(found.fault for found in find_dates(spelled))
    if is_about_a_condition or has_faulty_date:
        return cause
    return f"{one_line(spelled, 60)!r} is not understood; {TERM_HELP}"


def _without_dash(reason: str) -> str:
    dash = _BEFORE_A_REASON.match(reason)
    return reason[dash.end() :] if dash else reason


def _unquoted(text: str) -> str:
    """A text without the backticks of a code span around all of it."""
    span = re.fullmatch(r"`([^`]*)`", text)
    return span[1] if span else text
