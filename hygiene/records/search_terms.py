"""The terms by which search compares texts: the stems of words, and pairs of characters in scripts without spaces."""

import re
from collections import Counter
from functools import cache, lru_cache
from unicodedata import normalize

from hygiene.languages.folding import fold
from hygiene.languages.loader import ENGLISH, language
from hygiene.languages.technologies import technology_names

MAX_QUERY = 20_000  # characters
SHORTEST_WORD_TO_CUT = 4
_LONGEST_WORD_TO_CUT = 40
# Thai, kana, Chinese characters and Hangul.
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7af\U00020000-\U0002ffff]+")
_HIRAGANA = re.compile("[\u3041-\u309f]+")
# Letters and digits, with the vowel signs of Indic scripts and the marks of C++ and C#.
_WORD = re.compile(r"(?:[^\W_]|[\u0900-\u0dff])+[+#]{0,2}")
_ENDING = re.compile(r"(?<=...)(?:ing|ed|ion)?e?$")


def count_terms(text: str, *, single_characters: bool = False) -> Counter[str]:
    """How often a text has each term. `single_characters` adds those of unspaced scripts, for a query of one."""
    text = searchable(text)
    terms: Counter[str] = Counter()
    for run in _UNSPACED.findall(text):
        terms.update(run[start : start + 2] for start in range(len(run) - 1))
        if single_characters or len(run) == 1:
            terms.update(run)
    terms.update(map(_stem, _WORD.findall(_UNSPACED.sub(" ", text))))
    return terms


def terms_of(text: str) -> set[str]:
    return set(count_terms(text))


def subject_terms(query: str) -> set[str]:
    """The terms of a query that say what it is about: no filler, no everyday verb and no Japanese particle."""
    return {term for term in terms_of(query[:MAX_QUERY]) - _routine() if not _HIRAGANA.fullmatch(term)}


def everyday_terms(query: str) -> set[str]:
    """The terms of a query that has only everyday words. Filler counts in capitals alone: "IT", but not "it"."""
    filler = terms_of(" ".join(language(ENGLISH).phrases("search.filler")))
    words = _WORD.findall(query[:MAX_QUERY])
    return terms_of(" ".join(word for word in words if (word.isupper() and len(word) > 1) or terms_of(word) - filler))


def name_terms(query: str) -> set[str]:
    """The terms of the names in a query: known technologies, and words with a capital that no opening explains."""
    words = _WORD.findall(query[:MAX_QUERY])
    capitalised = [word for word in words[1:] if word[0].isupper()]
    known = [word for word in words if technology_names().is_listed(word.lower())]
    also_words = technology_names().also_words
    return terms_of(" ".join(capitalised + [word for word in known if word.lower() not in also_words]))


def telling_words(request: str) -> list[str]:
    """The words that say what a request is about, in lower case and in order: good tags for it."""
    words = _WORD.findall(request[:MAX_QUERY].lower())
    return [word for word in words if terms_of(word) - _routine()]


def searchable(text: str) -> str:
    """The text folded, with ligatures and ß spelt out. No offset has to hold here."""
    return fold(normalize("NFKC", text)).casefold().strip()


@cache
def _routine() -> set[str]:
    """The terms that any English text, or any request to a coding agent, might hold."""
    english = language(ENGLISH)
    return terms_of(" ".join([*english.phrases("search.filler"), *english.phrases("search.routine")]))


@lru_cache(maxsize=1 << 16)
def _stem(word: str) -> str:
    """One term for cache, caches, cached and caching, and for 7 and 0007."""
    if word.isdecimal():
        return word.lstrip("0") or "0"
    if not SHORTEST_WORD_TO_CUT <= len(word) <= _LONGEST_WORD_TO_CUT:
        return word
    if word.endswith(("ies", "ied")):
        word = word[:-3] + "y"
    elif not word.endswith("ss"):
        word = word.removesuffix("s")
    stem = _ENDING.sub("", word, count=1)
    ends_doubled = len(stem) > 3 and stem[-1] == stem[-2]
    return stem[:-1] if ends_doubled else stem
