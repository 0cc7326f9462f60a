"""The version that a sentence holds a technology at, or waits for."""

import re
from typing import NamedTuple

from hygiene.languages.phrasebook import PhraseMatch
from hygiene.languages.technologies import COMMAND, technology_names
from hygiene.languages.words import CODE, PART_MARKS
from hygiene.leases.model import Condition
from hygiene.rules.absolute.mentions import Name, mentions
from hygiene.rules.absolute.sentences import Sentence

_NUMBER = r"v?(\d{1,4}(?:\.\d{1,4}){0,2})(?:\.[x*])*"
_VERSION = re.compile(rf"[<>=~^ ]*{_NUMBER}\+?")
_NAME_AND_VERSION = re.compile(rf"(.*?[a-z+#])(?:@|[<>=~^ ]+){_NUMBER}\+?")
_FARTHEST_VERSION = 7  # words after its name


class HeldVersion(NamedTuple):
    """A technology that is kept from a later version."""

    written: str  # the name, with the version if that follows it directly
    position: int  # of the version's word
    release: Condition  # which is true once the repository has the version that was held back
    phrase: str


class _NamedVersion(NamedTuple):
    written: str
    name: str  # in lower case, without the version
    number: str
    position: int  # of the number


def held_version(sentence: Sentence) -> HeldVersion | None:
    """The version in "Stay on Node 20", "Do not upgrade React to 19" or "until Vite 7 ships"."""
    for key in ("holds", "awaits"):
        matches = sentence.find(f"versions.{key}")
        found = _version_near(sentence, matches[0]) if matches else None
        if found:
            is_allowed = key == "holds" and not _is_upper_bound(sentence, found.position)
            first_held_back = _next_version(found.number) if is_allowed else found.number
            release = Condition("dependency", _package(found.name), ">=", first_held_back)
            return HeldVersion(found.written, found.position, release, matches[0].phrase)
    return None


def _version_near(sentence: Sentence, match: PhraseMatch) -> _NamedVersion | None:
    """The technology and version that the phrase speaks of: those after it, or else those before it."""
    part = sentence.part(match.start)
    if after := _first_version(sentence, match.start, part.stop):
        return after
    before = _first_version(sentence, part.start, match.start)
    # In "Vite 6 breaks the charts, so stay on 5" the name is before the phrase, and its version after.
    number = _number_at(sentence, match.end)
    return before._replace(number=number, position=match.end) if before and number else before


def _first_version(sentence: Sentence, start: int, stop: int) -> _NamedVersion | None:
    versions = (_with_version(sentence, mention) for mention in mentions(sentence, start, stop))
    return next(filter(None, versions), None)


def _number_at(sentence: Sentence, position: int) -> str:
    """The version that the word here is, or ""."""
    version = _VERSION.fullmatch(sentence.written_word(position).strip("`")) if sentence.at(position) else None
    return version[1] if version else ""


def _with_version(sentence: Sentence, mention: Name) -> _NamedVersion | None:
    """The name with the version that is joined to it, or that follows before another name does."""
    if not _may_have_a_version(sentence, mention):
        return None
    if joined := _NAME_AND_VERSION.fullmatch(mention.written.lower()):
        return _NamedVersion(mention.written, joined[1], joined[2], mention.last)
    for position in range(mention.last + 1, min(mention.last + _FARTHEST_VERSION, len(sentence.words))):
        if sentence.words[position] in PART_MARKS or _is_another_name(sentence, position):
            break
        if number := _number_at(sentence, position):
            return _NamedVersion(mention.written, mention.name, number, position)
    return None


def _may_have_a_version(sentence: Sentence, mention: Name) -> bool:
    """Whether it is a known name, or an unknown one that is written as a package or with a version such as 2.1."""
    if mention.sort == COMMAND or mention.name in technology_names().never_versioned:
        return False
    if mention.is_known or mention.is_surely_technology():
        return True
    return sentence.words[mention.first] == CODE and sentence.has("versions.packages")


def _is_another_name(sentence: Sentence, position: int) -> bool:
    return any(mention.is_known for mention in mentions(sentence, position, position + 1))


def _is_upper_bound(sentence: Sentence, position: int) -> bool:
    """Whether the version here is the first that is not allowed, as in `numpy<2` and "below 2"."""
    before = range(max(position - 2, 0), position)
    written = sentence.written(before.start, position + 1)
    return bool(re.search(r"< ?v?\d", written)) or sentence.has("versions.bounds", before)


def _next_version(version: str) -> str:
    """The first version past this one, at its own precision: 21 for 20, and 5.3 for 5.2."""
    *head, last = version.split(".")
    return ".".join([*head, str(int(last) + 1)])


def _package(name: str) -> str:
    return technology_names().package_name(name.replace(" ", "-"))
