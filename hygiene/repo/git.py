"""Running git, which is optional."""

import os
import subprocess

from hygiene.errors import HygieneError

# A repository's own config must not make us run a program, and a partial clone must not fetch behind our back.
COMMAND = ("git", "-c", "core.fsmonitor=false", "-c", "core.quotepath=false", "-c", "log.showSignature=false")
QUIET = {"GIT_OPTIONAL_LOCKS": "0", "GIT_NO_LAZY_FETCH": "1", "GIT_TERMINAL_PROMPT": "0", "LC_ALL": "C"}


class GitError(HygieneError):
    """git is missing, or refused."""


def run(root: str | os.PathLike[str], *args: str, stdin: bytes = b"", env: dict[str, str] | None = None) -> bytes:
    """What git prints. Raises GitError with git's own complaint."""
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
        return run(root, *args).decode("utf-8", "surrogateescape").removesuffix("\n")
    except GitError:
        return None


def start(root: str, *args: str) -> "subprocess.Popen[bytes]":
    """A git that keeps running, to be talked to through pipes."""
    pipe = subprocess.PIPE
    return subprocess.Popen(
        [*COMMAND, *args], cwd=root, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=os.environ | QUIET
    )
