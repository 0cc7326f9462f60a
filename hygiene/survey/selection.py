"""The part of a repository that the paths on a command line ask for."""

import os
from collections.abc import Sequence

from hygiene.config import Config
from hygiene.errors import HygieneError
from hygiene.repo.globs import matches
from hygiene.repo.tree import WorkingTree, typed_path


class Selection:
    def __init__(self, tree: WorkingTree, typed: Sequence[str | os.PathLike[str]], discovered_only: bool) -> None:
        self.folders: list[str] = []
        self.files: set[str] = set()
        self.named: list[str] = []  # checked whether or not discovery would find them
        for argument in map(typed_path, typed):
            path = tree.relative(argument)
            outside = path.partition("/")[0] == ".."
            if os.path.isdir(argument):
                if outside and not os.path.islink(argument):
                    raise HygieneError(f"{argument} is outside {tree.root}; check it in a run of its own")
                self.folders.append("" if path == "." else path + "/")
                continue
            if outside:
                tree.named_outside.add(path)
            self.files |= {path, tree.resolve(path) or path}
            if not discovered_only:
                self.named.append(path)
        # One file in a home folder is no reason to walk all that lies below it.
        alone = self.named and not self.folders and not tree.in_git
        self.among = os.listdir(tree.root) if alone else None

    def widen(self, config: Config) -> Config:
        """A folder that is named outright is read, even if the config excludes it."""
        named = [folder.rstrip("/") for folder in self.folders if folder]
        return config._replace(exclude=tuple(e for e in config.exclude if not any(matches([e], f) for f in named)))

    def __contains__(self, path: object) -> bool:
        return path in self.files or str(path).startswith(tuple(self.folders))
