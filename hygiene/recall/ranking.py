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
from hygiene.recall.renames import RenameChain
from hygiene.recall.terms import DEFINED, identifiers_in, terms_in
from hygiene.records.search_terms import telling_words

HALF_LIFE = 10  # tool calls after which recency is a half; it then falls as 1 / age, so that nothing reaches 0
PAGE = 1000  # tokens: an anchor's worth, and the length past which a block starts to share terms by chance
PARAGRAPH = 50  # tokens: no block is cheaper than this to an anchor
PLAIN_WORD = 1 / 3  # of the weight of a term that is code
RARE = 0.5  # the weight of a term that the square root of all blocks hold
MOST_TERMS = 200
MOST_NAMES = 8


class Ranking:
    """The worth of every block of an archive to one request."""

    def __init__(self, archive: Archive, request: str, renames: Sequence[Rename] = ()) -> None:
        self.archive = archive
        self.tokens = [tokens_in(entry.text) for entry in archive.entries]
        chain = RenameChain([*archive.renames, *renames])

        # Files go by their names today.
        self.visits, self.last_edits = _blocks_by_file(archive, chain)
        self.file_of = {place: path for path, places in self.visits.items() for place in places}
        self.latest = {places[-1]: path for path, places in self.visits.items()}
        self._paths: dict[str, list[str]] = {}  # by the term for their file's name
        for path in self.visits:
            self._paths.setdefault(_term_for(path), []).append(path)

        # The request's terms, with the former names of what it mentions.
        self._request = request.lower().replace("\\", "/")
        own_terms = terms_in(request)
        self._former = chain.aliases(own_terms)
        self._terms = own_terms | self._former.keys()
        defined = {term for term in self._terms if DEFINED + term in archive.postings}
        self._code = identifiers_in(request) | self._former.keys() | defined
        self.weights = self._weigh_terms()
        self._holders = {term: archive.holding(term) for term in self.weights}

        self._ages = _ages(archive)
        self._relevance = self._match()
        self.worth: list[float] = []
        self.content: list[float] = []  # the worth without the anchor, which is what a block passes to its supports
        self._appraise()

    def named(self, among: Container[int]) -> dict[int, str]:
        """Return the blocks that the request asks for by name, most specific first, each with the reason.

        A file means its latest block and its latest view; an identifier its definition, else its best mention.
        """
        found: dict[int, str] = {}
        names = [term for term in self.weights if term in self._code or term in self._paths]
        for term in names[:MOST_NAMES]:
            labels = {place: self._file_label(term, place) for place in self._latest_of_files(term)}
            if not labels:
                labels = {self._best_mention(term, among): self._label(term)}
            for place, label in labels.items():
                found.setdefault(place, f"the request names {label}")
        return found

    def concerned(self) -> list[int]:
        """Return the blocks with a rare identifier of the request, or two rare words that are half of what it says."""
        rare_words: Counter[int] = Counter()
        found: set[int] = set()
        for term, weight in self.weights.items():
            if term in self._code and weight >= RARE:
                found |= self._holders[term]
            elif term not in self._code and weight >= RARE * PLAIN_WORD:
                rare_words.update(self._holders[term])
        half = sum(self.weights.values()) / 2
        found |= {place for place, count in rare_words.items() if count >= 2 and self._relevance[place] >= half}
        return sorted(found, key=lambda place: (-self._relevance[place], -place))

    def reason(self, place: int) -> str:
        """Say why a block ranks where it does."""
        shared = self._shared_terms(place)
        reasons = [f"shares {', '.join(shared)} with the request"] if shared else []
        if place in self.latest:
            reasons.append(f"latest block of {self.latest[place]}")
        elif place in self.file_of:
            reasons.append(f"shows {self.file_of[place]}")
        if self._ages[place] <= HALF_LIFE:
            reasons.append("recent")
        return "; ".join(reasons) or "next by importance and recency"

    def _shared_terms(self, place: int) -> list[str]:
        """Return the three heaviest terms of the request in a block, leaving out any that is part of another."""
        terms = [term for term, holders in self._holders.items() if place in holders][:9]
        whole = [term for term in terms if not any(term != other and term in other for other in terms)]
        return [self._label(term) for term in whole[:3]]

    def _latest_of_files(self, term: str) -> list[int]:
        """Return the latest block and the latest view of each file that a term names."""
        places = []
        for path in self._files_called(term):
            views = [place for place in self.visits[path] if not self.archive.entries[place].edits]
            places += [self.visits[path][-1], *views[-1:]]
        return places

    def _best_mention(self, term: str, among: Container[int]) -> int:
        def preference(place: int) -> tuple[bool, bool, float, int]:
            # The user's own mention of a name is protected anyway, and says least about it.
            return place in among, not self.archive.entries[place].instructs, self.worth[place], place

        return max(self.archive.holding(DEFINED + term) or self._holders[term], key=preference)

    def _file_label(self, term: str, place: int) -> str:
        entry = self.archive.entries[place]
        names_then = [posixpath.basename(path) for path in (*entry.edits, *entry.reads)]
        if term in map(_term_for, names_then):
            return self._label(term)
        return f"{term} (renamed, also {names_then[0]})"

    def _label(self, term: str) -> str:
        return f"{self._former[term]} (renamed, also {term})" if term in self._former else term

    def _files_called(self, term: str) -> list[str]:
        """Return the files that a term names: those whose folder the request gives, else the latest."""
        paths = self._paths.get(term, [])
        given = [path for path in paths if "/" in path and "/".join(path.lower().split("/")[-2:]) in self._request]
        return given or sorted(paths, key=lambda path: self.visits[path][-1])[-1:]

    def _weigh_terms(self) -> dict[str, float]:
        """Return each term's inverse document frequency, heaviest first. A term of one block alone weighs 1."""
        blocks = len(self.tokens) + 1
        weights = {}
        for term in self._terms:
            count = self.archive.count(term)
            if count and term in self._code:
                weights[term] = math.log(blocks / count, blocks)
            elif count and telling_words(term):
                weights[term] = math.log(blocks / count, blocks) * PLAIN_WORD
        return dict(sorted(weights.items(), key=lambda item: (-item[1], item[0]))[:MOST_TERMS])

    def _match(self) -> list[float]:
        """Return each block's relevance: the weight of the terms that it shares, less for a long block."""
        shared = [0.0] * len(self.tokens)
        for term, weight in self.weights.items():
            for place in self._holders[term]:
                shared[place] += weight
        return [weight / math.sqrt(1 + size / PAGE) for weight, size in zip(shared, self.tokens, strict=True)]

    def _appraise(self) -> None:
        """Fill in `content` and `worth`, by the formula at the top of this file."""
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
            anchor = 0.0
            if place in self.latest:
                anchor = file_heat
            elif entry.instructs:
                anchor = content
            self.content.append(content)
            self.worth.append(content + anchor * PAGE / (self.tokens[place] + PARAGRAPH))


def _term_for(path: str) -> str:
    """Return the term for a file's name, without the mark that `.gitignore` or `+page.svelte` starts with."""
    return posixpath.basename(path).lower().lstrip(".+$@")


def _blocks_by_file(archive: Archive, chain: RenameChain) -> tuple[dict[str, list[int]], dict[str, int]]:
    """Return the places of each file's blocks, and the place of its last edit."""
    visits: dict[str, list[int]] = {}
    last_edits: dict[str, int] = {}
    for place, entry in enumerate(archive.entries):
        for path in (*entry.edits, *entry.reads):
            current = chain.current(path, place)
            visits.setdefault(current, []).append(place)
            if path in entry.edits:
                last_edits[current] = place
    return visits, last_edits


def _ages(archive: Archive) -> list[int]:
    """Return for each block the number of tool calls that came after it."""
    calls_so_far = list(accumulate(1 if entry.kind == "tool" else 0 for entry in archive.entries))
    return [calls_so_far[-1] - calls for calls in calls_so_far]
