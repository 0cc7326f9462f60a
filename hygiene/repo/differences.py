"""How earlier commits differ from a tree, file by file."""

from collections.abc import Iterator
from typing import NamedTuple

from hygiene.repo import git
from hygiene.repo.history import History
from hygiene.repo.tree import WorkingTree

_RAW = ("-r", "-z", "--raw", "--no-renames")


class ReplacedFile(NamedTuple):
    """A file as a commit had it."""

    commit: str
    path: str
    blob: str


def replaced_files(history: History, commits: list[str]) -> Iterator[ReplacedFile]:
    """Yield the files of some commits that have been changed or deleted since, commit by commit."""
    tree, tip = history.tree, history.tip
    try:
        if tip in commits and tip != tree.revision:
            state = [] if isinstance(tree, WorkingTree) else ["--cached"]
            yield from _parse(git.read(tree.root, "diff-index", *_RAW, "-R", *state, str(tip), "--"), str(tip))
        # git takes the second commit of a line for the parent of the first, and prints the first before its files.
        pairs = [f"{commit} {tip}" for commit in commits if commit != tip]
        if pairs:
            yield from _parse(git.read(tree.root, "diff-tree", "--stdin", *_RAW, stdin=pairs), "")
    except git.GitError:
        return


def _parse(listing: str, commit: str) -> Iterator[ReplacedFile]:
    """Read a raw diff whose second side is the commit."""
    fields = iter(git.split_rows(listing))
    for field in fields:
        if not field.startswith(":"):
            commit = field
            continue
        *_, blob, status = field.split(" ")
        path = next(fields)
        if status in ("A", "M"):
            yield ReplacedFile(commit, path, blob)
