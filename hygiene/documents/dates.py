"""Dates and lengths of time in any spelling. A date that is impossible or ambiguous is named as such, never guessed."""

import re
from calendar import monthrange
from collections.abc import Iterable
from datetime import date, timedelta
from functools import cache
from typing import Literal, NamedTuple

from hygiene.errors import Unreadable
from hygiene.languages import vocabulary
from hygiene.languages.folding import fold, squash

DayOrder = Literal["day-first", "month-first"]

LONGEST_DATE = 80  # characters, with its weekday and time of day
_LONGEST_QUOTE = 40

_YEAR = r"(?P<year>(?:19|2\d)\d\d|9999)"
_WORD = r"(?P<name>[^\W\d_]{3,12})"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|o|-?го)?"
_GAP = r"[ ,./-]{1,3}(?:(?:JOINER) )?"
# Fuller spellings come first, and take their characters from the ones below.
# JOINER, ORDINAL and PART stand for the languages' words, such as "of", "second" and "quarter".
_FORMS = (
    # 2026-03-14
    rf"{_YEAR}(?P<mark>[-/.–_]) ?(?P<month>\d\d?)(?P=mark) ?(?P<day>\d\d?)",
    # 2026年3月14日
    rf"{_YEAR} ?[年년] ?(?P<month>\d\d?) ?[月월](?: ?(?P<day>\d\d?) ?[日号일])?",
    # 14/03/2026 and 3/14/26, whose first two numbers may be in either order
    r"(?P<one>\d\d?)(?P<mark>[-/.]) ?(?P<two>\d\d?)(?P=mark) ?(?P<year>(?:19|2\d)\d\d)",
    r"(?P<one>\d\d?)(?P<mark>/|(?<=\d\d)[-.](?=\d\d))(?P<two>\d\d?)(?P=mark)(?P<year>\d\d)",
    # 20260314
    r"(?P<year>20\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)",
    # 14th of March 2026, 14-Mar-26, March 14, 2026 and 2026-Mar-14
    rf"{_DAY}(?:{_GAP})?{_WORD}(?:{_GAP})?{_YEAR}",
    rf"(?P<day>\d\d?)-{_WORD}-(?P<year>\d\d)",
    rf"{_WORD}[ ./-]{{1,2}}(?:the )?{_DAY}{_GAP}{_YEAR}",
    rf"{_YEAR}[ ,/-]{{1,2}}{_WORD}[ ./-]{{1,2}}{_DAY}",
    # March 2026
    rf"{_WORD}{_GAP}{_YEAR}",
    # Q2 2026, 2026-H1, second quarter of 2026 and 2026年第二季度
    rf"(?P<unit>[qth])(?P<nth>[1-4])(?:{_GAP})?{_YEAR}",
    rf"{_YEAR}[ 年년/-]{{0,2}}(?P<unit>[qh])(?P<nth>[1-4])",
    rf"(?P<nth>[1-4]|ORDINAL)(?:st|nd|rd|th|er|e|o|-?го|-?м)?\.? ?(?P<unit>PART){_GAP}{_YEAR}",
    rf"{_YEAR}(?:[年년]|'[a-z]{{2,3}})? ?第?(?P<nth>[1-4]|ORDINAL)\.? ?(?P<unit>PART)",
    # 2026-03 and 03/2026
    rf"{_YEAR}[-/](?P<month>0[1-9]|1[0-2])(?![-/]\w)",
    rf"(?P<month>0?[1-9]|1[0-2])/{_YEAR}",
)
_ISO = re.compile(r"(\d{4})-(\d\d)-(\d\d)", re.ASCII)
_MAY_HOLD_DATE = r"\d{4}|\d[-/.]\w+[-/.]\d"
_MARKS_AND_TIME = r"[\s\"'`*_.,{}\[\]()]|(?:t|\b)\d\d?:\d\d[\d:.]{0,10} ?(?:[ap]m|z|utc|gmt|[+-]\d\d:?\d\d)?"
# The months and the days in each unit of time.
_UNITS = {"day": (0, 1), "week": (0, 7), "month": (1, 0), "quarter": (3, 0), "half_year": (6, 0), "year": (12, 0)}


class DateMatch(NamedTuple):
    """A date as it stands in a text: one day, or a period such as a month."""

    start: int
    end: int
    first: date | None  # None if it has a fault
    last: date | None
    fault: str = ""
    order: DayOrder | None = None  # what it shows of its writer's habit, as 25/04/2026 does
    ambiguous: bool = False  # its reading rests on that habit, as that of 03/04/2026 does


