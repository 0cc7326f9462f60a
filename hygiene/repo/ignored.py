"""Whether a tree's own .gitignore files cover a path. `git check-ignore` would answer for one machine and no commit."""

import re

from hygiene.errors import Unreadable
from hygiene.repo.globs import compile_glob
from hygiene.repo.paths import folders_above
from hygiene.repo.tree import Tree


class Ignored:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self._patterns: dict[str, list[tuple[str, str]]] = {}

    def __contains__(self, path: str) -> bool:
        for folder in folders_above(path):
            rest = path[len(folder) :].lstrip("/")
            for pattern, literal in self._in(folder):
                # Compiling all of a long file's patterns would take longer than the run.
                if literal in rest and compile_glob(pattern.removeprefix("!")).match(rest):
                    return pattern[0] != "!"
        return False

    def _in(self, folder: str) -> list[tuple[str, str]]:
        """The last first, each with the longest text that a match must hold."""
        if folder not in self._patterns:
            try:
                lines = self.tree.read(f"{folder}/.gitignore".lstrip("/")).split("\n")
            except Unreadable:
                lines = []
            # Our globs have no classes of characters, so [Bb]in is read as ?in.
            written = (re.sub(r"\[[^\[\]/]*\]", "?", line.strip()) for line in reversed(lines))
            patterns = [pattern for pattern in written if pattern.strip("!/*") or pattern == "*"]
            self._patterns[folder] = [
                (pattern, max(re.split(r"[*?/!]", pattern), key=len)) for pattern in patterns if pattern[0] != "#"
            ]
        return self._patterns[folder]
