"""A real repository in a temporary folder, and the real command line."""

import json
import os
import shutil
import subprocess
from typing import NamedTuple

import pytest
from hypothesis import settings

from hygiene.cli.main import main

TODAY = "2026-12-25"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


class Repo:
    def __init__(self, root, capsys):
        self.root = root
        self.capsys = capsys

    def write(self, files):
        for path, content in files.items():
            target = self.root / path
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content if isinstance(content, bytes) else content.encode())
        return self

    def read(self, path):
        return (self.root / path).read_bytes().decode()

    def git(self, *args, env=None):
        done = subprocess.run(["git", *args], cwd=self.root, capture_output=True, env=os.environ | (env or {}))
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode().strip()

    def commit(self, files=None, day=TODAY, message="Change files"):
        self.write(files or {})
        self.git("add", "-A")
        moment = f"{day}T12:00:00Z"
        dates = {"GIT_AUTHOR_DATE": moment, "GIT_COMMITTER_DATE": moment}
        self.git("commit", "-q", "--allow-empty", "-m", message, env=dates)
        return self

    def run(self, *args):
        self.capsys.readouterr()
        code = main([str(arg) for arg in args])
        return Result(code, *self.capsys.readouterr())

    def findings(self, *args):
        """Each as "check path:line"."""
        found = self.run("check", "--format", "json", *args).json["findings"]
        return [f"{finding['check']} {finding['path']}:{finding['line']}" for finding in found]


@pytest.fixture(autouse=True)
def isolated(tmp_path_factory, monkeypatch):
    """Nothing of the developer's machine, or of the CI job that runs the tests, reaches them."""
    for name in list(os.environ):
        if name.startswith(("GIT_", "GITHUB_", "HYGIENE_")) or name in ("NO_COLOR", "FORCE_COLOR", "PYTHONUNBUFFERED"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HYGIENE_TODAY", TODAY)
    monkeypatch.setenv("HYGIENE_DEBUG", "1")
    monkeypatch.setenv("HYGIENE_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.com")


@pytest.fixture
def folder(tmp_path, monkeypatch, capsys):
    """The working directory, without git."""
    root = tmp_path / "repo"
    root.mkdir()
    monkeypatch.chdir(root)
    return Repo(root, capsys)


@pytest.fixture
def repo(folder):
    """The working directory, as a git repository with no commits yet."""
    folder.git("init", "-qb", "main")
    return folder


@pytest.fixture
def page():
    """A page in the Chromium on PATH, for tests marked `browser`."""
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-quic"])
        yield browser.new_page()
        browser.close()
