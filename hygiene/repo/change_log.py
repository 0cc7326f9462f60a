"""Every commit that leads to a tip, with the files that it changed. One reading serves all questions about the past."""

import json
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from hygiene.repo import git
from hygiene.repo.cache import Cache

MAX_COMMITS = 20_000

_CACHE_SLOT = "change log"
_CACHE_FORMAT = "1"


class Commit(NamedTuple):
    """A commit. A merge lists no changes, for they belong to the commits that it brings in."""

    id: str
    day: str = ""
    parent: str = ""  # the first; none at the start of history, or of a shallow clone
    listing: str = ""  # a NUL, then a status letter and a path for each changed file, each ended by a NUL

    def changes(self) -> Iterator[tuple[str, str]]:
        """Yield the status (A, D, M or T) and the path of each changed file."""
        fields = self.listing.split("\0")[1:-1]
        return zip(fields[::2], fields[1::2], strict=True)

    def deleted(self) -> list[str]:
        """Return the files that it deleted or moved away."""
        if "\0D\0" not in self.listing:
            return []
        return [path for status, path in self.changes() if status == "D"]


class ChangeLog:
    def __init__(self, commits: list[Commit]) -> None:
        self.commits = commits  # the latest first, and never a parent before its child
        self._touching: dict[str, list[Commit]] = {}

    @classmethod
    def read(cls, root: str, tip: str, cache: Cache | None) -> "ChangeLog":
        """Return the log up to a commit. Only the commits that the cache lacks are read. Raises GitError."""
        payload = cache.get(_CACHE_SLOT, _CACHE_FORMAT) if cache else None
        cached = [Commit(*row) for row in json.loads(payload or "[]")]
        if cached and cached[0].id == tip:
            return cls(cached)

        ids = git.read(root, "rev-list", "--date-order", f"--max-count={MAX_COMMITS}", tip, "--").split()
        known = {commit.id: commit for commit in cached}
        known |= _read_commits(root, [commit for commit in ids if commit not in known])
        commits = [known.get(commit) or Commit(commit) for commit in ids]
        if cache:
            cache.put(_CACHE_SLOT, _CACHE_FORMAT, json.dumps(commits, separators=(",", ":")).encode())
        return cls(commits)

    @property
    def is_cut_short(self) -> bool:
        """Whether there is more history than we read."""
        return len(self.commits) == MAX_COMMITS

    def touching(self, paths: Iterable[str]) -> list[Commit]:
        """Return the commits that changed any of some files, the latest first. A folder's path ends in `/`."""
        commits = {commit.id: commit for path in paths for commit in self._touching_one(path)}
        return sorted(commits.values(), key=lambda commit: self._ages[commit.id])

    def find(self, commit_id: str) -> Commit | None:
        """Return a commit of the log by its id."""
        return self.commits[self._ages[commit_id]] if commit_id in self._ages else None

    def age(self, commit_id: str) -> int:
        """Return how many commits are later than one. All are later than one that the log lacks."""
        return self._ages.get(commit_id, len(self.commits))

    def _touching_one(self, path: str) -> list[Commit]:
        if path not in self._touching:
            field = f"\0{path}" if path.endswith("/") else f"\0{path}\0"
            self._touching[path] = [commit for commit in self.commits if field in commit.listing]
        return self._touching[path]

    @cached_property
    def _ages(self) -> dict[str, int]:
        return {commit.id: age for age, commit in enumerate(self.commits)}


def _read_commits(root: str, ids: list[str]) -> dict[str, Commit]:
    """Return, by id, those of some commits that change files. Raises GitError."""
    options = ("--stdin", "-r", "--root", "--no-renames", "--name-status", "-z", "--format=%x00%H %cs %P")
    output = git.read(root, "diff-tree", *options, stdin=ids) if ids else ""
    commits = {}
    # No path is empty, so two NULs in a row start a commit.
    for entry in f"\0{output}\0".split("\0\0")[1:-1]:
        title, _, changes = entry.partition("\0\n")
        commit, day, parent, *_ = title.split(" ")
        commits[commit] = Commit(commit, day, parent, f"\0{changes}\0" if changes else "")
    return commits
