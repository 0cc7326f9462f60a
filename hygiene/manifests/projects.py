"""Finds the manifests and locks in a tree, and reads each at most once."""

import posixpath
from collections.abc import Callable
from functools import cached_property, partial
from typing import TypeVar

from hygiene.errors import Unreadable
from hygiene.manifests import cargo, go, npm, python, ruby
from hygiene.manifests.model import Dependency, Ecosystem, Listing, Lock, Manifest
from hygiene.repo.text import MAX_BYTES
from hygiene.repo.tree import Tree

T = TypeVar("T")
MAX_LOCK_BYTES = 64 * MAX_BYTES
ECOSYSTEMS = (npm.ECOSYSTEM, python.ECOSYSTEM, cargo.ECOSYSTEM, go.ECOSYSTEM, ruby.ECOSYSTEM)
_BY_FILE_NAME = {
    name: ecosystem for ecosystem in ECOSYSTEMS for name in (ecosystem.manifest_name, *ecosystem.lock_readers)
}


class Project:
    """One ecosystem's files in one folder."""

    def __init__(self, tree: Tree, folder: str, ecosystem: Ecosystem) -> None:
        self.folder = folder
        self.ecosystem = ecosystem
        self.manifest_paths: list[str] = []
        self.lock_paths: list[str] = []
        self._tree = tree
        self._faults: dict[str, str] = {}  # by path, of the files read so far

    @cached_property
    def manifests(self) -> dict[str, Manifest]:
        """The readable manifests and the files that they include, by path."""
        manifests = {}
        paths = list(self.manifest_paths)  # grows as it is walked
        for path in paths:
            manifest = self._read(path, partial(self.ecosystem.read_manifest, posixpath.basename(path)), MAX_BYTES)
            if not manifest:
                continue
            manifests[path] = manifest
            for name in manifest.includes:
                included = self._tree.resolve(posixpath.join(path, "..", name))
                if included and included not in paths and included in self._tree.file_set:
                    paths.append(included)
        return manifests

    @cached_property
    def locks(self) -> dict[str, Lock]:
        """The readable locks, by path."""
        locks = {}
        for path in self.lock_paths:
            if lock := self._read(path, self.ecosystem.lock_readers[posixpath.basename(path)], MAX_LOCK_BYTES):
                locks[path] = lock
        return locks

    def declared(self, name: str) -> list[Listing]:
        """Return what the manifests ask for of a package."""
        key = self.ecosystem.normalise(name)
        entries = self._dependencies.get(key, [])
        # Of a Go module's several major versions, one that is named outright is meant, and else the direct ones.
        if name != key:
            entries = [(path, wanted) for path, wanted in entries if wanted.name == name] or entries
        if self.ecosystem is go.ECOSYSTEM:
            entries = [(path, wanted) for path, wanted in entries if wanted.direct] or entries
        return [Listing(path, wanted.name, wanted.spec, self.ecosystem.dialect) for path, wanted in entries]

    def locked(self, name: str) -> list[Listing]:
        """Return what the locks hold of a package: the copy at the top if they say which that is, else every copy."""
        key = self.ecosystem.normalise(name)
        listings = []
        for path, lock in self.locks.items():
            versions = [lock.placed[key, ""]] if (key, "") in lock.placed else lock.copies.get(key, [])
            listings += [Listing(path, name, version, self.ecosystem.dialect, locked=True) for version in versions]
        return listings + self.unreadable(name, self.lock_paths)

    def unreadable(self, name: str, paths: list[str]) -> list[Listing]:
        """Return a listing with the fault for each of some files that was tried, and could not be read."""
        return [Listing(path, name, fault=self._faults[path]) for path in paths if path in self._faults]

    def depends_directly_on(self, name: str) -> bool:
        return any(wanted.direct for _, wanted in self._dependencies.get(self.ecosystem.normalise(name), ()))

    def is_called(self, name: str) -> bool:
        normalise = self.ecosystem.normalise
        return any(normalise(manifest.name) == normalise(name) for manifest in self.manifests.values())

    def path_from(self, root: "Project") -> str:
        """Return its folder, counted from that of a project above it."""
        return self.folder.removeprefix(root.folder).lstrip("/")

    @cached_property
    def _dependencies(self) -> dict[str, list[tuple[str, Dependency]]]:
        """Each dependency with the path of its manifest, by normalised name."""
        by_name: dict[str, list[tuple[str, Dependency]]] = {}
        for path, manifest in self.manifests.items():
            for dependency in manifest.dependencies:
                by_name.setdefault(self.ecosystem.normalise(dependency.name), []).append((path, dependency))
        return by_name

    def _read(self, path: str, reader: Callable[[str], T], limit: int) -> T | None:
        try:
            return reader(self._tree.read(path, limit))
        except Unreadable as error:
            self._faults[path] = f"line {error.line}: {error.cause}" if error.line > 1 else error.cause
            return None


def ecosystem_of(path: str) -> Ecosystem | None:
    """Return the ecosystem of a manifest or a lock; None for any other file."""
    home = _home(path)
    return home[1] if home else None


def read_manifest(path: str, text: str) -> Manifest | None:
    """Return what a manifest says; None for a lock or any other file. Raises Unreadable."""
    ecosystem, name = ecosystem_of(path), posixpath.basename(path)
    if not ecosystem or name in ecosystem.lock_readers:
        return None
    return ecosystem.read_manifest(name, text)


def holds_manifest(tree: Tree, folder: str) -> bool:
    """Return whether a folder has a manifest under a usual name, without listing any files."""
    names = [*(ecosystem.manifest_name for ecosystem in ECOSYSTEMS), "requirements.txt"]
    return any(tree.exists(posixpath.join(folder, name)) for name in names)


def find_projects(tree: Tree) -> dict[str, dict[str, Project]]:
    """Return a tree's projects by folder, and then by the name of their ecosystem."""
    endings = (*_BY_FILE_NAME, *python.REQUIREMENTS_ENDINGS)
    projects: dict[str, dict[str, Project]] = {}
    for path in sorted(path for path in tree.files if path.endswith(endings)):
        home = _home(path)
        if not home or not tree.exists(path):
            continue
        folder, ecosystem = home
        project = projects.setdefault(folder, {}).setdefault(ecosystem.name, Project(tree, folder, ecosystem))
        if posixpath.basename(path) in ecosystem.lock_readers:
            project.lock_paths.append(path)
        else:
            project.manifest_paths.append(path)
    return projects


def _home(path: str) -> tuple[str, Ecosystem] | None:
    """Return the folder and the ecosystem of the project that a file belongs to, if it is a manifest or a lock."""
    folder, _, name = path.rpartition("/")
    if name in _BY_FILE_NAME:
        return folder, _BY_FILE_NAME[name]
    python_folder = python.requirements_folder(path)
    return None if python_folder is None else (python_folder, python.ECOSYSTEM)
