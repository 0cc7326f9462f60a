"""Lengths of time in words: "6 months", "one year", "quarterly"."""

import re
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from hygiene.documents import vocabulary
from hygiene.documents.dates import add_months

_UNITS = {"day": (0, 1), "week": (0, 7), "month": (1, 0), "quarter": (3, 0), "half_year": (6, 0), "year": (12, 0)}


class Duration(NamedTuple):
    start: int
    end: int
    months: int
    days: int

    def after(self, day: date) -> date:
        later = add_months(day, self.months)
        return later + min(timedelta(self.days), date.max - later)


def find_durations(text: str) -> list[Duration]:
    found = []
    for match in _pattern().finditer(vocabulary.fold(text)):
        count, table = match["count"] or "1", "units" if match["unit"] else "intervals"
        number = int(count if count.isdecimal() else vocabulary.meanings("numbers")[vocabulary.squash(count)][0])
        months, days = _UNITS[vocabulary.meanings(table)[vocabulary.squash(match["unit"] or match["interval"])][0]]
        found.append(Duration(*match.span(), months * number, days * number))
    return found


@cache
def _pattern() -> re.Pattern[str]:
    numbers, units, intervals = (
        "|".join(map(re.escape, sorted(_phrases(table), key=len, reverse=True)))
        for table in ("numbers", "units", "intervals")
    )
    counted = rf"(?P<count>\d{{1,4}}(?![年년])|\d\d?|{numbers})[ -]?(?P<unit>{units})"
    return re.compile(rf"(?<![a-zа-я\d.])(?:{counted}|(?P<interval>{intervals}))(?![a-zа-я])")


def _phrases(table: str) -> list[str]:
    names = {name for name, _ in vocabulary.meanings(table).values()}
    return [phrase for name in names for phrase in vocabulary.phrases(f"{table}.{name}")]
