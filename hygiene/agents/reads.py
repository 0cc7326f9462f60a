"""The files and folders that a tool call is about to read, as far as its arguments tell. Nothing is run."""

import os
import re
import shlex
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import dropwhile, pairwise
from typing import Any

from hygiene.agents.patterns import Patterns, absolute

MAX_COMMAND = 20_000  # characters
_PATH_KEYS = ("file_path", "path", "notebook_path")
_VIEWERS = """awk base64 bat cat cut diff fold gc get-content head hexdump less more nl od paste pr rev sed sort
strings tac tail type uniq xxd yq"""
_SEARCHERS = ("grep", "egrep", "fgrep", "rg", "ag", "ack", "select-string", "findstr")
_GIT_VIEWERS = ("show", "diff", "blame", "grep", "cat-file")
_SHELLS = ("sh", "bash", "zsh", "dash", "pwsh", "powershell")
_TAKE_A_VALUE = ("-A", "-B", "-C", "-e", "-g", "-m", "-t", "--glob", "--include", "--regexp", "--type")
# What may stand before a command: a keyword, a wrapper with its option or its time limit, or a setting.
_PREFIX = re.compile(r"sudo|env|command|exec|time|timeout|nice|if|then|else|do|[{!]|[-\d].*|\w+=.*", re.DOTALL)
_SEPARATORS = ";&|()`\n"
_MAX_NESTING = 3


def targets(tool: str, arguments: Mapping[str, Any], cwd: str) -> list[str]:
    """Absolute paths, with links not yet followed. A folder stands for a search of all that is in it."""
    command = arguments.get("command", arguments.get("cmd"))
    if isinstance(command, list):
        command = shlex.join(map(str, command))
    if isinstance(command, str):
        return list(dict.fromkeys(_read_by(command[:MAX_COMMAND], cwd, _MAX_NESTING, Patterns())))
    named = [absolute(arguments[key].strip(), cwd) for key in _PATH_KEYS if isinstance(arguments.get(key), str)]
    if tool != "Grep":
        return [path for path in named if not os.path.isdir(path)]
    start, pattern = (named or [cwd])[0], arguments.get("glob")
    # **/folder/*.md is aimed at a folder; **/*.md is not.
    pattern = re.sub(r"^\*\*/(?=.*/)", "", pattern[:MAX_COMMAND]) if isinstance(pattern, str) else ""
    if pattern and not pattern.startswith(("!", "**")) and os.path.isdir(start):
        return Patterns().paths(pattern, start)
    return [start]


def _read_by(command: str, cwd: str, nesting: int, patterns: Patterns) -> Iterator[str]:
    loops: dict[str, list[str]] = {}
    for words, inputs in _simple_commands(command):
        words = list(dropwhile(_PREFIX.fullmatch, words))
        program = os.path.basename(words[0]).lower().removesuffix(".exe") if words else ""
        operands = [word for word in words[1:] if not word.startswith("-")]
        searched: list[str] = []
        if program in ("cd", "pushd", "set-location") and operands:
            cwd = absolute(operands[0], cwd)
        elif program == "for" and operands:
            loops[operands[0]] = [path for word in operands[2:] for path in patterns.paths(word, cwd)]
        elif program in _SHELLS and operands and nesting:
            yield from _read_by(operands[0], cwd, nesting - 1, patterns)
        elif program == "git":
            inputs += _shown_by_git(words[1:])
        elif program in _VIEWERS.split():
            inputs += operands
        elif program in _SEARCHERS:
            searched = _searched(program, words[1:])
        for word in [*inputs, *searched]:
            paths = loops.pop(word.strip("${}"), []) if word.startswith("$") else []
            yield from (path for path in paths or patterns.paths(word, cwd) if searched or not os.path.isdir(path))


def _shown_by_git(words: list[str]) -> list[str]:
    folder = ""
    if words[:1] == ["-C"] and len(words) > 1:
        folder, words = words[1], words[2:]
    action, *operands = [word for word in words if not word.startswith("-")] or [""]
    if action in _GIT_VIEWERS or (action == "log" and {"-p", "--patch"} & set(words)):
        return [os.path.join(folder, word.partition(":")[2] or word) for word in operands]
    return []


def _searched(program: str, words: list[str]) -> list[str]:
    """Not the pattern, which may well spell a folder's name, nor an option's value."""
    pairs = pairwise(["", *words])
    operands = [word for before, word in pairs if not word.startswith("-") and before not in _TAKE_A_VALUE]
    places = operands if any(word.startswith(("-e", "--regexp")) for word in words) else operands[1:]
    descends = program in ("rg", "ag", "ack") or any(re.match(r"-[a-zA-Z]*[rR]|--recursive", word) for word in words)
    return places or ["."] * descends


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
