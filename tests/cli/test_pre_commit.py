"""The hook, run by the real pre-commit and a real `git commit`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

PROJECT = Path(__file__).parents[2]
CONFIG = ".pre-commit-config.yaml"
BAN = "Never use Gulp.\n"
AGENTS = "Run `scripts/seed.sh` first.\n\nHelpers live in `src/text.py`.\n\nStack: React 18\n"
SHOP = {
    "AGENTS.md": AGENTS,
    "scripts/seed.sh": "echo seed\n",
    "src/text.py": "WIDTH = 80\n",
    "package.json": '{"dependencies": {"react": "^18.2.0"}}\n',
}
EXPIRED_RECORD = "# One region\n\n- Status: accepted\n- Expires: 2026-01-01\n"
EXPIRED_RULE = "- Keep Deno. <!-- hygiene: until 2026-01-01 id=deno -->\n"


def run(*command):
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    return done.returncode, done.stdout


def pre_commit(*arguments):
    return run(sys.executable, "-m", "pre_commit", *arguments)


def commit(repo, files=None):
    repo.write(files or {}).git("add", "-A")
    return run("git", "commit", "-m", "Change")


def assert_passes(result):
    assert result[0] == 0, result[1]


def assert_fails(result, *words):
    assert (result[0], [word for word in words if word not in result[1]]) == (1, []), result[1]


def publish(target):
    shutil.copytree(PROJECT / "hygiene", target / "hygiene", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".pre-commit-hooks.yaml"):
        shutil.copy(PROJECT / name, target)
    for step in ("init -q", "add -A", "commit -qm Release", "tag v1"):
        subprocess.run(["git", *step.split()], cwd=target, check=True)


@pytest.fixture(autouse=True)
def own_store(tmp_path, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "pre-commit"))


@pytest.fixture
def install(repo, monkeypatch):
    """Commits some files and turns on the published hook, which runs the hygiene under test without installing it."""
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)

    def install(files, /, **settings):
        (hook,) = yaml.safe_load((PROJECT / ".pre-commit-hooks.yaml").read_text())
        hooks = [hook | {"language": "system"} | settings]
        repo.write({CONFIG: yaml.safe_dump({"repos": [{"repo": "local", "hooks": hooks}]})})
        if files:
            repo.commit(files)
        assert_passes(pre_commit("install", "-t", "pre-commit", "-t", "pre-merge-commit"))

    return install


def test_the_published_hook_fails_the_guilty_commit_and_not_the_next(repo, tmp_path):
    publish(tmp_path / "published")
    config = f"repos:\n- repo: {tmp_path / 'published'}\n  rev: v1\n  hooks:\n  - id: hygiene\n"
    repo.commit({CONFIG: config, **SHOP})
    assert_passes(pre_commit("install"))

    def force_and_mend_a_typo():
        repo.git("commit", "--no-verify", "-m", "Force")
        assert_passes(commit(repo, {"AGENTS.md": repo.read("AGENTS.md") + "\nBe brief.\n"}))

    repo.git("rm", "-q", "scripts/seed.sh")
    assert_fails(commit(repo), "AGENTS.md:1", "scripts/seed.sh")
    force_and_mend_a_typo()
    repo.git("mv", "src/text.py", "src/words.py")
    assert_fails(commit(repo), "AGENTS.md:3", "src/words.py", "1 warning")
    force_and_mend_a_typo()
    assert_fails(commit(repo, {"package.json": SHOP["package.json"].replace("18", "19")}), "AGENTS.md:5", "1 warning")
    force_and_mend_a_typo()
    assert_fails(pre_commit("run", "--all-files"), "3 warnings")


def test_a_removed_function_fails_its_commit_and_not_the_next(repo, install):
    install({"AGENTS.md": "Call `open_till()`.\n", "till.py": "def open_till():\n    pass\n"})
    assert_fails(commit(repo, {"till.py": "def start_till():\n    pass\n"}), "AGENTS.md:1", "start_till")
    repo.git("commit", "--no-verify", "-m", "Force")
    assert_passes(commit(repo, {"AGENTS.md": "First call `open_till()`.\n", "till.py": "# open the till\n"}))


def test_a_commit_with_no_finding_prints_nothing(repo, install):
    install({"AGENTS.md": BAN, "docs/adr/0001-a.md": EXPIRED_RECORD})
    code, output = commit(repo, {"README.md": BAN, "vendor/AGENTS.md": BAN})
    assert (code, "Passed" in output, "Read " in output) == (0, True, False), output


def test_the_first_commit_with_links_and_odd_names(repo, install):
    install(None)
    (repo.root / "CLAUDE.md").symlink_to("house/rules.text")
    many = {f".cursor/rules/{number}.mdc": BAN for number in range(20)}
    assert_fails(commit(repo, {"house/rules.text": BAN, ".cursorrules": BAN, **many}), "22 warnings")


def test_a_bare_rule_is_shown_as_it_is_written(repo, install):
    install({"AGENTS.md": "- Never shorten words.\n"})
    rules = "".join(f"- Never abbreviate names in part {number}.\n" for number in range(12))
    code, output = commit(repo, {"AGENTS.md": "- Never shorten words.\n" + rules})
    assert (code, output.count("notice[absolute-convention]")) == (0, 12), output


def test_a_passed_date_blocks_only_a_change_to_that_rule_or_record(repo, install):
    install({"AGENTS.md": EXPIRED_RULE, "docs/adr/0001-a.md": EXPIRED_RECORD})
    repo.git("mv", "docs/adr/0001-a.md", "docs/adr/0002-a.md")
    assert_passes(commit(repo, {"AGENTS.md": "- Be brief.\n" + EXPIRED_RULE}))
    assert_fails(commit(repo, {"AGENTS.md": EXPIRED_RULE.replace("Keep", "Prefer")}), "rule-expired", "1 error")
    repo.git("reset", "-q", "--hard")
    assert_fails(commit(repo, {"docs/adr/0002-a.md": EXPIRED_RECORD + "\nMore.\n"}), "record-expired", "1 error")


def test_only_what_goes_into_the_commit_counts(repo, install):
    install(SHOP)
    (repo.root / "scripts/seed.sh").unlink()
    repo.write({"src/text.py": "WIDTH = 100\n", "CLAUDE.md": BAN})
    assert_passes(run("git", "commit", "-m", "Widen", "src/text.py"))
    assert_fails(run("git", "commit", "-am", "Tidy"), "scripts/seed.sh", "1 warning")


def test_run_by_hand(repo, install):
    install({**SHOP, "web/AGENTS.md": BAN})
    assert_passes(pre_commit("run", "--files", "src/text.py", "AGENTS.md"))
    assert_fails(pre_commit("run", "--files", "web/AGENTS.md"), "Gulp")
    repo.write({"web/AGENTS.md": BAN + "\nBe brief.\n"}).git("add", "-A")
    assert_passes(pre_commit("run"))
    assert_fails(pre_commit("run", "--all-files"), "Gulp")
    repo.git("rm", "-q", "scripts/seed.sh")
    assert_fails(pre_commit("run"), "scripts/seed.sh", "1 warning")


def test_all_files_from_another_tools_hook(repo, install):
    install({**SHOP, "web/AGENTS.md": BAN})
    repo.write({".git/hooks/pre-commit": f"#!/bin/sh\nexec '{sys.executable}' -m pre_commit run --all-files\n"})
    assert_fails(commit(repo, {"src/text.py": ""}), "Gulp")


def test_a_range_of_commits(repo, install):
    install({**SHOP, "web/AGENTS.md": BAN})
    repo.git("checkout", "-qb", "work")
    repo.git("rm", "-q", "scripts/seed.sh")
    repo.git("commit", "--no-verify", "-m", "Force")
    assert_fails(pre_commit("run", "--from-ref", "main", "--to-ref", "HEAD"), "scripts/seed.sh", "1 warning")
    assert_passes(pre_commit("run", "--from-ref", "work", "--to-ref", "main"))
    repo.git("checkout", "-q", "main")
    assert_fails(pre_commit("run", "--from-ref", "main", "--to-ref", "work"), "scripts/seed.sh", "1 warning")


@pytest.mark.parametrize("stop", [[], ["--no-commit"]], ids=["at once", "committed later"])
def test_a_merge_answers_for_what_neither_parent_has(repo, install, stop):
    def merge(branch):
        result = run("git", "merge", "--no-edit", *stop, branch)
        return run("git", "commit", "--no-edit") if stop else result

    repo.commit({"src/a.py": "A = 1\n"})
    for branch, files in {"bans": {"CLAUDE.md": BAN}, "cites": {"AGENTS.md": "See `src/a.py`.\n"}}.items():
        repo.git("checkout", "-qb", branch, "main")
        repo.commit(files)
    repo.git("checkout", "-q", "main")
    repo.git("rm", "-q", "src/a.py")
    install({"src/b.py": "print('new')\n"})
    assert_passes(merge("bans"))
    assert_fails(merge("cites"), "src/a.py", "1 warning")


SETTINGS = {
    "exclude": ({"exclude": "^web/"}, 0),
    "files": ({"files": "^api/"}, 0),
    "--fail-on": ({"args": ["--fail-on", "error"]}, 0),
    "--strict": ({"args": ["--strict"]}, 1),
    "--staged": ({"args": ["--staged"]}, 1),
    "--diff": ({"args": ["--diff", "main"]}, 1),
    "--discovered-only": ({"args": ["--discovered-only"]}, 1),
    "a file": ({"args": ["CLAUDE.md"]}, 1),
    "no file names": ({"pass_filenames": False}, 1),
}


@pytest.mark.parametrize(("settings", "expected"), SETTINGS.values(), ids=SETTINGS)
def test_users_own_settings(repo, install, settings, expected):
    install({"web/AGENTS.md": "See `src/a.py`.\n", "src/a.py": "", "CLAUDE.md": BAN}, **settings)
    repo.git("rm", "-q", "src/a.py")
    code, output = commit(repo)
    assert (code, "Gulp" in output) == (expected, False), output


def test_fix_in_the_hook_repairs_the_file_and_the_next_try_passes(repo, install):
    install(SHOP, args=["--fix"])
    repo.git("mv", "src/text.py", "src/words.py")
    assert_fails(commit(repo), "Repaired 1 finding", "not staged yet")
    assert_passes(commit(repo))
    assert repo.read("AGENTS.md") == AGENTS.replace("text.py", "words.py")
