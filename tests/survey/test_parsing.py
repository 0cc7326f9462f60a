import multiprocessing
import os
import select
import subprocess
import sys

import pytest

from hygiene.survey import parsing

MANY = {f"{number}.md": b"text" for number in range(parsing.MIN_FILES_FOR_WORKERS)}
FEW = dict(list(MANY.items())[1:])


def path_and_process(path, text):
    return path, os.getpid()


def die_in_a_worker(path, text):
    if multiprocessing.parent_process():
        os._exit(1)
    return path


@pytest.mark.parametrize(("files", "parallel"), [(FEW, True), (MANY, False)], ids=["few files", "a library's caller"])
def test_no_worker_starts(files, parallel):
    assert parsing.parse_each(path_and_process, files, parallel=parallel) == [(path, os.getpid()) for path in files]


def test_results_keep_their_order_across_workers():
    paths, processes = zip(*parsing.parse_each(path_and_process, MANY, parallel=True), strict=True)
    assert list(paths) == list(MANY)
    assert os.getpid() not in processes


def test_the_share_of_a_worker_that_dies_is_read_all_the_same(capfd):
    assert parsing.parse_each(die_in_a_worker, MANY, parallel=True) == list(MANY)
    assert capfd.readouterr().err == ""


STUCK = """
import os, time
from hygiene.survey import parsing

def parse(path, text):
    os.write(1, b".")
    time.sleep(60)

if __name__ == "__main__":
    parsing.parse_each(parse, {str(number): b"" for number in range(1000)}, parallel=True)
"""


@pytest.mark.skipif(os.name == "nt", reason="select takes no pipes")
def test_workers_end_when_their_parent_is_killed(folder):
    folder.write({"stuck.py": STUCK})
    with subprocess.Popen([sys.executable, "stuck.py"], stdout=subprocess.PIPE, bufsize=0) as parent:
        assert parent.stdout.read(1) == b"."
        parent.kill()
        # The pipe closes once the last worker has gone.
        while select.select([parent.stdout], [], [], 30)[0]:
            if not parent.stdout.read(100):
                return
    pytest.fail("a worker outlived its parent")


@pytest.mark.parametrize("start_method", multiprocessing.get_all_start_methods())
def test_workers_change_no_output(repo, start_method):
    repo.write({f"{number}/AGENTS.md": f"Never use Gulp {number}." for number in range(9)} | {"AGENTS.md": b"\xff"})
    repo.write({f"docs/adr/000{number}-a.md": "# A\n\nStatus: accepted\nExpires: 2026-01-01\n" for number in range(5)})
    eagerly = f"""
import multiprocessing
from hygiene.cli.main import main
from hygiene.survey import parsing
multiprocessing.set_start_method({start_method!r})
parsing.MIN_FILES_FOR_WORKERS = parsing.MAX_WORKERS = 2
main(["check", "--no-cache"])
"""
    done = subprocess.run([sys.executable, "-c", eagerly], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == repo.run("check", "--no-cache")[1:]
