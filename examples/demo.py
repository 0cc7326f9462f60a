"""Shows hygiene on the example shop: copies it to a new repository, moves a script that a rule cites, and checks it."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

SHOP = Path(__file__).resolve().parent / "shop"
# With these, and none of the user's git settings, the commits have the ids that the README shows.
COMMITTER = {"NAME": "Shop", "EMAIL": "shop@example.invalid", "DATE": "2026-11-02T09:00:00Z"}
STEPS = (
    ["init", "-q"],
    ["add", "-A"],
    ["commit", "-qm", "Open the shop"],
    ["mv", "scripts", "tools"],
    ["commit", "-qm", "Keep tools together"],
)


def main(arguments: list[str]) -> int:
    env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    env |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    env |= {f"GIT_{role}_{key}": value for role in ("AUTHOR", "COMMITTER") for key, value in COMMITTER.items()}
    with tempfile.TemporaryDirectory() as scratch:
        shop = shutil.copytree(SHOP, Path(scratch, "shop"))
        for step in STEPS:
            subprocess.run(["git", *step], cwd=shop, env=env, check=True)
        print("In a copy of examples/shop, a commit has moved scripts/ to tools/.\n\n$ hygiene check\n", flush=True)
        check = [sys.executable, "-m", "hygiene", "check", "--no-cache", "--fail-on", "never", *arguments]
        return subprocess.call(check, cwd=shop, env=env)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
