"""Following files and identifiers from one name to the next."""

import os
import posixpath
import sys
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from heapq import merge

from hygiene.recall.model import Rename
from hygiene.repo import git

RECENT_COMMITS = 200


class Names:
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
        """Today's name for the file that the block at `place` called `path`."""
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
        """The other names that the terms have had, each with the term that it stands for."""
        known = {term: term for term in sorted(terms)}
        pending, own = list(known), set(known)
        while pending:
            name = pending.pop()
            for other in sorted(self._others.get(name, set()) - known.keys()):
                known[other] = known[name]
                pending.append(other)
        return {name: term for name, term in known.items() if name not in own}

    def _next_move(self, path: str, first: int) -> tuple[str, int] | None:
        """Of the file or of a folder above it: the path after that move, and the number of the move after."""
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
    """Those of recent commits, oldest first, then those that are staged; not if the old name is in use again."""
    options = ("-M", "-l200", "--diff-filter=R", "--name-status", "--relative", "-z", "--no-ext-diff", "--no-textconv")
    try:
        commits = git.run(folder, "rev-list", "--reverse", f"--max-count={RECENT_COMMITS}", "HEAD", "--")
        listed = git.run(folder, "diff-tree", "--stdin", "-r", "--no-commit-id", *options, stdin=commits)
        listed += git.run(folder, "diff-index", "--cached", *options, "HEAD", "--")
    except git.GitError:
        return []
    fields = listed.decode(errors="replace").split("\0")
    pairs = zip(fields[1::3], fields[2::3], strict=False)
    return [Rename(old, new, True, sys.maxsize) for old, new in pairs if not os.path.lexists(os.path.join(folder, old))]
