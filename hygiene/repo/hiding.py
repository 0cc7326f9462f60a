"""Our managed block in the agents' ignore files, and our entries in Claude Code's deny list."""

import json
import re
from collections.abc import Iterable

from hygiene.errors import Unreadable
from hygiene.repo.agents import AGENTS, CLAUDE_SETTINGS
from hygiene.repo.tree import Tree

SEARCH_IGNORE = ".ignore"  # ripgrep's, which most agents search with
IGNORE_FILES = (*(path for agent in AGENTS for path in agent.ignore_files), SEARCH_IGNORE)
BEGIN = "# BEGIN hygiene: records that have ended; `hygiene sweep` rewrites this block"
END = "# END hygiene"


def pattern(path: str) -> str:
    """What matches that one file in the syntax of .gitignore, where no line can hold a line break."""
    escaped = re.sub(r"[\\*?\[\]]| $", r"\\\g<0>", path)
    return "/" + re.sub("[\x00-\x1f\ud800-\udfff]", "?", escaped)


def denial(line: str) -> str:
    """The entry of `permissions.deny` for a pattern."""
    return f"Read({line})"


def denies(settings: str, line: str) -> bool:
    """Whether the text of the settings has that entry, without reading them as JSON."""
    return any(json.dumps(denial(line), ensure_ascii=plain) in settings for plain in (False, True))


def patterns_in(text: str) -> list[str]:
    """What our block lists. Raises Unreadable."""
    lines = text.split("\n")
    return [line for block in _blocks(lines) for line in lines[block] if line.startswith("/")]


def with_patterns(text: str, patterns: Iterable[str]) -> str:
    """The text with a block of these, or with no block if there are none. Raises Unreadable."""
    lines, wanted = text.split("\n"), sorted(patterns)
    # A new block goes before the empty string that follows a last line end, so a file without one stays so.
    end = len(lines) - (not lines[-1])
    first, *twins = _blocks(lines) or [slice(end, end)]
    for twin in reversed(twins):  # left by a merge
        del lines[twin]
    lines[first] = [BEGIN, *wanted, END] if wanted else []
    return "\n".join(lines)


class Hidden:
    """The files that `sweep` has hidden: `path in Hidden(tree)`."""

    def __init__(self, tree: Tree) -> None:
        # Only the files that are there count: a clone lacks those that a team keeps out of git.
        try:
            self.blocks = [set(patterns_in(tree.read(path))) for path in IGNORE_FILES if tree.exists(path)]
            self.settings = tree.read(CLAUDE_SETTINGS) if tree.exists(CLAUDE_SETTINGS) else None
        except Unreadable:
            self.blocks, self.settings = [], None

    def __contains__(self, path: str) -> bool:
        line = pattern(path)
        denied = self.settings is None or denies(self.settings, line)
        return bool(self.blocks) and denied and all(line in block for block in self.blocks)


def _blocks(lines: list[str]) -> list[slice]:
    blocks, start = [], None
    for index, line in enumerate(lines):
        if line.startswith("# BEGIN hygiene") and start is None:
            start = index
        elif line.strip() == END and start is not None:
            blocks.append(slice(start, index + 1))
            start = None
    if start is not None:
        raise Unreadable(f"this block is never closed; put the line `{END}` after its last entry", start + 1)
    return blocks