class Duration(NamedTuple):
    """A length of time as it stands in a text: "6 months", "one year", "quarterly"."""

    start: int
    end: int
    months: int
    days: int

    def after(self, day: date) -> date:
        return add_days(add_months(day, self.months), self.days)


def add_days(day: date, days: int) -> date:
    """A later day, or the calendar's last."""
    return day + min(timedelta(days), date.max - day)


def add_months(day: date, months: int) -> date:
    """The same day of a later month, or that month's last day if it is shorter."""
    year, month_index = divmod(day.year * 12 + day.month - 1 + months, 12)
    if year > date.max.year:
        return date.max
    last = _month_end(year, month_index + 1)
    return last.replace(day=min(day.day, last.day))


def _month_end(year: int, month: int) -> date:
    _, days = monthrange(year, month)
    return date(year, month, days)


def parse_date(text: str, order: DayOrder | None = None) -> date:
    """The one date that the whole text spells; of a month or a quarter, the last day. Raises Unreadable."""
    text = text.strip()
    matches = find_dates(text, order) if len(text) <= LONGEST_DATE else []
    if len(matches) != 1:
        raise Unreadable(not_a_date(text))
    found = matches[0]
    if not _adds_nothing(f"{text[: found.start]} {text[found.end :]}"):
        raise Unreadable(not_a_date(text))
    if found.last is None:
        raise Unreadable(found.fault)
    return found.last


def not_a_date(text: str) -> str:
    """The message for a text that should have been a date."""
    if len(text) > _LONGEST_QUOTE:
        text = text[: _LONGEST_QUOTE - 1] + "…"
    return f'"{text}" is not a date; write it as YYYY-MM-DD'


def _adds_nothing(text: str) -> bool:
    """Whether the text around a date is no more than quotes, a time of day or a weekday."""
    if not text.strip():
        return True
    words = re.sub(_MARKS_AND_TIME, " ", fold(text)).split()
    return all(word in vocabulary.phrases("dates.padding") for word in words)


def find_dates(text: str, order: DayOrder | None = None) -> list[DateMatch]:
    """Every date in the text, in order, but for those that are part of an address, a version or a file's name."""
    iso = _ISO.fullmatch(text)
    if iso:  # by far the commonest, and it needs no language's words
        return [_day(iso, text, year=int(iso[1]), month=int(iso[2]), day=int(iso[3]))]
    remaining = fold(text)
    matches: list[DateMatch] = []
    for form in _FORMS:
        if not re.search(_MAY_HOLD_DATE, remaining):
            break
        readings = (_read_date(match, text, order) for match in _compiled(form).finditer(remaining))
        taken = [found for found in readings if found]
        matches += taken
        remaining = _masked(remaining, taken)
    matches.sort(key=lambda found: found.start)
    return [found for found in matches if _stands_alone(text, found)]


def _masked(text: str, taken: list[DateMatch]) -> str:
    """The text with these dates' characters made NUL, so that no other form matches them."""
    pieces = []
    position = 0
    for found in taken:
        pieces += [text[position : found.start], "\0" * (found.end - found.start)]
        position = found.end
    return "".join(pieces) + text[position:]


def _stands_alone(text: str, found: DateMatch) -> bool:
    """Whether the date is no part of an address, a version or a file's name."""
    before = text[max(found.start - 2, 0) : found.start]
    after = text[found.end : found.end + 3]
    joined_before = re.search(r"\w[/=]$|\d\.$|[#@]$", before, re.ASCII)
    joined_after = re.match(r"[-_./][a-zA-Z]{2}|[./]\d", after)
    return not joined_before and not joined_after


@cache
def _compiled(form: str) -> re.Pattern[str]:
    """A form's pattern, with the languages' words filled in."""
    if "JOINER" in form:
        form = form.replace("JOINER", _one_of(vocabulary.phrases("dates.joiners")))
    if "PART" in form:
        form = form.replace("ORDINAL", _one_of(vocabulary.meanings("ordinals")))
        form = form.replace("PART", _one_of(vocabulary.meanings("parts")))
    return re.compile(rf"(?<![a-zа-я\d]){form}(?!(?<=\d)\d)")


