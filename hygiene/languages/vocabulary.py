"""The lists for dates, records, references and search, taken from all languages at once."""

import re
from functools import cache

from hygiene.languages.folding import squash
from hygiene.languages.loader import Language, any_of, languages


@cache
def phrases(key: str) -> tuple[str, ...]:
    """One list's folded phrases in every language."""
    return tuple(phrase for language in languages() for phrase in language.phrases(key))


@cache
def pattern(key: str) -> re.Pattern[str]:
    """A pattern that finds one list's phrases of any language, as whole words, in folded text."""
    return re.compile(any_of(phrases(key)))


@cache
def stems(*keys: str) -> tuple[str, ...]:
    """Plain pieces of text, one of which is in whatever these lists' phrases match."""
    pieces = {_longest_piece(phrase) for key in keys for phrase in phrases(key)}
    # A piece that holds another finds nothing that the other does not.
    return tuple(sorted(piece for piece in pieces if not any(other in piece for other in pieces - {piece})))


@cache
def meanings(table: str) -> dict[str, tuple[str, Language]]:
    """For each squashed phrase of a table, the name that it is listed under and its language."""
    found: dict[str, tuple[str, Language]] = {}
    for language in languages():
        for name in language.table(table):
            for phrase in language.written(f"{table}.{name}"):
                found.setdefault(squash(phrase), (name, language))
    return found


def _longest_piece(phrase: str) -> str:
    return max(re.split(r"[*^~]", phrase), key=len).strip()
