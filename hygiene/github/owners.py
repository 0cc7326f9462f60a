"""Whom to assign: a record's owner, else CODEOWNERS, else the configured default, else whoever wrote it."""

import re
from typing import NamedTuple

Logins = tuple[str, ...]

_MAX_ASSIGNEES = 10
_LOGIN = re.compile(r"@?[A-Za-z0-9][A-Za-z0-9_-]{0,38}")


class Assignees(NamedTuple):
    """Whom to try for an issue. GitHub may refuse any of them."""

    choices: tuple[Logins, ...] = ()  # first choice first
    commit: str = ""  # whose author is the last resort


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


def assignee_choices(*candidates: Logins) -> tuple[Logins, ...]:
    """Return the candidates in their order, without empty ones and repeats."""
    return tuple(dict.fromkeys(filter(None, candidates)))
