"""`init` beside what a team already has: its own instruction files, and its own manager of git's hooks."""

import json
import os
import subprocess
import sysconfig
import tomllib

import pytest
import yaml

from hygiene.setup.pointers import BEGIN
from tests.agents.helpers import snapshot

OWN = "Keep functions short.\n"
COMMAND = "hygiene check --staged"


def init(repo, *args):
    result = repo.run("init", "--source", "acme/rule-hygiene@v1.2.0", *args)
    assert result.code == 0, result.err
    return result


def diagnosis(repo, part):
    return "\n".join(line for line in repo.run("doctor").out.splitlines() if part in line)


OUTRANKED = {
    "AGENT.md": ({"AGENT.md": OWN}, "AGENTS.md", "AGENT.md"),
    "a fallback name of Codex": (
        {"TEAM.md": OWN, ".codex/config.toml": 'project_doc_fallback_filenames = ["TEAM.md"]\n'},
        "AGENTS.md",
        "TEAM.md",
    ),
    "CLAUDE.md, for those who fall back to it": (
        {"CLAUDE.md": OWN, ".codex/config.toml": ""},
        "AGENTS.md",
        "CLAUDE.md",
    ),
    "Cline's file, for Roo": ({".clinerules": OWN, ".roo/mcp.json": "{}"}, ".roo/rules/hygiene.md", ".clinerules"),
    "Cline's folder, for Roo": (
        {".clinerules/style.md": OWN, ".roo/mcp.json": "{}"},
        ".roo/rules/hygiene.md",
        ".clinerules/hygiene.md",
    ),
    "Junie's folder": ({".junie/guidelines/style.md": OWN}, ".junie/guidelines.md", ".junie/guidelines/hygiene.md"),
}


@pytest.mark.parametrize(("files", "not_created", "holder"), OUTRANKED.values(), ids=OUTRANKED)
def test_no_new_file_displaces_the_teams_own(repo, files, not_created, holder):
    repo.commit(files)
    assert f"{not_created} was not created" in init(repo).err
    after = snapshot(repo)
    assert not_created not in after
    assert after[holder].count(BEGIN.encode()) == 1
    init(repo)
    assert snapshot(repo) == after


def test_a_file_in_conflict_gets_no_block(repo):
    text = "<<<<<<< ours\nBe brief.\n=======\nBe kind.\n>>>>>>> theirs\n"
    repo.commit({"AGENTS.md": text})
    assert "merge conflict" in init(repo).err
    assert repo.read("AGENTS.md") == text


def test_copilot_gets_an_entry_for_its_editor_and_for_its_command_line(repo):
    repo.commit({".github/copilot-instructions.md": OWN})
    init(repo)
    after = snapshot(repo)
    assert {".vscode/mcp.json", ".mcp.json"} <= set(after)
    init(repo)
    assert snapshot(repo) == after


def hook_commands(repo):
    events = json.loads(repo.read(".claude/settings.json"))["hooks"].values()
    return [hook["command"] for groups in events for group in groups for hook in group["hooks"]]


@pytest.mark.skipif(os.name == "nt", reason="needs /bin/sh")
def test_an_agents_hook_passes_where_hygiene_is_not_installed(repo, tmp_path):
    init(repo.commit({"CLAUDE.md": OWN}), "--hooks")
    for command in hook_commands(repo):
        assert subprocess.run(["/bin/sh", "-c", command], env={"PATH": str(tmp_path)}).returncode == 0


def test_hooks_that_fail_without_hygiene_are_reported_and_updated(repo):
    init(repo.commit({"CLAUDE.md": OWN}), "--hooks")
    wanted = repo.read(".claude/settings.json")
    repo.write({".claude/settings.json": wanted.replace("; exit 0", "")})
    assert "not installed" in diagnosis(repo, "hooks")
    init(repo, "--hooks")
    assert repo.read(".claude/settings.json") == wanted


HUSKY = {
    "a bare script": ("npm test\n", f"{COMMAND}\nnpm test\n"),
    "one that ends itself": ("exec npx lint-staged", f"{COMMAND}\nexec npx lint-staged\n"),
    "an older preamble": (
        '#!/bin/sh\n. "$(dirname "$0")/_/husky.sh"\n\nnpm test\n',
        f'#!/bin/sh\n. "$(dirname "$0")/_/husky.sh"\n{COMMAND}\n\nnpm test\n',
    ),
}


