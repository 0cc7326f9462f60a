"""One more row in the table of agents is all that a new agent needs."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import hygiene
from tests.agents.helpers import PAST, record

ROW = """
    Agent(
        "otter",
        signs=(".otter",),
        loads=(Loads("OTTER.md"), Loads(".otter/habits/*.md", unless=(".otter/habits/drafts/*",))),
        listed_in=(ListedIn(".otter.yml", "also"),),
        pointer=Pointer(".otter/habits/hygiene.md", front_matter="always: true"),
        ignore_file=".otterignore",
        deny_list=".otter/settings.json",
        mcp=McpFile(".otter/tools.toml", key="tools"),
        hooks=HookFile(".otter/hooks.json", reading_tools="Peek"),
    ),"""
BAN = "Never use Gulp.\n"


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    """A folder with a copy of the package that differs by that row."""
    folder = tmp_path_factory.mktemp("build")
    shutil.copytree(Path(hygiene.__file__).parent, folder / "hygiene")
    table = folder / "hygiene/repo/agents.py"
    table.write_text(table.read_text("utf-8").replace("\nAGENTS = (", f"\nAGENTS = ({ROW}"), "utf-8")
    return folder


@pytest.fixture
def run(build, repo, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(build))

    def run(*args, stdin=""):
        command = [sys.executable, "-m", "hygiene", *args]
        return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8").stdout

    return run


def test_its_instruction_files_are_found(repo, run):
    found = [".otter/habits/a/b.md", "notes.md", "web/OTTER.md"]
    repo.write(dict.fromkeys([*found, ".otter/habits/drafts/c.md"], BAN) | {".otter.yml": "also: [notes.md]"})
    assert repo.findings() == []
    findings = json.loads(run("check", "--format", "json"))["findings"]
    assert [finding["path"] for finding in findings] == found


def test_a_sweep_hides_records_from_it(repo, run):
    repo.write({".otter/settings.json": "{}"} | record("0001", "A", expires_on=PAST))
    run("sweep")
    assert "/.decisions/0001-a.md\n" in repo.read(".otterignore")
    assert json.loads(repo.read(".otter/settings.json")) == {"permissions": {"deny": ["Read(/.decisions/0001-a.md)"]}}


def test_init_sets_it_up_and_doctor_knows_its_files(repo, run):
    run("init", "--agent", "otter", "--hooks")
    assert repo.read(".otter/habits/hygiene.md").startswith("---\nalways: true\n---\n\n<!-- hygiene: begin -->")
    assert repo.read(".otter/tools.toml").startswith("[tools.hygiene]\n")
    [group] = json.loads(repo.read(".otter/hooks.json"))["hooks"]["PreToolUse"]
    assert (group["matcher"], group["hooks"][0]["command"]) == ("Peek", "hygiene hook otter; exit 0")
    edited = repo.read(".otter/hooks.json").replace("hygiene hook", "nice hygiene hook")
    repo.write({".otter/tools.toml": "", ".otter/hooks.json": edited})
    report = run("doctor")
    assert ".otter/tools.toml has no entry" in report and ".otter/hooks.json has a command of its own" in report


def test_the_hook_answers_it(repo, run):
    repo.write(record("0001", "Keep the monolith"))
    assert "Keep the monolith" in run("hook", "otter", stdin='{"hook_event_name": "SessionStart"}')
