"""Counts of what a named folder holds: "`rules/` has 14 files"."""

import re
from collections.abc import Iterator

from hygiene.references.model import Mention

# A number before a plural, with nothing that makes it a guess, a limit or a range.
_COUNT = re.compile(
    r"(?:^|(?<=[\s(*]))(?<!about )(?<!around )(?<!over )(?<!than )(?<!least )(?<!most )(?<!to )(?<![~<>≈≤≥] )"
    r"([1-9]\d{0,2})\*{0,2} (?:[A-Za-z.-]+ ){0,2}?[A-Za-z-]+s\b"
)
_NUMBER = re.compile(r"(?<![\w./-])\d+(?![\w/-])")
_FURTHEST = 60  # characters between the folder and its count


def counts(text: str, paths: list[Mention]) -> Iterator[Mention]:
    """Yield each number that is the only one near a folder, as a mention of the folder with the number as detail."""
    folders = [path for path in paths if path.target.endswith("/")]
    for count in _COUNT.finditer(text) if folders else ():
        start, end = max(count.start() - _FURTHEST, 0), count.end() + _FURTHEST
        near = [folder for folder in folders if folder.end >= start and folder.start <= end]
        if len(near) == 1 and len(_NUMBER.findall(text, start, end)) == 1:
            yield Mention("count", near[0].target, *count.span(1), count[1])
