"""Finds the manifests and locks in a tree, and reads each at most once."""

import posixpath
from collections.abc import Callable, Container, Iterable
from functools import cached_property, lru_cache, partial
from typing import NamedTuple, TypeVar

from hygiene.errors import Unreadable
from hygiene.manifests import cargo, composer, dart, dotnet, elixir, go, jvm, npm, python, ruby, runtimes
from hygiene.manifests.model import Dependency, Ecosystem, Listing, Lock, Manifest
from hygiene.repo.globs import matches
from hygiene.repo.text import MAX_BYTES
from hygiene.repo.tree import Tree

T = TypeVar("T")
MAX_LOCK_BYTES = 64 * MAX_BYTES
ECOSYSTEMS = (
    npm.ECOSYSTEM,
    python.ECOSYSTEM,
    cargo.ECOSYSTEM,
    go.ECOSYSTEM,
    ruby.ECOSYSTEM,
    jvm.ECOSYSTEM,
    dotnet.ECOSYSTEM,
    composer.ECOSYSTEM,
    dart.ECOSYSTEM,
    elixir.ECOSYSTEM,
    runtimes.ECOSYSTEM,
)
_UNREAD_MANIFESTS = (
    *("Pipfile", "environment.yml", "environment.yaml", "pixi.toml", "deno.json", "deno.jsonc"),
    *("Gemfile", "Package.swift"),
)
_BY_FILE_NAME = {
    name: ecosystem for ecosystem in ECOSYSTEMS for name in (ecosystem.manifest_name, *ecosystem.lock_readers)
}


class Request(NamedTuple):
    """A dependency, with the file that states it."""

    path: str
    dependency: Dependency


class Project:
    """One ecosystem's files in one folder."""

    def __init__(self, tree: Tree, folder: str, ecosystem: Ecosystem, left_out: Container[str] = ()) -> None:
        self.folder = folder
        self.ecosystem = ecosystem
        self.manifest_paths: list[str] = []
        self.lock_paths: list[str] = []
        self._tree = tree
        self._left_out = left_out
        self._faults: dict[str, str] = {}  # by path, of the files read so far

    @cached_property
    def manifests(self) -> dict[str, Manifest]:
        """The readable manifests and the files that they include, by path."""
        manifests = {}
        paths = list(self.manifest_paths)  # grows as it is walked
        read_as = {path: posixpath.basename(path) for path in paths}  # an included file is part of its includer
        for path in paths:
            manifest = self._read(path, partial(self.ecosystem.read_manifest, read_as[path]), MAX_BYTES)
            if not manifest:
                continue
            manifests[path] = manifest
            for name in manifest.includes:
                included = self._tree.resolve(posixpath.join(path, "..", name))
                if included and included not in paths and included in self._tree.file_set:
                    paths.append(included)
                    read_as[included] = read_as[path]
        return manifests

    @cached_property
    def locks(self) -> dict[str, Lock]:
        """The readable locks, by path."""
        locks = {}
        for path in self.lock_paths:
            if lock := self._read(path, self.ecosystem.lock_readers[posixpath.basename(path)], MAX_LOCK_BYTES):
                locks[path] = lock
        return locks

    def requests(self, name: str) -> list[Request]:
        """Return all that the manifests ask for of a package, directly or not."""
        key = self.ecosystem.normalise(name)
        requests = self._dependencies.get(key, [])
        # Of a Go module's several major versions, one that is named outright is meant, and else the direct ones.
        if self.ecosystem is go.ECOSYSTEM:
            if name.lower() != key:
                requests = [request for request in requests if request.dependency.name == name] or requests
            requests = [request for request in requests if request.dependency.direct] or requests
        if self.ecosystem is jvm.ECOSYSTEM and ":" in name:  # another group may have an artifact of the same name
            requests = [request for request in requests if request.dependency.name.lower() == name.lower()]
        return requests

    def overrides(self, name: str) -> list[Request]:
        """Return the overrides of a package."""
        return self._overrides.get(self.ecosystem.normalise(name), [])

    def in_catalog(self, catalog: str, name: str) -> Request | None:
        """Return a package's entry in one of the catalogs."""
        return self._catalog_entries.get((catalog, self.ecosystem.normalise(name)))

    def listing(self, request: Request) -> Listing:
        path, dependency = request
        return Listing(path, dependency.name, dependency.spec, self.ecosystem.dialect)

    def unreadable_manifests(self, name: str) -> list[Listing]:
        """Return a listing with the fault for each manifest that cannot be read."""
        readable = self.manifests
        unread = (path for path in self._faults if path not in readable and path not in self.lock_paths)
        return [Listing(path, name, fault=self._faults[path]) for path in unread]

    def unreadable_locks(self, name: str) -> list[Listing]:
        """Return a listing with the fault for each lock that cannot be read."""
        return [Listing(path, name, fault=self._faults[path]) for path in self.lock_paths if path not in self.locks]

    def has_member(self, folder: str) -> bool:
        """Return whether a folder, counted from its own, belongs to its workspace."""
        listed, globs, excluded = self._members
        if matches(excluded, folder, from_root=True):
            return False
        return folder in listed or matches(globs, folder, from_root=True) or folder in self._locked_members

    def depends_directly_on(self, name: str) -> bool:
        return any(wanted.direct for _, wanted in self._dependencies.get(self.ecosystem.normalise(name), ()))

    def is_called(self, name: str) -> bool:
        normalise = self.ecosystem.normalise
        return any(normalise(manifest.name) == normalise(name) for manifest in self.manifests.values())

    def path_from(self, root: "Project") -> str:
        """Return its folder, counted from that of a project above it."""
        return self.folder.removeprefix(root.folder).lstrip("/")

    @cached_property
    def _members(self) -> tuple[set[str], list[str], list[str]]:
        """The folders of its workspace that are named outright, the globs for more, and the globs to leave out."""
        written = [glob for manifest in self.manifests.values() for glob in manifest.members]
        excluded = [posixpath.normpath(glob[1:]) for glob in written if glob.startswith("!")]
        included = {posixpath.normpath(glob) for glob in written if not glob.startswith("!")}
        globs = sorted(glob for glob in included if "*" in glob or "?" in glob)
        return included, globs, excluded

    @cached_property
    def _locked_members(self) -> set[str]:
        """The members that its locks repeat, even where we cannot read their globs."""
        return {folder for lock in self.locks.values() for _, folder in lock.placed}

    @cached_property
    def _catalog_entries(self) -> dict[tuple[str, str], Request]:
        return {
            (catalog, self.ecosystem.normalise(entry.name)): Request(path, entry)
            for path, manifest in self.manifests.items()
            for catalog, entries in manifest.catalogs.items()
            for entry in entries
        }

    @cached_property
    def _dependencies(self) -> dict[str, list[Request]]:
        manifests = self.manifests.items()
        return self._by_name(Request(path, wanted) for path, manifest in manifests for wanted in manifest.dependencies)

    @cached_property
    def _overrides(self) -> dict[str, list[Request]]:
        manifests = self.manifests.items()
        return self._by_name(Request(path, wanted) for path, manifest in manifests for wanted in manifest.overrides)

    def _by_name(self, requests: Iterable[Request]) -> dict[str, list[Request]]:
        by_name: dict[str, list[Request]] = {}
        for request in requests:
            by_name.setdefault(self.ecosystem.normalise(request.dependency.name), []).append(request)
        return by_name

    def _read(self, path: str, reader: Callable[[str], T], limit: int) -> T | None:
        if path in self._left_out:
            self._faults[path] = "is not checked out"
            return None
        try:
            return reader(_without_conflict(self._tree.read(path, limit)))
        except Unreadable as error:
            cause = f"line {error.line}: {error.cause}" if error.line > 1 else error.cause
            self._faults[path] = f"cannot be read ({cause})"
            return None


