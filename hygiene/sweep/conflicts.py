"""Keeps edits away from a file in a merge conflict. It holds two versions, and only a person knows which is meant."""

from hygiene.documents.conflicts import first_conflict
from hygiene.errors import HygieneError, Unreadable
from hygiene.repo.tree import Tree


def conflict_in(tree: Tree, path: str) -> str | None:
    """A message on a file's first merge conflict, if it has one. Whoever reads the file reports its other faults."""
    try:
        conflict = first_conflict(tree.read(path))
    except Unreadable:
        return None
    return f"{path}:{conflict.line}: {conflict.cause}" if conflict else None


def refuse_conflict(tree: Tree, path: str) -> None:
    """Raise HygieneError if a file has a merge conflict."""
    if conflict := conflict_in(tree, path):
        raise HygieneError(conflict)