def _one_of(phrases: Iterable[str]) -> str:
    """A pattern for any of the phrases, which tries the longest first."""
    return "|".join(map(re.escape, sorted(phrases, key=len, reverse=True)))


def _meaning(table: str, phrase: str) -> str:
    """The name that a table of the languages lists a phrase under, or ""."""
    found = vocabulary.meanings(table).get(squash(phrase))
    return found[0] if found else ""


def _read_date(match: re.Match[str], text: str, order: DayOrder | None) -> DateMatch | None:
    """The date that a form's match spells. None if the word in it is no month's name."""
    parts = match.groupdict()
    year = int(parts["year"])
    if year < 100:
        year += 2000
    if "one" in parts:
        return _day_in_either_order(match, text, year, order)
    if "nth" in parts:
        return _quarter_or_half(match, text, year)
    month = parts.get("month") or _meaning("months", parts["name"])
    if not month:
        return None
    if parts.get("day"):
        return _day(match, text, year, int(month), int(parts["day"]))
    return _period(match, text, year, int(month), months=1)


def _day_in_either_order(match: re.Match[str], text: str, year: int, order: DayOrder | None) -> DateMatch:
    one, two = int(match["one"]), int(match["two"])
    day_first = _day(match, text, year, month=two, day=one)
    month_first = _day(match, text, year, month=one, day=two)
    if one == two or (day_first.fault and month_first.fault):
        return day_first
    if day_first.fault:
        return month_first._replace(order="month-first")
    if month_first.fault:
        return day_first._replace(order="day-first")
    if match["mark"] == ".":  # nobody who writes dots puts the month first
        return day_first
    if order:
        chosen = day_first if order == "day-first" else month_first
        return chosen._replace(ambiguous=True)
    cause = f"is ambiguous: it could be {day_first.last} or {month_first.last}; write one of those"
    return _faulty(match, text, cause)._replace(ambiguous=True)


def _quarter_or_half(match: re.Match[str], text: str, year: int) -> DateMatch:
    unit, nth = match["unit"], match["nth"]
    is_half = unit == "h" or (len(unit) > 1 and _meaning("parts", unit) == "half")
    months = 6 if is_half else 3
    number = int(nth if nth.isdecimal() else _meaning("ordinals", nth))
    return _period(match, text, year, first_month=(number - 1) * months + 1, months=months)


def _period(match: re.Match[str], text: str, year: int, first_month: int, months: int) -> DateMatch:
    found = _day(match, text, year, first_month, day=1)
    if found.fault:
        return found
    return found._replace(last=_month_end(year, first_month + months - 1))


def _day(match: re.Match[str], text: str, year: int, month: int, day: int) -> DateMatch:
    try:
        found = date(year, month, day)
    except ValueError:
        return _faulty(match, text, "is an impossible date: the calendar has no such day")
    return DateMatch(match.start(), match.end(), first=found, last=found)


def _faulty(match: re.Match[str], text: str, cause: str) -> DateMatch:
    start, end = match.span()
    return DateMatch(start, end, first=None, last=None, fault=f"{text[start:end]} {cause}")


def find_durations(text: str) -> list[Duration]:
    """Every length of time in the text, in order."""
    durations = []
    for match in _duration_pattern().finditer(fold(text)):
        if match["interval"]:
            count, unit = "1", _meaning("intervals", match["interval"])
        else:
            count, unit = match["count"], _meaning("units", match["unit"])
        number = int(count if count.isdecimal() else _meaning("numbers", count))
        months, days = _UNITS[unit]
        durations.append(Duration(match.start(), match.end(), months * number, days * number))
    return durations


@cache
def _duration_pattern() -> re.Pattern[str]:
    # In 2026年, the number is a year and no count of years.
    count = rf"(?P<count>\d{{1,4}}(?![年년])|\d\d?|{_any_in('numbers')})"
    unit = f"(?P<unit>{_any_in('units')})"
    interval = f"(?P<interval>{_any_in('intervals')})"
    return re.compile(rf"(?<![a-zа-я\d.])(?:{count}[ -]?{unit}|{interval})(?![a-zа-я])")


def _any_in(table: str) -> str:
    """A pattern for every phrase of a table, with the spaces and hyphens that it is written with."""
    names = {name for name, _ in vocabulary.meanings(table).values()}
    return _one_of(phrase for name in names for phrase in vocabulary.phrases(f"{table}.{name}"))
