"""Whether a cited path is there, in a checkout that may be sparse, lack its submodules, or hold only instructions."""

import os
from functools import cached_property

from hygiene.checks.stale.statements import Statements
from hygiene.repo.discovery import is_instruction_file
from hygiene.repo.paths import folders_above
from hygiene.repo.tree import WorkingTree

_MAX_DEPTH = 50


class ExistingPaths:
    def __init__(self, statements: Statements) -> None:
        self._statements = statements
        self._tree = statements.today
        self._found: dict[str, bool] = {}
        self._in_submodule: dict[str, bool] = {}  # by folder

    def has(self, path: str) -> bool:
        """Return whether a file or a folder is there."""
        if path not in self._found:
            self._found[path] = self._look_for(path)
        return self._found[path]

    def is_deleted(self, listed_file: str) -> bool:
        """Return whether a listed file was deleted from the disk, and not just left out by a sparse checkout."""
        return not self.has(listed_file) and listed_file in self._deleted_files

    def in_submodule(self, path: str) -> bool:
        """Return whether a path would lie in a submodule, or behind a link: git lists either as it does a file."""
        if not self._tree.in_git:
            return False
        folder = path.rpartition("/")[0]
        if folder not in self._in_submodule:
            self._in_submodule[folder] = not self._tree.file_set.isdisjoint(folders_above(path))
        return self._in_submodule[folder]

    @cached_property
    def has_only_instructions(self) -> bool:
        """Whether instruction files were copied here without the project that they describe."""
        if self._tree.in_git:
            return False
        for _, folders, files in os.walk(self._tree.root):
            folders[:] = [name for name in folders if not name.startswith(".")]
            if any(not name.startswith(".") and not is_instruction_file(name) for name in files):
                return False
        return True

    def _look_for(self, path: str) -> bool:
        if not isinstance(self._tree, WorkingTree):
            return self._tree.exists(path)
        # One missing folder answers for all that is cited in it.
        folder = path.rpartition("/")[0]
        if folder and path.count("/") <= _MAX_DEPTH and not self.has(folder):
            return False
        # Nothing is read, so it does not matter where links lead, and following them is most of the cost.
        return os.path.exists(self._tree.absolute(path))

    @cached_property
    def _deleted_files(self) -> frozenset[str]:
        return frozenset(self._statements.deleted_from_disk)
