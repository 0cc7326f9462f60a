"""The words of dates, deadlines and records, from one file for each human language in `languages/`."""

import os
import re
import unicodedata
from functools import cache

_FOLDER = os.path.join(os.path.dirname(__file__), "languages")
# Chinese, Japanese and Korean: scripts in which a word need not stand between spaces.
_FIRST_UNSPACED = "\u2e80"
_LETTER = "[a-z0-9а-я]"
_ALIKE = {"ı": "i", "’": "'", "‐": "-", "‑": "-", "−": "-", "º": "o", "°": "o", "\t": " "}
_NOT_A_LETTER = re.compile(r"[\W_]+")


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(code)
        parts = unicodedata.normalize("NFKD", character)
        plain = len(parts) == 1 or (character < _FIRST_UNSPACED and all(map(unicodedata.combining, parts[1:])))
        folded = (parts[0] if plain else character).lower()[0]
        self[code] = _ALIKE.get(folded, folded)
        return self[code]


_FOLDING = _Folding()


def fold(text: str) -> str:
    """Lower case, without accents or full-width forms. Each character keeps its offset."""
    return text.lower().replace("\t", " ") if text.isascii() else text.translate(_FOLDING)


def squash(text: str) -> str:
    """Only the folded letters and digits, so that `reviewBy`, `review-by` and `**Review by**` are one word."""
    return _NOT_A_LETTER.sub("", fold(unicodedata.normalize("NFC", text)))


def is_spaced(character: str) -> bool:
    """Whether this is a letter or digit that would run into a word beside it."""
    return character.isalnum() and character < _FIRST_UNSPACED


class Language:
    """A key is `table.name`; its value is a list of phrases parted by commas, in which * is any run of letters."""

    def __init__(self, code: str, tables: dict[str, dict[str, str]]) -> None:
        self.code = code
        self.values = {f"{table}.{name}": value for table, names in tables.items() for name, value in names.items()}
        self._phrases: dict[str, tuple[str, ...]] = {}
        self._patterns: dict[str, re.Pattern[str]] = {}

    def written(self, key: str) -> list[str]:
        """The phrases as the file spells them. The first is the one that our edits write."""
        return [phrase.strip() for phrase in self.values.get(key, "").split(",") if phrase.strip()]

    def phrases(self, key: str) -> tuple[str, ...]:
        if key not in self._phrases:
            self._phrases[key] = tuple(map(fold, self.written(key)))
        return self._phrases[key]

    def pattern(self, key: str) -> re.Pattern[str]:
        """Finds any of the phrases, as whole words, in folded text."""
        if key not in self._patterns:
            self._patterns[key] = re.compile(any_of(self.phrases(key)))
        return self._patterns[key]


def any_of(phrases: "tuple[str, ...] | list[str]") -> str:
    """A pattern for any of these folded phrases, the longest first. A phrase that opens with ^ must open the text."""
    spaced: list[str] = []
    unspaced: list[str] = []
    for phrase in sorted(set(phrases), key=lambda phrase: (-len(phrase), phrase)):
        source = re.escape(phrase).replace(r"\*", f"{_LETTER}{{0,20}}").replace(r"\^", "^")
        (spaced if max(phrase) < _FIRST_UNSPACED else unspaced).append(source)
    bounded = [f"(?<!{_LETTER})(?:{'|'.join(spaced)})(?!{_LETTER})"] if spaced else []
    return "|".join(bounded + unspaced) or "(?!)"


@cache
def languages() -> tuple[Language, ...]:
    """English first, since it wins wherever two languages share a word."""
    import tomllib

    found = []
    for name in sorted(os.listdir(_FOLDER), key=lambda name: (name != "en.toml", name)):
        if name.endswith(".toml"):
            with open(os.path.join(_FOLDER, name), "rb") as file:
                found.append(Language(name.removesuffix(".toml"), tomllib.load(file)))
    return tuple(found)


@cache
def phrases(key: str) -> tuple[str, ...]:
    """One key's folded phrases in every language."""
    return tuple(phrase for language in languages() for phrase in language.phrases(key))


@cache
def pattern(key: str) -> re.Pattern[str]:
    return re.compile(any_of(phrases(key)))


@cache
def stems(*keys: str) -> tuple[str, ...]:
    """Plain pieces of text, one of which is in whatever these keys' phrases match."""
    found = {max(re.split(r"[*^~]", phrase), key=len).strip() for key in keys for phrase in phrases(key)}
    return tuple(sorted(stem for stem in found if sum(other in stem for other in found) == 1))


@cache
def meanings(table: str) -> dict[str, tuple[str, Language]]:
    """For each squashed phrase of a table, the name that it is listed under and its language."""
    found: dict[str, tuple[str, Language]] = {}
    for language in languages():
        for key in language.values:
            if key.startswith(f"{table}."):
                for phrase in language.phrases(key):
                    found.setdefault(_NOT_A_LETTER.sub("", phrase), (key.partition(".")[2], language))
    return found