def _without_conflict(text: str) -> str:
    """Return a file's text. Raises Unreadable at a merge conflict, which a reader that only scans would pass over."""
    before, marker, _ = f"\n{text}".partition("\n<<<<<<< ")
    if marker:
        raise Unreadable("holds a merge conflict", before.count("\n") + 1)
    return text


def ecosystem_of(path: str) -> Ecosystem | None:
    """Return the ecosystem of a manifest or a lock; None for any other file."""
    home = _home(path)
    return home[1] if home else None


@lru_cache(maxsize=2**16)
def is_manifest(path: str) -> bool:
    """Return whether a file is one of the project's manifests, which its locks are not."""
    ecosystem = ecosystem_of(path)
    return bool(ecosystem and path.rpartition("/")[2] not in ecosystem.lock_readers and "node_modules/" not in path)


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


def unread_manifests(tree: Tree, folder: str) -> list[str]:
    """Return a folder's manifests of kinds that we do not read, unless we read the lock beside them."""
    paths = (posixpath.join(folder, name) for name in _UNREAD_MANIFESTS)
    found = [path for path in paths if path in tree.file_set]
    return [path for path in found if not (f"{path}.lock" in tree.file_set and ecosystem_of(f"{path}.lock"))]


def find_projects(tree: Tree, left_out: Container[str] = ()) -> dict[str, dict[str, Project]]:
    """Return a tree's projects by folder, and then by the name of their ecosystem.

    `left_out` are the files that a sparse checkout lacks. They count, as files that cannot be read.
    """
    endings = (*_BY_FILE_NAME, *(ending for ecosystem in ECOSYSTEMS for ending in ecosystem.endings))
    projects: dict[str, dict[str, Project]] = {}
    for path in sorted(path for path in tree.files if path.endswith(endings)):
        home = _home(path)
        if not home or not (tree.exists(path) or path in left_out):
            continue
        folder, ecosystem = home
        in_folder = projects.setdefault(folder, {})
        project = in_folder.setdefault(ecosystem.name, Project(tree, folder, ecosystem, left_out))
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
    for ecosystem in ECOSYSTEMS:
        if ecosystem.project_folder and path.endswith(ecosystem.endings):
            home = ecosystem.project_folder(path)
            if home is not None:
                return home, ecosystem
    return None
