"""What the checks of the stack share: the manifests of any tree, and proofs from their history."""

from collections.abc import Iterable
from functools import cache, cached_property

from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.stack.earlier import EarlierManifests, sample
from hygiene.checks.stale.stack.nearness import ByFolder
from hygiene.checks.stale.statements import Proof, Statements
from hygiene.errors import Unreadable
from hygiene.manifests.model import Manifest
from hygiene.manifests.programs import programs
from hygiene.manifests.projects import ecosystem_of, is_manifest, read_manifest
from hygiene.repo.past import Test
from hygiene.repo.tree import Tree
from hygiene.survey.model import Survey


class Evidence(Statements):
    """Answers questions about one survey's stack. Each file of each tree is read at most once."""

    def __init__(self, survey: Survey) -> None:
        super().__init__(survey)
        self.earlier = EarlierManifests(self)
        self.lacked_proof = False  # for some statement that is not true today
        self._parsed = cache(_parsed)
        self._names = cache(self._find_names)

    def prove(self, citation: Citation, files: Iterable[str], holds: Test) -> Proof | None:
        """Return the proof that something held while a citation stood, even if the words came before the code."""
        files = list(files)
        proof = super().prove(citation, files, holds) or self._prove_later(citation, files, holds)
        self.lacked_proof |= bool(files) and not proof
        return proof

    def _prove_later(self, citation: Citation, files: list[str], holds: Test) -> Proof | None:
        """Return the proof from one of a few commits that changed the files after the words were written."""
        history = self.survey.history
        origin = history.past.origin(citation.path, self.words(citation))
        if not origin:
            return None
        # A lock is too large to read again and again.
        changes = history.log.touching(path for path in files if is_manifest(path) or not ecosystem_of(path))
        later = [commit for commit in changes if history.log.age(commit.id) < history.log.age(origin.id)]
        then = next(filter(holds, (history.past.tree_at(commit.id) for commit in sample(later))), None)
        return Proof(then, history.past.ending(then, files, holds)) if then else None

    def manifest(self, tree: Tree, path: str) -> Manifest:
        """Return what a manifest says in a tree; nothing if it is not there, or cannot be read."""
        return self._parsed(path, self.text(tree, path)) or Manifest([])

    def names(self, tree: Tree, path: str) -> list[str]:
        """Return what a manifest asks for, and the package and the programs that it describes."""
        return self._names(path, self.text(tree, path))

    def _find_names(self, path: str, text: str) -> list[str]:
        manifest = self._parsed(path, text)
        if not manifest or not text:
            return []
        names = [dependency.name for dependency in manifest.dependencies if dependency.direct]
        return list(filter(None, [*names, manifest.name, *programs(path, text)]))

    def is_unreadable(self, path: str) -> bool:
        """Return whether a manifest is there today, and cannot be read."""
        try:
            return self.today.exists(path) and not self._parsed(path, self.today.read(path))
        except Unreadable:
            return True

    @cached_property
    def manifest_paths(self) -> list[str]:
        """Today's manifests."""
        return [path for path in self.today.files if is_manifest(path)]

    @cached_property
    def manifests_by_folder(self) -> ByFolder:
        return ByFolder(self.manifest_paths)


def is_about_a_migration(citation: Citation) -> bool:
    """Return whether the name of a citation's file says that it leads from an old stack to a new one."""
    return "migrat" in citation.path.lower() or "upgrad" in citation.path.lower()


def _parsed(path: str, text: str) -> Manifest | None:
    try:
        return read_manifest(path, text) if text else Manifest([])
    except Unreadable:
        return None
