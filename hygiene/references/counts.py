"""Counts of what a named folder holds: "`rules/` has 14 files"."""

import re
from collections.abc import Iterator

from hygiene.references.model import Mention

_IN_WORDS = {"five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10, "eleven": 11, "twelve": 12}
_COUNT = re.compile(
    rf"(?:^|(?<=[\s(*]))([1-9]\d{{0,2}}|{'|'.join(_IN_WORDS)})\*{{0,2}} (?:[A-Za-z.-]+ ){{0,2}}?([A-Za-z-]+s)\b"
)
_GUESS_OR_LIMIT = re.compile(r"(?:\b(?:about|around|over|under|below|than|least|most|to|max|first|last)|[~<>≈≤≥]) $")
_UNITS = ("seconds", "minutes", "hours", "days", "spaces", "lines", "characters", "chars", "times", "levels")
_NUMBER = re.compile(r"(?<![\w./-])\d+(?![\w/-])")
_FURTHEST = 60  # characters between the folder and its count


def counts(text: str, paths: list[Mention]) -> Iterator[Mention]:
    """Yield each number that is the only one near a folder, as a mention of the folder with the number as detail."""
    folders = [path for path in paths if "." not in path.target.rpartition("/")[2] and "/" in path.target]
    for count in _COUNT.finditer(text) if folders else ():
        start, end = max(count.start() - _FURTHEST, 0), count.end() + _FURTHEST
        if count[2] in _UNITS or _GUESS_OR_LIMIT.search(text, start, count.start()):
            continue
        near = [folder for folder in folders if folder.end >= start and folder.start <= end]
        has_rival = any(number.start() != count.start() for number in _NUMBER.finditer(text, start, end))
        if len(near) == 1 and not has_rival:
            yield Mention("count", near[0].target, *count.span(1), str(_IN_WORDS.get(count[1], count[1])))
