"""Reads the language files in `data/`. docs/languages.md describes them."""

import os
import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from hygiene.languages.folding import FIRST_UNSPACED, fold

ENGLISH = "en"

_FOLDER = os.path.join(os.path.dirname(__file__), "data")
_TABLE_HEADER = re.compile(r"\n(?=\[(\w+)[.\]])")
_LETTER = "[a-z0-9а-я]"


class Language:
    """One language's file. A run needs few of its tables, so each is parsed when it is first asked for.

    A key is `table.name`. `written`, `phrases` and `pattern` read the lists that are parted by commas.
    """

    def __init__(self, code: str, source: str) -> None:
        self.code = code
        self._sources = _split_by_table(source)
        self._tables: dict[str, dict[str, Any]] = {}
        self._phrases: dict[str, tuple[str, ...]] = {}
        self._patterns: dict[str, re.Pattern[str]] = {}

    @property
    def traits(self) -> dict[str, Any]:
        """The top-level keys, which say how the language is recognised and written."""
        return self.table("")

    def table(self, name: str) -> dict[str, Any]:
        """The table of this name, which is empty if the file leaves it out."""
        if name not in self._tables:
            import tomllib

            parsed = tomllib.loads(self._sources.get(name, ""))
            self._tables[name] = parsed.get(name, parsed)
        return self._tables[name]

    def written(self, key: str) -> list[str]:
        """A list's phrases as the file spells them. The first is the one that our edits write."""
        table, _, name = key.partition(".")
        listed: str = self.table(table).get(name, "")
        return [phrase.strip() for phrase in listed.split(",") if phrase.strip()]

    def phrases(self, key: str) -> tuple[str, ...]:
        """A list's phrases, folded."""
        if key not in self._phrases:
            self._phrases[key] = tuple(map(fold, self.written(key)))
        return self._phrases[key]

    def pattern(self, key: str) -> re.Pattern[str]:
        """A pattern that finds any of a list's phrases, as whole words, in folded text."""
        if key not in self._patterns:
            self._patterns[key] = re.compile(any_of(self.phrases(key)))
        return self._patterns[key]


@cache
def language(code: str) -> Language:
    """The language whose file has this name."""
    with open(os.path.join(_FOLDER, f"{code}.toml"), encoding="utf-8") as file:
        return Language(code, file.read())


@cache
def languages() -> tuple[Language, ...]:
    """Every language. English is first, since it wins wherever two languages share a word."""
    codes = {name.removesuffix(".toml") for name in os.listdir(_FOLDER) if name.endswith(".toml")}
    return tuple(map(language, [ENGLISH, *sorted(codes - {ENGLISH})]))


def any_of(phrases: Iterable[str]) -> str:
    """A regular expression for any of these folded phrases, the longest first.

    In a phrase, * is any run of letters and ^ is the start of the text.
    """
    spaced: list[str] = []
    unspaced: list[str] = []
    for phrase in sorted(set(phrases), key=lambda phrase: (-len(phrase), phrase)):
        source = re.escape(phrase).replace(r"\*", f"{_LETTER}{{0,20}}").replace(r"\^", "^")
        if max(phrase) < FIRST_UNSPACED:
            spaced.append(source)
        else:
            unspaced.append(source)
    whole_words = [f"(?<!{_LETTER})(?:{'|'.join(spaced)})(?!{_LETTER})"] if spaced else []
    return "|".join(whole_words + unspaced) or "(?!)"


def _split_by_table(source: str) -> dict[str, str]:
    """The TOML of each table, with its sub-tables, by name. The top-level keys have the empty name."""
    top, *rest = _TABLE_HEADER.split(f"\n{source}")
    sources = {"": top}
    for name, text in zip(rest[::2], rest[1::2], strict=True):
        sources[name] = f"{sources.get(name, '')}\n{text}"
    return sources
