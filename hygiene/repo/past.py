"""The repository as it was when a statement was written, and the commit that made the statement false."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from hygiene.errors import Unreadable
from hygiene.repo.change_log import Commit
from hygiene.repo.history import UNCOMMITTED, History
from hygiene.repo.stored_tree import CommitTree
from hygiene.repo.tree import Tree
from hygiene.repo.words import LETTERS, has_word

# Whether something is true of a tree.
Test = Callable[[Tree], bool]
_TextTest = Callable[[str], object]

_PROSE = (".md", ".mdc", ".mdx", ".txt", "rules")
_MAX_MOVES = 10
_MAX_SOURCES = 50  # files of one commit in which to look for moved words
_MAX_VERSIONS = 1000  # of one instruction file
_MAX_TESTED = 50  # commits, where halving the history does not find the one


class Ending(NamedTuple):
    """The change that made something false, with the trees on either side of it."""

    before: Tree
    after: Tree
    commit: str = UNCOMMITTED
    day: str = ""
    is_exact: bool = True  # else only the two trees are known, and `commit` is that of the earlier

    @property
    def when(self) -> str:
        """Words for a message, such as "in 3f2a9c1d0 (2026-03-01)"."""
        if not self.is_exact:
            return f"after {self.commit[:9]}"
        return when(self.commit, self.day)


def when(commit: str, day: str) -> str:
    """Return words that name a commit in a message."""
    if commit == UNCOMMITTED:
        return "in a change that is not committed yet"
    return f"in {commit[:9]} ({day})"


class Past:
    """Questions about earlier states of a tree. A statement is known by its file and the words that it cites."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._trees: dict[str, CommitTree] = {}
        self._texts: dict[tuple[str, str], str] = {}
        self._origins: dict[tuple[str, str], Commit | None] = {}

    def tree_at(self, commit_id: str) -> CommitTree:
        """Return the tree of a commit. Nothing is read until it is asked for."""
        if commit_id not in self._trees:
            self._trees[commit_id] = CommitTree(self._history.objects, commit_id)
        return self._trees[commit_id]

    def origin(self, path: str, words: str) -> Commit | None:
        """Return the commit since which a file has held some words; None if they are not committed.

        Rewording around them, a lease, a new name for the file and a move from another file do not count. In a shallow
        clone the answer is at most as old as the clone.
        """
        if (path, words) not in self._origins:
            self._origins[path, words] = self._find_origin(path, _test_for(words))
        return self._origins[path, words]

    def trees_with(self, path: str, words: str) -> list[Tree]:
        """Return the trees against which to hold a statement, the earliest first.

        They are the one in which it was written and, if they hold it too, the base of --diff and the last commit. The
        later ones prove a change that is under review, even where history is missing.
        """
        origin = self.origin(path, words)
        base = self._history.tree.compared_with
        later = [base.revision if base else None, self._history.tip]
        says_it = _test_for(words)
        commits = [origin.id] if origin else []
        commits += [commit for commit in later if commit and says_it(self._text(commit, path))]
        return [self.tree_at(commit) for commit in dict.fromkeys(commits)]

    def ending(self, since: Tree, files: Iterable[str], holds: Test) -> Ending:
        """Return the change that ended something that holds in an earlier tree, and not in today's.

        Only the commits that changed one of the `files` are tested. A folder's path ends in `/`.
        """
        today, tip = self._history.tree, self._history.tip
        if tip and tip != today.revision and holds(self.tree_at(tip)):
            return Ending(self.tree_at(tip), today)
        log = self._history.log
        age = log.age(since.revision)
        later = [commit for commit in log.touching(files) if commit.parent and log.age(commit.id) < age]
        for commit in self._suspects(later, holds):
            before, after = self.tree_at(commit.parent), self.tree_at(commit.id)
            if holds(before) and not holds(after):
                return Ending(before, after, commit.id, commit.day)
        return Ending(since, today, since.revision, is_exact=False)

    def _suspects(self, commits: list[Commit], holds: Test) -> Iterator[Commit]:
        """Yield the commits that may have ended something, the likeliest first."""
        low, high = 0, len(commits)
        while low < high:
            middle = (low + high) // 2
            if holds(self.tree_at(commits[middle].id)):
                high = middle
            else:
                low = middle + 1
        # Where branches ran side by side, halving can land beside the right commit.
        by_distance = sorted(range(len(commits)), key=lambda index: abs(index - (low - 1)))
        return (commits[index] for index in by_distance[:_MAX_TESTED])

    def _find_origin(self, path: str, says_it: _TextTest) -> Commit | None:
        tip = self._history.tip
        if not tip:
            return None
        source: str | None = path
        if not says_it(self._text(tip, path)):
            source = self._file_that_held(says_it, tip, self._history.staged_deletions)
        origin = None
        for _ in range(_MAX_MOVES):
            arrival = self._arrival(source, says_it, origin) if source else None
            if not arrival:
                break
            origin = arrival
            others = [changed for status, changed in arrival.changes() if status != "A" and changed != source]
            source = self._file_that_held(says_it, arrival.parent, others)
        return origin

    def _arrival(self, path: str, says_it: _TextTest, before: Commit | None) -> Commit | None:
        """Return a commit, before another, that brought some words into a file."""
        log = self._history.log
        age = log.age(before.id) if before else -1
        versions = [commit for commit in log.touching([path])[:_MAX_VERSIONS] if log.age(commit.id) > age]
        # Halving finds the first version without the words. Where branches ran side by side, it may stop short.
        first_without = bisect_left(versions, True, key=lambda commit: not says_it(self._text(commit.id, path)))
        earliest = None
        for commit in versions[max(first_without - 1, 0) :]:
            if says_it(self._text(commit.id, path)):
                earliest = commit
                if not says_it(self._text(commit.parent, path)):
                    break
        return earliest

    def _file_that_held(self, says_it: _TextTest, commit_id: str, files: Iterable[str]) -> str | None:
        """Return the first of some files that is prose and held some words in a commit."""
        prose = [file for file in files if file.endswith(_PROSE)][:_MAX_SOURCES]
        return next((file for file in prose if says_it(self._text(commit_id, file))), None)

    def _text(self, commit_id: str, path: str) -> str:
        """Return a file's text in a commit; nothing if it cannot be read."""
        if (commit_id, path) not in self._texts:
            try:
                self._texts[commit_id, path] = self.tree_at(commit_id).read(path) if commit_id else ""
            except Unreadable:
                self._texts[commit_id, path] = ""
        return self._texts[commit_id, path]


@lru_cache(maxsize=2**12)
def _test_for(words: str) -> _TextTest:
    """Return a test for some words as a whole, however they are wrapped, emphasised or set as code."""
    parts = [word for word in re.split(r"[\s*`]+", words) if word] or [""]
    if len(parts) == 1:
        return partial(has_word, parts[0], joining=LETTERS)
    first, *others = map(re.escape, parts)
    rest = "".join(rf"[\s*`]+{word}" for word in others)
    # Looking back from behind the first word leaves a literal at the start, which is found far faster.
    return re.compile(rf"{first}(?<![A-Za-z0-9]{first}){rest}(?![A-Za-z0-9])").search
