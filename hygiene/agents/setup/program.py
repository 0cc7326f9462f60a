"""Tries the `hygiene` that an agent would start. A repository's settings are data, so no other program is run."""

import os
import shutil
import subprocess
from collections.abc import Sequence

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
    try:
        done = subprocess.run(
            [locate() or NAME, *arguments],
            cwd=root,
            input=message + "\n",
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_PATIENCE_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return f"no answer in {_PATIENCE_SECONDS} seconds"
    except OSError as error:
        return str(error.strerror)
    complaints = [line for line in done.stderr.splitlines() if done.returncode or line.startswith(f"{NAME}: ")]
    if complaints:
        return one_line(complaints[-1].removeprefix(f"{NAME}: "), 400)
    return "" if not done.returncode and expected in done.stdout else f"it exits {done.returncode} with no answer"
