import subprocess
import sys

import pytest

FORKS = """
import os
from hygiene.repo.objects import Objects

objects = Objects(".")
objects.content("HEAD:a.txt")
if not os.fork():
    del objects
    os._exit(0)
os.wait()
print(objects.content("HEAD:a.txt").decode())
"""


@pytest.mark.skipif(sys.platform == "win32", reason="no fork there")
def test_a_forked_worker_neither_waits_for_git_nor_ends_it(repo):
    repo.commit({"a.txt": "one"})
    done = subprocess.run([sys.executable, "-c", FORKS], capture_output=True, text=True, timeout=60)
    assert done.stdout == "one\n"
