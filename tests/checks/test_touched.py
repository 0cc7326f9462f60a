"""What the hook checks of a repository, given what is staged."""

import pytest

from hygiene.checks.touched import touched_part
from hygiene.repo.stored_tree import StoredTree
from hygiene.survey.load import load

AGENTS = (
    "Never use Gulp.\n\nSee `src/text.py` and `api/routes/`.\n\nKeep it. <!-- hygiene: until exists src/new.py -->\n"
)
# Each has the staged files, and the references that are checked; None for everything.
CHANGES = {
    "a source that nothing cites": ({"src/other.py": "B = 2\n"}, []),
    "a page": ({"README.md": "Hello.\n"}, []),
    "a cited source": ({"src/text.py": "A = 2\n"}, ["src/text.py"]),
    "a new file in a cited folder": ({"api/routes/b.py": ""}, ["api/routes"]),
    "a manifest": ({"package.json": "{}"}, None),
    "a tool's config": ({"vite.config.ts": ""}, None),
    "an instruction file": ({"CLAUDE.md": "Be brief.\n"}, None),
    "a record": ({"docs/adr/0001-a.md": "# A\n\n- Status: accepted\n"}, None),
}


@pytest.fixture
def shop(repo):
    return repo.commit({"AGENTS.md": AGENTS, "src/text.py": "A = 1\n", "src/other.py": "", "api/routes/a.py": ""})


@pytest.mark.parametrize(("files", "expected"), CHANGES.values(), ids=CHANGES)
def test_the_part_that_is_checked(shop, files, expected):
    shop.write(files).git("add", "-A")
    survey = load(StoredTree.staged(str(shop.root)))
    part = touched_part(survey)
    if expected is None:
        assert part is survey
    else:
        (file,) = part.files
        assert [reference.target.rstrip("/") for reference in file.references] == expected
        assert [rule.text for rule in file.rules] == ["Keep it."]


def test_a_source_can_still_end_a_lease(shop):
    shop.write({"src/new.py": ""}).git("add", "-A")
    assert shop.findings("--pre-commit", "src/new.py") == ["condition-met AGENTS.md:5"]
