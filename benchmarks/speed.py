"""Times the `hygiene` on PATH beside agnix and skillsaw, and prints Markdown tables. Needs Linux or macOS."""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from trees import build

COMPARED = {
    "one 10 KB file": {"files": 1},
    "100 files": {"files": 100},
    "1,000 files": {"files": 1000},
    "5 files among 100,000": {"files": 5, "others": 100_000},
}
OURS_ONLY = {
    "one 90 KB file": {"files": 1, "size": 90_000},
    "one 900 KB file": {"files": 1, "size": 900_000},
    "100 records": {"records": 100},
    "1,000 records with history": {"records": 1000},
}
TENFOLD = (
    ("100 files", "1,000 files"),
    ("one 90 KB file", "one 900 KB file"),
    ("100 records", "1,000 records with history"),
)
PEERS = {"agnix": ["agnix", "."], "skillsaw": ["skillsaw", "lint", "--no-progress", "."]}
SECONDS_FOR_EACH = 6


class Timing(NamedTuple):
    wall: float  # milliseconds
    cpu: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.wall:,.0f} ({self.cpu:,.0f})"


def once(command: list[str], folder: Path, cache: Path) -> Timing:
    """Time one run.

    It goes through a small launcher: a child's peak memory starts at its parent's, and this process built the trees.
    """
    launcher = (
        "import os, subprocess, sys, time; start = time.perf_counter();"
        "child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL);"
        "_, status, use = os.wait4(child.pid, 0);"
        "wall = time.perf_counter() - start;"
        "print(os.waitstatus_to_exitcode(status), wall, use.ru_utime + use.ru_stime, use.ru_maxrss)"
    )
    env = os.environ | {"HYGIENE_CACHE_DIR": str(cache), "HYGIENE_TODAY": "2026-12-25", "DO_NOT_TRACK": "1"}
    said = subprocess.check_output([sys.executable, "-c", launcher, *command], cwd=folder, env=env)
    code, wall, cpu, peak = map(float, said.split())
    if code not in (0, 1):
        sys.exit(f"{' '.join(command)} exited {code:.0f} in {folder}")
    return Timing(wall * 1000, cpu * 1000, peak / (2**20 if sys.platform == "darwin" else 2**10))


def measure(commands: dict[str, list[str]], folder: Path, cache: Path) -> dict[str, Timing]:
    """The median timing of each command. They take turns, so that a busy moment slows them alike."""
    runs: dict[str, list[Timing]] = {name: [] for name in commands}
    until = time.monotonic() + SECONDS_FOR_EACH * len(commands)
    while len(runs["cold"]) < 3 or (time.monotonic() < until and len(runs["cold"]) < 21):
        shutil.rmtree(cache, ignore_errors=True)
        for name, command in commands.items():
            runs[name].append(once(command, folder, cache))
    return {name: Timing(*map(statistics.median, zip(*timings, strict=True))) for name, timings in runs.items()}


def report(results: dict[str, dict[str, Timing]]) -> None:
    pairs = (("skillsaw", "cold"), ("agnix", "cold"), ("agnix", "warm"))
    header = ["wall ms (CPU ms)", "cold", "warm", *PEERS, *map(" / ".join, pairs), "peak MB"]
    print(f"| {' | '.join(header)} |\n{'|---' * len(header)}|")
    for tree, row in results.items():
        ratios = [f"{row[peer].wall / row[ours].wall:.1f}" if peer in row else "" for peer, ours in pairs]
        cells = [str(row.get(name, "")) for name in ("cold", "warm", *PEERS)]
        print(f"| {' | '.join([tree, *cells, *ratios])} | {max(row['cold'].megabytes, row['warm'].megabytes):.0f} |")
    bare, warm = (results["one 10 KB file"][name] for name in ("python", "warm"))
    print(f"\nA bare Python start takes {bare} ms; warm on one file is {warm.wall / bare.wall:.1f} times that.")
    for small, large in TENFOLD:
        print(f"Cold, {large} / {small}: {results[large]['cold'].wall / results[small]['cold'].wall:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-peers", action="store_true", help="time hygiene alone")
    peers = {} if parser.parse_args().no_peers else PEERS
    if missing := [name for name in ("hygiene", *peers) if not shutil.which(name)]:
        sys.exit(f"not on PATH: {', '.join(missing)}")
    ours = {"cold": ["hygiene", "check"], "warm": ["hygiene", "check"], "python": [sys.executable, "-c", "pass"]}
    results = {}
    with tempfile.TemporaryDirectory() as scratch:
        for number, (name, shape) in enumerate((COMPARED | OURS_ONLY).items()):
            print(name, file=sys.stderr)
            build(folder := Path(scratch, str(number)), **shape)
            results[name] = measure(ours | (peers if name in COMPARED else {}), folder, Path(scratch, "cache"))
    report(results)


if __name__ == "__main__":
    main()
