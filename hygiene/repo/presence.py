"""Whether a cited path is there, in a checkout that may be sparse, lack its submodules, or be a mere extract."""

import os
from functools import cached_property

from hygiene.repo import git
from hygiene.repo.discovery import is_instruction_file
from hygiene.repo.paths import folders_above
from hygiene.repo.tree import Tree


class Presence:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree

    def any_of(self, listed: list[str]) -> bool:
        """Of files that the tree lists. A sparse checkout leaves some off the disk, but has not deleted them."""
        return any(self.tree.exists(file) or file not in self.deleted for file in listed)

    def is_beyond(self, path: str) -> bool:
        """Whether it would lie in a submodule, or behind a link that leads out."""
        inside = self.tree.in_git and not self.tree.file_set.isdisjoint(folders_above(path))
        return inside or self.tree.resolve(path) is None

    @cached_property
    def deleted(self) -> frozenset[str]:
        """From the disk, but not yet from the index."""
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
