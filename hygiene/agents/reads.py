"""The files and folders that a tool call is about to read, as far as its arguments tell. Nothing is run.

A hook holds up the agent, so the work on one call is capped.
"""

import os
import re
from collections.abc import Iterator, Mapping
from fnmatch import fnmatch
from itertools import islice, pairwise
from typing import Any

from hygiene.transcripts.shell import MAX_NESTING, VIEWERS, SimpleCommand, script_of, simple_commands

MAX_SCRIPT = 20_000  # characters
MAX_NAMES = 5_000  # looked at, for all the wildcards of one tool call
_MAX_ALTERNATIVES = 32  # in one pair of braces

_PATH_KEYS = ("file_path", "path", "notebook_path")
_FOLDER_CHANGERS = ("cd", "pushd", "set-location")
_GIT_VIEWERS = ("show", "diff", "blame", "grep", "cat-file")
_RECURSIVE_SEARCHERS = ("rg", "ag", "ack")
_SEARCHERS = ("grep", "egrep", "fgrep", "select-string", "findstr", *_RECURSIVE_SEARCHERS)
_SEARCH_OPTIONS_WITH_VALUE = ("-A", "-B", "-C", "-e", "-g", "-m", "-t", "--glob", "--include", "--regexp", "--type")


def targets(tool: str, arguments: Mapping[str, Any], cwd: str) -> list[str]:
    """The absolute paths that a call reads, with links not yet followed. A folder stands for a search of all in it."""
    script = script_of(arguments)
    if script is not None:
        return list(dict.fromkeys(_read_by_script(script[:MAX_SCRIPT], cwd, MAX_NESTING, _Expander())))
    named = [_absolute(arguments[key].strip(), cwd) for key in _PATH_KEYS if isinstance(arguments.get(key), str)]
    if tool == "Grep":
        return _searched_by_grep_tool(named[0] if named else cwd, arguments.get("glob"))
    return [path for path in named if not os.path.isdir(path)]


class _Expander:
    """Turns a shell's words into paths. Unlike `glob`, it gives up after MAX_NAMES, even if nothing has matched."""

    def __init__(self) -> None:
        self._names_left = MAX_NAMES

    def paths(self, word: str, cwd: str) -> list[str]:
        """The paths that a word stands for, through variables, braces and wildcards."""
        word = os.path.expandvars(re.sub(r"^\$(?:PWD\b|\{PWD\})", ".", word))
        literal = _absolute(word, cwd)
        if os.path.lexists(literal):  # a name such as app/[id].tsx is no pattern
            return [literal]
        return [path for alternative in _alternatives(word) for path in self._matches(alternative, cwd)]

    def _matches(self, word: str, cwd: str) -> list[str]:
        parts = re.split(r"[/\\]" if os.name == "nt" else "/", word)
        first_wild = next((index for index, part in enumerate(parts) if _has_wildcard(part)), None)
        if first_wild is None:
            return [_absolute(word, cwd)]
        found = [_absolute("".join(f"{part}/" for part in parts[:first_wild]), cwd)]
        for part in parts[first_wild:]:
            found = [os.path.join(folder, name) for folder in found for name in self._names(folder, part)]
        return found

    def _names(self, folder: str, part: str) -> list[str]:
        """The names in a folder that one part of a pattern stands for. Only a leading dot matches a leading dot."""
        if not _has_wildcard(part):
            return [part]
        try:
            with os.scandir(folder) as entries:
                names = [entry.name for entry in islice(entries, self._names_left)]
        except (OSError, ValueError):
            return []
        self._names_left -= len(names)
        return [name for name in names if fnmatch(name, part) and (part.startswith(".") or not name.startswith("."))]


def _searched_by_grep_tool(start: str, glob: object) -> list[str]:
    """What the Grep tool is aimed at: the matches of its glob if that narrows the search, else where it starts."""
    if not isinstance(glob, str) or not os.path.isdir(start):
        return [start]
    # **/folder/*.md is aimed at a folder; **/*.md is not.
    pattern = re.sub(r"^\*\*/(?=.*/)", "", glob[:MAX_SCRIPT])
    if not pattern or pattern.startswith(("!", "**")):
        return [start]
    return _Expander().paths(pattern, start)


def _read_by_script(script: str, cwd: str, nesting_left: int, expander: _Expander) -> Iterator[str]:
    loops: dict[str, list[str]] = {}  # the paths that each `for` variable runs through
    for command in simple_commands(script, windows_paths=os.name == "nt"):
        operands = command.operands
        if command.program in _FOLDER_CHANGERS and operands:
            cwd = _absolute(operands[0], cwd)
        elif command.program == "for" and operands:
            variable, words = operands[0], operands[2:]
            loops[variable] = [path for word in words for path in expander.paths(word, cwd)]
        elif command.inner_script and nesting_left:
            yield from _read_by_script(command.inner_script, cwd, nesting_left - 1, expander)
        yield from _read_by_command(command, cwd, loops, expander)


def _read_by_command(
    command: SimpleCommand, cwd: str, loops: dict[str, list[str]], expander: _Expander
) -> Iterator[str]:
    searched = _searched(command)
    for word in [*command.inputs, *_viewed(command), *searched]:
        # A loop's paths are given once, however often its variable is used.
        looped = loops.pop(word.strip("${}"), []) if word.startswith("$") else []
        for path in looped or expander.paths(word, cwd):
            if searched or not os.path.isdir(path):
                yield path


def _viewed(command: SimpleCommand) -> list[str]:
    """The words that name files which a command prints."""
    if command.program == "git":
        return _viewed_by_git(command.arguments)
    return command.operands if command.program in VIEWERS else []


def _viewed_by_git(arguments: list[str]) -> list[str]:
    folder = ""
    if len(arguments) > 1 and arguments[0] == "-C":
        folder, arguments = arguments[1], arguments[2:]
    action, *operands = [word for word in arguments if not word.startswith("-")] or [""]
    logs_patches = action == "log" and ("-p" in arguments or "--patch" in arguments)
    if action not in _GIT_VIEWERS and not logs_patches:
        return []
    # An operand is a path, or REVISION:PATH.
    return [os.path.join(folder, word.partition(":")[2] or word) for word in operands]


def _searched(command: SimpleCommand) -> list[str]:
    """The words that name where a command searches: not its pattern, which may spell a folder's name too."""
    if command.program not in _SEARCHERS:
        return []
    operands = [
        word
        for before, word in pairwise(["", *command.arguments])
        if not word.startswith("-") and before not in _SEARCH_OPTIONS_WITH_VALUE
    ]
    has_pattern_option = any(word.startswith(("-e", "--regexp")) for word in command.arguments)
    places = operands if has_pattern_option else operands[1:]
    if not places and _descends(command):
        return ["."]
    return places


def _descends(search: SimpleCommand) -> bool:
    has_option = any(re.match(r"-[a-zA-Z]*[rR]|--recursive", word) for word in search.arguments)
    return has_option or search.program in _RECURSIVE_SEARCHERS


def _absolute(path: str, cwd: str) -> str:
    return os.path.join(cwd, os.path.expanduser(path.replace("\0", "")))


def _has_wildcard(part: str) -> bool:
    return bool(re.search(r"[*?\[]", part))


def _alternatives(word: str) -> list[str]:
    """A word with its first `{a,b}` spelt out."""
    braces = re.search(r"\{([^{},]*,[^{}]*)\}", word)
    if not braces:
        return [word]
    before, after = word[: braces.start()], word[braces.end() :]
    return [before + choice + after for choice in braces[1].split(",")[:_MAX_ALTERNATIVES]]
