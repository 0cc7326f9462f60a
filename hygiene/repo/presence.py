"""Whether a cited path is there, in a checkout that may be sparse, lack its submodules, or be a mere extract."""

import os
from functools import cache, cached_property

from hygiene.repo import git
from hygiene.repo.discovery import is_instruction_file
from hygiene.repo.paths import folders_above
from hygiene.repo.tree import Tree, WorkingTree

_MAX_DEPTH = 50


class Presence:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.deleted: list[str] = []  # of the files asked about, those that the index has and the disk no longer does
        self.has = cache(self._has)
        self._under_a_file = cache(self._is_under_a_file)

    def _has(self, path: str) -> bool:
        if not isinstance(self.tree, WorkingTree):
            return self.tree.exists(path)
        # One missing folder answers for all that is cited in it.
        folder = path.rpartition("/")[0]
        # Nothing is read, so it does not matter where links lead, and following them is most of the cost.
        return (not folder or path.count("/") > _MAX_DEPTH or self.has(folder)) and os.path.exists(
            self.tree.absolute(path)
        )

    def any_of(self, listed: list[str]) -> bool:
        """Of files that the tree lists. A sparse checkout leaves some off the disk, but has not deleted them."""
        if any(self.has(file) or file not in self._unstaged for file in listed):
            return True
        self.deleted += listed
        return False

    def is_beyond(self, path: str) -> bool:
        """Whether it would lie in a submodule or behind a link, which git lists as it does a file."""
        return self.tree.in_git and self._under_a_file(path.rpartition("/")[0])

    def _is_under_a_file(self, folder: str) -> bool:
        return not self.tree.file_set.isdisjoint(folders_above(folder + "/"))

    @cached_property
    def _unstaged(self) -> frozenset[str]:
        return frozenset((git.ask(self.tree.root, "ls-files", "-dz") or "").split("\0")[:-1])

    @cached_property
    def is_extract(self) -> bool:
        """Whether instruction files were copied here without the project that they describe."""
        if self.tree.in_git:
            return False
        for _, folders, files in os.walk(self.tree.root):
            folders[:] = [name for name in folders if name[0] != "."]
            if any(name[0] != "." and not is_instruction_file(name) for name in files):
                return False
        return True
