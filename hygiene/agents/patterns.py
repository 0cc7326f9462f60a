"""The paths that a shell's word stands for. A hook holds up the agent, so one event's work is capped."""

import os
import re
from contextlib import suppress
from fnmatch import fnmatch
from itertools import islice

MAX_NAMES = 5_000  # looked at, for all the words of one tool call
_MAX_ALTERNATIVES = 32


def absolute(path: str, cwd: str) -> str:
    return os.path.join(cwd, os.path.expanduser(path.replace("\0", "")))


class Patterns:
    def __init__(self) -> None:
        self._left = MAX_NAMES

    def paths(self, word: str, cwd: str) -> list[str]:
        word = os.path.expandvars(re.sub(r"^\$(?:PWD\b|\{PWD\})", ".", word))
        if os.path.lexists(path := absolute(word, cwd)):  # a name such as app/[id].tsx is no pattern
            return [path]
        return [path for alternative in _alternatives(word) for path in self._matches(alternative, cwd)]

    def _matches(self, word: str, cwd: str) -> list[str]:
        """Unlike `glob`, it can stop while nothing has matched yet."""
        parts = re.split(r"[/\\]" if os.name == "nt" else "/", word)
        wild = [index for index, part in enumerate(parts) if re.search(r"[*?\[]", part)]
        if not wild:
            return [absolute(word, cwd)]
        found = [absolute("".join(f"{part}/" for part in parts[: wild[0]]), cwd)]
        for index, part in enumerate(parts[wild[0] :], wild[0]):
            is_wild = index in wild
            found = [os.path.join(at, name) for at in found for name in (self._names(at, part) if is_wild else [part])]
        return found

    def _names(self, folder: str, pattern: str) -> list[str]:
        names: list[str] = []
        with suppress(OSError, ValueError), os.scandir(folder) as entries:
            names = [entry.name for entry in islice(entries, self._left)]
        self._left -= len(names)
        return [name for name in names if fnmatch(name, pattern) and (name[0] != "." or pattern[0] == ".")]


def _alternatives(word: str) -> list[str]:
    """The first `{a,b}` spelt out."""
    if not (braces := re.search(r"\{([^{},]*,[^{}]*)\}", word)):
        return [word]
    return [word[: braces.start()] + each + word[braces.end() :] for each in braces[1].split(",")[:_MAX_ALTERNATIVES]]
