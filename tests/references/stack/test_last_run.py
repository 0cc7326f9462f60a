"""A second check of the same state does less, and still sees every change."""

import subprocess
import sys

import pytest

from tests.references.helper import messages
from tests.references.stack.test_changes import JEST, REACT

LOADED = """
import sys
from hygiene.checks.run import CheckOptions, run_on_paths
run_on_paths([sys.argv[1]], CheckOptions())
print("hygiene.manifests.projects" in sys.modules)
"""


def loads_manifests(repo):
    return subprocess.check_output([sys.executable, "-c", LOADED, repo.root], text=True).strip() == "True"


def test_a_second_check_reads_no_manifest(repo):
    repo.commit(REACT[0] | {"AGENTS.md": "Stack: React 18\n"})
    assert [loads_manifests(repo), loads_manifests(repo)] == [True, False]


def test_a_finding_comes_again(repo):
    repo.commit(REACT[0] | {"AGENTS.md": "Stack: React 18\n"}).commit(REACT[1])
    [first] = messages(repo)
    assert messages(repo) == [first]


@pytest.mark.parametrize("step", ["write", "commit"])
def test_a_change_is_seen(repo, step):
    repo.commit(REACT[0] | {"AGENTS.md": "Stack: React 18\n"})
    assert messages(repo.write(REACT[0])) == []
    assert len(messages(getattr(repo, step)(REACT[1]))) == 1


def test_an_edit_of_an_untracked_file_is_seen(repo):
    repo.commit(JEST[0] | {"AGENTS.md": "Tests: Jest\n"}).commit(JEST[1])
    assert messages(repo.write({"ci.yml": "run: npx jest\n"})) == []
    assert len(messages(repo.write({"ci.yml": "run: npx vitest\n"}))) == 1
