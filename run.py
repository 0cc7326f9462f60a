#!/usr/bin/env python3
"""Runs this checkout with nothing but Python. The first run installs the package into .venv.

`run.py test` runs the tests, `run.py demo` checks the example, and anything else goes to `hygiene`.
"""

import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def install(extras: str) -> None:
    """Once, and again when pyproject.toml has changed."""
    stamp, wanted = VENV / f"installed{extras}", (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Installing into {VENV} ...", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True)
    if subprocess.call([PYTHON, "-m", "pip", "install", "-q", "-e", f".{extras}"], cwd=ROOT, stdout=sys.stderr):
        sys.exit(2)
    stamp.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("hygiene needs Python 3.11 or later")
    if arguments[:1] == ["test"]:
        install("[test]")
        return subprocess.call([PYTHON, "-m", "pytest", "-q", "-n", "auto", *arguments[1:]], cwd=ROOT)
    install("")
    if arguments[:1] == ["demo"]:
        return subprocess.call([PYTHON, ROOT / "examples/demo.py", *arguments[1:]])
    return subprocess.call([PYTHON, "-m", "hygiene", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
