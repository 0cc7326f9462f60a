"""Times the `hygiene` on PATH beside agnix and skillsaw, and prints Markdown tables. Needs Linux or macOS.

Given clones of real repositories, it times copies of them. Given none, it times generated repositories, to show how
time grows with their size.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from trees import build

PEERS = {"agnix": ["agnix", "."], "skillsaw": ["skillsaw", "lint", "--no-progress", "."]}
# Each has the generated repository's shape, and the measure that is then taken tenfold.
GROWTH = {
    "instruction files": ({"files": 100}, "files"),
    "statements in one file": ({"files": 1, "size": 90_000}, "size"),
    "other files": ({"files": 5, "others": 10_000}, "others"),
    "commits": ({"files": 5, "commits": 1000}, "commits"),
    "records": ({"records": 100}, "records"),
}
PROBE = "speed_probe.py"  # a source file that nothing cites
SECONDS_FOR_EACH = 20
FEWEST_ROUNDS, MOST_ROUNDS = 3, 11

# A child's peak memory starts at its parent's, so each run goes through this small launcher.
LAUNCHER = """
import os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, use = os.wait4(child.pid, 0)
print(os.waitstatus_to_exitcode(status), time.perf_counter() - start, use.ru_maxrss)
"""


class Timing(NamedTuple):
    milliseconds: float
    megabytes: float


Timings = dict[str, Timing]


class Subject:
    """A repository of our own to run commands in, with a cache beside it."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.cache = root.with_name(f"{root.name}.cache")
        self._edits = 0
        self.git("status")  # a copy's index must learn the files' new times
        self.stage_an_edit()
        self.commit()

    def git(self, *arguments: str) -> None:
        settings = ["-c", "user.name=b", "-c", "user.email=b@example.com", "-c", f"core.hooksPath={os.devnull}"]
        subprocess.run(
            ["git", *settings, "-c", "gc.auto=0", *arguments], cwd=self.root, check=True, capture_output=True
        )

    def stage_an_edit(self) -> None:
        self._edits += 1
        (self.root / PROBE).write_text(f"probe = {self._edits}\n")
        self.git("add", "-f", PROBE)

    def commit(self) -> None:
        self.git("commit", "-m", "Probe")

    def time(self, *command: str, **variables: str) -> Timing:
        env = os.environ | {"HYGIENE_CACHE_DIR": str(self.cache), "DO_NOT_TRACK": "1"} | variables
        said = subprocess.check_output([sys.executable, "-c", LAUNCHER, *command], cwd=self.root, env=env)
        code, seconds, peak = map(float, said.split())
        if code not in (0, 1):
            sys.exit(f"{' '.join(command)} exited {code:.0f} in {self.root}")
        return Timing(seconds * 1000, peak / (2**20 if sys.platform == "darwin" else 2**10))

    def one_round(self, peers: dict[str, list[str]]) -> Timings:
        """Time a first check, the hook on a commit, the check after that commit, and the peers."""
        shutil.rmtree(self.cache, ignore_errors=True)
        timings = {"cold": self.time("hygiene", "check")}
        self.stage_an_edit()
        timings["hook"] = self.time("hygiene", "check", "--pre-commit", PROBE, GIT_INDEX_FILE=".git/index")
        self.commit()
        timings["warm"] = self.time("hygiene", "check")
        return timings | {name: self.time(*command) for name, command in peers.items()}

    def medians(self, peers: dict[str, list[str]]) -> Timings:
        """Return the median of each timing. The commands take turns, so that a busy moment slows them alike."""
        rounds: list[Timings] = []
        until = time.monotonic() + SECONDS_FOR_EACH
        while len(rounds) < FEWEST_ROUNDS or (time.monotonic() < until and len(rounds) < MOST_ROUNDS):
            rounds.append(self.one_round(peers))
        return {name: median_of([timings[name] for timings in rounds]) for name in rounds[0]}


def median_of(timings: list[Timing]) -> Timing:
    return Timing(*map(statistics.median, zip(*timings, strict=True)))


def print_table(header: list[str], rows: list[list[str]]) -> None:
    print(f"| {' | '.join(header)} |\n{'|---' * len(header)}|")
    for row in rows:
        print(f"| {' | '.join(row)} |")


def time_clones(clones: list[Path], scratch: Path, peers: dict[str, list[str]]) -> None:
    results = {}
    for clone in clones:
        print(clone, file=sys.stderr)
        copy = shutil.copytree(clone, scratch / clone.name, symlinks=True)
        results[clone.name] = Subject(copy).medians(peers)
        shutil.rmtree(copy)

    def milliseconds(name: str) -> Callable[[Timings], float]:
        return lambda timings: timings[name].milliseconds

    def ratio(ours: str, peer: str) -> Callable[[Timings], float]:
        return lambda timings: timings[ours].milliseconds / timings[peer].milliseconds

    columns = {f"{name}, ms": (milliseconds(name), ",.0f") for name in ("hook", "warm", "cold", *peers)}
    for ours, peer in (("hook", "agnix"), ("warm", "agnix"), ("cold", "skillsaw")) if peers else ():
        columns[f"{ours} / {peer}"] = (ratio(ours, peer), ".1f")
    columns["cold, MB"] = (lambda timings: timings["cold"].megabytes, ".0f")
    rows = [[name, *(format(value(one), form) for value, form in columns.values())] for name, one in results.items()]
    medians = [format(statistics.median(map(value, results.values())), form) for value, form in columns.values()]
    print_table(["repository", *columns], [*rows, ["median", *medians]])


def time_growth(scratch: Path) -> None:
    rows = []
    for name, (shape, measure) in GROWTH.items():
        print(name, file=sys.stderr)
        timings = []
        for factor in (1, 10):
            root = scratch / f"{measure}-{factor}"
            build(root, **shape | {measure: shape[measure] * factor})
            timings.append(Subject(root).medians({}))
        small, large = ([one[run].milliseconds for run in ("cold", "warm")] for one in timings)
        cells = [f"{few:,.0f} to {many:,.0f} ({many / few:.1f} times)" for few, many in zip(small, large, strict=True)]
        rows.append([name, f"{shape[measure]:,} {'bytes' if measure == 'size' else ''}".strip(), *cells])
    print_table(["ten times the", "from", "cold, ms", "warm, ms"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", nargs="*", type=lambda path: Path(path).resolve(), metavar="CLONE")
    parser.add_argument("--no-peers", action="store_true", help="time hygiene alone")
    arguments = parser.parse_args()
    peers = PEERS if arguments.clones and not arguments.no_peers else {}
    if missing := [name for name in ("hygiene", *peers) if not shutil.which(name)]:
        sys.exit(f"not on PATH: {', '.join(missing)}")
    with tempfile.TemporaryDirectory() as scratch:
        if arguments.clones:
            time_clones(arguments.clones, Path(scratch), peers)
        else:
            time_growth(Path(scratch))


if __name__ == "__main__":
    main()
