"""Names a shell command by its program and subcommand, so that runs can be compared whatever their spelling.

`cd api && go test ./... -run TestPay 2>&1 | tail -20` is `go test`.
"""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from hygiene.transcripts.shell import MAX_NESTING, VIEWERS, SimpleCommand, simple_commands

# These only look, or shape another command's output.
_ONLY_LOOK = VIEWERS | {
    *("cd", "echo", "egrep", "export", "fd", "file", "find", "grep", "jq", "ls", "printf", "pwd", "rg", "set", "sleep"),
    *("source", "stat", "tee", "test", "tr", "tree", "true", "wc", "which", "xargs", "[", "done", "fi", "for", "}"),
}
_LOOKING_SUBCOMMANDS = ("git blame", "git diff", "git grep", "git log", "git show", "git status")
_TAKE_ONLY_FILES = {"chmod", "cp", "curl", "eslint", "jest", "mkdir", "mv", "mypy", "pytest", "rm", "touch", "tsc"}
_INTERPRETERS = {"bash", "node", "python", "ruby", "sh"}
# After one of these, the next word names the job.
_HAND_ON = {"compose", "dlx", "exec", "issue", "mod", "pip", "pr", "run", "run-script", "tool", "x"}
_OPTIONS_WITH_VALUE = {"-C", "-c", "-F", "-f", "-j", "-w", "--cwd", "--dir", "--filter", "--prefix", "--workspace"}
_WORD = re.compile(r"[a-z][\w:-]*", re.IGNORECASE)
_DETAIL = re.compile(r"-{0,2}[a-z@][a-z@:-]*", re.IGNORECASE)


class ShellJob(NamedTuple):
    """What one command of a script is there to do."""

    name: str  # as "go test" or "mise run fmt"
    details: tuple[str, ...] = ()  # its other flags and plain words, without numbers and paths
    only_looks: bool = False


def jobs_in(script: str) -> list[ShellJob]:
    """Return the jobs of a script, in order. `cd`, `tail` and their like count only if there is nothing else."""
    jobs = [_job(command) for command in _commands(script, MAX_NESTING) if command.program]
    working = [job for job in jobs if not job.only_looks or " " in job.name]
    return working or [job for job in jobs if job.name != "cd"][:1] or jobs[:1]


def _commands(script: str, nesting: int) -> Iterator[SimpleCommand]:
    for command in simple_commands(script):
        if command.inner_script and nesting and any(word.endswith("c") for word in command.arguments[:2]):
            yield from _commands(command.inner_script, nesting - 1)
        else:
            yield command


def _job(command: SimpleCommand) -> ShellJob:
    program = re.sub(r"[\d.]+$", "", command.program) or command.program  # python3.12 is python
    if program in _ONLY_LOOK:
        writes = any(path != "/dev/null" for path in command.outputs) or (program, "-i") == (
            "sed",
            *command.arguments[:1],
        )
        return ShellJob(program, only_looks=not writes)
    subcommand = [] if program in _TAKE_ONLY_FILES else _subcommand(program, command.arguments)
    name = " ".join([program, *subcommand])
    others = (word.partition("=")[0] for word in command.arguments if word not in subcommand)
    return ShellJob(name, tuple(dict.fromkeys(filter(_DETAIL.fullmatch, others))), name in _LOOKING_SUBCOMMANDS)


def _subcommand(program: str, arguments: list[str]) -> list[str]:
    """Return the words after a program that say which of its jobs is wanted."""
    words: list[str] = []
    for before, word in zip(["", *arguments], arguments, strict=False):
        if word.startswith("-") or before in _OPTIONS_WITH_VALUE:
            continue
        if program in _INTERPRETERS and "." in word and " " not in word:
            return [posixpath.basename(word)]
        if not _WORD.fullmatch(word):
            break
        words.append(word)
        if word not in _HAND_ON:
            break
    return words
