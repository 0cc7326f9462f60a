"""Folder trees drawn in a code block, with lines or by indentation."""

import re
from itertools import zip_longest
from typing import NamedTuple

from hygiene.references.model import Mention
from hygiene.references.paths import has_extension

_ROW = re.compile(r"[\s│├└─┃┣┗━╰┬|`+\\📁📂📄-]*+([^\s#]+)")
_BRANCH = re.compile(r"[├└┣┗╰][─━]|[|`+\\]-- ?\S")
_NAME = re.compile(r"/?[\w.@(\[][\w.@+()\[\]/-]{0,200}")
_SAMPLE = re.compile(r"\.\.\.|^(?:my|your|example|sample)[-_]")
_MAX_DEPTH = 20
_REPOSITORY = "."


class _DiagramRow(NamedTuple):
    number: int  # its index in the code block
    column: int
    written: str  # its first word

    @property
    def word(self) -> str:
        return self.written.rstrip(",:")


def read_diagram(lines: list[str]) -> list[tuple[int, Mention]] | None:
    """Return each path in a diagram with the index of its line, or None if the lines are no diagram."""
    matches = enumerate(map(_ROW.match, lines))
    rows = [_DiagramRow(number, match.start(1), match[1]) for number, match in matches if match]
    if not any(map(_BRANCH.search, lines)) and not _is_indented_tree(rows):
        return None

    entries = []
    branch: list[tuple[int, str | None]] = []  # the column and the name of each row from the top down to this one
    for row, following in zip_longest(rows, rows[1:]):
        while branch and branch[-1][0] >= row.column:
            branch.pop()
        if len(branch) == _MAX_DEPTH:
            continue
        branch.append((row.column, _name_in_path(row)))
        has_children = following is not None and following.column > row.column
        if _names_a_path(row, has_children) and (entry := _entry(row, branch)):
            entries.append((row.number, entry))
    return entries


def _is_indented_tree(rows: list[_DiagramRow]) -> bool:
    """Return whether over two thirds of the rows name a file or a folder, and some of those are indented."""
    named = [row for row in rows if row.written.endswith("/") or has_extension(row.written)]
    return len(named) * 3 > len(rows) * 2 and any(row.column > 0 for row in named)


def _is_literal(word: str) -> bool:
    return bool(_NAME.fullmatch(word)) and not _SAMPLE.search(word)


def _name_in_path(row: _DiagramRow) -> str | None:
    """Return what a row adds to the paths below it; None for a placeholder, unless that stands for the repository."""
    if _is_literal(row.word):
        return row.word.strip("/")
    word = row.word.lower()
    if row.column == 0 and (word == "/" or "root" in word or "repo" in word):
        return _REPOSITORY
    return None


def _names_a_path(row: _DiagramRow, has_children: bool) -> bool:
    word = row.word
    if not _is_literal(word) or not word.strip("./"):
        return False
    if has_children:
        return row.column > 0  # the top may be the repository's own name
    return "/" in word or "." in word[:-1] or word.endswith("file")


def _entry(row: _DiagramRow, branch: list[tuple[int, str | None]]) -> Mention | None:
    """Return a row's path, with the diagram's top name apart as its detail; None if it lies below a placeholder."""
    names = [name for _, name in branch if name is not None]
    if len(names) < len(branch):
        return None
    top = ""
    if branch[0][0] == 0 and len(names) > 1 and names[0]:
        top = names.pop(0)
    path = "/".join(names)
    if row.word.endswith("/"):
        path += "/"
    return Mention("entry", path, row.column, row.column + len(row.word), "" if top == _REPOSITORY else top)
