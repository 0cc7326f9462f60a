"""Finds a whole word in a text. A pattern for each of a thousand cited names takes too long to compile."""

from collections.abc import Iterator
from string import ascii_letters, digits

LETTERS = frozenset(ascii_letters + digits)
NAME_CHARACTERS = LETTERS | {"_"}


def places_of(word: str, text: str, joining: frozenset[str] = NAME_CHARACTERS) -> Iterator[int]:
    """Yield each offset at which a word stands with none of the `joining` characters beside it."""
    start = text.find(word) if word else -1
    while start >= 0:
        end = start + len(word)
        if text[start - 1 : start] not in joining and text[end : end + 1] not in joining:
            yield start
        start = text.find(word, start + 1)


def has_word(word: str, text: str, joining: frozenset[str] = NAME_CHARACTERS) -> bool:
    return next(places_of(word, text, joining), None) is not None
