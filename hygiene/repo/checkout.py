"""What a tree cannot show: files that a sparse checkout leaves out, and the inside of submodules."""

import re

from hygiene.errors import Unreadable
from hygiene.repo import git
from hygiene.repo.draft import Draft
from hygiene.repo.tree import Tree, WorkingTree

_SUBMODULE_PATH = re.compile(r'^\s*path\s*=\s*"?(.*?)"?\s*$', re.MULTILINE)


def left_out(tree: Tree) -> frozenset[str]:
    """Return the files that the repository has and that are not checked out."""
    if not _is_git_checkout(tree) or not git.is_sparse(tree.root):
        return frozenset()
    rows = git.split_rows(git.ask(tree.root, "ls-files", "-tz"))
    skipped = (row.removeprefix("S ") for row in rows if row.startswith("S "))
    return frozenset(path for path in skipped if not tree.exists(path))


def untracked(tree: Tree) -> frozenset[str]:
    """Return those of a tree's files that git has not been told of."""
    if not _is_git_checkout(tree):
        return frozenset()
    return frozenset(git.split_rows(git.ask(tree.root, "ls-files", "-oz", "--exclude-standard")))


def submodules(tree: Tree) -> list[str]:
    """Return the folders that hold submodules, checked out or not."""
    try:
        return [path.strip("/") for path in _SUBMODULE_PATH.findall(tree.read(".gitmodules"))]
    except Unreadable:
        return []


def _is_git_checkout(tree: Tree) -> bool:
    if isinstance(tree, Draft):
        return _is_git_checkout(tree.base)
    return isinstance(tree, WorkingTree) and tree.in_git
