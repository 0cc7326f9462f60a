"""The files and folders that a tool call is about to read, as far as its arguments tell. Nothing is run."""

import glob
import os
import re
import shlex
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

MAX_COMMAND = 20_000  # characters
MAX_MATCHES = 2_000
_PATH_KEYS = ("file_path", "path", "notebook_path")
_VIEWERS = """awk base64 bat cat cut diff fold gc get-content head hexdump less more nl od paste pr rev sed sort
strings tac tail type uniq xxd yq"""
_SEARCHERS = ("grep", "egrep", "fgrep", "rg", "ag", "ack", "select-string", "findstr")
_GIT_VIEWERS = ("show", "diff", "blame", "grep", "cat-file")
_SHELLS = ("sh", "bash", "zsh", "dash", "pwsh", "powershell")
_PREFIXES = ("sudo", "env", "command", "exec", "time", "nice", "if", "then", "else", "do", "{", "!")
_SEPARATORS = ";&|()`\n"
_MAX_NESTING = 3


def targets(tool: str, arguments: Mapping[str, Any], cwd: str) -> list[str]:
    """Absolute paths, with links not yet followed. A folder stands for a search of all that is in it."""
    command = arguments.get("command", arguments.get("cmd"))
    if isinstance(command, list):
        command = shlex.join(map(str, command))
    if isinstance(command, str):
        return list(dict.fromkeys(_read_by(command[:MAX_COMMAND], cwd, _MAX_NESTING)))
    named = [_absolute(arguments[key].strip(), cwd) for key in _PATH_KEYS if isinstance(arguments.get(key), str)]
    if tool != "Grep":
        return [path for path in named if not os.path.isdir(path)]
    start, pattern = (named or [cwd])[0], arguments.get("glob")
    if isinstance(pattern, str) and pattern and not pattern.startswith(("!", "**")) and os.path.isdir(start):
        return _expanded(pattern, start)
    return [start]


def _read_by(command: str, cwd: str, nesting: int) -> Iterator[str]:
    for words, inputs in _simple_commands(command):
        while words and (words[0] in _PREFIXES or re.match(r"\w+=", words[0])):
            words = words[1:]
        program = os.path.basename(words[0]).lower().removesuffix(".exe") if words else ""
        operands = [word for word in words[1:] if not word.startswith("-")]
        if program in ("cd", "pushd", "set-location") and operands:
            cwd = _absolute(operands[0], cwd)
        elif program in _SHELLS and operands and nesting:
            yield from _read_by(operands[0], cwd, nesting - 1)
        elif program == "git" and operands and operands[0] in _GIT_VIEWERS:
            inputs += [word.partition(":")[2] or word for word in operands[1:]]
        elif program in _VIEWERS.split():
            inputs += operands
        elif program in _SEARCHERS:
            # The first operand is the pattern, which may well spell a folder's name.
            yield from (path for word in operands[1:] for path in _expanded(word, cwd))
        yield from (path for word in inputs for path in _expanded(word, cwd) if not os.path.isdir(path))


def _simple_commands(command: str) -> Iterator[tuple[list[str], list[str]]]:
    """The words of each, and the files on its standard input."""
    lexer = shlex.shlex(
        _without_documents(command).replace("\\\n", ""), posix=True, punctuation_chars=_SEPARATORS + "<>"
    )
    lexer.whitespace, lexer.whitespace_split, lexer.commenters = " \t\r", True, ""
    lexer.escape = "" if os.name == "nt" else "\\"
    words: list[str] = []
    inputs: list[str] = []
    previous = ""
    with suppress(ValueError):  # a quote that is never closed
        for word in lexer:
            if word and not word.strip(_SEPARATORS):
                yield words, inputs
                words, inputs = [], []
            elif previous == "<":
                inputs.append(word)
            elif word.strip("<>&") and not previous.endswith((">", "<")):
                words.append(word)
            previous = word
    yield words, inputs


def _without_documents(command: str) -> str:
    """The text of a here-document is no command."""
    kept, delimiter = [], ""
    for line in command.split("\n"):
        if not delimiter:
            kept.append(line)
            opening = re.search(r"(?<!<)<<-? ?['\"]?(\w+)", line)
            delimiter = opening[1] if opening else ""
        elif line.strip() == delimiter:
            delimiter = ""
    return "\n".join(kept)


def _expanded(word: str, cwd: str) -> list[str]:
    path = _absolute(os.path.expandvars(re.sub(r"^\$(?:PWD\b|\{PWD\})", ".", word)), cwd)
    if "\0" in path or os.path.lexists(path) or not glob.has_magic(word):
        return [path]
    return [os.path.join(cwd, match) for match in islice(glob.iglob(word, root_dir=cwd), MAX_MATCHES)]


def _absolute(path: str, cwd: str) -> str:
    return os.path.join(cwd, os.path.expanduser(path.replace("\0", "")))
