"""A clone of depth 1, which has only the two commits that --diff compares."""

import pytest

from tests.references.helper import messages

TEXT = "".join(f"step_{number} = {number}\n" for number in range(20))
AGENTS = "Read `src/oven.py` and `Dockerfile`.\n\nCall `heat_oven()`.\n"


@pytest.fixture
def base(repo):
    """The commit before one that moved a file, deleted another and removed a function."""
    repo.commit({"AGENTS.md": AGENTS, "src/oven.py": TEXT, "Dockerfile": "FROM a\n", "a.py": "def heat_oven(): ...\n"})
    repo.git("rm", "-q", "src/oven.py", "Dockerfile")
    repo.commit({"lib/oven.py": TEXT, "a.py": "\n"})
    commits = repo.git("rev-list", "HEAD")
    repo.write({".git/shallow": f"{commits}\n"})
    return commits.split()[-1]


def test_a_diff_proves_what_happened_between_them(repo, base):
    assert messages(repo, "--diff", base) == [
        f"src/oven.py was moved after {base[:9]}, and is now lib/oven.py",
        f"Dockerfile was removed after {base[:9]}",
        f"heat_oven was removed from a.py after {base[:9]}, and no source file holds it now",
    ]
    repo.run("check", "--diff", base, "--fix")
    assert repo.read("AGENTS.md") == AGENTS.replace("src/", "lib/")


@pytest.mark.usefixtures("base")
def test_a_plain_check_says_what_it_cannot_tell(repo):
    result = repo.run("check")
    assert result.code == 0
    assert "cannot tell if history deleted 2 cited paths" in result.err
    assert "cannot tell if cited names" in result.err
