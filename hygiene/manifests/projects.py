"""Finds the manifests and locks in a tree, and reads each at most once."""

import posixpath
import re
from collections.abc import Callable
from functools import cached_property
from importlib import import_module
from typing import TypeVar

from hygiene.errors import Unreadable
from hygiene.manifests.model import Dependency, Ecosystem, Listing, Lock, Manifest
from hygiene.repo.text import MAX_BYTES
from hygiene.repo.tree import Tree

T = TypeVar("T")
MAX_LOCK_BYTES = 64 * MAX_BYTES
_MANIFESTS = {
    "package.json": "npm",
    "pyproject.toml": "python",
    "Cargo.toml": "cargo",
    "go.mod": "go",
    "Gemfile.lock": "ruby",
}
_LOCKS = {
    **dict.fromkeys(("package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock"), "npm"),
    **dict.fromkeys(("uv.lock", "poetry.lock", "pdm.lock"), "python"),
    "Cargo.lock": "cargo",
}
_ENDINGS = (*_MANIFESTS, *_LOCKS, ".txt", ".in")
_REQUIREMENTS = r"(?:(.*)/)??(?:requirements/[^/]+|(?:[^/]*[-_.])?(?:requirements|constraints)(?:[-_.][^/]*)?)\.\w+"


class Project:
    """One package manager's files in one folder."""

    def __init__(self, tree: Tree, folder: str, kind: str) -> None:
        self.tree = tree
        self.folder = folder
        self.kind = kind
        self.manifest_paths: list[str] = []
        self.lock_paths: list[str] = []
        self.faults: dict[str, str] = {}  # by path, of the files read so far

    @cached_property
    def ecosystem(self) -> Ecosystem:
        ecosystem: Ecosystem = import_module(f"{__package__}.{self.kind}").ECOSYSTEM
        return ecosystem

    @cached_property
    def manifests(self) -> dict[str, Manifest]:
        read, paths = {}, list(self.manifest_paths)
        for path in paths:
            if manifest := self._read(path, self.ecosystem.read_manifest, MAX_BYTES):
                read[path] = manifest
                included = (self.tree.resolve(posixpath.join(path, "..", name)) for name in manifest.includes)
                paths += (more for more in included if more and more not in paths and more in self.tree.file_set)
        return read

    @cached_property
    def locks(self) -> dict[str, Lock]:
        reader = self.ecosystem.read_lock
        return {path: lock for path in self.lock_paths if reader and (lock := self._read(path, reader, MAX_LOCK_BYTES))}

    @cached_property
    def dependencies(self) -> dict[str, list[tuple[str, Dependency]]]:
        """By normalised name, each with its manifest."""
        found: dict[str, list[tuple[str, Dependency]]] = {}
        for path, manifest in self.manifests.items():
            for dependency in manifest.dependencies:
                found.setdefault(self.ecosystem.normalise(dependency.name), []).append((path, dependency))
        return found

    def declared(self, name: str) -> list[Listing]:
        entries = self.dependencies.get(self.ecosystem.normalise(name), [])
        # Of a Go module's several major versions, one that is named outright is meant.
        entries = [entry for entry in entries if entry[1].name == name != self.ecosystem.normalise(name)] or entries
        entries = [entry for entry in entries if entry[1].direct or self.kind != "go"] or entries
        return [Listing(path, wanted.name, wanted.spec, self.ecosystem.dialect) for path, wanted in entries]

    def unreadable(self, name: str, paths: list[str]) -> list[Listing]:
        return [Listing(path, name, fault=self.faults[path]) for path in paths if path in self.faults]

    def _read(self, path: str, reader: Callable[[str, str], T], limit: int) -> T | None:
        try:
            return reader(posixpath.basename(path), self.tree.read(path, limit))
        except Unreadable as error:
            self.faults[path] = f"line {error.line}: {error.cause}" if error.line > 1 else error.cause
            return None


def holds_manifest(tree: Tree, folder: str) -> bool:
    return any(tree.exists(posixpath.join(folder, name)) for name in (*_MANIFESTS, "requirements.txt"))


def find_projects(tree: Tree) -> dict[str, dict[str, Project]]:
    """By folder, then by kind."""
    projects: dict[str, dict[str, Project]] = {}
    for path in sorted(path for path in tree.files if path.endswith(_ENDINGS)):
        folder, _, name = path.rpartition("/")
        kind = _MANIFESTS.get(name) or _LOCKS.get(name)
        if (
            not kind
            and ("requirements" in path or "constraints" in path)
            and (match := re.fullmatch(_REQUIREMENTS, path))
        ):
            folder, kind = match[1] or "", "python"
        if kind and tree.exists(path):
            project = projects.setdefault(folder, {}).setdefault(kind, Project(tree, folder, kind))
            (project.lock_paths if name in _LOCKS else project.manifest_paths).append(path)
    return projects
