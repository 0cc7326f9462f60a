"""Whom to assign: a record's owner, else CODEOWNERS, else the configured default."""

import re

from hygiene.errors import Unreadable
from hygiene.repo.globs import matches_in_codeowners
from hygiene.repo.tree import Tree

Logins = tuple[str, ...]
AssigneeChoices = tuple[Logins, ...]  # first choice first; GitHub may refuse any

_PLACES = (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS")
_MAX_BYTES = 3_000_000
_MAX_ASSIGNEES = 10
_LOGIN = re.compile(r"@?[A-Za-z0-9][A-Za-z0-9_-]{0,38}")
_OWNER = re.compile(r"@[\w-]+(/[\w.-]+)?|[^@]+@[^@]+")
_COMMENT = re.compile(r"(?:^|\s)#")
_WORD = re.compile(r"(?:\\.|[^\s\\])+")  # a backslash escapes a space
_UNSUPPORTED_PATTERN = re.compile(r"^!|^\\#|(?<!\\)\[")


def logins(text: str) -> Logins:
    """Return the accounts that a text names.

    Teams and addresses cannot be assigned. Among several words only those with an @ count: "Jane Doe" is no account.
    """
    found = []
    for part in re.split("[,;]", text):
        words = [word.strip("()") for word in part.split()]
        if len(words) > 1:
            words = [word for word in words if word.startswith("@")]
        found += [word.lstrip("@") for word in words if _LOGIN.fullmatch(word)]
    return tuple(dict.fromkeys(found))[:_MAX_ASSIGNEES]


def assignee_choices(*candidates: Logins) -> AssigneeChoices:
    """Return the candidates in their order, without empty ones and repeats."""
    return tuple(dict.fromkeys(filter(None, candidates)))


class CodeOwners:
    """A CODEOWNERS file, without the lines that GitHub skips as invalid."""

    def __init__(self, text: str) -> None:
        self._entries: list[tuple[str, Logins]] = []
        for line in text.split("\n"):
            words = _WORD.findall(_COMMENT.split(line, maxsplit=1)[0])
            if not words:
                continue
            pattern, *owners = words
            if _UNSUPPORTED_PATTERN.search(pattern) or not all(map(_OWNER.fullmatch, owners)):
                continue
            unescaped = re.sub(r"\\(.)", r"\1", pattern)
            self._entries.append((unescaped, logins(" ".join(owners))))

    def of(self, path: str) -> Logins:
        """Return a path's owners. The last line that matches wins, even if it names nobody."""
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
