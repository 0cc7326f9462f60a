"""Installs the action's own copy of hygiene in a private environment, and runs it. Needs only the standard library."""

import hashlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent


def install() -> Path:
    """The environment's Python. A later step of the same job finds it ready."""
    name = f"hygiene-{hashlib.sha256(os.fsencode(SOURCE)).hexdigest()[:12]}"
    home = Path(os.environ.get("RUNNER_TEMP") or tempfile.mkdtemp()) / name
    python = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    ready = home / "ready"
    if not ready.exists():
        # Installing runs other people's code, which has no use for the token.
        env = {name: value for name, value in os.environ.items() if name != "GITHUB_TOKEN"}
        pip = ["-I", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-compile"]
        subprocess.run([sys.executable, "-I", "-m", "venv", "--clear", home], env=env, check=True)
        subprocess.run([python, *pip, SOURCE], env=env, check=True)
        ready.touch()
    return python


def main() -> int:
    try:
        python = install()
    except subprocess.CalledProcessError:
        print("hygiene: cannot install itself; the cause is above", file=sys.stderr)
        return 2
    return subprocess.run([python, "-I", "-X", "utf8", "-m", "hygiene", "github", "action"]).returncode


if __name__ == "__main__":
    sys.exit(main())
