"""The CPU time of `hygiene recall`, start-up included, on the given logs repeated up to 5, 10, 20 and 40 MB.

Each repetition has its own file names and identifiers, so the vocabulary grows with the log.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from itertools import count
from pathlib import Path

REQUEST = "why does the theme selector in tui-renderer.ts call handleEvent twice?"
MORE = '{"role": "user", "content": "One more thing."}\n'


def grown(text: str, megabytes: int) -> bytes:
    data = text.encode()
    for copy in count():
        if len(data) >= megabytes * 10**6:
            break
        data += re.sub(r"(?=\.ts\b)|(?<=[a-z]{3})(?=[A-Z][a-z]+\()", f"_{copy}", text).encode()
    return data[: data.rindex(b"\n", 0, megabytes * 10**6) + 1]


def seconds(log: Path, budget: int) -> float:
    command = [sys.executable, "-m", "hygiene", "recall", log.name, "--request", REQUEST, "--budget", str(budget)]
    environment = os.environ | {"HYGIENE_CACHE_DIR": str(log.parent / "cache")}
    before = os.times()
    subprocess.run(command, cwd=log.parent, env=environment, check=True, capture_output=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", nargs="+", type=Path)
    parser.add_argument("--check", action="store_true", help="fail past 1 s at 20 MB, or if time outgrows the log")
    args = parser.parse_args()
    text = "".join(log.read_text(encoding="utf-8") for log in args.logs)
    rows = {}
    print("MB  first  indexed  after a new line  indexed, 100,000 tokens")
    for megabytes in (5, 10, 20, 40):
        with tempfile.TemporaryDirectory() as folder:
            log = Path(folder, "log.jsonl")
            log.write_bytes(grown(text, megabytes))
            first, indexed = seconds(log, 8000), min(seconds(log, 8000) for _ in range(3))
            with log.open("a") as file:
                file.write(MORE)
            rows[megabytes] = row = (first, indexed, seconds(log, 8000), seconds(log, 100_000))
        print("{:2} {:6.2f} {:8.2f} {:17.2f} {:24.2f}".format(megabytes, *row))
    if args.check and (
        rows[20][1] >= 1 or any(large > 6 * small for small, large in zip(rows[10], rows[40], strict=True))
    ):
        sys.exit("a request on 20 MB must take under a second, and four times the log under six times as long")


if __name__ == "__main__":
    main()
