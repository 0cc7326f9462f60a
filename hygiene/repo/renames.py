"""Where a file that is gone went. A shallow clone may not know."""

from hygiene.repo import git
from hygiene.repo.tree import Tree

_MAX_RENAMES = 20


def renamed_to(tree: Tree, path: str) -> str | None:
    """Its path today, through any number of renames; None if it was deleted."""
    for _ in range(_MAX_RENAMES if tree.in_git and "\0" not in path else 0):
        search = ("log", "-1", "--diff-filter=D", "--no-renames", "--format=%H", tree.revision)
        if not (commit := git.ask(tree.root, *search, "--", f":(literal){path}")):
            break
        moves = git.ask(
            tree.root, "diff-tree", "-r", "-z", "-M", "--diff-filter=R", "--name-status", "--no-commit-id", commit
        )
        fields = (moves or "").split("\0")
        if not (path := dict(zip(fields[1::3], fields[2::3], strict=True)).get(path, "")):
            break
        if tree.exists(path):
            return path
    return None
