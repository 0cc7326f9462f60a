import pytest

from hygiene.repo import git
from hygiene.repo.gitignore import Gitignore
from hygiene.repo.tree import WorkingTree

KEPT = {
    "a letter outside the brackets": ("*.py[cod]", "src/shapes.pyi"),
    "another first letter": ("[Bb]in/", "win/setup.ps1"),
    "a file named like an ignored folder": ("build/", "tools/build"),
    "taken back": ("*.log\n!keep.log", "keep.log"),
    "taken back from a folder's files": ("notes/*\n!notes/todo.md", "notes/todo.md"),
    "taken back from any depth": ("notes/**\n!notes/todo.md", "notes/todo.md"),
    "all but one kind of file": ("*\n!*/\n!*.py", "src/cart.py"),
    "anchored elsewhere": ("/out", "web/out/a.js"),
    "a comment": ("#a.md", "#a.md"),
    "a leading space is a letter": (" a.md", "a.md"),
}
IGNORED = {
    "a letter in the brackets": ("*.py[cod]", "src/shapes.pyc"),
    "either case": ("[Bb]in/", "app/Bin/setup.ps1"),
    "a negated class": ("v[!0-9].md", "vx.md"),
    "an escaped mark": ("\\#draft.md", "#draft.md"),
    "a folder itself": ("build/", "tools/build/"),
    "taking back a folder leaves its files": ("*.log\n!logs", "logs/a.log"),
    "after lines that make no sense": ("!\n[z-a]\nhalf\\\n*.log", "a.log"),
}


def verdicts(repo, path):
    """Ours, and git's own."""
    return Gitignore(WorkingTree(repo.root)).covers(path), git.ignored_by(repo.root, path) is not None


@pytest.mark.parametrize(("patterns", "path"), KEPT.values(), ids=KEPT)
def test_kept(repo, patterns, path):
    assert verdicts(repo.write({".gitignore": patterns}), path) == (False, False)


@pytest.mark.parametrize(("patterns", "path"), IGNORED.values(), ids=IGNORED)
def test_ignored(repo, patterns, path):
    assert verdicts(repo.write({".gitignore": patterns}), path) == (True, True)


def test_the_nearest_file_decides(repo):
    repo.write({".gitignore": "*.log", "web/.gitignore": "!keep.log\n/out"})
    assert verdicts(repo, "web/keep.log") == verdicts(repo, "out/a.js") == (False, False)
    assert verdicts(repo, "web/other.log") == verdicts(repo, "web/out/a.js") == (True, True)


def test_a_line_of_many_stars_does_not_hang(repo):
    assert not Gitignore(WorkingTree(repo.write({".gitignore": "*a" * 40 + "b"}).root)).covers("a" * 200)
