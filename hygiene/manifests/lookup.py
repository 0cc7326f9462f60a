"""Which projects a file speaks of, and what they say of a package."""

import re
from bisect import bisect_left
from functools import cached_property

from hygiene.config import Config
from hygiene.errors import Unreadable
from hygiene.manifests.installed import Copy, installed_copies, requests_of
from hygiene.manifests.model import DEVELOPMENT, Listing
from hygiene.manifests.projects import Project, find_projects, holds_manifest, is_manifest, unread_manifests
from hygiene.repo import checkout
from hygiene.repo.discovery import is_instruction_file, is_skipped
from hygiene.repo.paths import folders_above, home_of
from hygiene.repo.tree import Tree

_SHOWCASE = re.compile(r"(?:^|/)(?:examples?|samples?|demos?|templates?|playgrounds?|benchmarks?)(?:/|$)")
# A project in one of these serves the product, and its versions are not the product's.
_SIDE_PROJECT = re.compile(
    r"(?:^|/)(?:docs?(?:[-_]\w+)?|documentation|(?:web)?site|storybook|scripts|tools|tooling|bench|sandbox"
    r"|(?:\w+[-_])?tests?_*|e2e|\.[^/]+)(?:/|$)"
)
_FOLDER_OF_DOCUMENTS = re.compile(r"(?i)(?:^|/)(?:docs?|documentation|adrs?|decisions|architecture)(?:/.*)?$")


