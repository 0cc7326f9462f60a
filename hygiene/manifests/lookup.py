"""Which version of a package a file means: the nearest manifest first, and the lock before the range."""

import re
from collections.abc import Iterator
from functools import cache, cached_property

from hygiene.config import Config
from hygiene.manifests.model import Listing, Lock
from hygiene.manifests.projects import Project, find_projects, holds_manifest
from hygiene.repo.discovery import is_skipped
from hygiene.repo.globs import matches
from hygiene.repo.paths import folders_above, home_of
from hygiene.repo.tree import Tree

_SHOWCASE = r"(?:^|/)(?:examples?|samples?|demos?|templates?|playgrounds?|benchmarks?)(?:/|$)"


class Manifests:
    """Of one state of a tree: make another after changing a draft."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self._listings: dict[tuple[str, str], list[Listing]] = {}
        self._around = cache(self._find_around)

    def listings(self, name: str, path: str) -> list[Listing]:
        """What the nearest files say of a package. Several may disagree."""
        key = name, path.rpartition("/")[0]
        if key not in self._listings:
            self._listings[key] = list(dict.fromkeys(next(filter(None, self._outwards(name, path)), [])))
        return self._listings[key]

    def is_direct(self, name: str, path: str) -> bool:
        """Whether a manifest above or below a file asks for a package that is not the repository's own."""
        around = [(project, project.ecosystem.normalise(name)) for project in self._around(home_of(path))]
        asked = any(wanted.direct for project, key in around for _, wanted in project.dependencies.get(key, ()))
        return asked and not any(
            project.ecosystem.normalise(manifest.name) == key
            for project, key in around
            for manifest in project.manifests.values()
        )

    def declared(self, name: str, path: str) -> list[Listing]:
        """What each of the manifests above and below a file asks for. No lock is read."""
        return [listing for project in self._around(home_of(path)) for listing in project.declared(name)]

    def _find_around(self, folder: str) -> list[Project]:
        above = folders_above(folder + "/")
        # One file in a home folder is no reason to walk all that lies below it.
        if not self.tree.in_git and not any(holds_manifest(self.tree, holder) for holder in above):
            return []
        return [project for holder in above for project in self._in(holder)] + self._below(folder)

    @cached_property
    def _projects(self) -> dict[str, dict[str, Project]]:
        return find_projects(self.tree)

    def _in(self, folder: str) -> list[Project]:
        return list(self._projects.get(folder, {}).values())

    def _below(self, folder: str) -> list[Project]:
        """Without those of dependencies, fixtures and examples."""
        prefix = folder and folder + "/"
        tails = {
            inner: inner[len(prefix) :] for inner in self._projects if inner.startswith(prefix) and inner != folder
        }
        own = (inner for inner, tail in tails.items() if not re.search(_SHOWCASE, tail))
        return [project for inner in own if not is_skipped(tails[inner] + "/", Config()) for project in self._in(inner)]

    def _outwards(self, name: str, path: str) -> Iterator[list[Listing]]:
        for folder in folders_above(path):
            here = self._in(folder)
            yield [listing for project in here for listing in self._asked_for(name, project)]
            yield [listing for project in here for listing in project.unreadable(name, project.manifest_paths)]
            members = [
                member
                for member in self._below(folder)
                if any(self._is_member(member, project, name) for project in here if project.kind == member.kind)
            ]
            yield self._among(name, members)
            yield [listing for project in here for listing in _only_locked(name, project)]
        for folder in folders_above(path):
            below = self._below(folder)
            yield self._among(name, below)
            yield [listing for project in below for listing in _only_locked(name, project)]

    def _among(self, name: str, projects: list[Project]) -> list[Listing]:
        """One that cannot be read might disagree with the others of its kind."""
        found = {project: self._asked_for(name, project) for project in projects}
        kinds = {project.kind for project in projects if found[project]}
        for project in projects:
            if project.kind in kinds or not kinds:
                found[project] += project.unreadable(name, project.manifest_paths)
        return [listing for listings in found.values() for listing in listings]

    def _asked_for(self, name: str, project: Project) -> list[Listing]:
        declared = project.declared(name)
        if not declared:
            return []
        from hygiene.manifests.versions import is_pinned

        holders = (self._projects.get(folder, {}).get(project.kind) for folder in folders_above(project.folder + "/"))
        holder = next((holder for holder in holders if holder and holder.lock_paths), None)
        if holder and (holder is project or self._is_member(project, holder, name)):
            member = project.folder[len(holder.folder) :].lstrip("/")
            key = project.ecosystem.normalise(name)
            locked = [
                listing._replace(source=source, version=version, locked=True)
                for source, lock in holder.locks.items()
                for listing in declared
                for version in _copies_for(listing, key, member, lock)
            ]
            if locked := locked + holder.unreadable(name, holder.lock_paths):
                return locked
        bounded = [listing for listing in declared if listing.version]
        return list(filter(is_pinned, declared)) or bounded or declared

    def _is_member(self, project: Project, root: Project, name: str) -> bool:
        member = project.folder[len(root.folder) :].lstrip("/")
        globs = [glob for manifest in root.manifests.values() for glob in manifest.members]
        wanted = ("/" + glob.removeprefix("./") for glob in globs if not glob.startswith("!"))
        key = root.ecosystem.normalise(name), member
        # pnpm names its members in a file of its own, but its lock repeats them.
        return matches(wanted, member) or any(key in lock.placed for lock in root.locks.values())


def _copies_for(wanted: Listing, key: str, member: str, lock: Lock) -> list[str]:
    """The locked versions that a member of a workspace, or with "" its root, may get."""
    from hygiene.manifests.versions import allows

    for folder in folders_above(member + "/"):
        if version := lock.placed.get((key, folder)) or lock.resolved.get((key, wanted.version)):
            return [version]
    copies = lock.copies.get(key, [])
    return [version for version in copies if allows(wanted, version)] or copies


def _only_locked(name: str, project: Project) -> list[Listing]:
    """A package that no manifest names, as some other package needs it."""
    key, dialect = project.ecosystem.normalise(name), project.ecosystem.dialect
    found = [
        Listing(source, name, version, dialect, locked=True)
        for source, lock in project.locks.items()
        for version in ([lock.placed[key, ""]] if (key, "") in lock.placed else lock.copies.get(key, []))
    ]
    return found + project.unreadable(name, project.lock_paths)
