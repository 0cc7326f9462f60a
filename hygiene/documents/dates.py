"""Dates in any spelling. One that is impossible or could be read two ways is named as such, never guessed."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from functools import cache
from typing import Literal, NamedTuple

from hygiene.documents import vocabulary
from hygiene.errors import Unreadable

DayOrder = Literal["day-first", "month-first"]

_YEAR = r"(?P<year>(?:19|2\d)\d\d|9999)"
_WORD = r"(?P<name>[^\W\d_]{3,12})"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|o|-?го)?"
_GAP = r"[ ,./-]{1,3}(?:(?:JOINER) )?"
# Fuller spellings come first, and take their characters from the ones below.
_FORMS = (
    rf"{_YEAR}(?P<mark>[-/.–_]) ?(?P<month>\d\d?)(?P=mark) ?(?P<day>\d\d?)",
    rf"{_YEAR} ?[年년] ?(?P<month>\d\d?) ?[月월](?: ?(?P<day>\d\d?) ?[日号일])?",
    r"(?P<one>\d\d?)(?P<mark>[-/.]) ?(?P<two>\d\d?)(?P=mark) ?(?P<year>(?:19|2\d)\d\d)",
    r"(?P<one>\d\d?)(?P<mark>/|(?<=\d\d)[-.](?=\d\d))(?P<two>\d\d?)(?P=mark)(?P<year>\d\d)",
    r"(?P<year>20\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)",
    rf"{_DAY}(?:{_GAP})?{_WORD}(?:{_GAP})?{_YEAR}",
    rf"(?P<day>\d\d?)-{_WORD}-(?P<year>\d\d)",
    rf"{_WORD}[ ./-]{{1,2}}(?:the )?{_DAY}{_GAP}{_YEAR}",
    rf"{_YEAR}[ ,/-]{{1,2}}{_WORD}[ ./-]{{1,2}}{_DAY}",
    rf"{_WORD}{_GAP}{_YEAR}",
    rf"(?P<unit>[qth])(?P<nth>[1-4])(?:{_GAP})?{_YEAR}",
    rf"{_YEAR}[ 年년/-]{{0,2}}(?P<unit>[qh])(?P<nth>[1-4])",
    rf"(?P<nth>[1-4]|ORDINAL)(?:st|nd|rd|th|er|e|o|-?го|-?м)?\.? ?(?P<unit>PART){_GAP}{_YEAR}",
    rf"{_YEAR}(?:[年년]|'[a-z]{{2,3}})? ?第?(?P<nth>[1-4]|ORDINAL)\.? ?(?P<unit>PART)",
    rf"{_YEAR}[-/](?P<month>0[1-9]|1[0-2])(?![-/]\w)",
    rf"(?P<month>0?[1-9]|1[0-2])/{_YEAR}",
)
_ISO = re.compile(r"\d{4}-\d\d-\d\d", re.ASCII)
_AROUND_A_DATE = r"[\s\"'`*_.,{}\[\]()]|(?:t|\b)\d\d?:\d\d[\d:.]{0,10} ?(?:[ap]m|z|utc|gmt|[+-]\d\d:?\d\d)?"


class Written(NamedTuple):
    """A date as it stands in a text: one day, or a period such as a month."""

    start: int
    end: int
    first: date | None  # None if it has a fault
    last: date | None
    fault: str = ""
    shows: DayOrder | None = None  # the writer's habit, if this date can only be read one way
    two_ways: bool = False  # its reading rests on the writer's habit


def parse_date(text: str, order: DayOrder | None = None) -> date:
    """The one date that the whole text spells; of a month or a quarter, the last day. Raises Unreadable."""
    text = text.strip()
    found = find_dates(text, order) if len(text) <= 80 else []
    if len(found) != 1 or not _is_padding(text[: found[0].start] + " " + text[found[0].end :]):
        raise Unreadable(not_a_date(text))
    if found[0].last is None:
        raise Unreadable(found[0].fault)
    return found[0].last


def not_a_date(text: str) -> str:
    return f'"{text if len(text) <= 40 else text[:39] + "…"}" is not a date; write it as YYYY-MM-DD'


def _is_padding(text: str) -> bool:
    """Quotes, a time of day or a weekday add nothing to a date."""
    if not text.strip():
        return True
    words = re.sub(_AROUND_A_DATE, " ", vocabulary.fold(text)).split()
    return all(word in vocabulary.phrases("dates.padding") for word in words)


def find_dates(text: str, order: DayOrder | None = None) -> list[Written]:
    """Every date in the text, in order, but for those that are part of an address, a version or a file's name."""
    if _ISO.fullmatch(text):
        return [_day(0, 10, text, int(text[:4]), int(text[5:7]), int(text[8:]))]
    folded = vocabulary.fold(text)
    found = []
    for index in range(len(_FORMS)):
        if not re.search(r"\d{4}|\d[-/.]\w+[-/.]\d", folded):
            break
        taken = list(_read_form(index, folded, text, order))
        found += taken
        folded = _without(folded, taken)
    return sorted((written for written in found if _stands_alone(text, written)), key=lambda written: written.start)


