"""A missing path that history deleted or moved, and that the reader is still meant to find."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from hygiene.checks.finding import Cause, Finding
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.paths.missing import MissingPaths
from hygiene.checks.stale.paths.namesakes import meant_that_place
from hygiene.checks.stale.paths.removed import RemovedPath, RemovedPaths
from hygiene.checks.stale.paths.repair import repair_of_move
from hygiene.checks.stale.statements import Statements
from hygiene.errors import Unreadable
from hygiene.languages.loader import ENGLISH, language
from hygiene.repo.discovery import kind_of
from hygiene.repo.paths import home_of

# A folder that held only these is a place to put things, and git keeps no empty one.
_FOLDER_KEEPERS = ("/.gitkeep", "/.keep", "/.gitignore", "/README.md")
# The folders inside these imitate other projects, so any name may turn up in them.
_FIXTURES = frozenset({"fixtures", "__fixtures__", "testdata", "test-data", "test_data"})
_OUTSIDE = re.compile(r"~/\S+/[`:\s]")  # a folder in the user's home, where the names beside it may lie
_MAX_CANDIDATES = 20


class DeletedPaths:
    def __init__(self, statements: Statements, missing: MissingPaths) -> None:
        self._statements = statements
        self._missing = missing
        # The removed file or folder that each citation means.
        self.meant = {citation: path for citation in missing.citations if (path := self._removed_path(citation))}

    def findings(self) -> Iterator[Finding]:
        stale = {citation: path for citation, path in self.meant.items() if self._is_relied_on(citation, path)}
        made = {(citation.path, path) for citation, path in self.meant.items() if self._is_created(citation)}
        stale = {citation: path for citation, path in stale.items() if (citation.path, path) not in made}
        traced = self._removed.trace(set(stale.values())) if stale else {}
        for citation, path in stale.items():
            if not self._names_successor(citation, traced[path]):
                yield self._removal_finding(citation, path, traced[path])

    @cached_property
    def _removed(self) -> RemovedPaths:
        return RemovedPaths(self._statements, self._missing.names)

    def _removed_path(self, citation: Citation) -> str | None:
        """Return the removed file or folder that a citation means, if there is one."""
        if not self._statements.today.in_git or not self._removed.index.has_namesake(citation.suffix()):
            return None
        place = next(filter(self._removed.index.files_at, citation.places()), None)
        if namesakes := self._missing.namesakes(citation):
            return place if place and meant_that_place(self._statements, citation, place, namesakes) else None
        return place or self._removed_elsewhere(citation)

    def _removed_elsewhere(self, citation: Citation) -> str | None:
        """Return a removed path that ends as a citation does, at best one that was there while the citation stood."""
        suffix, reference = citation.suffix(), citation.reference
        if citation.is_explicit or reference.target.startswith(("./", "../", "/")):
            return None
        if "/" not in suffix and (reference.kind == "argument" or not _is_distinctive(suffix)):
            return None
        candidates = [path for path in self._removed.index.ending_in(suffix) if _is_near(citation, path)]
        del candidates[_MAX_CANDIDATES:]
        trees = self._statements.trees_with(citation) if candidates else []
        known_to_author = [path for path in candidates if any(tree.exists(path) for tree in trees)]
        # Whoever wrote a bare name after its file had gone meant something else, and skills serve many projects.
        may_be_older = not trees or ("/" in suffix and kind_of(citation.path) == "rules")
        return next(iter(known_to_author or (candidates if may_be_older else [])), None)

    def _is_relied_on(self, citation: Citation, path: str) -> bool:
        """Return whether the reader is meant to find a removed path still there."""
        files = self._removed.index.files_at(path)
        if self._missing.gitignore.covers(path if files == [path] else f"{path}/"):
            return False
        wording = self._statements.wording(citation)
        if citation.is_explicit:
            return not wording.is_history() and not wording.is_optional()
        if all(file.removeprefix(path) in _FOLDER_KEEPERS for file in files):
            return False
        if not _is_spelt_out(citation, path) and (wording.is_example() or _OUTSIDE.search(wording.passage)):
            return False
        if not wording.expects_it() or ".local." in path or self._is_import_of_own_package(citation):
            return False
        if files != [path] and self._removed.comes_and_goes(path):
            return False
        return not (_is_generic(citation, path, files) and self._was_written_later(citation, path))

    def _is_created(self, citation: Citation) -> bool:
        """Return whether the reader is told to make the file, so that its page may go on to rely on it."""
        wording = self._statements.wording(citation)
        return wording.just_before("creating") and not wording.is_banned()

    def _was_written_later(self, citation: Citation, path: str) -> bool:
        """Return whether a path had gone before its mention came, as when a skill is copied from another project."""
        trees = self._statements.trees_with(citation)
        return bool(trees) and not any(tree.exists(path) for tree in trees)

    def _is_import_of_own_package(self, citation: Citation) -> bool:
        """Return whether a mention such as `shop/cart` starts with the name of a package of this repository."""
        first, _, rest = citation.reference.target.partition("/")
        is_like_a_module = citation.reference.kind == "path" and rest and not rest.endswith("/") and "." not in rest
        return bool(is_like_a_module) and first in self._package_names

    @cached_property
    def _package_names(self) -> set[str]:
        from hygiene.manifests.projects import read_manifest

        names = set()
        for path in self._statements.today.files:
            if posixpath.basename(path) == "package.json":
                with suppress(Unreadable):
                    manifest = read_manifest(path, self._statements.today.read(path))
                    names.add(manifest.name if manifest else "")
        return names

    def _names_successor(self, citation: Citation, removed: RemovedPath) -> bool:
        """Return whether a mere mention stands beside the new path, as in a list of names or a table of old and new."""
        if citation.is_explicit or not removed.moved_to:
            return False
        new_path = rf"(?<![\w/.-]){re.escape(removed.moved_to)}/?(?![\w/-])"
        return bool(re.search(new_path, self._statements.wording(citation).passage))

    def _removal_finding(self, citation: Citation, path: str, removed: RemovedPath) -> Finding:
        message = removed.describe(citation.with_its_slash(path))
        cause = Cause(path, removed.moved_to or path)
        if not removed.moved_to:
            return citation.finding(message, "name what took its place, or drop the mention")._replace(cause=cause)
        repair = repair_of_move(self._statements, citation, path, removed.moved_to) if removed.is_certain else None
        return citation.finding(message, f"point it at {removed.moved_to}")._replace(cause=cause, repair=repair)


def _is_generic(citation: Citation, path: str, files: list[str]) -> bool:
    """Return whether a mention could as well mean a path of another project as the one that held some files."""
    is_folder = files != [path]
    if kind_of(citation.path) != "rules":
        return is_folder or "/" not in path
    if "/" in path:
        return False
    return bool(home_of(citation.path)) if is_folder else path.startswith(".")


def _is_spelt_out(citation: Citation, path: str) -> bool:
    """Return whether a citation gives a path in full and with a folder, so that matching it is no guess."""
    return "/" in path and f"/{path}".endswith(f"/{citation.suffix()}") and path in citation.places()


def _is_near(citation: Citation, path: str) -> bool:
    """Return whether the end of a path may mean it. A bare name means a file in the folder that its own speaks for."""
    own_folder, home = posixpath.dirname(citation.path), home_of(citation.path)
    unnamed_folders = path.removesuffix(citation.suffix()).removeprefix(home).strip("/").split("/")
    if not _FIXTURES.isdisjoint(unnamed_folders[:-1]):
        return False
    if "/" in citation.suffix():
        return True
    if "/skills/" in path:
        return path.startswith(f"{own_folder}/")
    return not home or path.startswith(f"{home}/")


def _is_distinctive(name: str) -> bool:
    """Return whether a bare file name picks out one file. That some index.ts was deleted says nothing of another."""
    stem = name.lstrip(".").partition(".")[0].lower()
    return "." in name[1:] and stem not in language(ENGLISH).phrases("references.common_file_names")
