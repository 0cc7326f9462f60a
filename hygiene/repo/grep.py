"""Searches every text file of a tree, however large, with one call of git."""

from collections.abc import Iterable

from hygiene.repo import git
from hygiene.repo.tree import Tree, WorkingTree

_NO_MATCH = "git grep: exit 1"


def lines_with(tree: Tree, texts: Iterable[str], excluded: Iterable[str], *options: str) -> list[str]:
    """Return the lines that hold any of some texts, but not from files that match a pattern. Raises GitError."""
    patterns = [argument for text in sorted(texts) for argument in ("-e", text)]
    pathspecs = [f":(exclude){pattern}" for pattern in excluded]

    def search(state: str) -> list[str]:
        try:
            found = git.read(tree.root, "grep", "-haF", "--no-color", *options, *patterns, state, "--", *pathspecs)
        except git.GitError as error:
            if str(error) == _NO_MATCH:
                return []
            # The clone lacks some file's content, but all of the index is checked out.
            if state == "--cached" and not git.is_sparse(tree.root):
                return search("--untracked")
            raise
        # With -I, git would also pass over the text files that .gitattributes keeps out of diffs.
        return [line for line in found.split("\n") if "\0" not in line]

    return [line for state in _states(tree) for line in search(state)]


def _states(tree: Tree) -> list[str]:
    """Return the arguments that make git search a tree. What a sparse checkout leaves out is only in the index."""
    if isinstance(tree, WorkingTree):
        return ["--untracked", "--cached"] if git.is_sparse(tree.root) else ["--untracked"]
    return ["--cached"] if tree.revision == "HEAD" else [tree.revision]
