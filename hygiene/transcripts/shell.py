"""Splits the shell commands of agents' tool calls into programs, arguments and redirections. Nothing is run."""

import posixpath
import re
import shlex
from collections.abc import Iterable, Iterator, Mapping
from itertools import dropwhile, groupby
from typing import Any, NamedTuple

# Programs that print the files that they are given.
VIEWERS = {
    *("awk", "base64", "bat", "cat", "cut", "diff", "fold", "head", "hexdump", "less", "more", "nl", "od", "paste"),
    *("pr", "rev", "sed", "sort", "strings", "tac", "tail", "uniq", "xxd", "yq"),
    *("gc", "get-content", "type"),  # on Windows
}
MAX_NESTING = 3  # shells within shells that are worth following
_SHELLS = ("sh", "bash", "zsh", "dash", "pwsh", "powershell")

# A quote that is never closed runs to the end of the script.
_QUOTED = r"""'(?P<single>[^']*+)'?|"(?P<double>(?:[^"\\]|\\.)*+)"?"""
_TOKEN = re.compile(
    rf"""(?P<comment>\#[^\n]*)
    |(?P<redirection>[0-9&]?(?:<<<|<<-?|[<>]&|>[>|]?|<))
    |(?P<separator>[;&|()`\n])
    |(?P<word>(?:[^\s;&|()`<>'"\\]++|\\.|{_QUOTED})++)""",
    re.VERBOSE | re.DOTALL,
)
_QUOTING = re.compile(rf"{_QUOTED}|\\(?P<escaped>.)", re.DOTALL)
_ESCAPE_IN_DOUBLE_QUOTES = re.compile(r'\\(["\\])')
_WINDOWS_SEPARATOR = re.compile(r"\\[\w.*\\]")
_HERE_DOCUMENT = re.compile(r"""(?<!<)<<-? ?['"]?([^\W\d]\w*)""")
# What may stand before a program: a keyword, a wrapper with its option or its time limit, or a variable's setting.
_PREFIX = re.compile(r"sudo|env|command|exec|time|timeout|nice|if|then|else|do|[{!]|[-\d].*|\w+=.*", re.DOTALL)


class SimpleCommand(NamedTuple):
    """One program with its arguments, unquoted."""

    program: str  # in lower case, without its folder or `.exe`; empty if there are only redirections
    arguments: list[str]
    inputs: list[str]  # the files after `<`
    outputs: list[str]  # the files after `>` or `>>`

    @property
    def operands(self) -> list[str]:
        """The arguments that are not options."""
        return [word for word in self.arguments if not word.startswith("-")]

    @property
    def inner_script(self) -> str:
        """The script that this hands to another shell, as `bash -c` does; empty for any other program."""
        operands = self.operands
        return operands[0] if self.program in _SHELLS and operands else ""


def script_of(arguments: Mapping[str, Any]) -> str | None:
    """Return the shell script in a tool call's arguments, or None. A list of words is quoted and joined."""
    command = arguments.get("command", arguments.get("cmd"))
    if isinstance(command, list):
        return shlex.join(map(str, command))
    return command if isinstance(command, str) else None


def simple_commands(script: str, *, windows_paths: bool = False) -> Iterator[SimpleCommand]:
    """Yield a script's commands in order, through pipes, lists and subshells, but no comment or here-document.

    With `windows_paths`, a backslash before a name separates folders and is kept.
    """
    tokens = _TOKEN.finditer(_without_here_documents(script).replace("\\\n", ""))
    for between_commands, group in groupby(tokens, lambda token: token.lastgroup in ("separator", "comment")):
        if not between_commands:
            yield _command(group, windows_paths)


def _command(tokens: Iterable[re.Match[str]], windows_paths: bool) -> SimpleCommand:
    """Sort one command's tokens into its program, its arguments and its redirections."""
    words, inputs, outputs = [], [], []
    redirection = None  # the token before, if it is one
    for token in tokens:
        if token["word"]:
            word = _unquote(token["word"], windows_paths)
            if not redirection:
                words.append(word)
            elif redirection in ("<", "0<"):
                inputs.append(word)
            elif redirection.endswith((">", ">|")):
                outputs.append(word)
        redirection = token["redirection"]
    path, *arguments = list(dropwhile(_PREFIX.fullmatch, words)) or [""]
    program = posixpath.basename(path.replace("\\", "/")).lower().removesuffix(".exe")
    return SimpleCommand(program, arguments, inputs, outputs)


def _unquote(word: str, windows_paths: bool) -> str:
    def plain(part: re.Match[str]) -> str:
        if part["single"] is not None:
            return part["single"]
        if part["double"] is not None:
            return _ESCAPE_IN_DOUBLE_QUOTES.sub(r"\1", part["double"])
        if windows_paths and _WINDOWS_SEPARATOR.fullmatch(part[0]):
            return part[0]
        return part["escaped"]

    return _QUOTING.sub(plain, word)


def _without_here_documents(script: str) -> str:
    kept = []
    delimiter = ""
    for line in script.split("\n"):
        if not delimiter:
            kept.append(line)
            opening = _HERE_DOCUMENT.search(line)
            delimiter = opening[1] if opening else ""
        elif line.strip() == delimiter:
            delimiter = ""
    return "\n".join(kept)