def _without(text: str, taken: list[Written]) -> str:
    pieces, position = [], 0
    for written in taken:
        pieces += [text[position : written.start], "\0" * (written.end - written.start)]
        position = written.end
    return "".join(pieces) + text[position:]


def _stands_alone(text: str, written: Written) -> bool:
    before, after = text[max(written.start - 2, 0) : written.start], text[written.end : written.end + 3]
    return not (re.search(r"\w[/=]$|\d\.$|[#@]$", before, re.ASCII) or re.match(r"[-_./][a-zA-Z]{2}|[./]\d", after))


@cache
def _form(index: int) -> re.Pattern[str]:
    source = _FORMS[index]
    if "JOINER" in source:
        source = source.replace("JOINER", "|".join(vocabulary.phrases("dates.joiners")))
    if "PART" in source:
        for name, table in (("ORDINAL", "ordinals"), ("PART", "parts")):
            source = source.replace(name, "|".join(sorted(vocabulary.meanings(table), key=len, reverse=True)))
    return re.compile(rf"(?<![a-zа-я\d]){source}(?!(?<=\d)\d)")


def _read_form(index: int, folded: str, text: str, order: DayOrder | None) -> Iterator[Written]:
    for match in _form(index).finditer(folded):
        parts, (start, end) = match.groupdict(), match.span()
        year = int(parts["year"])
        year += 2000 if year < 100 else 0
        if "one" in parts:
            yield _numeric(match, text[start:end], year, order)
        elif "nth" in parts:
            half = parts["unit"] == "h" or (len(parts["unit"]) > 1 and _meaning("parts", parts["unit"]) == "half")
            nth = int(parts["nth"] if parts["nth"].isdecimal() else _meaning("ordinals", parts["nth"]))
            months = 6 if half else 3
            yield _period(start, end, text[start:end], year, (nth - 1) * months + 1, months)
        elif month := parts.get("month") or _meaning("months", parts["name"]):
            if parts.get("day"):
                yield _day(start, end, text[start:end], year, int(month), int(parts["day"]))
            else:
                yield _period(start, end, text[start:end], year, int(month), 1)


def _meaning(table: str, word: str) -> str:
    return vocabulary.meanings(table).get(word, ("",))[0]


def _numeric(match: re.Match[str], spelling: str, year: int, order: DayOrder | None) -> Written:
    one, two = int(match["one"]), int(match["two"])
    day_first, month_first = (_day(*match.span(), spelling, year, *pair) for pair in ((two, one), (one, two)))
    if one == two or not (day_first.last or month_first.last):
        return day_first
    if not day_first.last:
        return month_first._replace(shows="month-first")
    if not month_first.last:
        return day_first._replace(shows="day-first")
    if match["mark"] == ".":  # nobody who writes dots puts the month first
        return day_first
    if order:
        return (day_first if order == "day-first" else month_first)._replace(two_ways=True)
    fault = f"{spelling} is ambiguous: it could be {day_first.last} or {month_first.last}; write one of those"
    return Written(*match.span(), None, None, fault, two_ways=True)


def _day(start: int, end: int, spelling: str, year: int, month: int, day: int) -> Written:
    try:
        return Written(start, end, date(year, month, day), date(year, month, day))
    except ValueError:
        return Written(start, end, None, None, f"{spelling} is an impossible date: the calendar has no such day")


def _period(start: int, end: int, spelling: str, year: int, month: int, months: int) -> Written:
    written = _day(start, end, spelling, year, month, 1)
    if written.first is None:
        return written
    return written._replace(last=add_months(written.first.replace(day=1), months - 1, last_day=True))


def add_months(day: date, months: int, last_day: bool = False) -> date:
    """The same day of a later month, or that month's last day if it is shorter."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    if year > date.max.year:
        return date.max
    last = date(year, 12, 31) if month == 11 else date(year, month + 2, 1) - timedelta(1)
    return last if last_day else last.replace(day=min(day.day, last.day))
