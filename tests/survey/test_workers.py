import os
import subprocess
import sys

import pytest

from hygiene.survey import workers

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="workers are forked on Linux only")
# In a process of its own, as pytest's workers have threads.
EAGER = """
import os, sys
from hygiene.survey import workers
workers.SLOW_SECONDS = workers.WORTH_SECONDS = 0
os.sched_getaffinity = lambda _: range(3)
parent = os.getpid()
"""


def run_eagerly(code):
    return subprocess.run([sys.executable, "-c", EAGER + code], capture_output=True, text=True)


def test_results_keep_their_order_across_workers():
    code = "found = workers.read_each(lambda path: (path, os.getpid()), 'abcdefg')\n"
    code += "print(''.join(path for path, _ in found), len({pid for _, pid in found}))"
    assert run_eagerly(code).stdout == "abcdefg 3\n"


def test_the_share_of_a_worker_that_dies_is_read_all_the_same():
    done = run_eagerly("print(*workers.read_each(lambda path: path if os.getpid() == parent else 1 / 0, 'abcd'))")
    assert (done.stdout, done.stderr) == ("a b c d\n", "")


def test_quick_reading_starts_no_worker(monkeypatch):
    monkeypatch.setattr(workers, "SLOW_SECONDS", 60)
    assert set(workers.read_each(lambda path: os.getpid(), "abcdefg")) == {os.getpid()}


def test_workers_change_no_output(repo):
    repo.write({f"{number}/AGENTS.md": f"Never use Gulp {number}." for number in range(9)} | {"AGENTS.md": b"\xff"})
    repo.write({f"docs/adr/000{number}-a.md": "# A\n\nStatus: accepted\nExpires: 2026-01-01\n" for number in range(5)})
    done = run_eagerly("from hygiene.cli.main import main\nmain(['check', '--no-cache'])")
    assert (done.stdout, done.stderr) == repo.run("check", "--no-cache")[1:]
