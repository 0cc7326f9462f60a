"""Finds a language file's phrases in a list of words. docs/languages.md describes their notation."""

from typing import NamedTuple

from hygiene.rules.absolute.steps import BACKWARDS, FAILED, FORWARDS, Matcher, chain
from hygiene.rules.absolute.vocabulary import Vocabulary


class Hit(NamedTuple):
    start: int
    end: int


class _Phrase:
    """Most phrases are never tried, so each half is built only when it is first needed."""

    def __init__(self, before: str, rest: str, vocabulary: Vocabulary) -> None:
        self._before, self._rest, self._vocabulary = before, rest, vocabulary
        self.behind: Matcher | None = self._build_behind if before else None
        self.ahead: Matcher = self._build_ahead

    def _build_behind(self, words: list[str], position: int) -> int:
        self.behind = chain(self._before.split()[::-1], BACKWARDS, self._vocabulary)
        return self.behind(words, position)

    def _build_ahead(self, words: list[str], position: int) -> int:
        self.ahead = chain(self._rest.split(), FORWARDS, self._vocabulary)
        return self.ahead(words, position)


class Phrases:
    """A set of phrases, indexed by their first words."""

    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self._by_word: dict[str, list[_Phrase]] = {}
        self._by_affix: list[_Phrase] = []
        self._suffixes: tuple[str, ...] = ()
        self._prefixes: tuple[str, ...] = ()
        for line in text.replace("\n", "|").replace("]", " ]").split("|"):
            before, _, rest = line.strip().rpartition("[")
            if not rest:
                continue
            phrase, first = _Phrase(before, rest, vocabulary), vocabulary.choice(rest.partition(" ")[0])
            for word in first.single.union(first.runs_from):
                self._by_word.setdefault(word, []).append(phrase)
            if first.suffixes or first.prefixes:
                self._by_affix.append(phrase)
                self._suffixes += first.suffixes
                self._prefixes += first.prefixes
        self._first_words = frozenset(self._by_word)

    def find(self, words: list[str], within: range | None = None) -> list[Hit]:
        """The first phrase that matches at each position."""
        hits: list[Hit] = []
        if within is None:
            if not self._by_affix and self._first_words.isdisjoint(words):
                return hits
            within = range(len(words))
        by_word, by_affix = self._by_word, self._by_affix
        for position in within if by_affix else [index for index in within if words[index] in by_word]:
            word = words[position]
            phrases = by_word.get(word, [])
            if by_affix and (word.endswith(self._suffixes) or word.startswith(self._prefixes)):
                phrases = phrases + by_affix
            for phrase in phrases:
                fits = phrase.behind is None or phrase.behind(words, position) != FAILED
                if fits and (end := phrase.ahead(words, position)) != FAILED:
                    hits.append(Hit(position, end))
                    break
        return hits

    def covers(self, words: list[str], position: int, distance: int) -> bool:
        """Whether any phrase takes in this word, having started at most this far before it."""
        for start in range(position, max(position - distance, 0) - 1, -1):
            for phrase in self._by_word.get(words[start], []) + self._by_affix:
                if phrase.ahead(words, start) > position and (
                    not phrase.behind or phrase.behind(words, start) != FAILED
                ):
                    return True
        return False
