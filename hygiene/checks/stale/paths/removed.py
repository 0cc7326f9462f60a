"""Which commit removed a cited path, and where it is now."""

import posixpath
from collections import Counter
from typing import NamedTuple

from hygiene.checks.stale.statements import Statements
from hygiene.checks.stale.suffix_index import SuffixIndex
from hygiene.repo.change_log import Commit
from hygiene.repo.history import SINCE_BASE, UNCOMMITTED
from hygiene.repo.past import when
from hygiene.repo.tree import Tree

# Once committed by mistake, these outnumber a project's own files and repeat their names.
_NOT_OURS = (
    "/node_modules/",
    "/site-packages/",
    "/__pycache__/",
    "/.venv/",
    "/vendor/",
    "/third-party/",
    "/third_party/",
)
_MAX_COMPARED = 200  # files of one commit
_OFTEN_EMPTIED = 3
_SPLIT_OFF = 0.2  # of a file's lines


class RemovedPath(NamedTuple):
    deletion: Commit
    moved_to: str = ""
    is_certain: bool = False  # that all of it went there, and nothing else has as good a claim to succeed it

    def describe(self, path: str) -> str:
        """Return a sentence on what became of it."""
        commit = self.deletion
        removal = f"after {commit.parent[:9]}" if commit.id == SINCE_BASE else when(commit.id, commit.day)
        if self.moved_to:
            return f"{path} was moved {removal}, and is now {self.moved_to}"
        return f"{path} was removed {removal}"


class RemovedPaths:
    """The files and folders that were removed, as far as their last name is one of some names."""

    def __init__(self, statements: Statements, names: set[str]) -> None:
        self._statements = statements
        self._history = statements.survey.history
        uncommitted = [*self._history.staged_deletions, *statements.deleted_from_disk]
        self._latest = dict.fromkeys(uncommitted, Commit(UNCOMMITTED))  # the commit that deleted each file
        for commit in self._history.log.commits:
            for file in filter(_is_ours, commit.deleted()):
                self._latest.setdefault(file, commit)
        if base := statements.today.compared_with:
            unseen = Commit(SINCE_BASE, parent=base.revision)
            for file in filter(_is_ours, self._history.deletions_since_base):
                self._latest.setdefault(file, unseen)
        self.index = SuffixIndex(self._latest, names)  # the latest first

    def trace(self, paths: set[str]) -> dict[str, RemovedPath]:
        """Return what became of each of some paths in the index."""
        last_files = {path: self._last_files(path) for path in paths}
        all_files = {file for files in last_files.values() for file in files}
        renamed = self._history.follow_renames(all_files, self._deleted_in)
        return {path: self._traced(path, files, renamed) for path, files in last_files.items()}

    def comes_and_goes(self, path: str) -> bool:
        """Return whether a path is a folder for work in hand, which has been emptied again and again."""
        folder = f"{path}/"
        held: set[str] = set()
        times_emptied = 0
        for commit in reversed(self._history.log.touching([folder])):
            changes = [(status, file) for status, file in commit.changes() if file.startswith(folder)]
            had_files = bool(held)
            held.update(file for status, file in changes if status != "D")
            held.difference_update(file for status, file in changes if status == "D")
            times_emptied += had_files and not held
        return times_emptied >= _OFTEN_EMPTIED

    def _traced(self, path: str, files: list[str], renamed: dict[str, str]) -> RemovedPath:
        deletion, destination = self._latest[files[0]], _destination(path, files, renamed)
        if not destination:
            return RemovedPath(deletion)
        if files == [path]:
            before, after, added = self._around(deletion)
            if not self._statements.text(before, path).strip():
                return RemovedPath(deletion)  # to git, any empty file is the successor of any other
            return RemovedPath(deletion, destination, self._is_sole_successor(path, destination, before, after, added))
        is_dissolved = path.startswith(f"{destination}/")
        is_split = any(not renamed[file].startswith(f"{destination}/") for file in files if file in renamed)
        return RemovedPath(deletion, destination, not is_dissolved and not is_split)

    def _is_sole_successor(self, old: str, new: str, before: Tree, after: Tree, added: list[str]) -> bool:
        """Return whether a file was not split, and no other that came with its deletion has its name or its text."""
        text = self._statements.text
        stem, extension = posixpath.splitext(old)
        if new.startswith(f"{stem}/"):
            return False
        namesakes = [path for path in added if posixpath.basename(path) == posixpath.basename(old)]
        old_namesakes = [path for path in before.files if posixpath.basename(path) == posixpath.basename(old)]
        if len(namesakes) > sum(not after.exists(path) for path in old_namesakes[:_MAX_COMPARED]):
            return False
        alike = [path for path in added if path.endswith(extension)][:_MAX_COMPARED]
        if sum(text(after, path) == text(before, old) for path in alike) > 1:
            return False
        return not _was_split(text(before, old), [text(after, path) for path in alike])

    def _around(self, deletion: Commit) -> tuple[Tree, Tree, list[str]]:
        """Return the trees before and after a deletion, and the files that came with it."""
        past = self._history.past
        if deletion.id in (UNCOMMITTED, SINCE_BASE):
            before, after = past.tree_at(deletion.parent or self._history.tip or ""), self._statements.today
            return before, after, sorted(after.file_set - before.file_set)
        added = [path for status, path in deletion.changes() if status == "A"]
        return past.tree_at(deletion.parent), past.tree_at(deletion.id), added

    def _last_files(self, path: str) -> list[str]:
        """Return the files that a folder held until its latest deletion, or a file itself."""
        files = self.index.files_at(path)
        return [file for file in files if self._latest[file] is self._latest[files[0]]]

    def _deleted_in(self, file: str) -> str | None:
        return self._latest[file].id if file in self._latest else None


def _was_split(text: str, new_texts: list[str]) -> bool:
    """Return whether a fair part of a text's lines went to another file than the one that got most of them."""
    lines = set(text.split("\n")) - {""}
    shares = [lines.intersection(new.split("\n")) for new in new_texts]
    largest = max(shares, key=len, default=set())
    return any(len(share - largest) >= _SPLIT_OFF * len(lines) for share in shares)


def _destination(path: str, files: list[str], renamed: dict[str, str]) -> str:
    """Return where a path moved, or "". A folder has moved if most of its files are in one other folder now."""
    votes: Counter[str] = Counter()
    for file in files:
        inner_path = file.removeprefix(path)
        if file in renamed and renamed[file].endswith(inner_path):
            votes[renamed[file].removesuffix(inner_path)] += 1
    return next((destination for destination, count in votes.items() if count * 2 > len(files)), "")


def _is_ours(path: str) -> bool:
    rooted = f"/{path}"
    return not any(folder in rooted for folder in _NOT_OURS)