@pytest.mark.parametrize(("before", "after"), HUSKY.values(), ids=HUSKY)
def test_husky_gets_a_line(repo, before, after):
    repo.commit({"AGENTS.md": OWN, ".husky/pre-commit": before})
    assert "husky runs git's hooks" in diagnosis(repo, "pre-commit")
    for _ in range(2):
        assert "pre-commit install" not in init(repo).err
    assert repo.read(".husky/pre-commit") == after
    assert ".pre-commit-config.yaml" not in snapshot(repo)
    assert ".husky/pre-commit runs hygiene" in diagnosis(repo, "pre-commit")


@pytest.mark.skipif(os.name == "nt", reason="needs an executable script")
@pytest.mark.parametrize("hooks", [".husky", "web/.husky"])
def test_a_new_script_stops_a_commit(repo, hooks):
    repo.commit({"AGENTS.md": OWN, f"{hooks}/commit-msg": "true\n"})
    init(repo)
    assert "git does not call husky in this clone" in repo.run("doctor").out
    repo.git("config", "core.hooksPath", hooks)
    assert "git does not call" not in repo.run("doctor").out
    repo.write({"AGENTS.md": "Never use Gulp.\n"}).git("add", "-A")
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    with pytest.raises(AssertionError, match="Gulp"):
        repo.git("commit", "-m", "Ban a tool", env={"PATH": path})


LEFTHOOK = {
    "no such hook": "pre-push:\n  commands:\n    test:\n      run: make test\n",
    "commands": "pre-commit:\n    parallel: true\n    commands:\n        # Fast.\n        a:\n            run: b\n",
    "jobs": "pre-commit:\n  jobs:\n    - run: make lint\n",
    "only comments": "# See the manual.",
}


@pytest.mark.parametrize("before", LEFTHOOK.values(), ids=LEFTHOOK)
def test_lefthook_gets_an_entry_and_keeps_every_line(repo, before):
    repo.commit({"AGENTS.md": OWN, "lefthook.yml": before})
    for _ in range(2):
        assert "pre-commit install" not in init(repo).err
    after = repo.read("lefthook.yml")
    assert yaml.safe_load(after)["pre-commit"]["commands"]["hygiene"] == {"run": COMMAND}
    assert after.count(COMMAND) == 1 and set(before.splitlines()) <= set(after.splitlines())


def test_lefthook_in_toml_gets_a_table(repo):
    repo.commit({"AGENTS.md": OWN, "lefthook.toml": "[pre-commit]\nparallel = true\n"})
    init(repo)
    hook = tomllib.loads(repo.read("lefthook.toml"))["pre-commit"]
    assert hook == {"parallel": True, "commands": {"hygiene": {"run": COMMAND}}}


UNEXTENDABLE = {"lefthook.yml": "pre-commit: {commands: {}}\n", "lefthook.toml": "pre-commit = { commands = {} }\n"}


@pytest.mark.parametrize(("path", "text"), UNEXTENDABLE.items())
def test_a_form_that_cannot_be_extended_is_left_with_advice(repo, path, text):
    repo.commit({"AGENTS.md": OWN, path: text})
    assert f"Add `{COMMAND}` to {path} by hand" in init(repo).err
    assert repo.read(path) == text


def test_a_manager_that_calls_pre_commit_is_left_alone(repo):
    repo.commit({"AGENTS.md": OWN, ".husky/pre-commit": "pre-commit run\n"})
    assert "pre-commit install" not in init(repo).err
    assert repo.read(".husky/pre-commit") == "pre-commit run\n"
    assert "id: hygiene" in repo.read(".pre-commit-config.yaml")


def test_pre_commit_install_is_not_advised_where_it_would_refuse(repo):
    repo.commit({"AGENTS.md": OWN}).git("config", "core.hooksPath", ".githooks")
    for said in (init(repo).err, repo.run("doctor").out):
        assert "`pre-commit run` to .githooks/pre-commit" in said and "pre-commit install" not in said
