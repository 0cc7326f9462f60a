"""What every kind of stale reference asks about a citation: its words, and the earlier trees in which it stood."""

from collections.abc import Iterable
from functools import cache, cached_property
from typing import NamedTuple

from hygiene.checks.finding import Replacement, TextRepair
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.wording import Wording
from hygiene.documents.span import Span
from hygiene.repo import git
from hygiene.repo.past import Ending, Test
from hygiene.repo.tree import Tree, WorkingTree
from hygiene.survey.model import Survey


class Proof(NamedTuple):
    """That a statement was true once, and is not today."""

    then: Tree  # in which the statement stood, and was true
    ending: Ending


class Statements:
    """Answers questions about the citations of one survey. Each file of each tree is read at most once."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.today = survey.tree
        self.text = cache(Tree.read_or_empty)
        self.lines = cache(self._lines)
        self.unproved: set[Citation] = set()  # untrue today, and in all of the history that is here

    def _lines(self, path: str) -> list[str]:
        return self.text(self.today, path).split("\n")

    def words(self, citation: Citation) -> str:
        """Return the text that a citation underlines."""
        return citation.reference.span.text_in(self.lines(citation.path))

    def wording(self, citation: Citation) -> Wording:
        """Return the words around a citation."""
        return Wording(self.lines(citation.path), citation)

    def replacing(self, citation: Citation, old: str, new: str) -> TextRepair | None:
        """Return the repair that replaces some text, at its last place in a citation's words."""
        span, words = citation.reference.span, self.words(citation)
        if span.line != span.end_line or old not in words:
            return None
        column = span.column + words.rindex(old)
        return TextRepair((Replacement(Span(span.line, column, span.line, column + len(old)), new),))

    def trees_with(self, citation: Citation) -> list[Tree]:
        """Return the earlier trees in which a citation stood, the earliest first."""
        return self.survey.history.past.trees_with(citation.path, self.words(citation))

    def prove(self, citation: Citation, files: Iterable[str], holds: Test) -> Proof | None:
        """Return the proof that something held while a citation stood. It must depend on the files alone."""
        then = next(filter(holds, self.trees_with(citation)), None)
        if not then:
            self.unproved.add(citation)
            return None
        return Proof(then, self.survey.history.past.ending(then, files, holds))

    def prove_gone(self, citation: Citation, files: list[str]) -> Proof | None:
        """Return the proof that one of some files was there while a citation stood."""
        return self.prove(citation, files, lambda tree: any(map(tree.exists, files)))

    @cached_property
    def former_files(self) -> frozenset[str]:
        """The files that an earlier tree had, and today's lacks."""
        deleted = {path for commit in self.survey.history.log.commits for path in commit.deleted()}
        deleted.update(*(tree.files for tree in self.last_trees))
        return frozenset((deleted - self.today.file_set).union(self.deleted_from_disk))

    def files_of(self, tree: Tree) -> list[str]:
        """Return the files that a tree has, without those that git only lists."""
        if tree is not self.today or not self.deleted_from_disk:
            return tree.files
        return sorted(tree.file_set.difference(self.deleted_from_disk))

    @cached_property
    def deleted_from_disk(self) -> list[str]:
        """The files that git still lists, though they are gone."""
        return git.deleted_files(self.today.root) if isinstance(self.today, WorkingTree) else []

    @cached_property
    def is_sparse(self) -> bool:
        """Whether today's tree is a sparse checkout."""
        return isinstance(self.today, WorkingTree) and self.today.in_git and git.is_sparse(self.today.root)

    @cached_property
    def last_trees(self) -> list[Tree]:
        """The base of --diff and the last commit, which even a shallow clone has."""
        history, base = self.survey.history, self.today.compared_with
        commits = dict.fromkeys([base.revision if base else None, history.tip])
        return [history.past.tree_at(commit) for commit in commits if commit and history.tip]
