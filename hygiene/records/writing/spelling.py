"""A new date, spelt like one that the file already has."""

import re
from datetime import date

from hygiene.documents import vocabulary
from hygiene.documents.dates import DayOrder, find_dates, parse_date
from hygiene.documents.vocabulary import Language
from hygiene.errors import Unreadable


def spell_like(model: str, day: date, language: Language, order: DayOrder | None) -> str:
    """As YYYY-MM-DD wherever the model's spelling would not read back as this day with no help from other dates."""
    found = find_dates(model, order)
    if not found or found[0].first is None or found[0].first != found[0].last:
        return day.isoformat()
    model = model[found[0].start : found[0].end]
    spelt = _respell(model, day, language, (found[0].shows or order) == "month-first")
    try:
        return spelt if parse_date(spelt) == day else day.isoformat()
    except Unreadable:
        return day.isoformat()


def _respell(model: str, day: date, language: Language, month_first: bool) -> str:
    numbers = re.findall(r"\d+", model)
    if len(numbers) == 1:
        return f"{day:%Y%m%d}"
    named = len(numbers) == 2
    values = (
        [day.day] if named else [day.month, day.day] if month_first or len(numbers[0]) == 4 else [day.day, day.month]
    )
    values.insert(0 if len(numbers[0]) == 4 else len(values), day.year)
    padded = any(number[0] == "0" for number in numbers) or (
        model.isascii() and not named and min(map(len, numbers)) > 1
    )

    def replace(token: re.Match[str]) -> str:
        if token["number"]:
            return f"{values.pop(0):0{2 if padded else 1}}"
        return _month_like(token[0], day.month, language)

    return re.sub(r"(?P<number>\d+)(?:(?:st|nd|rd|th|er)\b|º)?|[^\W\d_]{3,}", replace, model)


def _month_like(word: str, month: int, language: Language) -> str:
    folded = vocabulary.fold(word)
    for candidate in (language, *vocabulary.languages()):
        for number in range(1, 13):
            if folded in (known := candidate.phrases(f"months.{number}")):
                names = candidate.written(f"months.{month}")
                name = names[min(known.index(folded), 1, len(names) - 1)]
                return name.capitalize() if word[0].isupper() else name.lower()
    return word
