"""Compares a version as prose gives it, such as 18 or 3.9+, with what a manifest lists."""

import re

from hygiene.languages.technologies import technology_names
from hygiene.manifests.model import Listing
from hygiene.manifests.projects import ecosystem_of
from hygiene.manifests.versions import BELOW, SAME, possible_orderings

Numbers = tuple[int, ...]

_FLOOR = re.compile(r"(?:^|[\s,|@])(?:[\^~]|[>~=]=?|~>)? ?v?(\d{1,9}(?:\.\d{1,9})*)")
_UPPER_BOUND = re.compile(r"(?:<=?|!=) ?[\w.*]+")
_CEILING = re.compile(r"< ?(\d{1,9}(?:\.\d{1,9})*)")


def numbers(version: str) -> Numbers:
    return tuple(int(part) for part in version.strip("<+").split("."))


def spelt(version: Numbers) -> str:
    return ".".join(map(str, version))


def floors(listing: Listing) -> list[Numbers]:
    """Return the versions that a listing starts from: 18.2.0 for `^18.2.0`, and 18 and 20 for `18 || >=20`."""
    return [numbers(floor) for floor in _FLOOR.findall(_UPPER_BOUND.sub("", listing.version))]


def gives(listing: Listing, version: Numbers) -> bool:
    """Return whether a listing names a version, as far as both spell it out."""
    return any(_agree(floor, version) for floor in floors(listing))


def allows(listing: Listing, version: Numbers) -> bool:
    try:
        return SAME in possible_orderings(listing, spelt(version))
    except ValueError:
        return False


def has_ceiling(listing: Listing, version: Numbers) -> bool:
    return any(_agree(numbers(ceiling), version) for ceiling in _CEILING.findall(listing.version))


def has_reached(listing: Listing, version: Numbers) -> bool:
    """Return whether all that a listing allows is at a version or past it."""
    padding = (0,) * len(version)
    return bool(floors(listing)) and all(floor + padding >= version for floor in floors(listing))


def is_pin_file(listing: Listing) -> bool:
    """Return whether a listing only says which version developers install, as .nvmrc does."""
    ecosystem = ecosystem_of(listing.source)
    return bool(ecosystem and ecosystem.pins_tools)


def contradicts(listing: Listing, package: str, stated: str) -> bool:
    """Return whether all that a listing allows lies outside the series of a stated version."""
    series, next_series = _series(package, stated)
    # A manifest at 19.0.0-rc.1 is on 19.
    first_prerelease = f"{next_series}a0" if listing.dialect == "python" else f"{next_series}-0"
    try:
        is_newer = BELOW not in possible_orderings(listing, first_prerelease)
        is_older = possible_orderings(listing, series) == {BELOW} and f"{series}." not in listing.version
    except ValueError:
        return False
    # "React 18+" is true of React 19, but "Python 3.9+" invites a Python that will not do.
    if is_newer and (package in technology_names().runtimes or not stated.endswith("+")):
        return True
    return is_older and package not in technology_names().stated_as_minimum


def _series(package: str, stated: str) -> tuple[str, str]:
    """Return a version's series and the next: 18 and 19 for React 18.2, but 3.9 and 3.10 for Python 3.9.1."""
    significant = 2 if package in technology_names().minor_version_matters else 1
    *leading, last = numbers(stated)[:significant]
    return spelt((*leading, last)), spelt((*leading, last + 1))


def _agree(first: Numbers, second: Numbers) -> bool:
    return all(one == other for one, other in zip(first, second, strict=False))
