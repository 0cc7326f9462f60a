"""Links, imports and paths that are gone. A missing path alone proves little; a deletion in history proves much."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from hygiene.checks.finding import Cause, Finding, Note
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.paths.existing import ExistingPaths
from hygiene.checks.stale.paths.namesakes import meant_that_place
from hygiene.checks.stale.paths.removed import RemovedPath, RemovedPaths
from hygiene.checks.stale.paths.repair import repair_of_move
from hygiene.checks.stale.statements import Statements
from hygiene.checks.stale.suffix_index import SuffixIndex
from hygiene.errors import Unreadable
from hygiene.languages.loader import ENGLISH, language
from hygiene.repo.discovery import kind_of
from hygiene.repo.gitignore import Gitignore
from hygiene.repo.history import SHALLOW_CLONE
from hygiene.repo.paths import home_of
from hygiene.terminal import counted

_PLACEHOLDER = r"(?i)\b(?:x{2,}|n{3,}|yyyy|foo|bar|your|my|path/to)\b|(?:^|/)(?:name|file|filename)\.|\.local\."
# A folder that held only these is a place to put things, and git keeps no empty one.
_FOLDER_KEEPERS = ("/.gitkeep", "/.keep", "/.gitignore", "/README.md")
_MAX_CANDIDATES = 20
_OTHER_EXTENSION = {"yml": "yaml", "yaml": "yml"}


def check_paths(statements: Statements, citations: list[Citation]) -> Iterator[Finding | Note]:
    """Yield a finding for each path that is relied on and was removed, and for each link that leads nowhere."""
    if not statements.today.in_git:
        citations = [citation for citation in citations if citation.is_explicit]
    existing = ExistingPaths(statements)
    inside = [citation for citation in citations if citation.places()]
    not_found = [citation for citation in inside if not any(map(existing.has, citation.places()))]
    if not_found:
        yield from _MissingPaths(statements, not_found, existing).findings()


class _MissingPaths:
    """Judges the citations that point at nothing in any of their places."""

    def __init__(self, statements: Statements, not_found: list[Citation], existing: ExistingPaths) -> None:
        survey = statements.survey
        self._survey = survey
        self._existing = existing
        self._statements = statements
        self._gitignore = Gitignore(survey.tree)
        self._names = {citation.suffix().rpartition("/")[2] for citation in not_found}
        self._listed = SuffixIndex(survey.tree.files if survey.tree.in_git else (), self._names)
        outside_submodules = [one for one in not_found if not any(map(existing.in_submodule, one.places()))]
        self._missing = [citation for citation in outside_submodules if not self._is_listed_in(citation.places())]

    def findings(self) -> Iterator[Finding | Note]:
        if not self._missing:
            return
        removed_paths = {citation: self._removed_path(citation) for citation in self._missing}
        stale = {
            citation: path for citation, path in removed_paths.items() if path and self._is_relied_on(citation, path)
        }
        if stale:
            traced = self._removed.trace(set(stale.values()))
            for citation, path in stale.items():
                if not self._names_successor(citation, traced[path]):
                    yield self._removal_finding(citation, path, traced[path])
        unexplained = [
            citation for citation, path in removed_paths.items() if not path and not self._namesakes(citation)
        ]
        yield from filter(None, map(self._never_existed, unexplained))
        if note := self._blind_spot_note(unexplained):
            yield Note(note)

    def _is_listed_in(self, places: list[str]) -> bool:
        """Return whether git lists a file in some places that is not deleted, if only left out by a sparse checkout."""
        files = (file for place in places for file in self._listed.files_at(place))
        return not all(map(self._existing.is_deleted, files))

    def _namesakes(self, citation: Citation) -> list[str]:
        """Return the longer paths that end as a mere mention does, and that it may therefore mean."""
        longer_paths = [] if citation.is_explicit else self._listed.ending_in(citation.suffix())
        return [path for path in longer_paths if self._is_listed_in([path])]

    @cached_property
    def _removed(self) -> RemovedPaths:
        return RemovedPaths(self._statements, self._names)

    def _removed_path(self, citation: Citation) -> str | None:
        """Return the removed file or folder that a citation means, if there is one."""
        if not self._survey.tree.in_git or not self._removed.index.has_namesake(citation.suffix()):
            return None
        place = next(filter(self._removed.index.files_at, citation.places()), None)
        if namesakes := self._namesakes(citation):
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
        if self._gitignore.covers(path if files == [path] else f"{path}/"):
            return False
        wording = self._statements.wording(citation)
        if citation.is_explicit:
            return not wording.is_history() and not wording.is_optional()
        if all(file.removeprefix(path) in _FOLDER_KEEPERS for file in files):
            return False
        if not _is_spelt_out(citation, path) and wording.is_example():
            return False
        if not wording.expects_it() or ".local." in path or self._is_import_of_own_package(citation):
            return False
        is_generic = kind_of(citation.path) != "rules" and ("/" not in path or files != [path])
        return not (is_generic and self._was_written_later(citation, path))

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
        for path in self._survey.tree.files:
            if posixpath.basename(path) == "package.json":
                with suppress(Unreadable):
                    manifest = read_manifest(path, self._survey.tree.read(path))
                    names.add(manifest.name if manifest else "")
        return names

    def _names_successor(self, citation: Citation, removed: RemovedPath) -> bool:
        """Return whether a mere mention stands beside the new path, as in a list of names or a table of old and new."""
        if citation.is_explicit or not removed.moved_to:
            return False
        new_path = rf"(?<![\w/.-]){re.escape(removed.moved_to)}/?(?![\w/-])"
        return bool(re.search(new_path, self._statements.wording(citation).passage))

    def _removal_finding(self, citation: Citation, path: str, removed: RemovedPath) -> Finding:
        message = removed.describe(_as_cited(path, citation))
        cause = Cause(path, removed.moved_to or path)
        if not removed.moved_to:
            return citation.finding(message, "name what took its place, or drop the mention")._replace(cause=cause)
        repair = repair_of_move(self._statements, citation, path, removed.moved_to) if removed.is_certain else None
        return citation.finding(message, f"point it at {removed.moved_to}")._replace(cause=cause, repair=repair)

    def _never_existed(self, citation: Citation) -> Finding | None:
        """Return the finding for a path that history does not know, if it is a link or has the wrong extension."""
        respelt = self._with_other_extension(citation.places()[-1])
        if not respelt and not citation.is_explicit:
            return None
        if not self._should_exist(citation):
            return None
        if not respelt:
            return self._dead_link_finding(citation)
        if posixpath.basename(respelt) in self._statements.wording(citation).passage:
            return None
        message = f"{citation.reference.target} does not exist, but {respelt} does"
        return citation.finding(message, f"point it at {respelt}")

    def _with_other_extension(self, path: str) -> str | None:
        """Return a.yaml for a.yml, or the reverse, if that file is there."""
        stem, _, extension = path.rpartition(".")
        if extension not in _OTHER_EXTENSION:
            return None
        respelt = f"{stem}.{_OTHER_EXTENSION[extension]}"
        return respelt if self._existing.has(respelt) else None

    def _should_exist(self, citation: Citation) -> bool:
        """Return whether a path is meant to be there, unlike one that is elsewhere, ignored by git, or an example."""
        target = citation.reference.target
        if self._listed.ending_in(citation.suffix()) or re.search(_PLACEHOLDER, target):
            return False
        if citation.reference.kind == "import" and kind_of(citation.path) == "command":
            return False  # it takes in those files that a project happens to have
        if any(self._gitignore.covers(_as_cited(place, citation)) for place in citation.places()):
            return False
        wording = self._statements.wording(citation)
        return wording.expects_it() and not wording.is_example()

    def _dead_link_finding(self, citation: Citation) -> Finding:
        verb = "imports" if citation.reference.kind == "import" else "links to"
        message = f"this {verb} {citation.reference.target}, which does not exist"
        finding = citation.finding(message, "correct the path, or drop it")
        if self._existing.has_only_instructions:
            return finding._replace(level="notice", message=f"{message} here, among instruction files alone")
        return finding

    def _blind_spot_note(self, unexplained: list[Citation]) -> str | None:
        """Return a note on the paths that may have been deleted in a part of history that we cannot see."""
        unchecked = {citation.suffix() for citation in unexplained if not citation.is_explicit}
        if not unchecked:
            return None
        blind_spot = self._survey.history.blind_spot
        if not blind_spot:
            return None
        advice = "; fetch it all (fetch-depth: 0)" if blind_spot == SHALLOW_CLONE else ""
        return f"{blind_spot}: cannot tell if history deleted {counted(len(unchecked), 'cited path')}{advice}"


def _as_cited(path: str, citation: Citation) -> str:
    """Return a path with a final `/` if the citation has one."""
    return f"{path}/" if citation.reference.target.endswith("/") else path


def _is_spelt_out(citation: Citation, path: str) -> bool:
    """Return whether a citation gives a path in full and with a folder, so that matching it is no guess."""
    return "/" in path and f"/{path}".endswith(f"/{citation.suffix()}") and path in citation.places()


def _is_near(citation: Citation, path: str) -> bool:
    """Return whether a bare name may mean a file: one in the folder that its own file speaks for, and no tool's."""
    if "/" in citation.suffix():
        return True
    own_folder, home = posixpath.dirname(citation.path), home_of(citation.path)
    if "/skills/" in path:
        return path.startswith(f"{own_folder}/")
    return not home or path.startswith(f"{home}/")


def _is_distinctive(name: str) -> bool:
    """Return whether a bare file name picks out one file. That some index.ts was deleted says nothing of another."""
    stem = name.lstrip(".").partition(".")[0].lower()
    return "." in name[1:] and stem not in language(ENGLISH).phrases("references.common_file_names")
