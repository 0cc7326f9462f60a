"""Finds the line of a change that made a statement false, for the statement's own file is seldom in that change."""

from difflib import SequenceMatcher
from typing import NamedTuple

from hygiene.checks.finding import Finding, Outcome
from hygiene.errors import Unreadable
from hygiene.repo.tree import Tree

_MAX_COMPARED_LINES = 5000  # past this, as in a lock file, the difference is taken as one stretch


class ChangedPlace(NamedTuple):
    path: str
    line: int | None = None  # None for a file as a whole: one that is deleted, new or moved


class _Hunk(NamedTuple):
    line: int  # the first of the added lines; with none, the one after those removed
    removed: list[str]
    added: list[str]


def changed_place(finding: Finding, outcome: Outcome) -> ChangedPlace | None:
    """Return where the change under review caused a finding; None if it did not, or did so in the finding's file."""
    cause, base, tree = finding.cause, outcome.base, outcome.survey.tree
    if not cause or not base or finding.excuse or cause.path in ("", finding.path):
        return None
    if base.exists(cause.path) != tree.exists(cause.path):
        return ChangedPlace(_file_at(cause.path, base if base.exists(cause.path) else tree))
    after = _lines(tree, cause.path)
    hunks = _hunks(_lines(base, cause.path), after)
    line = _line_with(cause.words, hunks)
    if not line and hunks and _lines(base, finding.path) == _lines(tree, finding.path):
        line = hunks[0].line
    return ChangedPlace(cause.path, max(1, min(line, len(after)))) if line else None


def _file_at(path: str, tree: Tree) -> str:
    """Return the path itself, or for a folder its first file."""
    folder = f"{path.rstrip('/')}/"
    return next((file for file in tree.files if file.startswith(folder)), path)


def _lines(tree: Tree, path: str) -> list[str]:
    try:
        return tree.read(path).removesuffix("\n").split("\n")
    except Unreadable:
        return []


def _hunks(before: list[str], after: list[str]) -> list[_Hunk]:
    start = _common_start(before, after)
    end = _common_start(before[start:][::-1], after[start:][::-1])
    old, new = before[start : len(before) - end], after[start : len(after) - end]
    if max(len(old), len(new)) > _MAX_COMPARED_LINES:
        return [_Hunk(start + 1, old, new)]
    return [
        _Hunk(start + new_start + 1, old[old_start:old_stop], new[new_start:new_stop])
        for tag, old_start, old_stop, new_start, new_stop in SequenceMatcher(None, old, new).get_opcodes()
        if tag != "equal"
    ]


def _common_start(one: list[str], other: list[str]) -> int:
    """Return how many lines two texts share at their start."""
    differing = (index for index, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1])
    return next(differing, min(len(one), len(other)))


def _line_with(words: str, hunks: list[_Hunk]) -> int | None:
    """Return the changed line that holds some words, else the place of a removed one that held them."""
    if not words:
        return None
    for hunk in hunks:
        for offset, line in enumerate(hunk.added):
            if words in line:
                return hunk.line + offset
    return next((hunk.line for hunk in hunks if any(words in line for line in hunk.removed)), None)
