"""A real process dies before each step that changes the disk."""

import itertools
import shutil
import subprocess
import sys

import pytest

from tests.edits.helper import BAN, files, record

DIES = """
import itertools, os, sys
from hygiene.cli.main import main

steps, fatal = itertools.count(), int(sys.argv.pop(1))

def watch(event, arguments):
    changes = event in ("os.link", "os.rename") or (event == "os.remove" and os.path.exists(arguments[0]))
    if changes and next(steps) == fatal:
        os._exit(9)

sys.addaudithook(watch)
sys.exit(main())
"""
RULE = BAN.replace("-->", "id=r -->")
START = {
    "AGENTS.md": f"- a\n{RULE}\n- b\n",
    "CLAUDE.md": f"{RULE}\n\nText.\n",
    ".ignore": "dist/\n",
    ".decisions/0001-a.md": record(),
}
COMMANDS = {
    "sweep": ([], "sweep"),
    "retire": ([], "retire r"),
    "retire by line": ([], "retire AGENTS.md:2"),
    "renew": (["sweep"], "renew r"),
}


@pytest.mark.parametrize(("earlier", "command"), COMMANDS.values(), ids=COMMANDS)
def test_no_text_is_lost_and_a_second_run_finishes_the_job(folder, earlier, command):
    folder.write(START)
    for step in earlier:
        folder.run(step)
    start = files(folder)
    folder.run(*command.split())
    finished = files(folder)
    for fatal in itertools.count():
        for entry in folder.root.iterdir():
            shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
        folder.write(start)
        run = subprocess.run([sys.executable, "-c", DIES, str(fatal), *command.split()], capture_output=True)
        if run.returncode != 9:
            break
        now = files(folder)
        for path in ("AGENTS.md", "CLAUDE.md"):
            assert b"React 19" in now[path] or f'"path": "{path}"'.encode() in now[".decisions/swept/r.md"]
        assert folder.run(*command.split()).code == 0
        assert files(folder) == finished, f"killed before step {fatal}"
    assert (fatal > 4, run.returncode, files(folder)) == (True, 0, finished)


@pytest.mark.parametrize("command", ["init", "check --fix"])
def test_a_second_run_clears_away_the_temporary_file(repo, command):
    repo.commit({"AGENTS.md": "- Never use Gulp.\n"})
    for fatal in itertools.count():
        run = subprocess.run([sys.executable, "-c", DIES, str(fatal), *command.split()], capture_output=True)
        assert run.returncode == 9
        if any(path.endswith(".tmp") for path in files(repo)):
            break
    repo.run(*command.split())
    assert not any(path.endswith(".tmp") for path in files(repo))
