"""What a tree's own .gitignore files cover. `git check-ignore` would answer for one machine, and for no commit."""

import posixpath
import re
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from hygiene.errors import Unreadable
from hygiene.repo.paths import folders_above
from hygiene.repo.tree import Tree

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

# pathspec's patterns backtrack, so the time that a line can take grows with the power of its wildcards.
_MAX_WILDCARDS = 4


class Gitignore:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._specs: dict[str, GitIgnoreSpec | None] = {}

    def covers(self, path: str) -> bool:
        """Return whether the nearest .gitignore that speaks of a path ignores it. A folder's path ends in `/`."""
        for folder in folders_above(path.rstrip("/")):
            if folder not in self._specs:
                self._specs[folder] = self._read(folder)
            spec = self._specs[folder]
            verdict = spec.check_file(path.removeprefix(f"{folder}/")).include if spec else None
            if verdict is not None:
                return verdict
        return False

    def _read(self, folder: str) -> "GitIgnoreSpec | None":
        try:
            text = self._tree.read(posixpath.join(folder, ".gitignore"))
        except Unreadable:
            return None

        from pathspec import GitIgnoreSpec

        patterns: list[Any] = []
        for line in text.split("\n"):
            if len(re.findall(r"\*+", line)) <= _MAX_WILDCARDS:
                with suppress(ValueError, re.error):  # git, too, passes over a line that makes no sense
                    patterns += GitIgnoreSpec.from_lines([line]).patterns
        return GitIgnoreSpec(patterns)
