"""Ranks records by the words that they share with a query. There is no index on disk, no vector and no model."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache
from math import log
from unicodedata import normalize

from hygiene.records.model import Record

MAX_QUERY = 20_000  # characters
_TITLE, _TAG, _SUMMARY, _BODY = 4, 4, 2, 1
_SHORTEST_PREFIX = 4
_SHORT_REQUEST = 4  # telling words
_OPENING = 2  # telling words, which most often say what is to be done, and to what
_TYPE_ORDER = {"rejected": 0, "constraint": 1}
# Thai, kana, Chinese characters and Hangul: spaces do not mark their words, so pairs of characters stand in.
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7af\U00020000-\U0002ffff]+")
_PARTICLES = re.compile("[\u3041-\u309f]+")
_WORD = re.compile(r"(?:[^\W_]|[\u0900-\u0dff])+[+#]{0,2}")
_ACCENTS = re.compile("[\u0300-\u036f]")
_ENDING = re.compile(r"(?<=...)(?:ing|ed|ion)?e?$")
_FILLER = """a about after all also am an and any are as at be been before but by can could did do does for from had has
have how i if in into is it its let me my no not of on or our please s shall should so some t than that the their them
then there these they this to us use using want was we were what when where which who why will with would you your"""
# Any request to a coding agent, and any guideline, might hold these.
_ROUTINE = """add always call change check code create file finish first fix get hello help hi instead just like make
need never new now one otherwise rather run task tell told unless update without work write"""


def search(
    records: Iterable[Record],
    query: str = "",
    tags: Sequence[str] = (),
    type: str = "",
    text_of: Callable[[Record], str] = lambda record: "",
) -> list[Record]:
    """Best first. A record needs any one of the words, any one of the tags, and the type; with no words, all match."""
    wanted_tags = set(map(_fold, tags))
    kept = [
        record
        for record in records
        if (not wanted_tags or wanted_tags & set(map(_fold, record.tags))) and type in ("", record.type or "decision")
    ]
    kept.sort(key=lambda record: _TYPE_ORDER.get(record.type, len(_TYPE_ORDER)))
    if not query.strip():
        return kept
    terms = _telling(query, _FILLER) or _terms(query[:MAX_QUERY])
    hits = [_hits(terms, record, text_of(record)) for record in kept]
    holders = {term: sum(term in found for found in hits) for term in terms}
    scores = [
        # One more of the query's words counts for more than a better place for the same word.
        sum((_TITLE + weight) * log(2 + len(kept) / holders[term]) for term, weight in sorted(found.items()))
        for found in hits
    ]
    return [record for score, record in sorted(zip(scores, kept, strict=True), key=lambda pair: -pair[0]) if score]


def fitting(records: Iterable[Record], request: str) -> list[Record]:
    """Those written for a task like this one, best first. Nobody asked for them, so the bar is higher than a search's.

    A short request needs one telling word in the title or the tags, and a longer one a second word anywhere,
    unless it opens with a tag.
    Words of the body alone will do if they are at least three, and a third of the request.
    """
    terms = {term for term in _telling(request, f"{_FILLER} {_ROUTINE}") if not term.isdecimal()}
    opening = {_stem(_fold(word)) for word in telling_words(request)[:_OPENING]}

    def is_close(record: Record, weights: Collection[float]) -> bool:
        if max(weights, default=0) >= _TITLE:
            return len(weights) > 1 or len(terms) <= _SHORT_REQUEST or bool(opening & _terms(" ".join(record.tags)))
        return len(weights) >= max(3, len(terms) / 3)

    hits = [(_hits(terms, record, "").values(), record) for record in records]
    return [record for weights, record in sorted(hits, key=lambda pair: -sum(pair[0])) if is_close(record, weights)]


def telling_words(request: str) -> list[str]:
    """The words by which `fitting` would know the request again, in lower case and in order: good tags for it."""
    dull = _terms(f"{_FILLER} {_ROUTINE}")
    return [word for word in _WORD.findall(request[:MAX_QUERY].lower()) if _terms(word) - dull]


def _hits(terms: set[str], record: Record, text: str) -> dict[str, float]:
    """The weight of the best place in which each term is found. The start of a longer word counts half."""
    places = (
        (_TITLE, f"{record.id} {record.title}"),
        (_TAG, " ".join(record.tags)),
        (_SUMMARY, f"{record.decision} {record.reason} {record.revisit_when}"),
        (_BODY, " ".join([*record.evidence, text])),
    )
    starts = {term for term in terms if len(term) >= _SHORTEST_PREFIX and not term.isdecimal()}
    prefixes = tuple(starts)
    found: dict[str, float] = {}
    for weight, words in places:
        present = _terms(words, letters=True)
        partly = {word[:end] for word in present if word.startswith(prefixes) for end in range(min(len(word), 40))}
        for term in (terms & present) | (starts & partly):
            found[term] = max(found.get(term, 0), weight if term in present else weight / 2)
    return found


def _telling(query: str, dull: str) -> set[str]:
    return {term for term in _terms(query[:MAX_QUERY]) - _terms(dull) if not _PARTICLES.fullmatch(term)}


def _terms(text: str, *, letters: bool = False) -> set[str]:
    """With `letters`, each character of an unspaced script too, so that a query of one character finds it."""
    text = _fold(text)
    terms: set[str] = set()
    if not text.isascii():
        for run in _UNSPACED.findall(text):
            terms.update(run[at : at + 2] for at in range(max(1, len(run) - 1)))
            terms.update(run if letters else ())
        text = _UNSPACED.sub(" ", text)
    return terms.union(map(_stem, set(_WORD.findall(text))))


def _fold(text: str) -> str:
    """Without case, accents or the difference between full and half width."""
    if text.isascii():
        return text.lower().strip()
    return normalize("NFC", _ACCENTS.sub("", normalize("NFKD", text.casefold()))).lower().replace("ı", "i").strip()


@lru_cache(maxsize=1 << 16)
def _stem(word: str) -> str:
    """Brings cache, caches, cached and caching together, and 7 and 0007."""
    if word.isdecimal():
        return word.lstrip("0") or "0"
    if len(word) < 4 or len(word) > 40:
        return word
    word = word[:-3] + "y" if word.endswith(("ies", "ied")) else word if word.endswith("ss") else word.removesuffix("s")
    stem = _ENDING.sub("", word, count=1)
    return stem[:-1] if len(stem) > 3 and stem[-1] == stem[-2] else stem
