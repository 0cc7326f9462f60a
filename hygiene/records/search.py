"""Ranks records by the words that they share with a query. There is no index on disk, no vector and no model.

Text is compared by its terms: the stems of its words, and pairs of characters in scripts that have no spaces.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from math import log
from unicodedata import normalize

from hygiene.languages.folding import fold
from hygiene.languages.loader import ENGLISH, language
from hygiene.records.model import DEFAULT_TYPE, Record

MAX_QUERY = 20_000  # characters

# What a term is worth in each part of a record, and for being found at all.
_IN_TITLE = 4
_IN_TAGS = 4
_IN_SUMMARY = 2
_IN_BODY = 1
# With this, one more of the query's terms counts for more than a better place for the same term.
_FOUND = 4

_SHORTEST_WORD_TO_CUT = 4
_LONGEST_WORD_TO_CUT = 40
_SHORT_REQUEST = 4  # telling words
_OPENING = 2  # telling words, which most often say what is to be done, and to what
_TYPE_ORDER = {"rejected": 0, "constraint": 1}
# Thai, kana, Chinese characters and Hangul.
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7af\U00020000-\U0002ffff]+")
_HIRAGANA = re.compile("[\u3041-\u309f]+")
# Letters and digits, with the vowel signs of Indic scripts and the marks of C++ and C#.
_WORD = re.compile(r"(?:[^\W_]|[\u0900-\u0dff])+[+#]{0,2}")
_ENDING = re.compile(r"(?<=...)(?:ing|ed|ion)?e?$")


def search(
    records: Iterable[Record],
    query: str = "",
    tags: Sequence[str] = (),
    type: str = "",
    text_of: Callable[[Record], str] = lambda record: "",
) -> list[Record]:
    """The records that match, best first.

    A record needs any one of the words, any one of the tags, and the type; with no words, all match.
    `text_of` gives any further text to search, such as a record's whole file.
    """
    kept = _of_kind(records, tags, type)
    if not query.strip():
        return kept
    terms = _telling_terms(query, _filler()) or _terms(query[:MAX_QUERY])
    hits = [_hits(terms, record, text_of(record)) for record in kept]
    holders = Counter(term for found in hits for term in found)
    rarity = {term: log(2 + len(kept) / count) for term, count in holders.items()}
    scored = [(_score(found, rarity), record) for found, record in zip(hits, kept, strict=True) if found]
    return _best_first(scored)


def fitting(records: Iterable[Record], request: str) -> list[Record]:
    """The records that were written for a task like this one, best first.

    Nobody asked for them, so the bar is higher than a search's.
    """
    terms = {term for term in _telling_terms(request, _routine()) if not term.isdecimal()}
    opening = {_stem(_searchable(word)) for word in telling_words(request)[:_OPENING]}
    scored = []
    for record in records:
        weights = list(_hits(terms, record, "").values())
        if _fits(record, weights, len(terms), opening):
            scored.append((sum(weights), record))
    return _best_first(scored)


def telling_words(request: str) -> list[str]:
    """The words by which `fitting` would know the request again, in lower case and in order: good tags for it."""
    words = _WORD.findall(request[:MAX_QUERY].lower())
    return [word for word in words if _terms(word) - _routine()]


def _of_kind(records: Iterable[Record], tags: Sequence[str], type: str) -> list[Record]:
    """The records with this type and any of these tags. Rejected ideas and constraints come first."""
    kept = list(records)
    if tags:
        wanted = set(map(_searchable, tags))
        kept = [record for record in kept if not wanted.isdisjoint(map(_searchable, record.tags))]
    if type:
        kept = [record for record in kept if (record.type or DEFAULT_TYPE) == type]
    return sorted(kept, key=lambda record: _TYPE_ORDER.get(record.type, len(_TYPE_ORDER)))


def _score(hits: dict[str, float], rarity: dict[str, float]) -> float:
    # In a fixed order, so that equal hits give equal sums.
    return sum((_FOUND + weight) * rarity[term] for term, weight in sorted(hits.items()))


def _best_first(scored: list[tuple[float, Record]]) -> list[Record]:
    return [record for _, record in sorted(scored, key=lambda pair: pair[0], reverse=True)]


def _fits(record: Record, weights: list[float], term_count: int, opening: set[str]) -> bool:
    """Whether a record has enough of a request's terms.

    A short request needs one in the title or the tags, and a longer one a second anywhere, unless it opens with a tag.
    Terms of the body alone will do if they are at least three, and a third of the request.
    """
    if max(weights, default=0) < _IN_TITLE:
        return len(weights) >= max(3, term_count / 3)
    if len(weights) > 1 or term_count <= _SHORT_REQUEST:
        return True
    return not opening.isdisjoint(_terms(" ".join(record.tags)))


def _hits(terms: set[str], record: Record, text: str) -> dict[str, float]:
    """The weight of the best place in which each term is found. The start of a longer word counts half."""
    places = (
        (_IN_TITLE, f"{record.id} {record.title}"),
        (_IN_TAGS, " ".join(record.tags)),
        (_IN_SUMMARY, f"{record.decision} {record.reason} {record.revisit_when}"),
        (_IN_BODY, " ".join([*record.evidence, text])),
    )
    prefixes = {term for term in terms if len(term) >= _SHORTEST_WORD_TO_CUT and not term.isdecimal()}
    hits: dict[str, float] = {}
    for weight, words in places:
        present = _terms(words, single_characters=True)
        for term in (terms & present) | _prefixes_in(present, prefixes):
            worth = weight if term in present else weight / 2
            hits[term] = max(hits.get(term, 0), worth)
    return hits


def _prefixes_in(words: set[str], prefixes: set[str]) -> set[str]:
    """The prefixes that start any longer one of the words."""
    any_prefix = tuple(prefixes)
    matching = (word[:_LONGEST_WORD_TO_CUT] for word in words if word.startswith(any_prefix))
    return prefixes & {word[:end] for word in matching for end in range(len(word))}


@cache
def _filler() -> set[str]:
    """The terms that any English text might hold."""
    return _terms(" ".join(language(ENGLISH).phrases("search.filler")))


@cache
def _routine() -> set[str]:
    """The terms that any request to a coding agent might hold."""
    return _filler() | _terms(" ".join(language(ENGLISH).phrases("search.routine")))


def _telling_terms(query: str, dull: set[str]) -> set[str]:
    """The query's terms, less the dull ones and Japanese particles."""
    return {term for term in _terms(query[:MAX_QUERY]) - dull if not _HIRAGANA.fullmatch(term)}


