"""How two states of a repository differ, file by file."""

import hashlib
import os
from collections.abc import Iterator
from typing import NamedTuple

from hygiene.errors import Unreadable
from hygiene.repo import git
from hygiene.repo.history import UNCOMMITTED, History
from hygiene.repo.tree import Tree, WorkingTree

_RAW = ("-r", "-z", "--raw", "--no-abbrev", "--no-renames")
_SHA1_LENGTH = 40
_PLAIN_MODES = {"000000", "100644", "100755"}


class FileDifference(NamedTuple):
    """A file that a change adds (A), deletes (D) or modifies."""

    status: str
    path: str
    old_blob: str = ""
    new_blob: str = ""  # none if it is deleted, or is only on the disk
    is_plain: bool = True  # else it is or was a link or a submodule
    commit: str = UNCOMMITTED


class ReplacedFile(NamedTuple):
    """A file as a commit had it."""

    commit: str
    path: str
    blob: str


def uncommitted(history: History) -> list[FileDifference]:
    """Return how a tree's tracked files differ from its last commit. Raises GitError."""
    tree, tip = history.tree, history.tip
    if not tip or tip == tree.revision:
        return []
    state = [] if isinstance(tree, WorkingTree) else ["--cached"]
    listed = _parse(git.read(tree.root, "diff-index", *_RAW, *state, tip, "--"))
    return [difference for difference in listed if not _only_seems_changed(tree, difference)]


def _only_seems_changed(tree: Tree, difference: FileDifference) -> bool:
    """Return whether git lists a file merely for its new time, as it does every file of a copied checkout."""
    if difference.status != "M" or difference.new_blob:
        return False
    path = difference.path
    try:
        content = os.fsencode(os.readlink(f"{tree.root}/{path}")) if tree.is_link(path) else tree.read_bytes(path)
    except Unreadable:
        return False
    algorithm = "sha1" if len(difference.old_blob) == _SHA1_LENGTH else "sha256"
    return hashlib.new(algorithm, b"blob %d\0%b" % (len(content), content)).hexdigest() == difference.old_blob


def commits_between(root: str, one: str, other: str, most: int) -> list[FileDifference] | None:
    """Return what each commit changes that only one of two has; None if they are too many. Raises GitError."""
    commits = git.read(root, "rev-list", f"--max-count={most + 1}", f"{one}...{other}", "--").split()
    if len(commits) > most:
        return None
    return list(_parse(git.read(root, "diff-tree", "--stdin", "-m", "--root", *_RAW, stdin=commits)))


def replaced_files(history: History, commits: list[str]) -> Iterator[ReplacedFile]:
    """Yield the files of some commits that have been changed or deleted since, commit by commit."""
    tip = history.tip or ""
    try:
        if tip in commits:
            yield from (ReplacedFile(tip, file.path, file.old_blob) for file in uncommitted(history) if file.old_blob)
        # git takes the second commit of a line for the parent of the first.
        pairs = [f"{commit} {tip}" for commit in commits if commit != tip]
        listing = (
            git.read(history.tree.root, "diff-tree", "--stdin", "--diff-filter=AM", *_RAW, stdin=pairs) if pairs else ""
        )
    except git.GitError:
        return
    yield from (ReplacedFile(file.commit, file.path, file.new_blob) for file in _parse(listing))


def _parse(listing: str) -> Iterator[FileDifference]:
    """Read a raw diff, in which a commit's id may stand before its files."""
    commit = UNCOMMITTED
    fields = iter(git.split_rows(listing))
    for field in fields:
        if not field.startswith(":"):
            commit = field
            continue
        old_mode, new_mode, old_blob, new_blob, status = field[1:].split(" ")
        is_plain = old_mode in _PLAIN_MODES and new_mode in _PLAIN_MODES
        yield FileDifference(status, next(fields), _blob(old_blob), _blob(new_blob), is_plain, commit)


def _blob(written: str) -> str:
    return written if written.strip("0") else ""
