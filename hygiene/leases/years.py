"""Years that nobody can have meant for the end of a lease. Such a slip would end it at once, or never."""

import re
from datetime import date

FIRST_YEAR = 2000
FIRST_YEAR_OF_RULES = 2020  # nobody wrote rules for coding agents before it
_LAST_YEAR = 2100
_FOR_EVER = (2999, 3000, 9999)
# 27-03-01 is in 2027 to one writer and in 2001 to another.
_YEAR_AT_EITHER_END = re.compile(r"(?<![\d/.-])[2-9]\d([-/.])\d\d?\1\d\d(?![\d/.-]*\d)")


def year_fault(written: str, day: date, earliest: int = FIRST_YEAR) -> str | None:
    """Return why a lease cannot end on the day that some words were read as; None if it can."""
    if short := _YEAR_AT_EITHER_END.search(written):
        return f"{short[0]} could have its year first or last; write it as YYYY-MM-DD"
    if earliest <= day.year <= _LAST_YEAR or day.year in _FOR_EVER:
        return None
    return f"{written.strip()} is in the year {day.year}, which cannot be meant; fix the year"
