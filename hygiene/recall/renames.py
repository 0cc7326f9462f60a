"""Follows files and identifiers from one name to the next."""

import os
import posixpath
import sys
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from heapq import merge

from hygiene.recall.model import Rename
from hygiene.repo.history import recent_renames

RECENT_COMMITS = 200


class RenameChain:
    """The renames of a log and of its repository, in the order in which they happened."""

    def __init__(self, renames: Sequence[Rename]) -> None:
        self._moves = [rename for rename in renames if rename.is_path]
        self._moves_by_name: defaultdict[str, list[int]] = defaultdict(list)
        for number, move in enumerate(self._moves):
            self._moves_by_name[posixpath.basename(move.old)].append(number)
        self._places = [move.place for move in self._moves]
        self._current: dict[tuple[str, int], str] = {}
        self._others: defaultdict[str, set[str]] = defaultdict(set)
        for rename in renames:
            old, new = posixpath.basename(rename.old).lower(), posixpath.basename(rename.new).lower()
            self._others[old].add(new)
            self._others[new].add(old)

    def current(self, path: str, place: int) -> str:
        """Return today's name for the file that the block at `place` called `path`."""
        step, walked = (path, bisect_left(self._places, place)), []
        while step not in self._current:
            walked.append(step)
            if following := self._next_move(*step):
                step = following
            else:
                self._current[step] = step[0]
        # Every step is remembered, so that a file which is moved to and fro is followed only once.
        self._current.update(dict.fromkeys(walked, self._current[step]))
        return self._current[step]

    def aliases(self, terms: Iterable[str]) -> dict[str, str]:
        """Return the other names that the terms have had, each with the term that it stands for."""
        known = {term: term for term in sorted(terms)}
        pending, own = list(known), set(known)
        while pending:
            name = pending.pop()
            for other in sorted(self._others.get(name, set()) - known.keys()):
                known[other] = known[name]
                pending.append(other)
        return {name: term for name, term in known.items() if name not in own}

    def _next_move(self, path: str, first: int) -> tuple[str, int] | None:
        """Apply the next move of a file or of a folder above it. Return the new path, and where to search on."""
        candidates = (self._moves_by_name.get(name, []) for name in path.split("/"))
        for number in merge(*(numbers[bisect_left(numbers, first) :] for numbers in candidates)):
            move = self._moves[number]
            if f"{path}/".startswith(f"{move.old}/"):
                return move.new + path[len(move.old) :], number + 1
            # A log that does not say where it ran leaves its paths absolute.
            if posixpath.isabs(path) and path.endswith(f"/{move.old}"):
                return posixpath.join(path.removesuffix(move.old), move.new), number + 1
        return None


def renames_in_git(folder: str) -> list[Rename]:
    """Return the renames of recent commits, then the staged ones, unless the old name is in use again."""
    return [
        Rename(old, new, True, sys.maxsize)
        for old, new in recent_renames(folder, RECENT_COMMITS)
        if not os.path.lexists(os.path.join(folder, old))
    ]
