"""How a file is marked as hidden: by a line in our block of each ignore file, and an entry in each deny list."""

import json
import re
from collections.abc import Iterable

from hygiene.errors import Unreadable
from hygiene.repo.agents import AGENTS
from hygiene.repo.tree import Tree

SEARCH_IGNORE = ".ignore"  # ripgrep's, which most agents search with
IGNORE_FILES = (*(agent.ignore_file for agent in AGENTS if agent.ignore_file), SEARCH_IGNORE)
DENY_LISTS = tuple(agent.deny_list for agent in AGENTS if agent.deny_list)
BEGIN_MARK = "# BEGIN hygiene"
BEGIN = f"{BEGIN_MARK}: records that have ended; `hygiene sweep` rewrites this block"
END = "# END hygiene"


class Hidden:
    """The files that `sweep` has hidden: `path in Hidden(tree)`."""

    def __init__(self, tree: Tree) -> None:
        # Only the files that are there count: a clone lacks those that a team keeps out of git.
        try:
            self._blocks = [set(patterns_in(tree.read(path))) for path in IGNORE_FILES if tree.exists(path)]
            self._deny_lists = [tree.read(path) for path in DENY_LISTS if tree.exists(path)]
        except Unreadable:
            self._blocks, self._deny_lists = [], []

    def __contains__(self, path: str) -> bool:
        return self._lists(pattern(path)) or self._lists(folder_pattern(path.rpartition("/")[0]))

    def from_some(self, path: str) -> bool:
        """Whether at least one ignore file lists a file by its own name."""
        return any(pattern(path) in block for block in self._blocks)

    def _lists(self, line: str) -> bool:
        ignored = bool(self._blocks) and all(line in block for block in self._blocks)
        return ignored and all(denies(settings, line) for settings in self._deny_lists)


def pattern(path: str) -> str:
    """The line that matches that one file in the syntax of .gitignore. What no line can hold becomes `?`."""
    escaped = re.sub(r"[\\*?\[\]]| $", r"\\\g<0>", path)
    return "/" + re.sub("[\x00-\x1f\ud800-\udfff]", "?", escaped)


def folder_pattern(folder: str) -> str:
    """The line that matches every record in a folder."""
    return f"{pattern(folder)}/*.md"


def denial(line: str) -> str:
    """The entry of `permissions.deny` for a pattern."""
    return f"Read({line})"


def denies(settings: str, line: str) -> bool:
    """Whether the text of some settings has the entry for a pattern. The text need not be valid JSON."""
    entry = denial(line)
    return json.dumps(entry) in settings or json.dumps(entry, ensure_ascii=False) in settings


def patterns_in(text: str) -> list[str]:
    """The patterns that our block lists in an ignore file. Raises Unreadable."""
    lines = text.split("\n")
    return [line for block in _blocks(lines) for line in lines[block] if line.startswith("/")]


def with_patterns(text: str, patterns: Iterable[str]) -> str:
    """An ignore file's text with a block of these patterns, or with no block if there are none. Raises Unreadable."""
    lines = text.split("\n")
    # A new block goes before the empty string that follows a last line end, so a file without one stays so.
    end = len(lines) if lines[-1] else len(lines) - 1
    first, *left_by_merges = _blocks(lines) or [slice(end, end)]
    for block in reversed(left_by_merges):
        del lines[block]
    wanted = sorted(patterns)
    lines[first] = [BEGIN, *wanted, END] if wanted else []
    return "\n".join(lines)


def _blocks(lines: list[str]) -> list[slice]:
    """Where each of our blocks stands, with its two marks."""
    blocks = []
    start = None
    for index, line in enumerate(lines):
        if line.startswith(BEGIN_MARK) and start is None:
            start = index
        elif line.strip() == END and start is not None:
            blocks.append(slice(start, index + 1))
            start = None
    if start is not None:
        raise Unreadable(f"this block is never closed; put the line `{END}` after its last entry", start + 1)
    return blocks
