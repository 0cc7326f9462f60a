"""Finds the phrases of a language's rule tables in a list of words."""

from collections.abc import Iterable
from functools import cache, cached_property
from typing import NamedTuple

from hygiene.languages.folding import fold
from hygiene.languages.loader import Language, language
from hygiene.languages.steps import BACKWARDS, FAILED, FORWARDS, StepTest, WordLists, WordSet, compile_steps


class PhraseMatch(NamedTuple):
    """The words that a phrase took."""

    start: int
    end: int
    phrase: str  # its language, key and text: "en orders.bans: ^ [avoid] <word>"


class RulePhrase:
    """One phrase. Most are never tried, so its steps are compiled when they are first needed."""

    def __init__(self, name: str, text: str, lists: WordLists) -> None:
        self.name = name
        self._lists = lists
        context, _, rest = fold(text, keep_accents=True).replace("]", " ]").rpartition("[")
        self._context = context.split()
        self._steps = rest.split()
        self.first_words = lists.allowed_by(self._steps[0])

    def end_of_match(self, words: list[str], start: int) -> int:
        """Where the phrase ends if it starts at this position, or FAILED."""
        if self._context and self._test_context(words, start) == FAILED:
            return FAILED
        return self._test_steps(words, start)

    @cached_property
    def _test_context(self) -> StepTest:
        return compile_steps(self._context[::-1], BACKWARDS, self._lists)

    @cached_property
    def _test_steps(self) -> StepTest:
        return compile_steps(self._steps, FORWARDS, self._lists)


class PhraseSet:
    """The phrases under one key, indexed by the words that they can start with."""

    def __init__(self, phrases: Iterable[RulePhrase]) -> None:
        self.first_words = WordSet()
        self._by_word: dict[str, list[RulePhrase]] = {}
        self._by_affix: list[RulePhrase] = []
        for phrase in phrases:
            first = phrase.first_words
            self.first_words.include(first)
            for word in first.single.union(run[0] for run in first.runs):
                self._by_word.setdefault(word, []).append(phrase)
            if first.has_affixes:
                self._by_affix.append(phrase)

    def find(self, words: list[str]) -> list[PhraseMatch]:
        """The first phrase that matches at each position."""
        if not self._by_affix and self._by_word.keys().isdisjoint(words):
            return []
        starts = [start for start, word in enumerate(words) if self._by_affix or word in self._by_word]
        matches = (self.match_at(words, start) for start in starts)
        return [match for match in matches if match]

    def match_at(self, words: list[str], start: int) -> PhraseMatch | None:
        """The first phrase that matches at this position."""
        for phrase in self._starting_with(words[start]):
            end = phrase.end_of_match(words, start)
            if end != FAILED:
                return PhraseMatch(start, end, phrase.name)
        return None

    def covering(self, words: list[str], position: int, distance: int) -> PhraseMatch | None:
        """A phrase that takes in this word, having started at most this far before it."""
        for start in range(position, max(position - distance, 0) - 1, -1):
            for phrase in self._starting_with(words[start]):
                end = phrase.end_of_match(words, start)
                if end > position:
                    return PhraseMatch(start, end, phrase.name)
        return None

    def _starting_with(self, word: str) -> list[RulePhrase]:
        phrases = self._by_word.get(word, [])
        if word.endswith(self.first_words.suffixes) or word.startswith(self.first_words.prefixes):
            return phrases + self._by_affix
        return phrases


class Phrasebook:
    """A language's rule phrases by key, as in `book["orders.bans"]`. Each set is indexed when first asked for."""

    def __init__(self, source: Language) -> None:
        self._language = source
        self.spaced: bool = source.traits.get("spaced", True)
        self.conditions_first: bool = source.traits.get("conditions_first", False)
        lists = {name: fold(text, keep_accents=True) for name, text in source.table("words").items()}
        self.lists = WordLists(lists, self.spaced)
        self._sets: dict[str, PhraseSet] = {}

    def __getitem__(self, key: str) -> PhraseSet:
        if key not in self._sets:
            table, _, name = key.partition(".")
            texts = self._language.table(table).get(name, {})
            phrases = (RulePhrase(f"{self._language.code} {key}: {text}", text, self.lists) for text in texts)
            self._sets[key] = PhraseSet(phrases)
        return self._sets[key]


@cache
def phrasebook(code: str) -> Phrasebook:
    """The rule phrases of the language with this code."""
    return Phrasebook(language(code))
