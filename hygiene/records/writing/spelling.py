"""Spells a new date like one that the file already has."""

import re
from datetime import date

from hygiene.documents.dates import DayOrder, find_dates, parse_date
from hygiene.errors import Unreadable
from hygiene.languages.folding import fold
from hygiene.languages.loader import Language, languages

_NUMBER_OR_WORD = re.compile(r"(?P<number>\d+)(?:(?:st|nd|rd|th|er)\b|º)?|[^\W\d_]{3,}")


def spell_like(model: str, day: date, language: Language, order: DayOrder | None) -> str:
    """The day, spelt like the first date in `model`; or as YYYY-MM-DD, if that would not read back unaided."""
    dates = find_dates(model, order)
    if not dates or dates[0].fault or dates[0].first != dates[0].last:
        return day.isoformat()
    found = dates[0]
    spelt = _respell(model[found.start : found.end], day, language, found.order or order)
    return spelt if _reads_as(spelt, day) else day.isoformat()


def _reads_as(text: str, day: date) -> bool:
    try:
        return parse_date(text) == day
    except Unreadable:
        return False


def _respell(model: str, day: date, language: Language, order: DayOrder | None) -> str:
    """The model with the day's numbers and month in place of its own."""
    old_numbers = re.findall(r"\d+", model)
    if len(old_numbers) == 1:
        return f"{day:%Y%m%d}"
    new_numbers = iter(_numbers_in_order(old_numbers, day, order))
    width = 2 if _is_padded(model, old_numbers) else 1

    def replace(token: re.Match[str]) -> str:
        if token["number"]:
            return str(next(new_numbers)).zfill(width)
        return _month_like(token[0], day.month, language)

    return _NUMBER_OR_WORD.sub(replace, model)


def _numbers_in_order(old_numbers: list[str], day: date, order: DayOrder | None) -> list[int]:
    year_first = len(old_numbers[0]) == 4
    month_is_named = len(old_numbers) == 2
    if month_is_named:
        return [day.year, day.day] if year_first else [day.day, day.year]
    if year_first:
        return [day.year, day.month, day.day]
    if order == "month-first":
        return [day.month, day.day, day.year]
    return [day.day, day.month, day.year]


def _is_padded(model: str, numbers: list[str]) -> bool:
    """Whether its writer would put 03 for 3. A date such as 25.12.2026 does not show it, but most such writers do."""
    if any(number.startswith("0") for number in numbers):
        return True
    return model.isascii() and len(numbers) > 2 and all(len(number) > 1 for number in numbers)


def _month_like(word: str, month: int, language: Language) -> str:
    """The month's name in the word's language, length and case; or the word itself, if it names no month."""
    folded = fold(word)
    for candidate in (language, *languages()):
        for old_month in range(1, 13):
            old_names = candidate.phrases(f"months.{old_month}")
            if folded not in old_names:
                continue
            # A language lists a month's full name first, and its short one next.
            full_name, *other_names = candidate.written(f"months.{month}")
            name = other_names[0] if other_names and folded != old_names[0] else full_name
            return name.capitalize() if word[0].isupper() else name.lower()
    return word
