"""Who owns a file, by a repository's CODEOWNERS as GitHub reads it."""

import re

from hygiene.errors import Unreadable
from hygiene.repo.globs import matches_in_codeowners
from hygiene.repo.tree import Tree

_PLACES = (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS")
_MAX_BYTES = 3_000_000
_OWNER = re.compile(r"@[\w-]+(/[\w.-]+)?|[^@]+@[^@]+")
_COMMENT = re.compile(r"(?:^|\s)#")
_WORD = re.compile(r"(?:\\.|[^\s\\])+")  # a backslash escapes a space
_UNSUPPORTED_PATTERN = re.compile(r"^!|^\\#|(?<!\\)\[")


class CodeOwners:
    """A CODEOWNERS file, without the lines that GitHub skips as invalid."""

    def __init__(self, text: str) -> None:
        self._entries: list[tuple[str, tuple[str, ...]]] = []
        for line in text.split("\n"):
            words = _WORD.findall(_COMMENT.split(line, maxsplit=1)[0])
            if not words:
                continue
            pattern, *owners = words
            if _UNSUPPORTED_PATTERN.search(pattern) or not all(map(_OWNER.fullmatch, owners)):
                continue
            unescaped = re.sub(r"\\(.)", r"\1", pattern)
            self._entries.append((unescaped, tuple(owners)))

    def of(self, path: str) -> tuple[str, ...]:
        """Return a path's owners as written: `@user`, `@org/team` or an address.

        The last line that matches wins, even if it names nobody.
        """
        for pattern, owners in reversed(self._entries):
            if matches_in_codeowners(pattern, path):
                return owners
        return ()


def read_codeowners(tree: Tree) -> tuple[CodeOwners, list[str]]:
    """Return the repository's CODEOWNERS, and a note if it cannot be read and so counts as empty."""
    place = next(filter(tree.exists, _PLACES), None)
    if not place:
        return CodeOwners(""), []
    try:
        return CodeOwners(tree.read(place, _MAX_BYTES)), []
    except Unreadable as error:
        return CodeOwners(""), [str(error.within(place))]
