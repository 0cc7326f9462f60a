"""Brings the different spellings of a word together, so that text can be compared with the language files."""

import re
from unicodedata import combining, is_normalized, normalize

# Chinese, Japanese and Korean start here: scripts in which a word need not stand between spaces.
FIRST_UNSPACED = "\u2e80"

_LOOKALIKES = {"‐": "-", "‑": "-", "−": "-", "º": "o", "°": "o", "\t": " "}
_LETTERS_AND_ACCENTS = re.compile(r"[^\x00-@\[-`{-\x7f]+")
_NOT_A_LETTER = re.compile(r"[\W_]+")


def fold(text: str, *, keep_accents: bool = False) -> str:
    """The text in lower case, without accents or full-width forms, and of the same length.

    Rules are read with their accents, which tell short words apart: Portuguese "é" (is) from "e" (and).
    """
    if text.isascii():
        return text.lower().replace("\t", " ")
    if not is_normalized("NFC", text):
        text = _LETTERS_AND_ACCENTS.sub(_compose, text)
    lower = text.replace("İ", "i").lower().replace("ı", "i").replace("ё", "е").replace("’", "'").replace("\t", " ")
    return lower if keep_accents else lower.translate(_PLAIN_LETTERS)


def squash(text: str) -> str:
    """Only the folded letters and digits, so that `reviewBy`, `review-by` and `**Review by**` are one word."""
    return _NOT_A_LETTER.sub("", fold(normalize("NFC", text)))


def is_spaced(character: str) -> bool:
    """Whether this is a letter or digit that would run into a word beside it."""
    return character.isalnum() and character < FIRST_UNSPACED


def _compose(word: re.Match[str]) -> str:
    """The word with its accents joined to their letters, padded with spaces to keep its length."""
    length = len(word[0])
    return normalize("NFC", word[0]).ljust(length)[:length]


def _plain_letter(character: str) -> str:
    """The one character that is left of this one without its accents or its special width."""
    parts = normalize("NFKD", character)
    base, rest = parts[0], parts[1:]
    only_accents = character < FIRST_UNSPACED and all(map(combining, rest))
    plain = base if only_accents or not rest else character
    lower = plain.lower()[0]
    return _LOOKALIKES.get(lower, lower)


class _PlainLetters(dict[int, str]):
    """A table for `str.translate` that is filled in as characters turn up."""

    def __missing__(self, code: int) -> str:
        self[code] = _plain_letter(chr(code))
        return self[code]


_PLAIN_LETTERS = _PlainLetters()
