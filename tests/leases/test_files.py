"""`exists`, `missing`, `present` and `absent`, in real repositories."""

import pytest

from hygiene.repo.stored_tree import StoredTree
from hygiene.repo.tree import WorkingTree
from tests.leases.test_conditions import ask

LEASE = '- Leave old_client alone. <!-- hygiene: until absent "old_client" in ** -->\n'
USE = "import old_client\n"

# Each is a list of commits, where None deletes a file; then the condition, its truth, and words of the evidence.
HISTORIES = {
    "a mistyped folder": ([{"old/a.js": ""}], "missing olde/", None, "mistyped"),
    "a name without its folder": ([{"web/rollup.js": ""}], "missing rollup.js", None, "mistyped"),
    "brackets that are no set": ([{"a/i.js": ""}, {"a/i.js": None}], "missing a/[id].js", None, "mistyped"),
    "mistyped text": ([{"a.py": USE}], 'absent "old_cleint" in *.py', None, "mistyped"),
    "text that was only elsewhere": ([{"a.py": USE}, {"a.py": ""}], 'absent "old_client" in lib/', None, "mistyped"),
    "text only in the lease's file": ([{"AGENTS.md": USE}], 'absent "old_client" in **', None, "mistyped"),
    "text only in a copy of the rule": ([{"CLAUDE.md": LEASE}], 'absent "old_client" in **', None, "mistyped"),
    "a glob meant for any depth": ([{"a/b.py": USE}], 'absent "old_client" in *.py', None, "write **/*.py"),
    "still used": ([{"a.py": USE, "b.py": USE}, {"a.py": ""}], 'absent "old_client" in *.py', False, "b.py holds"),
    "used in UTF-16": ([{"a.py": USE.encode("utf-16")}], 'absent "old_client" in *.py', False, "a.py holds"),
    "used in vendored code": ([{"vendor/a.py": USE}], 'absent "old_client" in **/*.py', False, "vendor/a.py"),
    "not yet present": ([{"a.py": ""}], 'present "new_client" in *.py', False, "no file"),
    "no pattern": ([{"a.py": USE}], 'present "old.client" in *.py', False, "no file"),
    "present only in the rule": ([{"CLAUDE.md": LEASE}], 'present "old_client" in **', False, "no file"),
    "only in a fixture": ([{"t/fixtures/go.mod": ""}], "exists **/go.mod", False, "nothing matches"),
    "a fixture asked for": ([{"t/fixtures/go.mod": ""}], "exists **/fixtures/*.mod", True, "go.mod exists"),
    "a deleted folder": ([{"old/a.js": ""}, {"old/a.js": None}], "missing old/", True, "old/a.js is gone"),
    "deleted vendored code": ([{"vendor/x/a": ""}, {"vendor/x/a": None}], "missing vendor/x", True, "is gone"),
    "brackets in a name": ([{"[id]/a": ""}, {"[id]/a": None}], "missing [id]/*", True, "is gone"),
    "the last use removed": ([{"a.py": USE}, {"a.py": ""}], 'absent "old_client" in *.py', True, "a.py once did"),
    "its file deleted": ([{"s/a.py": USE}, {"s/a.py": None}], 'absent "old_client" in s', True, "s/a.py once did"),
    "the rule written since": (
        [{"a.py": USE}, {"a.py": ""}, {"AGENTS.md": LEASE, "CLAUDE.md": LEASE}],
        'absent "old_client" in **',
        True,
        "a.py once did",
    ),
    "present": ([{"a.py": USE}], 'present "import old_client" in *.py', True, "a.py holds"),
}


@pytest.mark.parametrize(("commits", "terms", "truth", "words"), HISTORIES.values(), ids=HISTORIES)
def test_answer(repo, commits, terms, truth, words):
    for files in commits:
        for path in (path for path, content in files.items() if content is None):
            repo.git("rm", "-q", path)
        repo.commit({path: content for path, content in files.items() if content is not None})
    for tree in (WorkingTree(repo.root), StoredTree.at(str(repo.root), "HEAD")):
        found = ask(tree, terms)
        assert found.truth is truth
        assert words in found.evidence


def test_a_removal_counts_before_it_is_committed(repo):
    repo.commit({"a.py": USE}).write({"a.py": ""})
    assert ask(WorkingTree(repo.root), 'absent "old_client" in *.py').truth is True


def test_a_file_that_git_has_let_go_is_not_gone(repo):
    repo.commit({"out/a.js": ""}).git("rm", "-r", "--cached", "out")
    repo.commit({".gitignore": "out\n", "AGENTS.md": "- Keep it. <!-- hygiene: until missing out/*.js -->\n"})
    assert repo.findings() == ["condition-unknown AGENTS.md:1"]


def test_an_untracked_file_is_not_searched(repo):
    repo.commit().write({"scratch.py": USE})
    assert ask(WorkingTree(repo.root), 'present "old_client" in *.py').truth is False


def test_a_file_too_large_to_search_is_unknown(repo, monkeypatch):
    monkeypatch.setattr("hygiene.leases.files.MAX_SEARCHED_BYTES", 3)
    repo.commit({"a.py": USE})
    assert ask(WorkingTree(repo.root), 'absent "old_client" in *.py').truth is None


def test_nothing_is_gone_without_a_history(folder):
    truth, why = ask(WorkingTree(folder.root), "missing old/")
    assert truth is None
    assert "without a git history" in why


def test_a_shallow_clone_says_so(repo, tmp_path):
    repo.commit({"a.py": USE}).commit({"a.py": ""})
    repo.git("clone", "-q", "--depth=1", repo.root.as_uri(), str(tmp_path / "clone"))
    truth, why = ask(WorkingTree(tmp_path / "clone"), 'absent "old_client" in *.py')
    assert truth is None
    assert "shallow clone" in why


@pytest.mark.parametrize("terms", ["missing old/", "exists old/*.py", 'absent "old_client" in **/*.py'])
def test_what_is_not_checked_out_is_unknown(repo, terms):
    repo.commit({"old/a.py": USE, "new/b.py": ""}).git("sparse-checkout", "set", "new")
    assert ask(WorkingTree(repo.root), terms) == (None, "old/a.py is not checked out")


@pytest.mark.parametrize("terms", ["missing libs/ui/a.py", "missing libs/**/*.py", 'absent "old_client" in libs'])
def test_what_moved_into_a_submodule_is_unknown(repo, terms):
    repo.commit({"libs/ui/a.py": USE}).git("rm", "-qr", "libs")
    repo.commit({".gitmodules": '[submodule "ui"]\n\tpath = libs/ui\n'})
    truth, why = ask(WorkingTree(repo.root), terms)
    assert truth is None
    assert "submodule libs/ui" in why


def test_a_swept_rule_does_not_keep_its_own_text_alive(repo):
    repo.commit({"AGENTS.md": LEASE, "a.py": USE})
    assert repo.findings() == []
    repo.commit({"a.py": ""}).run("sweep")
    assert "old_client" not in repo.read("AGENTS.md")
    assert "a.py once did" in repo.commit().run("check").out
