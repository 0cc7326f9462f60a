"""Which scripts and make targets a repository defines."""

import posixpath
from functools import cache, cached_property
from typing import NamedTuple

from hygiene.errors import Unreadable
from hygiene.manifests.data import load_json, table
from hygiene.repo.paths import folders_above
from hygiene.repo.tree import Tree

_FILES = {"npm": ("package.json",), "make": ("GNUmakefile", "makefile", "Makefile")}


class Runner(NamedTuple):
    """A package.json or a Makefile."""

    path: str
    names: frozenset[str]  # * stands for any text: an unreadable file may define anything
    packages: frozenset[str] = frozenset()  # whose programs `yarn NAME` would run

    def has(self, name: str) -> bool:
        from fnmatch import fnmatchcase

        return name in self.names or any(fnmatchcase(name, known) for known in self.names if "*" in known)


class Scripts:
    """`tool` is npm or make."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self._runners: dict[str, Runner] = {}
        self.nearest = cache(self._nearest)
        self.in_folder = cache(self._in_folder)
        self.everywhere = cache(self._everywhere)

    def _nearest(self, tool: str, path: str) -> Runner | None:
        return next(filter(None, (self.in_folder(tool, folder) for folder in folders_above(path))), None)

    def _in_folder(self, tool: str, folder: str) -> Runner | None:
        paths = (posixpath.join(folder, name) for name in reversed(_FILES[tool]))
        return next((self._read(path) for path in paths if self.tree.exists(path)), None)

    def _everywhere(self, tool: str) -> list[Runner]:
        return [self._read(path) for path in self._paths if posixpath.basename(path) in _FILES[tool]]

    @cached_property
    def _paths(self) -> list[str]:
        listed = (path for path in self.tree.files if path.endswith(("package.json", "akefile")))
        return [path for path in listed if "node_modules/" not in path and self.tree.exists(path)]

    def _read(self, path: str) -> Runner:
        if path not in self._runners:
            try:
                self._runners[path] = self._package(path) if path.endswith(".json") else self._makefile(path)
            except Unreadable:
                self._runners[path] = Runner(path, frozenset("*"))
        return self._runners[path]

    def _package(self, path: str) -> Runner:
        data = load_json(self.tree.read(path))
        packages = {*table(data, "dependencies"), *table(data, "devDependencies"), *table(data, "bin")}
        return Runner(path, frozenset(table(data, "scripts")), frozenset(packages))

    def _makefile(self, path: str) -> Runner:
        from hygiene.manifests.makefile import read_makefile

        targets, parts = set(), [path]
        for part in parts:
            own, includes = read_makefile(self.tree.read(part))
            targets |= own
            for name in includes:
                pattern = posixpath.normpath(posixpath.join(path, "..", name))
                if pattern not in parts and not posixpath.basename(name).startswith(".env"):
                    parts.append(pattern)
        return Runner(path, frozenset(targets or "*"))
