"""A run that remembers an earlier one finds just what a run from nothing does."""

import random
import shutil

import pytest

from hygiene.checks.stale.paths import check as path_check
from tests.references.helper import stale

AGENTS = """\
Read `docs/ovens.md`, [the steps](docs/bread.md#steps) and `plans/`.

Call `heat_oven()`, which `src/oven.py:9` holds, and run `npm run bake`.

The 5 recipes in `recipes/` need `/proof-dough`, as ADR-0002 says.

We use React 18 and `left-pad`.
"""
MANIFEST = '{"scripts": {"bake": "x"}, "dependencies": {"react": "^18.0.0", "left-pad": "1"}}'
FILES = {
    "AGENTS.md": AGENTS,
    ".cursor/rules/web.mdc": "---\nglobs: web/**\n---\n\nBe brief.\n",
    ".claude/skills/proof-dough/SKILL.md": "Wait an hour.\n",
    "docs/ovens.md": "# Ovens\n\nHeat them slowly.\n",
    "docs/bread.md": "# Bread\n\n## Steps\n",
    "docs/adr/0002-night.md": "# 2. Bake at night\n\n## Status\n\nAccepted\n",
    "package.json": MANIFEST,
    "plans/a.md": "Soon.\n",
    "src/oven.py": "def heat_oven():\n" + "    pass\n" * 9,
    "src/pad.js": "require('left-pad');\n",
    "web/a.ts": "let a;\n",
} | {f"recipes/r{number}.py": f"{number}\n" for number in range(5)}
EDITS = [
    {"src/oven.py": "def warm_oven():\n    pass\n"},
    {"src/other.py": "heat_oven()\n"},
    {"src/pad.js": "\n"},
    {"docs/bread.md": "# Bread\n\n## Method\n"},
    {"recipes/new.py": "new\n"},
    {"package.json": MANIFEST.replace("bake", "roast").replace("18", "19").replace("left-pad", "pad")},
    {"AGENTS.md": f"# Kitchen\n\n{AGENTS}"},
    {".gitignore": "plans/\n"},
    {"book/ovens.md": FILES["docs/ovens.md"]},
]


def take_a_step(repo, chance):
    path = chance.choice([path for path in FILES if path != "AGENTS.md"] + ["src/other.py", "book/ovens.md"])
    step = chance.choice(["edit", "edit", "delete", "delete", "restore", "tidy", "stage", "commit", "commit", "undo"])
    if step == "edit":
        repo.write(chance.choice(EDITS))
    elif step == "delete":
        (repo.root / path).unlink(missing_ok=True)
    elif step == "restore":
        repo.write({path: FILES.get(path, "")})
    elif step == "tidy":
        shutil.rmtree(repo.root / "plans", ignore_errors=True)
    elif step == "undo" and repo.git("rev-list", "--count", "HEAD") != "1":
        repo.git("reset", "-q", "--hard", "HEAD^")
    else:
        repo.git("add", "-A")
        if step == "commit":
            repo.git("commit", "-q", "--allow-empty", "-m", "Change")


@pytest.mark.parametrize("seed", range(4))
def test_memory_changes_no_finding(repo, seed):
    chance = random.Random(seed)
    repo.commit(FILES)
    seen = set()
    for _ in range(20):
        for _ in range(chance.randint(1, 3)):
            take_a_step(repo, chance)
        flags = chance.choice([[], [], ["--staged"]])
        findings = stale(repo, *flags)
        afresh = stale(repo, "--no-cache", *flags)
        assert [finding["message"] for finding in findings] == [finding["message"] for finding in afresh]
        assert findings == afresh
        seen |= {finding["line"] for finding in findings}
    assert len(seen) > 1


def test_a_commit_that_touches_nothing_cited_is_not_judged(repo, monkeypatch):
    repo.commit(FILES).git("rm", "-q", "docs/ovens.md")
    before = stale(repo.commit())
    monkeypatch.delattr(path_check, "check_paths")
    assert len(before) == 1
    assert stale(repo.commit({"web/a.ts": "let b;\n"})) == before


def test_an_edit_that_git_does_not_report_is_judged(repo):
    repo.commit(FILES).git("rm", "-q", "docs/ovens.md")
    assert [finding["line"] for finding in stale(repo.commit())] == [1]
    repo.git("update-index", "--assume-unchanged", "AGENTS.md")
    assert [finding["line"] for finding in stale(repo.write({"AGENTS.md": f"# Kitchen\n\n{AGENTS}"}))] == [3]


def test_what_a_sparse_checkout_hid_is_judged_once_it_is_in_sight(repo):
    repo.commit(FILES).commit({"docs/bread.md": "# Bread\n"}).git("sparse-checkout", "set", "src")
    assert "sparse checkout: cannot check" in repo.run("check").err
    repo.git("sparse-checkout", "disable")
    assert [finding["line"] for finding in stale(repo)] == [1]
