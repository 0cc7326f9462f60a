"""Tries the `hygiene` that an agent would start. A repository's settings are data, so no other program is run."""

import os
import shutil
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from threading import Timer

from hygiene.agents.setup.model import failure
from hygiene.terminal import one_line

NAME = "hygiene"
MISSING = failure(f"`{NAME}` is not on PATH", "install it with pipx or `uv tool`, or put its folder on PATH")
_PATIENCE_SECONDS = 60


def locate(name: str = NAME) -> str | None:
    """Not one in the working directory, which Windows searches first."""
    found = shutil.which(name)
    return found if found and os.path.isabs(found) else None


def trouble(arguments: Sequence[str], root: str, message: str, expected: str = "") -> str:
    """Why it does not answer a line on its stdin as it should, or ""."""
    command, pipe = [locate() or NAME, *arguments], subprocess.PIPE
    try:
        process = subprocess.Popen(
            command, cwd=root, stdin=pipe, stdout=pipe, stderr=pipe, encoding="utf-8", errors="replace"
        )
    except OSError as error:
        return str(error.strerror)
    assert process.stdin and process.stdout
    timer = Timer(_PATIENCE_SECONDS, process.kill)
    timer.start()
    try:
        with suppress(OSError):  # it has ended already, and stderr says why
            print(message, file=process.stdin, flush=True)
        # A server may drop a request when its stdin closes, so that waits for the answer.
        answer = process.stdout.readline() if expected else ""
        lines = process.communicate()[1].splitlines()
    finally:
        timer.cancel()
    if complaints := [line for line in lines if process.returncode or line.startswith(f"{NAME}: ")]:
        return one_line(complaints[-1].removeprefix(f"{NAME}: "), 400)
    return "" if not process.returncode and expected in answer else f"it ends with no answer ({process.returncode})"
