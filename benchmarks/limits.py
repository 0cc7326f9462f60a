"""Runs `hygiene check` on files at and past the limits, and fails if one hits a cap on memory or CPU time."""

import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

MEMORY_BYTES = 512 * 1024 * 1024
CPU_SECONDS = 30
MEBIBYTE = 1024 * 1024
FRONT = "---\nid: 1\ntitle: A\ntype: decision\nstatus: live\ncreated: 2026-12-01\n{}\n---\n"
BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}x]\n" for n in range(30))
# Each must give an `invalid` finding.
PAST = {
    "a file of 64 MiB": ("AGENTS.md", "Never use Gulp.\n\n" * (4 * MEBIBYTE)),
    "200,000 list items": ("AGENTS.md", "- a\n" * 200_000),
    "lists 5,000 deep": ("AGENTS.md", "- " * 5000 + "a"),
    "blockquotes 100,000 deep": ("AGENTS.md", ">" * 100_000),
    "tangled blockquotes": ("AGENTS.md", "> # a\nb\n" * 100_000),
    "one block of 1 MiB": ("AGENTS.md", "Never " * 170_000),
    "front matter of 1 MiB": (".decisions/0001-a.md", FRONT.format("tags: " + "[" * 1_000_000)),
    "an alias bomb": (".decisions/0001-a.md", FRONT.format(BOMB)),
}
# Blocks just within the limit, each made of one piece that could make a pattern backtrack.
MARKUP = ["[", "`a", "<a ", "<!-- ", "*_", "](", "@a", "| ", "a/", "a.", '"', "(", " ", "1-", "`a/b.c` "]
ORDERS = ["never ", "Never use a, not ", "Do not. ", "禁止"]
LEASES = ["until 2026 ", "<!-- hygiene: permanent -->", "Status: ", "revisit by 2026-01-01 "]
PIECES = MARKUP + ORDERS + LEASES


def within_the_limits() -> dict[str, tuple[str, str]]:
    inputs = {}
    for piece in PIECES:
        block = "Never use x 2026 " + piece * (16_000 // len(piece)) + " y\n\n"
        inputs[f"rules of {piece!r}"] = ("AGENTS.md", block * 16)
        inputs[f"an ADR of {piece!r}"] = ("docs/adr/0001-a.md", "# A\n\nStatus: accepted\n\n" + block * 16)
    return inputs


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))


def checks_on(path: str, text: str) -> tuple[set[str] | None, float]:
    """The checks that fire on one file, or None if the run fails, and the CPU seconds that it took."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, path).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, path).write_text(text, "utf-8")
        before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        command = [sys.executable, "-m", "hygiene", "check", "--no-cache", "--format", "json"]
        done = subprocess.run(command, cwd=folder, capture_output=True, preexec_fn=cap)
    seconds = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before
    if done.returncode not in (0, 1):
        return None, seconds
    return {finding["check"] for finding in json.loads(done.stdout)["findings"]}, seconds


def main() -> int:
    failed = False
    for name, (path, text) in (PAST | within_the_limits()).items():
        checks, seconds = checks_on(path, text)
        fine = checks is not None and (name not in PAST or "invalid" in checks)
        failed = failed or not fine
        print(f"{'ok' if fine else 'FAILED':6} {seconds:5.2f} s  {name}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
