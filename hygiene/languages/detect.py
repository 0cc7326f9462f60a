"""Which language a sentence is in, judged by its script and its commonest words."""

import re
from collections import Counter, defaultdict
from functools import cache
from unicodedata import name as character_name
from unicodedata import normalize

from hygiene.languages.folding import fold
from hygiene.languages.loader import ENGLISH, languages

_CHARACTERS_PER_WORD = 2.5
_LONGEST_LABEL = 8  # characters
_SPACE_FOR_PUNCTUATION = bytes(byte if chr(byte).isalnum() else ord(" ") for byte in range(128)).ljust(256)


class LanguageSigns:
    """What the top-level keys of all the files say. A telling word or script brings its language into play."""

    def __init__(self) -> None:
        self.codes_by_word: dict[str, list[str]] = {}
        self.codes_by_script: dict[str, list[str]] = {}
        self.telling_words: dict[str, set[str]] = {}
        self.telling_scripts: dict[str, set[str]] = {}
        self.abbreviations: set[str] = set()
        for language in languages():
            code, traits = language.code, language.traits
            words = fold(traits.get("signs", ""), keep_accents=True).split()
            scripts = traits.get("scripts", "").split()
            letters = traits.get("letters", "")
            self.telling_words[code] = set(words)
            self.telling_scripts[code] = {*scripts[:1], *letters}
            self.abbreviations.update(traits.get("abbreviations", "").split())
            for word in (*words, *traits.get("hints", "").split()):
                self.codes_by_word.setdefault(word, []).append(code)
            for script in (*scripts, *letters):
                self.codes_by_script.setdefault(script, []).append(code)


@cache
def language_signs() -> LanguageSigns:
    """The signs of every language."""
    return LanguageSigns()


class LanguageDetector:
    """Picks among the languages that a document shows signs of. The document as a whole settles ties."""

    def __init__(self, document_text: str) -> None:
        signs = language_signs()
        scripts = _count_scripts(document_text)
        self._foreign = _foreign_languages(set(ascii_words(document_text)), scripts)
        self._foreign_words = {word for code in self._foreign for word in signs.telling_words[code]}
        self._ranks = self._weigh(document_text)
        known_by_words = [ENGLISH, *(code for code in sorted(self._foreign) if signs.telling_words[code])]
        self._ranks |= _characters_by_language(document_text, sorted(self._foreign.difference(known_by_words)))
        self._default = max(known_by_words, key=lambda code: self._ranks.get(code, 0))

    def detect(self, sentence: str) -> str:
        """The code of the sentence's language."""
        weights = self._weigh(sentence)
        if not weights:
            return self._default
        return max(weights, key=lambda code: (weights[code], self._ranks.get(code, 0), code == ENGLISH))

    def is_english(self, text: str, words: list[str]) -> bool:
        """Whether nothing in a text, whose `ascii_words` are given, speaks for another language."""
        if not self._foreign:
            return True
        if self._default != ENGLISH or not self._foreign_words.isdisjoint(words):
            return False
        return language_signs().codes_by_script.keys().isdisjoint(_count_scripts(text))

    def _weigh(self, text: str) -> dict[str, float]:
        """About how many of the text's words speak for each language in play. Empty if only English is."""
        if not self._foreign:
            return {}
        signs = language_signs()
        weights: dict[str, float] = defaultdict(float)
        for word in plain_words(text):
            for code in signs.codes_by_word.get(word, ()):
                weights[code] += 1
        for script, count in _count_scripts(text).items():
            for code in signs.codes_by_script.get(script, ()):
                weights[code] += count / _CHARACTERS_PER_WORD
        return {code: weight for code, weight in weights.items() if code == ENGLISH or code in self._foreign}


def ascii_words(text: str) -> list[str]:
    """The runs of ASCII letters and digits, in lower case. It is much quicker than a regular expression."""
    return text.encode("ascii", "replace").lower().translate(_SPACE_FOR_PUNCTUATION).decode().split()


def plain_words(text: str) -> list[str]:
    """The runs of letters and digits of any script, in lower case."""
    if text.isascii():
        return ascii_words(text)
    return re.findall(r"[^\W_]+", fold(text, keep_accents=True))


@cache
def script_of(character: str) -> str:
    """The first word of its Unicode name. Latin letters serve so many languages that each stands for itself."""
    script = character_name(character, "").partition(" ")[0]
    return character.lower() if script == "LATIN" else script


def _foreign_languages(words: set[str], scripts: Counter[str]) -> set[str]:
    """The languages other than English that a document with these words and scripts shows signs of."""
    signs = language_signs()
    common_words = Counter(code for word in words & signs.codes_by_word.keys() for code in signs.codes_by_word[word])
    found = set()
    for code, telling_words in signs.telling_words.items():
        outnumbers_english = common_words[code] > common_words[ENGLISH]
        if outnumbers_english or telling_words & words or signs.telling_scripts[code] & scripts.keys():
            found.add(code)
    return found - {ENGLISH}


def _characters_by_language(text: str, codes: list[str]) -> dict[str, int]:
    """How many disputed characters each of these languages wins, line by line.

    Japanese wins the kanji beside its kana, so that a heading in kanji alone goes with the prose around it.
    """
    signs = language_signs()
    totals = dict.fromkeys(codes, 0)
    for line in text.split("\n") if codes else ():
        scripts = _count_scripts(line)
        shares = {
            code: sum(count for script, count in scripts.items() if code in signs.codes_by_script.get(script, ()))
            for code in codes
            if not signs.telling_scripts[code].isdisjoint(scripts)
        }
        # A short line in the shared script alone is a label, which either language might write.
        if len(shares) > 1 or sum(shares.values()) > _LONGEST_LABEL:
            best = max(shares, key=shares.__getitem__)
            totals[best] += min(shares.values())
    return totals


def _count_scripts(text: str) -> Counter[str]:
    """How many characters outside ASCII the text has of each script."""
    if text.isascii():
        return Counter()
    return Counter(map(script_of, re.sub(r"[\x00-\x7f]+", "", normalize("NFC", text))))
