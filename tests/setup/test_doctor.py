import json
import os
import sysconfig

import pytest

from hygiene.setup import program
from tests.agents.helpers import PAST, record, snapshot

WORKFLOW = ".github/workflows/hygiene.yml"


@pytest.fixture
def adopted(repo, monkeypatch):
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"])
    repo.commit({"AGENTS.md": "- Never use jQuery.\n"}).write({".git/hooks/pre-commit": "exec pre-commit run\n"})
    assert repo.run("init", "--source", "acme/fork").code == 0
    return repo


def troubles(repo):
    result = repo.run("doctor", "--format", "json")
    found = [entry for entry in result.json["results"] if entry["status"] != "ok"]
    assert all(entry["remedy"] for entry in found)
    assert result.code == any(entry["status"] == "failure" for entry in found)
    return [f"{entry['status']} {entry['part']}: {entry['message']}" for entry in found]


def test_a_whole_set_up_is_sound_and_its_commands_answer(adopted):
    adopted.run("init", "--recall", "--agent", "claude")
    before = snapshot(adopted)
    result = adopted.run("doctor", "--strict")
    assert result.code == 0, result.out
    assert "`hygiene mcp` starts and answers" in result.out and "`hygiene hook claude` answers" in result.out
    assert snapshot(adopted) == before


def test_no_set_up_is_only_warnings(folder):
    assert [line.partition(":")[0] for line in troubles(folder)] == [
        f"warning {part}" for part in ("git", "pre-commit", "workflow", "instructions")
    ]
    assert folder.run("doctor", "--strict").code == 1


def entry(command, *args):
    return {".mcp.json": json.dumps({"mcpServers": {"hygiene": {"command": command, "args": args}}})}


WRITTEN = {
    "config": ({".hygiene.yaml": "levls: {}\n"}, "failure config: .hygiene.yaml:1"),
    "record folder": ({".hygiene.yaml": "record_folders: [rfcs]\n"}, "warning config: record_folders names rfcs"),
    "baseline": ({".hygiene-baseline.json": "{"}, "failure baseline: .hygiene-baseline.json:1"),
    "new finding": ({"src/AGENTS.md": "- Never use Redux.\n"}, "warning baseline: `hygiene check` fails on 1"),
    "invalid record": (record("0001", "A", expires_on="soon"), "failure files: .decisions/0001-a.md:"),
    "not swept": (record("0001", "A", expires_on=PAST), "failure expiry: agents can still see 1"),
    "unknown": (record("0001", "A", until="dependency left-pad >= 2"), "warning conditions: .decisions/0001-a.md"),
    "no hook": ({".pre-commit-config.yaml": "repos: []\n"}, "warning pre-commit: .pre-commit-config.yaml has no"),
    "hook not installed": ({".git/hooks/pre-commit": ""}, "warning pre-commit: git does not call"),
    "no MCP entry": ({".mcp.json": "{}"}, "warning mcp: .mcp.json has no entry"),
    "broken MCP file": ({".mcp.json": "{\n,"}, "failure mcp: .mcp.json:2"),
    "MCP command gone": (entry("no-such-program"), "failure mcp: the entry in .mcp.json runs"),
    "MCP arguments": (entry("hygiene", "serve"), "failure mcp: the entry in .mcp.json does not run"),
    "recall without hooks": ({".hygiene.yaml": "recall: true\n"}, "warning hooks: recall is on"),
}
EDITED = {
    "issues": (WORKFLOW, "      issues: write\n    steps", "    steps", "job sync, lacks `issues: write`"),
    "contents": (WORKFLOW, "contents: write", "contents: read", "job command, lacks `contents: write`"),
    "schedule": (WORKFLOW, '  schedule:\n    - cron: "17 6 * * *"\n', "", "no job runs hygiene on `schedule`"),
    "history": (WORKFLOW, "fetch-depth: 0 #", "fetch-depth: 1 #", "job sync, has a shallow clone"),
    "not YAML": (WORKFLOW, "jobs:", "jobs: [", "not YAML"),
    "placeholder": (".pre-commit-config.yaml", "acme/fork", "OWNER/rule-hygiene", "still names OWNER"),
    "mended": ("AGENTS.md", "- Never use jQuery.\n", "", "1 fixed finding"),
    "open block": ("AGENTS.md", "<!-- hygiene: end -->", "", "has no end"),
}


@pytest.mark.parametrize(("files", "expected"), WRITTEN.values(), ids=WRITTEN)
def test_a_bad_file_is_found_and_nothing_else(adopted, files, expected):
    [trouble] = troubles(adopted.write(files))
    assert trouble.startswith(expected)


@pytest.mark.parametrize(("path", "old", "new", "expected"), EDITED.values(), ids=EDITED)
def test_a_bad_edit_is_found_and_nothing_else(adopted, path, old, new, expected):
    [trouble] = troubles(adopted.write({path: adopted.read(path).replace(old, new)}))
    assert expected in trouble


def test_a_sweep_needs_more_permissions(adopted):
    step = "      - uses: acme/rule-hygiene@v1\n        with: {sweep: true}\n"
    text = f"on: schedule\npermissions: {{contents: read, issues: write}}\njobs:\n  a:\n    steps:\n{step}"
    assert any(
        "lacks `contents: write`, `pull-requests: write`" in line for line in troubles(adopted.write({WORKFLOW: text}))
    )


def test_a_sweep_mends_an_expiry(adopted):
    adopted.write(record("0001", "A", expires_on=PAST)).run("sweep")
    assert troubles(adopted) == []


def test_a_command_from_the_repository_is_never_run(adopted):
    [trouble] = troubles(adopted.write(entry("git", "init", "was-run")))
    assert "was not run" in trouble and not (adopted.root / "was-run").exists()


def test_a_server_that_does_not_start_is_found(adopted, tmp_path, monkeypatch):
    (tmp_path / "mcp.py").write_text("raise ImportError(name='mcp')\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    [trouble] = troubles(adopted.write(entry("hygiene", "mcp")))
    assert "does not start" in trouble and "rule-hygiene[mcp]" in trouble
    monkeypatch.setattr(program.shutil, "which", lambda name: None)
    assert troubles(adopted) == ["failure mcp: `hygiene` is not on PATH"]


def test_a_shallow_clone_is_found(adopted, tmp_path, monkeypatch):
    (adopted.root / ".git/hooks/pre-commit").unlink()
    adopted.commit().git("clone", "-q", "--depth=1", adopted.root.as_uri(), str(tmp_path / "clone"))
    monkeypatch.chdir(tmp_path / "clone")
    assert troubles(adopted)[0].startswith("warning git: this clone is shallow")
