"""One language's file."""

import os
import tomllib
from functools import cache
from typing import Any

from hygiene.rules.absolute.phrases import Phrases
from hygiene.rules.absolute.vocabulary import Vocabulary
from hygiene.rules.absolute.words import fold

_FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "languages")


class Language(dict[str, Phrases]):
    """Its phrases by table and key, each set indexed when it is first asked for: `language["orders.bans"]`."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.spaced: bool = data.get("spaced", True)
        self.conditions_first: bool = data.get("conditions_first", False)
        self.cues = frozenset(data.get("cues", "").split())
        self._data = data
        self.vocabulary = Vocabulary({name: fold(text) for name, text in data.get("words", {}).items()}, self.spaced)

    def __missing__(self, key: str) -> Phrases:
        table, _, name = key.partition(".")
        phrases = self[key] = Phrases(fold(self._data.get(table, {}).get(name, "")), self.vocabulary)
        return phrases


def codes() -> list[str]:
    return sorted(name.removesuffix(".toml") for name in os.listdir(_FOLDER) if name.endswith(".toml"))


@cache
def load(code: str) -> Language:
    return Language(tomllib.loads(_read(code)))


def read_signs(code: str) -> dict[str, str]:
    """The keys above the first blank line. Parsing only these keeps a start cheap, however many files there are."""
    return tomllib.loads(_read(code).partition("\n\n")[0])


def _read(code: str) -> str:
    with open(os.path.join(_FOLDER, f"{code}.toml"), encoding="utf-8") as file:
        return file.read().removeprefix("\ufeff")
