"""What a checkout does not show, or git would not commit: sparse, ignored and frozen files, and submodules."""

import posixpath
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


def frozen(tree: Tree) -> frozenset[str]:
    """Return the files whose changes git was told not to look at, as for all that a sparse checkout leaves out."""
    rows = (row.partition(" ") for row in git.split_rows(git.ask(tree.root, "ls-files", "-vz")))
    return frozenset(path for tag, _, path in rows if tag == "S" or tag.islower())


def first_ignored(tree: Tree, paths: list[str]) -> str | None:
    """Return the first of some new files that git ignores."""
    rows = "".join(f"{path}\0" for path in paths).encode("utf-8", "surrogateescape")
    try:
        listing = git.run(tree.root, "check-ignore", "-z", "--stdin", stdin=rows)
    except git.GitError:
        return None  # which is also how it says that it ignores none
    return git.split_rows(git.as_text(listing))[0]


def first_outside(tree: Tree, paths: list[str]) -> str | None:
    """Return the first of some new files that a sparse checkout's patterns leave out."""
    if not git.is_sparse(tree.root):
        return None
    listed = (git.ask(tree.root, "sparse-checkout", "list") or "").splitlines()
    if git.ask(tree.root, "config", "--bool", "core.sparseCheckoutCone") == "true":
        return next((path for path in paths if not _is_in_cone(path, listed)), None)
    from pathspec import GitIgnoreSpec

    patterns = GitIgnoreSpec.from_lines(listed)
    return next((path for path in paths if not patterns.match_file(path)), None)


def submodules(tree: Tree) -> list[str]:
    """Return the folders that hold submodules, checked out or not."""
    try:
        return [path.strip("/") for path in _SUBMODULE_PATH.findall(tree.read(".gitmodules"))]
    except Unreadable:
        return []


def _is_in_cone(path: str, folders: list[str]) -> bool:
    """Return whether a file is under one of the folders, or directly in a folder above one."""
    home = posixpath.dirname(path)
    return not home or any(path.startswith(f"{folder}/") or folder.startswith(f"{home}/") for folder in folders)


def _is_git_checkout(tree: Tree) -> bool:
    if isinstance(tree, Draft):
        return _is_git_checkout(tree.base)
    return isinstance(tree, WorkingTree) and tree.in_git
