"""The language files, and which of them a text calls for."""

import os
import re
import tomllib
from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import Any
from unicodedata import name as character_name

from hygiene.rules.absolute.phrases import Phrases, Vocabulary
from hygiene.rules.absolute.words import fold

_FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "languages")
_FALLBACK = "en"
_CHARACTERS_PER_SIGN = 2.5
_ASCII_BREAKS = bytes(byte if chr(byte).isalnum() else 32 for byte in range(128)).ljust(256)


class Language:
    """One file's phrases, each set indexed when it is first asked for: `language["orders.bans"]`."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.spaced: bool = data.get("spaced", True)
        self.conditions_first: bool = data.get("conditions_first", False)
        self._data = data
        self._vocabulary = Vocabulary({name: fold(text) for name, text in data.get("words", {}).items()}, self.spaced)
        self._phrases: dict[str, Phrases] = {}

    def __getitem__(self, key: str) -> Phrases:
        if key not in self._phrases:
            table, _, name = key.partition(".")
            self._phrases[key] = Phrases(fold(self._data.get(table, {}).get(name, "")), self._vocabulary)
        return self._phrases[key]


def codes() -> list[str]:
    return sorted(name.removesuffix(".toml") for name in os.listdir(_FOLDER) if name.endswith(".toml"))


@cache
def load(code: str = _FALLBACK) -> Language:
    with open(os.path.join(_FOLDER, f"{code}.toml"), encoding="utf-8-sig") as file:
        return Language(tomllib.loads(file.read()))


def plain_words(text: str) -> list[str]:
    """A quick split, good enough to tell which words a text holds."""
    if text.isascii():
        return text.encode().lower().translate(_ASCII_BREAKS).decode().split()
    return re.findall(r"[^\W_]+", fold(text))


class Signs:
    """What gives each language away. It stands in the file's first paragraph, so the rest can stay unread."""

    def __init__(self) -> None:
        self.words: dict[str, list[str]] = {}
        self.scripts: dict[str, list[str]] = {}
        self.own_script: dict[str, str] = {}
        for code in codes():
            with open(os.path.join(_FOLDER, f"{code}.toml"), encoding="utf-8-sig") as file:
                head = tomllib.loads("".join(iter(lambda: file.readline().lstrip("\n"), "")))
            for word in dict.fromkeys(plain_words(head.get("signs", ""))):
                self.words.setdefault(word, []).append(code)
            for script in head.get("scripts", "").split():
                self.scripts.setdefault(script, []).append(code)
                self.own_script.setdefault(code, script)
            for letter in head.get("letters", ""):
                self.scripts.setdefault(letter, []).append(code)
        self._foreign = {word for word, found in self.words.items() if _FALLBACK not in found}

    def foreign(self, text: str, words: list[str]) -> bool:
        """Whether the text may hold more than English."""
        if not self._foreign.isdisjoint(words):
            return True
        return not text.isascii() and not self.scripts.keys().isdisjoint(map(_script, set(text)))

    def weigh(self, text: str, words: Iterable[str], own_script_only: bool = False) -> dict[str, float]:
        weights: dict[str, float] = {}
        for word in filter(self.words.__contains__, words):
            for code in self.words[word]:
                weights[code] = weights.get(code, 0) + 1
        for script, count in Counter(map(_script, "" if text.isascii() else text)).items():
            for code in self.scripts.get(script, ()):
                if not own_script_only or self.own_script.get(code, script) == script:
                    weights[code] = weights.get(code, 0) + count / _CHARACTERS_PER_SIGN
        return weights


signs = cache(Signs)


@cache
def _script(character: str) -> str:
    """The first word of its Unicode name; but Latin letters serve so many languages that each stands for itself."""
    script = character_name(character, "").partition(" ")[0]
    return character.lower() if script == "LATIN" else script


class Chooser:
    """Picks each sentence's language. Where its own words leave a tie, the rest of the document decides."""

    def __init__(self, text: str) -> None:
        """`text` is the document's prose, or nothing if it shows no sign of a language but English."""
        self._weights = signs().weigh(text, plain_words(text), own_script_only=True)
        spelt = [code for code in self._weights if code not in signs().own_script]
        self._default = max([_FALLBACK, *spelt], key=lambda code: self._weights.get(code, 0))
        self.mostly_english = self._default == _FALLBACK

    def choose(self, sentence: str) -> Language:
        weights = signs().weigh(sentence, plain_words(sentence)) if self._weights else {}
        return load(max(weights, key=lambda code: (weights[code], self._weights.get(code, 0)), default=self._default))
