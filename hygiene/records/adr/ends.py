"""Which of the dates beside a label is a lease's last day, and whether that is sure enough to hide a record."""

import re
from collections.abc import Iterable
from itertools import pairwise

from hygiene.documents.dates import DateMatch, DayOrder
from hygiene.languages import vocabulary
from hygiene.languages.folding import fold
from hygiene.records.adr.values import dates_in

_RANGE_MARK = re.compile(r"[-–—~〜→]|->|=>|\.\.")
_MARKUP = "*_`,;:() "
# Lists of the words that may stand between a label and its day without changing what the day means.
_LEADING_WORDS = ("deadlines.fillers", "deadlines.until", "deadlines.by", "deadlines.at", "dates.padding")
_ALSO_LEADING = ("after", "from", "date")


def last_day_among(words: str, dates: list[DateMatch]) -> DateMatch:
    """The first date; or the end of the range that it opens, or the day that it has been extended to."""
    chosen = dates[0]
    for before, found in pairwise(dates):
        if _leads_on(fold(words[before.end : found.start])) and _is_later(found, chosen):
            chosen = found
    return chosen


def rival_of(chosen: DateMatch, dates: list[DateMatch]) -> DateMatch | None:
    """A later date in the same value, which could as well be the end."""
    return next((found for found in dates if found is not chosen and _is_later(found, chosen)), None)


def denies_an_end(words: str, first: DateMatch) -> bool:
    """Whether a value says "never" or "none" before its first date, which is then only a remark."""
    opening = re.split(r"[(,;—–]| - ", fold(words[: first.start]))[0].strip("*_`\"'. ")
    return bool(vocabulary.pattern("records.never").match(opening) or is_nothing(opening))


def is_nothing(folded: str) -> bool:
    return bool(vocabulary.pattern("records.nothing").fullmatch(folded))


def is_plain_end(words: str, dates: list[DateMatch]) -> bool:
    """Whether a value gives its day and no condition on it, unlike "after launch (about March 2027)"."""
    before = fold(words[: dates[0].start])
    for key in _LEADING_WORDS:
        before = vocabulary.pattern(key).sub(" ", before)
    if any(word.isascii() and word not in _ALSO_LEADING for word in re.findall(r"[^\W\d_]+", before)):
        return False
    after = fold(words[dates[-1].end :])
    if re.match(r"\s*\+\s*\d+ ?[a-z]", after) or vocabulary.pattern("records.open_end").search(after):
        return False
    was_extended = vocabulary.pattern("records.extended").search(after)
    return not was_extended or bool(vocabulary.pattern("records.unreal").search(after[: was_extended.start()]))


def is_extended_in(lines: Iterable[str], chosen: DateMatch, order: DayOrder | None) -> bool:
    """Whether any line of a record extends something past a day, as "Extended to: 2027-03-01" does."""
    for line in lines:
        for found in dates_in(line, order):
            lead = re.sub(r"[\W_]+", " ", fold(line[: found.start])).split()[-2:]
            if vocabulary.pattern("records.extended").search(" ".join(lead)) and _is_later(found, chosen):
                return True
    return False


def _is_later(one: DateMatch, other: DateMatch) -> bool:
    """Whether a date is after another. One that cannot be read might be."""
    return one.last is None or other.last is None or one.last > other.last


def _leads_on(gap: str) -> bool:
    """Whether the folded words between two dates make the second the end: "to", or "extended until"."""
    words = gap.strip(_MARKUP)
    if _is_range_mark(words):
        return True
    return bool(vocabulary.pattern("records.extended").search(words)) and _is_range_mark(words.split()[-1])


def _is_range_mark(words: str) -> bool:
    return bool(_RANGE_MARK.fullmatch(words) or vocabulary.pattern("records.range").fullmatch(words))
