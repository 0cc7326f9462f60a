"""Compares a version, or every version that a range allows, with another version."""

import re
from typing import Any, NamedTuple

from hygiene.manifests.model import Dialect, Listing

BELOW, SAME, ABOVE = -1, 0, 1

_MAX_LENGTH = 256
_VERSION = re.compile(r"v?(?P<release>\d+(?:\.\d+)*)(?P<prerelease>(?:-|\.?[A-Za-z])[\w.-]*)?(?:\+.*)?", re.ASCII)
_SHORT_VERSION = re.compile(r"\d+(?:\.\d+)?", re.ASCII)
_PRERELEASE = re.compile(r"\d[-.]?(?:[A-Za-z]{2}|[ab]\d)")
_EXCLUDED = re.compile(r"!= *([^\s,|]+)")
_NAMES_A_RELEASE = re.compile(r"(?i)[-.](?:final|release|ga|jre|android)$")  # as in Maven's 6.0.0.Final
_COMPARATOR = re.compile(r"(\^|~[=>]?|[<>]=?|={1,3}|!=)?v?(\d+(?:\.\d+)*)((?:\.[xX*])*)(.*)", re.ASCII)


class _Bound(NamedTuple):
    side: int  # the range lies ABOVE or BELOW it
    version: str
    inclusive: bool = False


def compare(left: str, right: str, dialect: Dialect) -> int:
    """Return whether one version is BELOW, the SAME as or ABOVE another. Raises ValueError.

    Missing numbers are zeros, and a pre-release comes before its release.
    """
    first, second = _sort_key(left, dialect), _sort_key(right, dialect)
    if first == second:
        return SAME
    return BELOW if first < second else ABOVE


def possible_orderings(listing: Listing, version: str) -> set[int]:
    """Return each result that `compare` could give for a version that the listing allows. Raises ValueError."""
    if listing.locked or listing.dialect == "exact":
        return {compare(listing.version, version, listing.dialect)}
    if len(listing.version) > _MAX_LENGTH:
        raise ValueError(listing.version)
    without_alias = re.sub(r"^npm:(?:@?[^@]+@)?", "", listing.version)
    possible = set()
    for alternative in re.split(r"\|\|?", without_alias):
        orderings = {BELOW, SAME, ABOVE}
        for bound in _bounds(alternative, listing.dialect):
            orderings &= _orderings_within(bound, version, listing.dialect)
        possible |= orderings
    return possible


def orderings_in_series(listing: Listing, version: str) -> set[int]:
    """Return `possible_orderings`, but with a short version standing for its series: 18.3.1 is the SAME as 18."""
    orderings = possible_orderings(listing, version)
    if not _SHORT_VERSION.fullmatch(version):
        return orderings
    next_series = _end_of_series([int(number) for number in version.split(".")]).version
    if _PRERELEASE.search(listing.version):  # 19.0.0-rc.1 is no 18
        next_series += ".dev0" if listing.dialect == "python" else "-0"
    against_next = possible_orderings(listing, next_series)
    in_series = orderings & {BELOW}
    if orderings - {BELOW} and BELOW in against_next:
        in_series.add(SAME)
    if against_next - {BELOW}:
        in_series.add(ABOVE)
    return in_series


def rules_out(listing: Listing, version: str) -> bool:
    """Return whether a listing forbids a version; False if either cannot be read."""
    try:
        holes = (listing._replace(version=f"=={hole}") for hole in _EXCLUDED.findall(listing.version))
        is_left_out = any(SAME in possible_orderings(hole, version) for hole in holes)
        return is_left_out or SAME not in possible_orderings(listing, version)
    except ValueError:
        return False


def _sort_key(text: str, dialect: Dialect) -> Any:
    if dialect == "python":
        from packaging.version import Version

        return Version(Version(text).public)
    match = _VERSION.fullmatch(_NAMES_A_RELEASE.sub("", text)) if len(text) <= _MAX_LENGTH else None
    if not match:
        raise ValueError(text)
    release = [int(number) for number in match["release"].split(".")]
    while release and release[-1] == 0:
        release.pop()
    labels = re.findall(r"\d+|[A-Za-z]+", match["prerelease"] or "")
    numbers_before_words = [(0, int(label)) if label.isdigit() else (1, label.lower()) for label in labels]
    is_final = not labels
    return release, is_final, numbers_before_words


def _orderings_within(bound: _Bound, version: str, dialect: Dialect) -> set[int]:
    """Return how the versions that one bound allows can compare with a version."""
    ordering = compare(bound.version, version, dialect)
    if ordering == bound.side:
        return {bound.side}
    if ordering == SAME:
        return {bound.side, SAME} if bound.inclusive else {bound.side}
    return {BELOW, SAME, ABOVE}


def _bounds(spec: str, dialect: Dialect) -> list[_Bound]:
    """Return the bounds of a range without alternatives, such as `>= 1.2, < 2` or `1.2 - 1.9`."""
    spec = re.sub(r"(\S+) +- +(\S+)", r">=\1 <=\2", spec)
    terms = re.sub(r"(?<=[<>=~^]) +", "", spec).replace(",", " ").split()
    return [bound for term in terms if term not in ("*", "x", "X") for bound in _bounds_of_term(term, dialect)]


def _bounds_of_term(term: str, dialect: Dialect) -> list[_Bound]:
    """Return the bounds that one operator and its version set. Raises ValueError."""
    match = _COMPARATOR.fullmatch(term)
    if not match:
        raise ValueError(term)
    operator, release, wildcard, suffix = match.groups()
    if not operator and dialect == "cargo" and not wildcard:
        operator = "^"
    if operator in ("~", "~>") and dialect == "pessimistic":
        operator = "~="
    numbers = [int(number) for number in release.split(".")]
    version = release + suffix
    # To npm and Cargo 5.1 stands for every 5.1.x; to Python it is 5.1.0.
    is_series = bool(wildcard) or (dialect != "python" and len(numbers) < 3 and not suffix)

    floor = _Bound(ABOVE, version, inclusive=True)
    ceiling = _end_of_series(numbers) if is_series else _Bound(BELOW, version, inclusive=True)
    meanings = {
        "^": [floor, _end_of_series(_through_first_nonzero(numbers))],
        "~": [floor, _end_of_series(numbers[:2])],
        "~>": [floor, _end_of_series(numbers[:2])],
        "~=": [floor, _end_of_series(numbers[:-1] or numbers)],
        ">=": [floor],
        ">": [_Bound(ABOVE, ceiling.version, inclusive=is_series)],
        "<=": [ceiling],
        "<": [_Bound(BELOW, version)],
        "!=": [],  # leaving it out only widens the range
    }
    return meanings.get(operator, [floor, ceiling])


def _end_of_series(numbers: list[int]) -> _Bound:
    """Return the bound above all versions that start with some numbers: below 1.3 for 1.2."""
    *leading, last = numbers
    return _Bound(BELOW, ".".join(map(str, [*leading, last + 1])))


def _through_first_nonzero(numbers: list[int]) -> list[int]:
    for count, number in enumerate(numbers, 1):
        if number:
            return numbers[:count]
    return numbers
