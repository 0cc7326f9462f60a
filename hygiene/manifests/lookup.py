"""Which version of a package a file means: the nearest manifest first, and the lock before the range."""

import re
from collections.abc import Iterator
from functools import cached_property

from hygiene.config import Config
from hygiene.manifests.model import Listing, Lock
from hygiene.manifests.projects import Project, find_projects, holds_manifest
from hygiene.manifests.versions import allows, is_pinned
from hygiene.repo.discovery import is_skipped
from hygiene.repo.globs import matches
from hygiene.repo.paths import folders_above, home_of
from hygiene.repo.tree import Tree

_SHOWCASE = re.compile(r"(?:^|/)(?:examples?|samples?|demos?|templates?|playgrounds?|benchmarks?)(?:/|$)")


class Manifests:
    """The manifests and locks of one state of a tree. Make another after changing a draft."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self._listings: dict[tuple[str, str], list[Listing]] = {}  # by name and folder
        self._related: dict[str, list[Project]] = {}  # by folder

    def listings(self, name: str, path: str) -> list[Listing]:
        """Return what the files nearest to a path say of a package. Several may disagree."""
        key = name, path.rpartition("/")[0]
        if key not in self._listings:
            nearest = next(filter(None, self._nearest_first(name, path)), [])
            self._listings[key] = list(dict.fromkeys(nearest))
        return self._listings[key]

    def declared(self, name: str, path: str) -> list[Listing]:
        """Return what each of the manifests above and below a file asks for of a package. No lock is read."""
        return [listing for project in self._around(path) for listing in project.declared(name)]

    def is_direct(self, name: str, path: str) -> bool:
        """Return whether a manifest above or below a file asks for a package that is not the repository's own."""
        projects = self._around(path)
        is_asked_for = any(project.depends_directly_on(name) for project in projects)
        return is_asked_for and not any(project.is_called(name) for project in projects)

    # Which projects are near

    @cached_property
    def _projects(self) -> dict[str, dict[str, Project]]:
        return find_projects(self.tree)

    def _in(self, folder: str) -> list[Project]:
        return list(self._projects.get(folder, {}).values())

    def _below(self, folder: str) -> list[Project]:
        """Return the projects below a folder, but for those of dependencies, fixtures and examples."""
        prefix = f"{folder}/" if folder else ""
        projects = []
        for inner in self._projects:
            if inner != folder and inner.startswith(prefix) and _is_own_code(inner.removeprefix(prefix)):
                projects += self._in(inner)
        return projects

    def _around(self, path: str) -> list[Project]:
        """Return the projects in, above and below the folder that a file speaks for."""
        folder = home_of(path)
        if folder not in self._related:
            self._related[folder] = self._find_around(folder)
        return self._related[folder]

    def _find_around(self, folder: str) -> list[Project]:
        upwards = folders_above(f"{folder}/")
        # One file in a home folder is no reason to walk all that lies below it.
        if not self.tree.in_git and not any(holds_manifest(self.tree, above) for above in upwards):
            return []
        return [project for above in upwards for project in self._in(above)] + self._below(folder)

    def _members_of(self, folder: str, name: str) -> list[Project]:
        """Return the members of the workspaces whose root is a folder."""
        roots = self._projects.get(folder, {})
        members = []
        for project in self._below(folder):
            root = roots.get(project.ecosystem.name)
            if root and _is_member(project, root, name):
                members.append(project)
        return members

    def _lock_holder(self, project: Project, name: str) -> Project | None:
        """Return the project whose locks settle a project's versions: itself, or the root of its workspace."""
        for folder in folders_above(f"{project.folder}/"):
            holder = self._projects.get(folder, {}).get(project.ecosystem.name)
            if holder and holder.lock_paths:
                return holder if holder is project or _is_member(project, holder, name) else None
        return None

    # What they say

    def _nearest_first(self, name: str, path: str) -> Iterator[list[Listing]]:
        """Yield what each group of files says of a package. A group is read only if all before it say nothing."""
        for folder in folders_above(path):
            here = self._in(folder)
            yield [listing for project in here for listing in self._asked_for(name, project)]
            yield [listing for project in here for listing in project.unreadable(name, project.manifest_paths)]
            yield self._asked_for_by_any(name, self._members_of(folder, name))
            # No manifest names it, but some other package may need it.
            yield [listing for project in here for listing in project.locked(name)]
        for folder in folders_above(path):
            below = self._below(folder)
            yield self._asked_for_by_any(name, below)
            yield [listing for project in below for listing in project.locked(name)]

    def _asked_for_by_any(self, name: str, projects: list[Project]) -> list[Listing]:
        """Return what several projects ask for, with each unreadable manifest that might disagree with them."""
        asked = {project: self._asked_for(name, project) for project in projects}
        ecosystems = {project.ecosystem.name for project in projects if asked[project]}
        listings = []
        for project in projects:
            listings += asked[project]
            if project.ecosystem.name in ecosystems or not ecosystems:
                listings += project.unreadable(name, project.manifest_paths)
        return listings

    def _asked_for(self, name: str, project: Project) -> list[Listing]:
        """Return the versions of a package that a project names: the locked ones, else its narrowest ranges."""
        declared = project.declared(name)
        if not declared:
            return []
        holder = self._lock_holder(project, name)
        if holder and (locked := _locked_for(name, project, holder)):
            return locked
        pinned = [listing for listing in declared if is_pinned(listing)]
        bounded = [listing for listing in declared if listing.version]
        return pinned or bounded or declared


def _is_own_code(folder: str) -> bool:
    return not _SHOWCASE.search(folder) and not is_skipped(f"{folder}/", Config())


def _is_member(project: Project, root: Project, name: str) -> bool:
    """Return whether a project belongs to the workspace of one above it."""
    member = project.path_from(root)
    globs = [glob for manifest in root.manifests.values() for glob in manifest.members if not glob.startswith("!")]
    if matches((glob.removeprefix("./") for glob in globs), member, from_root=True):
        return True
    # pnpm names its members in a file of its own, but its lock repeats them.
    key = root.ecosystem.normalise(name)
    return any((key, member) in lock.placed for lock in root.locks.values())


def _locked_for(name: str, project: Project, holder: Project) -> list[Listing]:
    """Return what the holder's locks give a project for each range that it asks for."""
    key, member = project.ecosystem.normalise(name), project.path_from(holder)
    listings = []
    for source, lock in holder.locks.items():
        for wanted in project.declared(name):
            versions = _copies_for(wanted, key, member, lock)
            listings += [wanted._replace(source=source, version=version, locked=True) for version in versions]
    return listings + holder.unreadable(name, holder.lock_paths)


def _copies_for(wanted: Listing, key: str, member: str, lock: Lock) -> list[str]:
    """Return the locked versions that a member of a workspace, or with "" its root, may get."""
    for folder in folders_above(f"{member}/"):
        if version := lock.placed.get((key, folder)) or lock.resolved.get((key, wanted.version)):
            return [version]
    copies = lock.copies.get(key, [])
    return [version for version in copies if allows(wanted, version)] or copies
