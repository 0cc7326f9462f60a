"""The published hook, installed by the real pre-commit and run by a real `git commit`."""

import shutil
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).parents[2]
BAN = "Never use Gulp.\n"


def publish(target):
    shutil.copytree(PROJECT / "hygiene", target / "hygiene", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".pre-commit-hooks.yaml"):
        shutil.copy(PROJECT / name, target)
    for step in ("init -q", "add -A", "commit -qm Release", "tag v1"):
        subprocess.run(["git", *step.split()], cwd=target, check=True)


def test_the_hook(repo, tmp_path, monkeypatch):
    def commit(files):
        repo.write(files).git("add", "-A")
        done = subprocess.run(["git", "commit", "-m", "Change"], capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    publish(tmp_path / "published")
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "pre-commit"))
    config = f"repos:\n- repo: {tmp_path / 'published'}\n  rev: v1\n  hooks:\n  - id: hygiene\n"
    expired = "# One region\n\n- Status: accepted\n- Expires: 2026-01-01\n"
    repo.commit({".pre-commit-config.yaml": config, "docs/adr/0001-a.md": expired, "house/rules.text": BAN})
    subprocess.run([sys.executable, "-m", "pre_commit", "install"], check=True)

    code, output = commit({"AGENTS.md": "Be brief.\n", "README.md": BAN, "vendor/AGENTS.md": BAN})
    assert (code, "Passed" in output) == (0, True), output

    (repo.root / "CLAUDE.md").symlink_to("house/rules.text")
    many = {f".cursor/rules/{number}.mdc": BAN for number in range(20)}
    code, output = commit({".cursorrules": BAN, **many})
    assert (code, output.count("warning[absolute-perishable]"), output.count(" Read ")) == (1, 22, 1), output
    assert "record-expired" not in output

    repo.git("reset", "-q", "--hard")
    code, output = commit({"docs/adr/0001-a.md": expired + "\nMore.\n"})
    assert (code, "record-expired" in output) == (1, True), output