def _terms(text: str, *, single_characters: bool = False) -> set[str]:
    """The text's terms. `single_characters` adds those of unspaced scripts, so that a query of one finds them."""
    text = _searchable(text)
    terms: set[str] = set()
    for run in _UNSPACED.findall(text):
        terms.update(run[start : start + 2] for start in range(len(run) - 1))
        if single_characters or len(run) == 1:
            terms.update(run)
    words = set(_WORD.findall(_UNSPACED.sub(" ", text)))
    return terms.union(map(_stem, words))


def _searchable(text: str) -> str:
    """The text folded, with ligatures and ß spelt out. No offset has to hold here."""
    return fold(normalize("NFKC", text)).casefold().strip()


@lru_cache(maxsize=1 << 16)
def _stem(word: str) -> str:
    """One term for cache, caches, cached and caching, and for 7 and 0007."""
    if word.isdecimal():
        return word.lstrip("0") or "0"
    if not _SHORTEST_WORD_TO_CUT <= len(word) <= _LONGEST_WORD_TO_CUT:
        return word
    if word.endswith(("ies", "ied")):
        word = word[:-3] + "y"
    elif not word.endswith("ss"):
        word = word.removesuffix("s")
    stem = _ENDING.sub("", word, count=1)
    ends_doubled = len(stem) > 3 and stem[-1] == stem[-2]
    return stem[:-1] if ends_doubled else stem