class Manifests:
    """The manifests and locks of one state of a tree. Make another after changing a draft."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self._copies: dict[tuple[str, str], list[Copy]] = {}  # by name and folder
        self._related: dict[str, list[Project]] = {}  # by folder

    def copies(self, name: str, path: str) -> list[Copy]:
        """Return each copy of a package that the project of a file may get. Several may disagree.

        Where the files prove nothing, a copy is one listing with the fault.
        """
        key = name, _subject_folder(path)
        if key not in self._copies:
            self._copies[key] = list(dict.fromkeys(self._find_copies(*key)))
        return self._copies[key]

    def declared(self, name: str, path: str) -> list[Listing]:
        """Return what each of the manifests above and below a file asks for of a package."""
        listings = []
        for project in self._around(path):
            requests = project.requests(name)
            if any(request.dependency.catalog for request in requests):
                requests = requests_of(name, project, self._root_of(project))
            listings += [project.listing(request) for request in requests]
        return listings

    def is_direct(self, name: str, path: str) -> bool:
        """Return whether a manifest above or below a file asks for a package that is not the repository's own."""
        projects = self._around(path)
        is_asked_for = any(project.depends_directly_on(name) for project in projects)
        return is_asked_for and not any(project.is_called(name) for project in projects)

    def sources(self) -> set[str]:
        """Return the files on which the answers of `is_direct` so far depend."""
        included = {path for projects in self._related.values() for project in projects for path in project.manifests}
        return included.union(filter(is_manifest, self.tree.files))

    @cached_property
    def left_out(self) -> frozenset[str]:
        """The files that a sparse checkout lacks."""
        return checkout.left_out(self.tree)

    # Which projects are near

    @cached_property
    def _projects(self) -> dict[str, dict[str, Project]]:
        return find_projects(self.tree, self.left_out)

    @cached_property
    def _folders(self) -> list[str]:
        return sorted(self._projects)

    def _in(self, folder: str) -> list[Project]:
        return list(self._projects.get(folder, {}).values())

    def _below(self, folder: str) -> list[Project]:
        """Return the projects below a folder, but for those of dependencies, fixtures and examples."""
        prefix = f"{folder}/" if folder else ""
        projects = []
        for index in range(bisect_left(self._folders, prefix), len(self._folders)):
            inner = self._folders[index]
            if not inner.startswith(prefix):
                break
            if inner != folder and _is_own_code(inner.removeprefix(prefix)):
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

    def _root_of(self, project: Project) -> Project:
        """Return the root of the workspace that a project is a member of, or else the project itself."""
        if not project.folder:
            return project
        for folder in folders_above(project.folder):
            root = self._projects.get(folder, {}).get(project.ecosystem.name)
            if root and root.has_member(project.path_from(root)):
                return root
        return project

    def _nearest(self, folder: str) -> tuple[list[Project], list[str]]:
        """Return the projects, and the manifests that we do not read, of the nearest folder upwards that has any."""
        for above in folders_above(f"{folder}/"):
            projects = [project for project in self._in(above) if not project.ecosystem.pins_tools]
            unread = unread_manifests(self.tree, above)
            if projects or unread:
                return projects, unread
        return [], []

    def _parts_below(self, folder: str, own: list[Project]) -> list[Project]:
        """Return the projects below a folder that are parts of what a rule in it is about.

        Those are the members of a workspace, and projects in an ecosystem that the rule's own project is not in.
        """
        own_ecosystems = {project.ecosystem.name for project in own}
        parts = []
        for project in self._below(folder):
            if _SIDE_PROJECT.search(project.folder.removeprefix(folder)):
                continue
            if own and project.ecosystem.pins_tools:
                continue
            if self._root_of(project) is not project or project.ecosystem.name not in own_ecosystems:
                parts.append(project)
        return parts

    # What they say

    def _find_copies(self, name: str, folder: str) -> list[Copy]:
        own, unread = self._nearest(folder)
        for path in unread:
            if self._may_name(path, name):
                return [(Listing(path, name, fault=f"names {name}, but hygiene does not read such files"),)]
        copies = self._pinned_tools(name, folder) + self._copies_of_projects(name, folder, own)
        if not copies:
            return self._near_misses(name, folder, own)
        return copies + self._unseen_members(name, folder, own)

    def _may_name(self, path: str, name: str) -> bool:
        try:
            return bool(re.search(rf"(?i)(?<![\w-]){re.escape(name)}(?![\w-])", self.tree.read(path)))
        except Unreadable:
            return True

    def _copies_of_projects(self, name: str, folder: str, own: list[Project]) -> list[Copy]:
        """Return the copies in a folder's own projects and their parts, or else in the roots of their workspaces."""
        # A folder such as packages/ is about the projects in it, rather than the one around it.
        is_project = any(project.folder == folder for project in own)
        if not is_project and (inside := self._copies_in(name, self._parts_below(folder, []))):
            return inside
        parts = self._parts_below(folder, own)
        uses = {wanted.environment for project in own for _, wanted in project.requests(name) if wanted.direct}
        if uses == {DEVELOPMENT}:  # a copy for the root's tools does not speak for the projects below it
            parts = self._parts_below(folder, [])
        elif uses:
            parts = [part for part in parts if self._root_of(part) in own]
        roots = [self._root_of(project) for project in own]
        return self._copies_in(name, own + parts) or self._copies_in(name, roots)

    def _copies_in(self, name: str, projects: list[Project]) -> list[Copy]:
        """Return the copies that some projects get, with each unreadable manifest that might disagree with them."""
        found = {project: installed_copies(name, project, self._root_of(project)) for project in projects}
        ecosystems = {project.ecosystem.name for project in projects if found[project]}
        copies = []
        for project in projects:
            copies += found[project]
            if project.ecosystem.name in ecosystems or not ecosystems:
                copies += [(fault,) for fault in project.unreadable_manifests(name)]
        return copies

    def _pinned_tools(self, name: str, folder: str) -> list[Copy]:
        """Return what the nearest file such as .nvmrc says of a tool."""
        for above in folders_above(f"{folder}/"):
            for project in self._in(above):
                if project.ecosystem.pins_tools and project.requests(name):
                    return [(project.listing(request),) for request in project.requests(name)]
        return []

    def _unseen_members(self, name: str, folder: str, own: list[Project]) -> list[Copy]:
        """Return a fault for each submodule below a folder that is a member of its workspace."""
        unseen: list[Copy] = []
        for submodule in self._submodules:
            if folder and not submodule.startswith(f"{folder}/"):
                continue
            if any(root.has_member(submodule.removeprefix(root.folder).lstrip("/")) for root in own):
                unseen.append(
                    (Listing(submodule, name, fault="is a member of the workspace, but lies in a submodule"),)
                )
        return unseen

    @cached_property
    def _submodules(self) -> list[str]:
        return checkout.submodules(self.tree)

    def _near_misses(self, name: str, folder: str, own: list[Project]) -> list[Copy]:
        """Return a fault for a file that names a package without proving its version, to say why it is not heeded."""
        for project in own:
            for path, _ in project.requests(name):
                return [(Listing(path, name, fault=f"names {name}, but not for certain as a direct dependency"),)]
        for project in self._below(folder):
            for path, _ in project.requests(name):
                fault = f"names {name}, but is another project's; if that one is meant, move this into its folder"
                return [(Listing(path, name, fault=fault),)]
        return []


def _subject_folder(path: str) -> str:
    """Return the folder that a file is about. A record in api/docs/adr is about api, and not about a site in docs."""
    folder = home_of(path)
    return folder if is_instruction_file(path) else _FOLDER_OF_DOCUMENTS.sub("", folder)


def _is_own_code(folder: str) -> bool:
    return not _SHOWCASE.search(folder) and not is_skipped(f"{folder}/", Config())
