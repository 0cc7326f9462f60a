"""Which cited paths are in none of their places, and which other paths end as they do."""

from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.paths.existing import ExistingPaths
from hygiene.checks.stale.statements import Statements
from hygiene.checks.stale.suffix_index import SuffixIndex
from hygiene.repo.gitignore import Gitignore


class MissingPaths:
    def __init__(self, statements: Statements, citations: list[Citation]) -> None:
        tree = statements.today
        self.existing = ExistingPaths(statements)
        self.gitignore = Gitignore(tree)
        inside = [citation for citation in citations if citation.places()]
        not_found = [citation for citation in inside if not any(map(self.existing.has, citation.places()))]
        self.names = {citation.suffix().rpartition("/")[2] for citation in not_found}
        self.listed = SuffixIndex(tree.files if tree.in_git and not_found else (), self.names)
        self.citations = [citation for citation in not_found if not self._is_only_out_of_sight(citation.places())]

    def namesakes(self, citation: Citation) -> list[str]:
        """Return the longer paths that end as a mere mention does, and that it may therefore mean."""
        longer_paths = [] if citation.is_explicit else self.listed.ending_in(citation.suffix())
        return [path for path in longer_paths if self._is_listed(path)]

    def _is_only_out_of_sight(self, places: list[str]) -> bool:
        """Return whether a place lies in a submodule, or is left out by a sparse checkout."""
        return any(self.existing.in_submodule(place) or self._is_listed(place) for place in places)

    def _is_listed(self, path: str) -> bool:
        """Return whether git lists a file at a path that has not been deleted from the disk."""
        return not all(map(self.existing.is_deleted, self.listed.files_at(path)))
