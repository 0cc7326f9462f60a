from datetime import date

from hygiene.repo import git
from hygiene.repo.history import History, LineOrigin, recent_renames
from hygiene.repo.tree import WorkingTree
from tests.conftest import TODAY

DAY = date.fromisoformat(str(TODAY))


def history(repo):
    return History(WorkingTree(repo.root))


def test_a_plain_folder_has_no_history(folder):
    found = history(folder.write({"a.md": "one\n"}))
    assert (found.complete, found.shallow, found.tip) == (False, False, None)
    assert (found.blame("a.md"), found.renamed_to("b.md")) == ({}, None)


def test_before_the_first_commit(repo):
    assert (history(repo).complete, history(repo).tip, git.commit_id(repo.root)) == (True, None, None)


def test_blame_gives_each_committed_line_its_commit(repo):
    first = git.commit_id(repo.commit({"a.md": "one\nthree\n"}).root)
    second = git.commit_id(repo.commit({"a.md": "one\ntwo\nthree\n"}).root)
    repo.write({"a.md": "one\ntwo\nthree\nfour\n"})
    old, new = LineOrigin(first, DAY), LineOrigin(second, DAY)
    assert history(repo).blame("a.md") == {1: old, 2: new, 3: old}
    assert git.parents(repo.root, second) == [first]


def test_a_file_is_followed_through_renames_until_it_is_deleted(repo):
    repo.commit({"R1 é.md": "one\n"}).git("mv", "R1 é.md", "b.md")
    repo.commit().git("mv", "b.md", "c.md")
    assert history(repo.commit()).renamed_to("R1 é.md") == "c.md"
    assert history(repo).last_changed(["c.md"]) == {"c.md": DAY}
    repo.git("rm", "-q", "c.md")
    assert history(repo.commit()).renamed_to("R1 é.md") is None


def test_recent_renames_count_from_the_folder_and_end_with_the_staged(repo):
    repo.commit({"web/a.md": "one\n"}).git("mv", "web/a.md", "web/b.md")
    repo.commit().git("mv", "web/b.md", "web/c.md")
    assert recent_renames(repo.root / "web", 10) == [("a.md", "b.md"), ("b.md", "c.md")]


def test_tells_which_line_ends_git_added(repo):
    repo.commit({".gitattributes": "a.md eol=crlf\n", "a.md": "one\r\n", "b.md": "one\n"})
    tracked = git.tracked_files(repo.root, ["a.md", "b.md", "new.md"])
    assert tracked == {"a.md": git.TrackedFile("100644", True), "b.md": git.TrackedFile("100644", False)}
