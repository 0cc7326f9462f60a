"""Finds the records that bear on a query, by the terms that they share with it. There is no index and no model."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from math import log

from hygiene.records.model import DEFAULT_TYPE, Record
from hygiene.records.search_terms import (
    SHORTEST_WORD_TO_CUT,
    count_terms,
    everyday_terms,
    name_terms,
    searchable,
    subject_terms,
    telling_words,
    terms_of,
)

# How surely a record is about a term that it has in each of its parts.
_IN_TITLE = 1.0
_IN_SUMMARY = 0.7
_OFTEN_IN_BODY = 0.6  # the limit that more and more mentions approach
_AS_PREFIX = 0.7  # of that, if the term only starts a longer word

# A record is relevant if it is about this share of the query, or mentions this one.
_SHARE_ABOUT = 0.3
_SHARE_MENTIONED = 0.8
_NAME = 2.0
_UNKNOWN_WORD = 0.4
_ENOUGH_TO_TELL_COMMON = 10  # records

_SHORT_REQUEST = 4  # telling words
_OPENING = 2  # telling words, which most often say what is to be done, and to what
_TYPE_ORDER = {"rejected": 0, "constraint": 1}

Hits = dict[str, float]  # how surely one record is about each term that it has


def search(
    records: Iterable[Record],
    query: str = "",
    tags: Sequence[str] = (),
    type: str = "",
    text_of: Callable[[Record], str] = lambda record: "",
) -> list[Record]:
    """The records that are relevant to the words and have the type and any one of the tags, best first.

    With no words, all are relevant. `text_of` gives any further text to search, such as a record's whole file.
    """
    kept = _of_kind(records, tags, type)
    if not query.strip():
        return kept
    if terms := subject_terms(query):
        hits = [_hits(terms, record, text_of(record)) for record in kept]
    else:  # everyday words alone can still be a title's subject, as "IT" can
        terms = everyday_terms(query)
        hits = [_in_title(_hits(terms, record, "")) for record in kept]
    weights = _Weights(terms, name_terms(query), hits)
    # The query may be a whole task, of which a guideline for it has only a small share.
    guidelines = set(fitting((record for record in kept if record.type == "guideline"), query))
    scored = [
        (weights.score(found), record)
        for found, record in zip(hits, kept, strict=True)
        if weights.admit(found) or record in guidelines
    ]
    return _best_first(scored)


def fitting(records: Iterable[Record], request: str) -> list[Record]:
    """The records that were written for a task like this one, best first.

    A request is longer than a query, and only some of its words name its subject.
    """
    terms = {term for term in subject_terms(request) if not term.isdecimal()}
    opening = terms_of(" ".join(telling_words(request)[:_OPENING]))
    scored = []
    for record in records:
        hits = _hits(terms, record, "")
        if _fits(record, hits, len(terms), opening):
            scored.append((sum(hits.values()), record))
    return _best_first(scored)


class _Weights:
    """What each term of a query weighs among some records.

    A rare term weighs more, and so does a name. A name that no record has is what the query is about, so it outweighs
    the words around it. Any other word that no record has is only the asker's way of putting things.
    """

    def __init__(self, terms: set[str], names: set[str], hits: list[Hits]) -> None:
        holders = Counter(term for found in hits for term in found)
        self._weight = {term: log(2 + len(hits) / max(holders[term], 1)) for term in terms}
        for term in terms:
            if term in names:
                self._weight[term] *= _NAME
            elif not holders[term]:
                self._weight[term] *= _UNKNOWN_WORD
        self._names = names
        self._total = sum(sorted(self._weight.values()))
        can_tell = len(hits) >= _ENOUGH_TO_TELL_COMMON
        self._common = {term for term in terms if can_tell and holders[term] > len(hits) / 2}

    def admit(self, hits: Hits) -> bool:
        """Whether a record is relevant. A rare name in its title is enough, and common terms outside it never are."""
        if hits.keys() <= self._common and not _in_title(hits):
            return False
        if not self._names.isdisjoint(_in_title(hits).keys() - self._common):
            return True
        return self._share(hits) >= _SHARE_ABOUT or self._mentioned(hits) >= _SHARE_MENTIONED

    def score(self, hits: Hits) -> float:
        return self._share(hits) + self._mentioned(hits)

    def _mentioned(self, hits: Hits) -> float:
        return self._share(dict.fromkeys(hits, 1.0))

    def _share(self, hits: Hits) -> float:
        # In a fixed order, so that equal hits give equal sums.
        return sum(self._weight[term] * sureness for term, sureness in sorted(hits.items())) / self._total


def _of_kind(records: Iterable[Record], tags: Sequence[str], type: str) -> list[Record]:
    """The records with this type and any of these tags. Rejected ideas and constraints come first."""
    kept = list(records)
    if tags:
        wanted = set(map(searchable, tags))
        kept = [record for record in kept if not wanted.isdisjoint(map(searchable, record.tags))]
    if type:
        kept = [record for record in kept if (record.type or DEFAULT_TYPE) == type]
    return sorted(kept, key=lambda record: _TYPE_ORDER.get(record.type, len(_TYPE_ORDER)))


def _best_first(scored: list[tuple[float, Record]]) -> list[Record]:
    return [record for _, record in sorted(scored, key=lambda pair: pair[0], reverse=True)]


def _fits(record: Record, hits: Hits, term_count: int, opening: set[str]) -> bool:
    """Whether a record has enough of a request's terms.

    A short request needs one in the title or the tags, and a longer one a second anywhere, unless it opens with a tag.
    Terms of the body alone will do if they are at least three, and a third of the request.
    """
    if not _in_title(hits):
        return len(hits) >= max(3, term_count / 3)
    if len(hits) > 1 or term_count <= _SHORT_REQUEST:
        return True
    return not opening.isdisjoint(terms_of(" ".join(record.tags)))


def _in_title(hits: Hits) -> Hits:
    """The hits in the title or the tags."""
    return {term: sureness for term, sureness in hits.items() if sureness == _IN_TITLE}


def _hits(terms: set[str], record: Record, text: str) -> Hits:
    """How surely a record is about each term that it has, going by the best place of that term."""
    title = count_terms(" ".join([record.id, record.title, *record.tags]), single_characters=True)
    summary = count_terms(f"{record.decision} {record.reason} {record.revisit_when}", single_characters=True)
    body = count_terms(" ".join([*record.evidence, text]), single_characters=True)
    sureness = {term: _OFTEN_IN_BODY * count / (count + 2) for term, count in body.items()}
    sureness |= dict.fromkeys(summary, _IN_SUMMARY) | dict.fromkeys(title, _IN_TITLE)

    hits = {term: sureness[term] for term in terms & sureness.keys()}
    prefixes = tuple(term for term in terms if len(term) >= SHORTEST_WORD_TO_CUT and not term.isdecimal())
    for longer in (term for term in sureness if term.startswith(prefixes)):
        for prefix in filter(longer.startswith, prefixes):
            hits[prefix] = max(hits.get(prefix, 0), _AS_PREFIX * sureness[longer])
    return hits
