"""How a draft reaches the disk, and how writers take turns."""

import os
import subprocess
import sys
from contextlib import contextmanager

import pytest

from hygiene.errors import HygieneError
from hygiene.repo import write
from hygiene.repo.draft import Draft
from hygiene.repo.tree import WorkingTree
from hygiene.repo.write import apply
from tests.edits.helper import files


def draft_with(folder, path, text):
    draft = Draft(WorkingTree(folder.root))
    draft.write(path, text)
    return draft


def test_a_draft_keeps_links_and_modes(folder):
    folder.write({"AGENTS.md": "a\r\n"})
    (folder.root / "AGENTS.md").chmod(0o640)
    (folder.root / "CLAUDE.md").symlink_to("AGENTS.md")
    draft = draft_with(folder, "CLAUDE.md", "a\nb\n")
    assert (draft.read("AGENTS.md"), folder.read("AGENTS.md")) == ("a\nb\n", "a\r\n")
    apply(folder.root, lambda tree: draft)
    assert folder.read("AGENTS.md") == "a\r\nb\r\n"
    assert (folder.root / "CLAUDE.md").is_symlink()
    assert (folder.root / "AGENTS.md").stat().st_mode & 0o777 == 0o640


def test_a_draft_writes_nothing_through_a_link_out_of_the_root(folder, tmp_path):
    (folder.root / "out").symlink_to(tmp_path)
    with pytest.raises(HygieneError, match="leads out"):
        draft_with(folder, "out/a.md", "a")


@pytest.mark.parametrize("before", [{"a.md": "one"}, {}], ids=["changed", "created"])
def test_a_draft_does_not_overwrite_a_change_made_meanwhile(folder, before):
    draft = draft_with(folder.write(before), "a.md", "ours")
    folder.write({"a.md": "theirs"})
    with pytest.raises(HygieneError, match="changed while"):
        apply(folder.root, lambda tree: draft)
    assert folder.read("a.md") == "theirs"


def test_a_full_disk_loses_nothing(folder, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    draft = draft_with(folder.write({"a.md": "one"}), "a.md", "two")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(HygieneError, match="No space left"):
        apply(folder.root, lambda tree: draft)
    assert (os.listdir(folder.root), folder.read("a.md")) == (["a.md"], "one")


@pytest.mark.parametrize("checkout", ["folder", "repo"])
def test_the_lock_is_held_while_planning_and_leaves_no_file(request, monkeypatch, checkout):
    checkout = request.getfixturevalue(checkout)
    monkeypatch.setattr(write, "MAX_WAIT_SECONDS", 0)
    (checkout.root / "web").mkdir()
    with pytest.raises(HygieneError, match="another hygiene has been editing"):
        apply(checkout.root, lambda tree: apply(checkout.root / "web/..", Draft))
    apply(checkout.root, lambda tree: draft_with(checkout, "a.md", "one"))
    assert files(checkout) == {"a.md": b"one"}


PAUSES = """
import sys
from hygiene.cli.main import main

moment, paused = sys.argv.pop(1), False

def watch(event, arguments):
    global paused
    reads = event == "open" and str(arguments[0]).endswith("AGENTS.md")
    writes = event in ("os.link", "os.rename")
    if {"reading": reads, "writing": writes}[moment] and not paused:
        paused = True
        print("paused", flush=True)
        sys.stdin.readline()

sys.addaudithook(watch)
sys.exit(main())
"""


@contextmanager
def paused(moment, command):
    """A real process that has stopped at its first read of AGENTS.md, or its first write, until the block ends."""
    program = [sys.executable, "-B", "-c", PAUSES, moment, *command.split(), "--no-cache"]
    with subprocess.Popen(program, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline() == "paused\n"
        yield
        process.communicate("go on\n")
    assert process.returncode == 0


@pytest.mark.parametrize("moment", ["reading", "writing"])
@pytest.mark.parametrize("command", ["init", "baseline", "check --fix", "add --title Queue --why Load"])
def test_a_renewal_waits_for_any_other_writer_and_its_rule_is_kept(repo, monkeypatch, command, moment):
    rule = "- Stay off the new router. <!-- hygiene: until 2026-06-01 id=router -->"
    repo.write({"AGENTS.md": f"# Rules\n\n{rule}\n- Never use jQuery.\n"}).run("sweep")
    monkeypatch.setattr(write, "MAX_WAIT_SECONDS", 0)
    with paused(moment, command):
        meanwhile = repo.run("renew", "router")
    assert (meanwhile.code, "another hygiene has been editing" in meanwhile.err) == (2, True)
    assert repo.run("renew", "router").code == 0
    assert "Stay off the new router." in repo.read("AGENTS.md")
