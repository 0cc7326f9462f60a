"""Which language a sentence is in, judged by its script and its commonest words."""

import re
from collections import Counter
from functools import cache
from unicodedata import name as character_name
from unicodedata import normalize

from hygiene.rules.absolute.language import Language, codes, load, read_signs
from hygiene.rules.absolute.words import fold

ENGLISH = "en"
_CHARACTERS_PER_WORD = 2.5
_BREAKS = bytes(byte if chr(byte).isalnum() else ord(" ") for byte in range(128)).ljust(256)


def ascii_words(text: str) -> list[str]:
    """A very quick split, at anything but an ASCII letter or digit."""
    return text.encode("ascii", "replace").lower().translate(_BREAKS).decode().split()


def plain_words(text: str) -> list[str]:
    return ascii_words(text) if text.isascii() else re.findall(r"[^\W_]+", fold(text))


@cache
def script_of(character: str) -> str:
    """The first word of its Unicode name; but Latin letters serve so many languages that each stands for itself."""
    script = character_name(character, "").partition(" ")[0]
    return character.lower() if script == "LATIN" else script


class _Signs:
    """For each word, script and letter, the languages that it speaks for."""

    def __init__(self) -> None:
        self.words: dict[str, list[str]] = {}
        self.scripts: dict[str, list[str]] = {}
        self.telling_words: dict[str, set[str]] = {}
        self.telling_scripts: dict[str, set[str]] = {}
        for code in codes():
            head = read_signs(code)
            signs, scripts, letters = (
                fold(head.get("signs", "")).split(),
                head.get("scripts", "").split(),
                head.get("letters", ""),
            )
            self.telling_words[code], self.telling_scripts[code] = set(signs), {*scripts[:1], *letters}
            for word in (*signs, *head.get("hints", "").split()):
                self.words.setdefault(word, []).append(code)
            for script in (*scripts, *letters):
                self.scripts.setdefault(script, []).append(code)


signs = cache(_Signs)


class Chooser:
    """Picks among the languages that a document shows signs of. The document as a whole settles ties."""

    def __init__(self, text: str) -> None:
        words = set(ascii_words(text))
        scripts = Counter() if text.isascii() else _count_scripts(text)
        seen = Counter(code for word in words.intersection(signs().words) for code in signs().words[word])
        self._others = {
            code
            for code, telling in signs().telling_words.items()
            if seen[code] > seen[ENGLISH] or telling & words or signs().telling_scripts[code].intersection(scripts)
        } - {ENGLISH}
        self._foreign_words = {word for code in self._others for word in signs().telling_words[code]}
        self._ranks = self._weigh(text) if self._others else {}
        for code in self._others:
            if not signs().telling_words[code]:
                # Only its own script speaks for it here, or Japanese would always outrank Chinese.
                self._ranks[code] = sum(scripts[script] for script in signs().telling_scripts[code])
        spelt = [code for code in sorted(self._others) if signs().telling_words[code]]
        self._default = max([ENGLISH, *spelt], key=lambda code: self._ranks.get(code, 0))

    def is_english(self, text: str, words: list[str]) -> bool:
        """Whether nothing speaks for another language."""
        if not self._others:
            return True
        if self._default != ENGLISH or not self._foreign_words.isdisjoint(words):
            return False
        return text.isascii() or signs().scripts.keys().isdisjoint(map(script_of, set(normalize("NFC", text))))

    def choose(self, sentence: str) -> Language:
        weights = self._weigh(sentence) if self._others else None
        if not weights:
            return load(self._default)
        return load(max(weights, key=lambda code: (weights[code], self._ranks.get(code, 0), code == ENGLISH)))

    def _weigh(self, text: str) -> dict[str, float]:
        weights: dict[str, float] = {}
        known = signs()
        for word in filter(known.words.__contains__, plain_words(text)):
            for code in known.words[word]:
                weights[code] = weights.get(code, 0) + 1
        scripts = Counter() if text.isascii() else _count_scripts(text)
        for script, count in scripts.items():
            for code in known.scripts.get(script, ()):
                weights[code] = weights.get(code, 0) + count / _CHARACTERS_PER_WORD
        return {code: weight for code, weight in weights.items() if code == ENGLISH or code in self._others}


def _count_scripts(text: str) -> Counter[str]:
    return Counter(map(script_of, "".join(re.findall(r"[^\x00-\x7f]+", normalize("NFC", text)))))
