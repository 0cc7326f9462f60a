"""Renews every record in force under a folder of repositories, through the real command.

usage: python benchmarks/renew.py DIR [OPTION OF RENEW...]

Exits 1 unless each is live afterwards, with at most three lines changed and every other file as it was.
"""

import json
import subprocess
import sys
from collections import Counter
from difflib import SequenceMatcher
from pathlib import Path

MAX_LINES = 3


def hygiene(root, *args):
    return subprocess.run(["hygiene", *args], cwd=root, capture_output=True, text=True)


def states(root):
    records = json.loads(hygiene(root, "list", "--all", "--format", "json").stdout)["records"]
    return {record["path"]: record["state"] for record in records}


def contents(root):
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in root.rglob("*") if path.is_file()}


def changed_lines(before, after):
    steps = SequenceMatcher(None, before.splitlines(True), after.splitlines(True), autojunk=False).get_opcodes()
    return sum(max(stop - start, end - begin) for kind, start, stop, begin, end in steps if kind != "equal")


def renew_all(root, options, sizes):
    """Renew one repository's records, count the lines that each changed in `sizes`, and yield what went wrong."""
    before = contents(root)
    in_force = [path for path, state in states(root).items() if state != "inactive"]
    runs = {path: hygiene(root, "renew", path, *options) for path in in_force}
    now, after = states(root), contents(root)
    for path, run in runs.items():
        lines = changed_lines(before[path], after[path])
        sizes[lines] += 1
        if run.returncode or now.get(path) != "live" or lines > MAX_LINES:
            yield f"{root.name}/{path}: {now.get(path)}, {lines} lines changed. {run.stderr.strip()}"
    for path in (before.keys() | after.keys()) - runs.keys():
        if before.get(path) != after.get(path):
            yield f"{root.name}/{path} changed too"


def main(folder, *options):
    sizes, failures = Counter(), []
    for root in sorted(Path(folder).iterdir()):
        failures += renew_all(root, options, sizes)
    spread = ", ".join(f"{count} by {lines}" for lines, count in sorted(sizes.items()))
    print(*failures, sep="\n", end="\n" if failures else "")
    print(f"{' '.join(['renew', *options])}: {sizes.total()} records, {len(failures)} failed; lines changed: {spread}")
    return 1 if failures or not sizes else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
