"""The part of a repository that the paths on a command line ask for."""

import os
from collections.abc import Sequence

from hygiene.config import Config
from hygiene.errors import HygieneError
from hygiene.repo.globs import matches
from hygiene.repo.tree import WorkingTree, typed_path


class Selection:
    """A container of paths from the root. It also lets the tree read the named files that lie outside it."""

    def __init__(self, tree: WorkingTree, typed: Sequence[str | os.PathLike[str]], discovered_only: bool) -> None:
        self._folders: list[str] = []  # each ends in "/", but for the root, which is ""
        self._files: set[str] = set()
        self.named: list[str] = []  # files to check whether or not discovery would find them
        for argument in map(typed_path, typed):
            if os.path.isdir(argument):
                self._add_folder(tree, argument)
            else:
                self._add_file(tree, argument, discovered_only)
        # The paths to discover among, if not all. One file in a home folder is no reason to walk all below it.
        only_files = bool(self.named) and not self._folders
        self.among = os.listdir(tree.root) if only_files and not tree.in_git else None

    def __contains__(self, path: object) -> bool:
        return path in self._files or str(path).startswith(tuple(self._folders))

    def widen(self, config: Config) -> Config:
        """The config without the exclusions that cover a folder that was named outright."""
        folders = [folder.rstrip("/") for folder in self._folders if folder]
        kept = [glob for glob in config.exclude if not any(matches([glob], folder) for folder in folders)]
        return config._replace(exclude=tuple(kept))

    def _add_folder(self, tree: WorkingTree, argument: str) -> None:
        path = tree.relative(argument)
        if _is_outside(path) and not os.path.islink(argument):
            raise HygieneError(f"{argument} is outside {tree.root}; check it in a run of its own")
        self._folders.append("" if path == "." else f"{path}/")

    def _add_file(self, tree: WorkingTree, argument: str, discovered_only: bool) -> None:
        path = tree.relative(argument)
        if _is_outside(path):
            tree.named_outside.add(path)
        self._files |= {path, tree.resolve(path) or path}
        if not discovered_only:
            self.named.append(path)


def _is_outside(path: str) -> bool:
    return path.partition("/")[0] == ".."
