"""What each block is worth to a request, for each token that it takes.

    worth = importance * (recency + relevance + its file's heat) + anchor

Recency and each shared term count up to 1. A file's heat is the recency of its latest block plus the relevance of its
best. The anchor is for blocks that are worth having whatever their length, so it is spread over that length: the
latest block of each file, and the user's messages.
"""

import math
import posixpath
from collections import Counter
from collections.abc import Container, Sequence
from itertools import accumulate

from hygiene.recall.archive import Archive
from hygiene.recall.model import Rename, tokens_in
from hygiene.recall.renames import Names
from hygiene.recall.terms import DEFINED, identifiers_in, terms_in
from hygiene.records.search import telling_words

HALF_LIFE = 10  # tool calls after which recency is a half; it then falls as 1 / age, so that nothing reaches 0
PAGE = 1000  # tokens: an anchor's worth, and the length past which a block starts to share terms by chance
PARAGRAPH = 50  # tokens: no block is cheaper than this to an anchor
PLAIN_WORD = 1 / 3  # of the weight of a term that is code
RARE = 0.5  # the weight of a term that the square root of all blocks hold
MOST_TERMS = 200
MOST_NAMES = 8


class Ranking:
    def __init__(self, archive: Archive, request: str, renames: Sequence[Rename] = ()) -> None:
        self.archive = archive
        self.tokens = [tokens_in(entry.text) for entry in archive.entries]
        names = Names([*archive.renames, *renames])
        self.visits: dict[str, list[int]] = {}  # the blocks of each file, under its name today
        self.last_edits: dict[str, int] = {}
        for place, entry in enumerate(archive.entries):
            for path in (*entry.edits, *entry.reads):
                self.visits.setdefault(current := names.current(path, place), []).append(place)
                if path in entry.edits:
                    self.last_edits[current] = place
        self.file_of = {place: path for path, places in self.visits.items() for place in places}
        self.latest = {places[-1]: path for path, places in self.visits.items()}
        self._paths: dict[str, list[str]] = {}
        for path in self.visits:
            self._paths.setdefault(_term_for(path), []).append(path)
        self._request = request.lower().replace("\\", "/")
        self._terms = terms_in(request)
        self._former = names.aliases(self._terms)
        self._terms |= self._former.keys()
        self._code = identifiers_in(request) | self._former.keys()
        self._code |= {term for term in self._terms if DEFINED + term in archive.postings}
        self.weights = self._weigh_terms()
        self._holders = {term: archive.holding(term) for term in self.weights}
        calls = list(accumulate(int(entry.kind == "tool") for entry in archive.entries))
        self._ages = [calls[-1] - so_far for so_far in calls]
        self._relevance = self._match()
        self.worth: list[float] = []
        self.content: list[float] = []  # the worth without the anchor, which is what a block passes to its supports
        self._appraise()

    def named(self, among: Container[int]) -> dict[int, str]:
        """The blocks that the request asks for by name, most specific first, each with the reason.

        A file means its latest block and its latest view; an identifier its definition, else its best mention.
        """
        found: dict[int, str] = {}
        entries = self.archive.entries
        for term in [term for term in self.weights if term in self._code or term in self._paths][:MOST_NAMES]:
            places = []
            for path in self._files_called(term):
                shown = [place for place in self.visits[path] if not entries[place].edits]
                places += [self.visits[path][-1], *shown[-1:]]
            holders = self.archive.holding(DEFINED + term) or self._holders[term]
            # The user's own mention of a name is protected anyway, and says least about it.
            best = max(holders, key=lambda p: (p in among, not entries[p].instructs, self.worth[p], p))
            for place in places or [best]:
                called = [posixpath.basename(path) for path in (*entries[place].edits, *entries[place].reads)]
                renamed = places and term not in map(_term_for, called)
                name = f"{term} (renamed, also {called[0]})" if renamed else self._spelt(term)
                found.setdefault(place, f"the request names {name}")
        return found

    def concerned(self) -> list[int]:
        """The blocks that hold a rare identifier of the request, or two rare words that are half of what it says."""
        words: Counter[int] = Counter()
        found: set[int] = set()
        for term, weight in self.weights.items():
            if term in self._code:
                found |= self._holders[term] if weight >= RARE else set()
            elif weight >= RARE * PLAIN_WORD:
                words.update(self._holders[term])
        half = sum(self.weights.values()) / 2
        found |= {place for place, count in words.items() if count >= 2 and self._relevance[place] >= half}
        return sorted(found, key=lambda place: (-self._relevance[place], -place))

    def reason(self, place: int) -> str:
        """Why a block ranks where it does."""
        terms = [term for term, holders in self._holders.items() if place in holders][:9]
        shared = [self._spelt(term) for term in terms if sum(term in other for other in terms) == 1][:3]
        reasons = [f"shares {', '.join(shared)} with the request"] if shared else []
        if place in self.latest:
            reasons.append(f"latest block of {self.latest[place]}")
        elif place in self.file_of:
            reasons.append(f"shows {self.file_of[place]}")
        if self._ages[place] <= HALF_LIFE:
            reasons.append("recent")
        return "; ".join(reasons) or "next by importance and recency"

    def _spelt(self, term: str) -> str:
        return f"{self._former[term]} (renamed, also {term})" if term in self._former else term

    def _files_called(self, term: str) -> list[str]:
        """Of several files of one name, those whose folder the request gives; else the latest."""
        paths = self._paths.get(term, [])
        given = [path for path in paths if "/" in path and "/".join(path.lower().split("/")[-2:]) in self._request]
        return given or sorted(paths, key=lambda path: self.visits[path][-1])[-1:]

    def _weigh_terms(self) -> dict[str, float]:
        """Inverse document frequency, scaled so that a term of one block alone weighs 1. Heaviest first."""
        blocks = len(self.tokens) + 1
        weights = {
            term: math.log(blocks / count, blocks) * (1 if term in self._code else PLAIN_WORD)
            for term in self._terms
            if (count := self.archive.count(term)) and (term in self._code or telling_words(term))
        }
        return dict(sorted(weights.items(), key=lambda item: (-item[1], item[0]))[:MOST_TERMS])

    def _match(self) -> list[float]:
        shared = [0.0] * len(self.tokens)
        for term, weight in self.weights.items():
            for place in self._holders[term]:
                shared[place] += weight
        return [weight / math.sqrt(1 + size / PAGE) for weight, size in zip(shared, self.tokens, strict=True)]

    def _appraise(self) -> None:
        entries = self.archive.entries
        recency = [1 / (1 + age / HALF_LIFE) for age in self._ages]
        relevance = self._relevance
        heat = {
            path: recency[places[-1]] + max(relevance[place] for place in places)
            for path, places in self.visits.items()
        }
        for place, entry in enumerate(entries):
            file_heat = heat.get(self.file_of.get(place, ""), 0.0)
            content = entry.importance * (recency[place] + relevance[place] + file_heat)
            anchor = file_heat if place in self.latest else content if entry.instructs else 0.0
            self.content.append(content)
            self.worth.append(content + anchor * PAGE / (self.tokens[place] + PARAGRAPH))


def _term_for(path: str) -> str:
    """A term starts with a letter, which `.gitignore` and `+page.svelte` do not."""
    return posixpath.basename(path).lower().lstrip(".+$@")
