"""Running git, which is optional."""

import os
from typing import TYPE_CHECKING

from hygiene.errors import HygieneError

if TYPE_CHECKING:
    from subprocess import Popen

# A repository's own config must not make us run a program, and a partial clone must not fetch behind our back.
COMMAND = ("git", "-c", "core.fsmonitor=false", "-c", "core.quotepath=false", "-c", "log.showSignature=false")
QUIET = {"GIT_OPTIONAL_LOCKS": "0", "GIT_NO_LAZY_FETCH": "1", "GIT_TERMINAL_PROMPT": "0", "LC_ALL": "C"}


class GitError(HygieneError):
    """git is missing, or refused."""


def run(root: str | os.PathLike[str], *args: str, stdin: bytes = b"", env: dict[str, str] | None = None) -> bytes:
    """What git prints. Raises GitError with git's own complaint."""
    import subprocess

    try:
        done = subprocess.run(
            [*COMMAND, *args], cwd=root, input=stdin, capture_output=True, env=os.environ | QUIET | (env or {})
        )
    except OSError as error:
        raise GitError(f"cannot run git: {error.strerror}") from None
    if done.returncode:
        complaint = " ".join(done.stderr.decode(errors="replace").split())
        raise GitError(f"git {args[0]}: {complaint or f'exit {done.returncode}'}")
    return done.stdout


def ask(root: str | os.PathLike[str], *args: str) -> str | None:
    """What git prints, without the last newline; None if it has no answer."""
    try:
        said = _spawn(root, *args) if hasattr(os, "posix_spawnp") else run(root, *args)
    except (GitError, OSError):
        return None
    return said.decode("utf-8", "surrogateescape").removesuffix("\n")


def _spawn(root: str | os.PathLike[str], *args: str) -> bytes:
    """`run` without the subprocess module, whose import takes a tenth of a warm check."""
    reader, writer = os.pipe()
    with open(reader, "rb") as output:
        with open(writer, "wb"):
            silenced = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_RDWR, 0) for stream in (0, 2)]
            actions = [(os.POSIX_SPAWN_DUP2, writer, 1), *silenced]
            child = os.posix_spawnp("git", [*COMMAND, "-C", root, *args], os.environ | QUIET, file_actions=actions)
        said = output.read()
    if os.waitpid(child, 0)[1]:
        raise GitError(f"git {args[0]} failed")
    return said


def start(root: str, *args: str) -> "Popen[bytes]":
    """A git that keeps running, to be talked to through pipes."""
    import subprocess

    pipe = subprocess.PIPE
    return subprocess.Popen(
        [*COMMAND, *args], cwd=root, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=os.environ | QUIET
    )
