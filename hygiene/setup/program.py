"""Tries the `hygiene` that an agent would start. A repository's settings are data, so no other program is run."""

import os
import shutil
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from threading import Timer

from hygiene.setup.model import Diagnosis, failure
from hygiene.terminal import one_line

NAME = "hygiene"
MISSING = failure(f"`{NAME}` is not on PATH", "install it with pipx or `uv tool`, or put its folder on PATH")
_TIMEOUT_SECONDS = 60


def locate(name: str = NAME) -> str | None:
    """The path of a program on PATH. One in the working directory, which Windows searches first, does not count."""
    found = shutil.which(name)
    return found if found and os.path.isabs(found) else None


def probe(arguments: Sequence[str], root: str, request: str, *, fails: str, expected: str = "") -> Diagnosis | None:
    """Send hygiene one line, and return a failure, worded with `fails`, unless its answer holds what is expected."""
    path = locate()
    if not path:
        return MISSING
    complaint = _complaint([path, *arguments], root, request, expected)
    if not complaint:
        return None
    return failure(f"`{NAME} {' '.join(arguments)}` {fails}: {complaint}", f"fix that, for the `{NAME}` at {path}")


def _complaint(command: list[str], root: str, request: str, expected: str) -> str:
    """Why the command does not answer as it should, or ""."""
    try:
        status, answer, errors = _exchange(command, root, request, awaits_answer=bool(expected))
    except OSError as error:
        return str(error.strerror)
    lines = errors.splitlines()
    # The hook reports a fault and still exits 0.
    complaints = lines if status != 0 else [line for line in lines if line.startswith(f"{NAME}: ")]
    if complaints:
        return one_line(complaints[-1].removeprefix(f"{NAME}: "), 400)
    if status != 0 or expected not in answer:
        return f"it ends with no answer ({status})"
    return ""


def _exchange(command: list[str], root: str, request: str, *, awaits_answer: bool) -> tuple[int, str, str]:
    """Run a command with a line on its stdin. Returns its exit status, its first line if awaited, and its stderr."""
    pipe = subprocess.PIPE
    process = subprocess.Popen(
        command, cwd=root, stdin=pipe, stdout=pipe, stderr=pipe, encoding="utf-8", errors="replace"
    )
    assert process.stdin and process.stdout
    timer = Timer(_TIMEOUT_SECONDS, process.kill)
    timer.start()
    try:
        with suppress(OSError):  # it has ended already, and stderr says why
            print(request, file=process.stdin, flush=True)
        # A server may drop a request when its stdin closes, so that waits for the answer.
        answer = process.stdout.readline() if awaits_answer else ""
        _, errors = process.communicate()
    finally:
        timer.cancel()
    return process.returncode, answer, errors
