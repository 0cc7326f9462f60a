"""Where a version, or every version that a range allows, stands against another."""

import re
from typing import Any, NamedTuple

from hygiene.manifests.model import Dialect, Listing

_MAX_LENGTH = 256
_VERSION = re.compile(r"v?(\d+(?:\.\d+)*)((?:-|\.?[A-Za-z])[\w.-]*)?(?:\+.*)?", re.ASCII)
_COMPARATOR = re.compile(r"(\^|~[=>]?|[<>]=?|={1,3}|!=)?v?(\d+(?:\.\d+)*)((?:\.[xX*])*)(.*)", re.ASCII)


class _Bound(NamedTuple):
    version: str
    side: int  # 1 if the range lies above it, -1 if below
    inclusive: bool


def compare(left: str, right: str, dialect: Dialect) -> int:
    """-1, 0 or 1. Missing numbers are zeros, and a pre-release comes before its release. Raises ValueError."""
    first, second = _order(left, dialect), _order(right, dialect)
    return int(first > second) - int(first < second)


def standings(listing: Listing, version: str) -> set[int]:
    """Each result that `compare` could give for a version that the listing allows. Raises ValueError."""
    if listing.locked or listing.dialect == "exact":
        return {compare(listing.version, version, listing.dialect)}
    if len(listing.version) > _MAX_LENGTH:
        raise ValueError(listing.version)
    possible = set()
    for choice in re.split(r"\|\|?", re.sub(r"^npm:@?[^@]+@", "", listing.version)):
        signs = {-1, 0, 1}
        for bound in _bounds(choice, listing.dialect):
            sign = compare(bound.version, version, listing.dialect)
            if sign != -bound.side:
                signs &= {bound.side, 0} if sign == 0 and bound.inclusive else {bound.side}
        possible |= signs
    return possible


def allows(listing: Listing, version: str) -> bool:
    try:
        return 0 in standings(listing, version)
    except ValueError:
        return False


def is_pinned(listing: Listing) -> bool:
    return bool(re.fullmatch(r"===? ?[\w.+!-]+", listing.version))


def _order(text: str, dialect: Dialect) -> Any:
    if dialect == "python":
        from packaging.version import Version

        return Version(Version(text).public)
    match = _VERSION.fullmatch(text) if len(text) <= _MAX_LENGTH else None
    if not match:
        raise ValueError(text)
    release = [int(number) for number in match[1].split(".")]
    while release and not release[-1]:
        release.pop()
    labels = re.findall(r"\d+|[A-Za-z]+", match[2] or "")
    return release, not labels, [(0, int(label)) if label.isdigit() else (1, label.lower()) for label in labels]


def _bounds(spec: str, dialect: Dialect) -> list[_Bound]:
    spec = re.sub(r"(\S+) +- +(\S+)", r">=\1 <=\2", spec)
    terms = re.sub(r"(?<=[<>=~^]) +", "", spec).replace(",", " ").split()
    return [bound for term in terms if term not in ("*", "x", "X") for bound in _comparator(term, dialect)]


def _comparator(term: str, dialect: Dialect) -> list[_Bound]:
    match = _COMPARATOR.fullmatch(term)
    if not match:
        raise ValueError(term)
    operator, release, wildcard, suffix = match.groups()
    numbers, version = [int(number) for number in release.split(".")], release + suffix
    operator = operator or ("^" if dialect == "cargo" and not wildcard else "=")
    # To npm and Cargo 5.1 stands for every 5.1.x; to Python it is 5.1.0.
    partial = bool(wildcard) or (dialect != "python" and len(numbers) < 3 and not suffix)

    def below_next(kept: int) -> _Bound:
        return _Bound(".".join(map(str, [*numbers[: kept - 1], numbers[kept - 1] + 1])), -1, False)

    floor = _Bound(version, 1, True)
    ceiling = below_next(len(numbers)) if partial else _Bound(version, -1, True)
    significant = next((place for place, number in enumerate(numbers, 1) if number), len(numbers))
    meanings = {
        "^": [floor, below_next(significant)],
        "~": [floor, below_next(min(len(numbers), 2))],
        "~=": [floor, below_next(max(len(numbers) - 1, 1))],
        ">=": [floor],
        ">": [_Bound(ceiling.version, 1, partial)],
        "<=": [ceiling],
        "<": [_Bound(version, -1, False)],
        "!=": [],  # leaving it out only widens the range
    }
    return meanings.get("~" if operator == "~>" else operator, [floor, ceiling])
