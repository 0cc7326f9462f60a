"""What the checks of the stack share: manifests of today and of earlier commits, and the words of a citation."""

from functools import cache, cached_property

from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.statements import Statements
from hygiene.errors import Unreadable
from hygiene.manifests.model import Manifest
from hygiene.manifests.programs import programs
from hygiene.manifests.projects import ecosystem_of, read_manifest
from hygiene.repo.paths import home_of
from hygiene.repo.tree import Tree
from hygiene.survey.model import Survey

_MAX_EARLIER_MANIFESTS = 3000


class Evidence(Statements):
    """Answers questions about one survey's stack. Each file of each tree is read at most once."""

    def __init__(self, survey: Survey) -> None:
        super().__init__(survey)
        self._parsed = cache(_parsed)
        self._names = cache(self._find_names)

    def manifest(self, tree: Tree, path: str) -> Manifest:
        """Return what a manifest says in a tree; nothing if it is not there, or cannot be read."""
        return self._parsed(path, self.text(tree, path)) or Manifest([])

    def names(self, tree: Tree, path: str) -> list[str]:
        """Return what a manifest asks for, and the package and the programs that it describes."""
        return self._names(path, self.text(tree, path))

    def _find_names(self, path: str, text: str) -> list[str]:
        manifest = self._parsed(path, text)
        if not manifest:
            return []
        names = [dependency.name for dependency in manifest.dependencies if dependency.direct]
        return list(filter(None, [*names, manifest.name, *programs(path, text)]))

    def is_unreadable(self, path: str) -> bool:
        """Return whether a manifest is there today, and cannot be read."""
        return self.today.exists(path) and not self._parsed(path, self.text(self.today, path))

    @cached_property
    def manifest_paths(self) -> list[str]:
        """Today's manifests."""
        return [path for path in self.today.files if _is_manifest(path)]

    @cached_property
    def dropped_lines(self) -> dict[str, str]:
        """By manifest, in lower case, the lines that it had when an instruction file was changed, and has lost.

        Only a name or a number in these can have gone out of date, so no other needs its history read.
        """
        earlier: dict[str, set[str]] = {}
        for tree, path in self._earlier_manifests()[:_MAX_EARLIER_MANIFESTS]:
            earlier.setdefault(path, set()).update(self.text(tree, path).split("\n"))
        dropped = {path: lines.difference(self.lines(path)) for path, lines in sorted(earlier.items())}
        return {path: "\n".join(lines).lower() for path, lines in dropped.items() if lines}

    def _earlier_manifests(self) -> list[tuple[Tree, str]]:
        """Return each state of a manifest in which an instruction file may have been written, the latest first."""
        history = self.survey.history
        states = [(tree, path) for tree in self.last_trees for path in tree.files if _is_manifest(path)]
        edits = {commit.id for commit in history.log.touching(self._instruction_paths)}
        changed_since: set[str] = set()
        for commit in history.log.commits:
            if not edits:
                break
            if commit.id in edits:
                edits.remove(commit.id)
                states += [(history.past.tree_at(commit.id), path) for path in sorted(changed_since)]
                changed_since.clear()
            changed_since.update(path for _, path in commit.changes() if _is_manifest(path))
        return states

    @property
    def _instruction_paths(self) -> set[str]:
        """The instruction files, and the usual ones at the root, from which their words may have moved."""
        return {"AGENTS.md", "CLAUDE.md", *(file.path for file in self.survey.whole.files)}


def speaks_for(citation: Citation, path: str) -> bool:
    """Return whether a file belongs to a folder above or below the one that a citation speaks for."""
    ecosystem = _ecosystem_of(path)
    project = ecosystem.project_folder(path) if ecosystem and ecosystem.project_folder else None
    folders = (home_of(citation.path), home_of(path) if project is None else project)
    outer, inner = sorted(folders, key=len)
    return not outer or f"{inner}/".startswith(f"{outer}/")


def is_about_a_migration(citation: Citation) -> bool:
    """Return whether the name of a citation's file says that it leads from an old stack to a new one."""
    return "migrat" in citation.path.lower() or "upgrad" in citation.path.lower()


_ecosystem_of = cache(ecosystem_of)


def _is_manifest(path: str) -> bool:
    ecosystem = _ecosystem_of(path)
    return bool(ecosystem and path.rpartition("/")[2] not in ecosystem.lock_readers and "node_modules/" not in path)


def _parsed(path: str, text: str) -> Manifest | None:
    try:
        return read_manifest(path, text) if text else None
    except Unreadable:
        return None
