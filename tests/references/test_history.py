import os

import pytest

from hygiene.repo import git
from tests.conftest import TODAY, Repo
from tests.references.helper import messages, move, remove, stale

FILES = {"AGENTS.md": "Rates are in `src/tax.py`.\n", "src/tax.py": "RATE = 19\n", "src/cart.py": "ITEMS = []\n"}


@pytest.fixture
def shop(repo):
    return repo.commit(FILES)


@pytest.fixture
def calls(monkeypatch):
    seen, run = [], git.run

    def counted(root, *args, **more):
        seen.append(args[0])
        return run(root, *args, **more)

    monkeypatch.setattr(git, "run", counted)
    return seen


def test_names_the_commit(shop):
    commit = remove(shop, "src/tax.py")
    shop.commit({"later.txt": ""})
    assert messages(shop) == [f"src/tax.py was removed in {commit} ({TODAY})"]
    assert shop.run("check").code == 1


def test_follows_moves(shop):
    commit = move(shop, "src/tax.py", "src/rates.py")
    move(shop, "src/rates.py", "lib/vat.py")
    assert messages(shop) == [f"src/tax.py was moved in {commit} ({TODAY}), and is now lib/vat.py"]
    remove(shop, "lib/vat.py")
    assert messages(shop) == [f"src/tax.py was removed in {commit} ({TODAY})"]


def test_follows_a_folder(shop):
    commit = move(shop.write({"AGENTS.md": "Code is in `src/`.\n"}), "src", "packages/shop")
    assert messages(shop) == [f"src/ was moved in {commit} ({TODAY}), and is now packages/shop"]


def test_a_path_must_follow_a_file_whose_tail_is_unchanged(shop):
    move(shop.write({"AGENTS.md": "Use `src/tax.py`.\n\nRead [it](src/tax.py).\n"}), "src", "shop/src")
    assert [finding["line"] for finding in stale(shop)] == [1, 3]


def test_deleted_but_not_committed(shop):
    (shop.root / "src/tax.py").unlink()
    assert messages(shop) == ["src/tax.py was removed in a change that is not committed yet"]
    assert messages(shop, "--staged") == []


def test_only_what_gitignore_covers_may_be_gone(shop):
    generated = {"src/tax.pyi": "", "src/tax.pyc": "", "out/a.txt": ""}
    shop.commit(generated | {"AGENTS.md": "See `src/tax.pyi`, `src/tax.pyc` and `./out`.\n"})
    commit = remove(shop.write({".gitignore": "*.py[cod]\nout/\n"}), *generated)
    assert messages(shop) == [f"src/tax.pyi was removed in {commit} ({TODAY})"]


def test_a_staged_move_fails_the_commit(shop):
    shop.git("mv", "src/tax.py", "src/vat.py")
    expected = ["src/tax.py was moved in a change that is not committed yet, and is now src/vat.py"]
    assert messages(shop) == messages(shop, "--staged") == expected
    assert shop.run("check", "--staged").code == 1


def test_only_the_change_that_removed_it_fails(shop):
    remove(shop, "src/tax.py")
    assert shop.run("check", "--diff", "HEAD~").code == 1
    shop.commit({"AGENTS.md": "# Shop\n\nAll the rates\nare in `src/tax.py`.\n"})
    assert shop.run("check", "--diff", "HEAD~").code == 0


def test_the_baseline_survives_a_move(shop):
    remove(shop.write({"AGENTS.md": "Read [the rates](src/tax.py).\n"}), "src/tax.py")
    shop.run("baseline")
    shop.write({"AGENTS.md": "", "docs/AGENTS.md": "First\nread [rates](../src/tax.py).\n"})
    assert shop.run("check").code == 0
    assert shop.write({"AGENTS.md": "Read [it](src/none.py).\n"}).run("check").code == 1


def test_a_shallow_clone_says_what_it_cannot_check(shop, tmp_path, monkeypatch):
    remove(shop.write({"CLAUDE.md": "Read [it](src/tax.py).\n"}), "src/tax.py")
    shop.git("clone", "-q", "--depth=1", shop.root.as_uri(), str(tmp_path / "clone"))
    clone = Repo(tmp_path / "clone", shop.capsys)
    monkeypatch.chdir(clone.root)
    assert messages(clone) == ["this links to src/tax.py, which does not exist"]
    result = clone.run("check")
    assert "shallow clone: cannot tell if history deleted 1 cited path" in result.out + result.err
    clone.git("fetch", "-q", "--unshallow")
    assert len(stale(clone)) == 2


def test_a_sparse_checkout_has_deleted_nothing(shop):
    shop.commit({"AGENTS.md": "Read [it](src/tax.py) in [here](src/).\n"}).git("sparse-checkout", "set", "docs")
    assert not (shop.root / "src").exists()
    assert messages(shop) == []


def test_a_submodule_is_not_looked_into(shop):
    shop.write({"AGENTS.md": "Read [it](kit/README.md).\n"})
    shop.git("update-index", "--add", "--cacheinfo", f"160000,{shop.git('rev-parse', 'HEAD')},kit")
    assert messages(shop) == []


def test_before_the_first_commit(repo):
    repo.write({"AGENTS.md": "See `src/a.py` and [b](b.md).\n"})
    assert messages(repo) == ["this links to b.md, which does not exist"]


def test_without_git_a_link_fails_only_beside_a_project(folder):
    folder.write({"AGENTS.md": "See `src/a.py` and [b](docs/b.md).\n", ".cursor/rules/a.mdc": ""})
    assert [finding["level"] for finding in stale(folder)] == ["notice"]
    assert [finding["level"] for finding in stale(folder.write({"src/c.py": ""}))] == ["warning"]


def test_kept_history_follows_the_branch(shop):
    shop.write({"AGENTS.md": "See `src/new.py`.\n"}).commit().git("switch", "-qc", "side")
    remove(shop.commit({"src/new.py": ""}), "src/new.py")
    assert len(stale(shop)) == 1
    shop.git("switch", "-q", "main")
    assert stale(shop) == []
    shop.git("switch", "-q", "side")
    assert len(stale(shop)) == 1


def test_git_is_asked_as_little_as_may_be(shop, calls):
    stale(shop)
    state_of_the_tree = ["ls-files", "rev-parse", "ls-files", "diff-index"]
    assert calls == state_of_the_tree
    old = {f"old/m{number}.py": f"{number}" for number in range(30)}
    remove(shop.commit(old | {"AGENTS.md": "".join(f"- `{path}`\n" for path in old)}), "old")
    assert len(stale(shop)) == 30
    assert calls.count("diff-tree") == 3  # the commits since the last run, the log, and the renames
    calls.clear()
    assert len(stale(shop)) == 30
    assert calls == state_of_the_tree


def test_no_cache_keeps_nothing(shop):
    remove(shop, "src/tax.py")
    assert len(stale(shop, "--no-cache")) == 1
    assert os.listdir(os.environ["HYGIENE_CACHE_DIR"]) == []
