"""Whom to assign: a record's owner, else CODEOWNERS, else the configured default."""

import re

from hygiene.errors import Unreadable
from hygiene.repo.globs import compile_glob
from hygiene.repo.tree import Tree

_PLACES = (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS")
_MAX_BYTES = 3_000_000
_MAX_ASSIGNEES = 10
_LOGIN = re.compile(r"@?[A-Za-z0-9][A-Za-z0-9_-]{0,38}")
_OWNER = re.compile(r"@[\w-]+(/[\w.-]+)?|[^@]+@[^@]+")


def logins(text: str) -> tuple[str, ...]:
    """The accounts that a text names. Teams and addresses cannot be assigned, and "Jane Doe" is not two accounts."""
    parts = [part.split() for part in re.split("[,;]", text)]
    words = [word.strip("()") for part in parts for word in part if len(part) == 1 or word.lstrip("(").startswith("@")]
    return tuple(dict.fromkeys(word.lstrip("@") for word in words if _LOGIN.fullmatch(word)))[:_MAX_ASSIGNEES]


class CodeOwners:
    def __init__(self, text: str) -> None:
        self._entries = []
        for line in text.split("\n"):
            words = re.findall(r"(?:\\.|[^\s\\])+", re.split(r"(?:^|\s)#", line, maxsplit=1)[0])
            if words and not re.search(r"^!|^\\#|(?<!\\)\[", words[0]) and all(map(_OWNER.fullmatch, words[1:])):
                self._entries.append((re.sub(r"\\(.)", r"\1", words[0]), logins(" ".join(words[1:]))))

    def of(self, path: str) -> tuple[str, ...]:
        """The last line that matches wins, even if it names nobody."""
        return next((owners for pattern, owners in reversed(self._entries) if _matches(pattern, path)), ())


def read_codeowners(tree: Tree) -> tuple[CodeOwners, str]:
    """With a warning, if the file cannot be read."""
    place = next(filter(tree.exists, _PLACES), None)
    try:
        return CodeOwners(tree.read(place, _MAX_BYTES) if place else ""), ""
    except Unreadable as error:
        return CodeOwners(""), str(error.within(place))


def _matches(pattern: str, path: str) -> bool:
    if pattern.endswith("/"):
        path = path.rpartition("/")[0]
    elif pattern.endswith("/*") and "**" not in pattern and path.count("/") != pattern.lstrip("/").count("/"):
        return False  # unlike in .gitignore, docs/* does not reach into folders
    return bool(compile_glob(pattern).match(path))
