"""Paths that have moved: when a namesake excuses one, and how `check --fix` repairs it."""

import pytest

from tests.references.helper import messages, move, remove

PAGE = "# Ovens\n\nHeat them slowly, and never leave one alone.\n"
# Each has the instruction file, its text, and the text once docs/ovens.md has moved to manual/kitchen/stoves.md.
REPAIRS = {
    "prose": ("AGENTS.md", "Read `docs/ovens.md`.", "Read `manual/kitchen/stoves.md`."),
    "with a dot": ("AGENTS.md", "Read ./docs/ovens.md.", "Read ./manual/kitchen/stoves.md."),
    "import": ("CLAUDE.md", "@docs/ovens.md", "@manual/kitchen/stoves.md"),
    "anchor": ("AGENTS.md", "[It](docs/ovens.md#ovens)", "[It](manual/kitchen/stoves.md#ovens)"),
    "label": (
        "web/AGENTS.md",
        "[`docs/ovens.md`](../docs/ovens.md)",
        "[`manual/kitchen/stoves.md`](../manual/kitchen/stoves.md)",
    ),
    "link beside it": ("docs/AGENTS.md", "[It](ovens.md)", "[It](../manual/kitchen/stoves.md)"),
    "command": ("AGENTS.md", "```sh\ncat docs/ovens.md\n```", "```sh\ncat manual/kitchen/stoves.md\n```"),
}


def fixed(repo, path="AGENTS.md"):
    repo.run("check", "--fix")
    return (repo.root / path).read_text()


@pytest.mark.parametrize(("path", "before", "after"), REPAIRS.values(), ids=REPAIRS)
def test_a_repair_keeps_the_authors_spelling(repo, path, before, after):
    move(repo.commit({path: f"{before}\n", "docs/ovens.md": PAGE}), "docs/ovens.md", "manual/kitchen/stoves.md")
    assert fixed(repo, path) == f"{after}\n"
    assert messages(repo) == []


def test_a_folder_and_a_glob_in_it_are_repaired(repo):
    move(
        repo.commit({"AGENTS.md": "See `docs/old/` and `docs/old/*.md`.\n", "docs/old/a.md": PAGE}), "docs/old", "book"
    )
    assert fixed(repo) == "See `book/` and `book/*.md`.\n"


@pytest.mark.parametrize(
    "successors",
    [
        {"a/one.md": PAGE, "b/two.md": PAGE},
        {"a/ovens.md": PAGE, "b/ovens.md": "# Other ovens\n"},
        {"docs/ovens/part.md": PAGE},
    ],
    ids=["two copies", "two namesakes", "split"],
)
def test_no_repair_guesses_between_successors(repo, successors):
    repo.commit({"AGENTS.md": "Read `docs/ovens.md`.\n", "docs/ovens.md": PAGE})
    remove(repo.write(successors), "docs/ovens.md")
    assert (fixed(repo), len(messages(repo))) == ("Read `docs/ovens.md`.\n", 1)


@pytest.mark.parametrize(
    ("old", "text", "is_stale"),
    [
        ("OVENS.md", "Read `OVENS.md`.", True),
        ("bin/bake.js", "Start `bin/bake.js`.", True),
        ("bake.js", "Run `node bake.js`.", True),
        ("bake.js", "Baking is done by `bake.js`.", False),
    ],
)
def test_a_move_that_keeps_the_name(repo, old, text, is_stale):
    move(repo.commit({"AGENTS.md": f"{text}\n", old: PAGE}), old, f"kitchen/{old}")
    assert len(messages(repo)) == is_stale


def test_a_path_may_have_meant_each_packages_own(repo):
    remove(repo.commit({"AGENTS.md": "Export from `src/all.ts`.\n", "src/all.ts": "1", "web/src/all.ts": "2"}), "src")
    assert messages(repo) == []


def test_a_file_that_has_learnt_of_the_new_folder_counts_from_it(repo):
    move(repo.commit({"AGENTS.md": "Use `src/tax.py`.\n", "src/tax.py": PAGE}), "src", "shop/src")
    assert messages(repo.commit({"AGENTS.md": "Paths count from `shop/`.\n\nUse `src/tax.py`.\n"})) == []


def test_an_export_of_the_projects_package_is_no_folder(repo):
    files = {"AGENTS.md": "Import `oven/timers`.\n", "package.json": '{"name": "oven"}', "lib/oven/timers/a.ts": "1"}
    remove(repo.commit(files), "lib")
    assert messages(repo) == []


def test_of_two_deletions_the_one_that_the_author_knew_is_cited(repo):
    repo.commit({"AGENTS.md": "Use `core/timers.py`.\n", "a/core/timers.py": "1"})
    first = remove(repo, "a")
    remove(repo.commit({"b/core/timers.py": "2"}), "b")
    assert first in messages(repo)[0]


def test_a_copied_skill_does_not_mean_what_was_deleted_before_it_came(repo):
    remove(repo.commit({"plans/a.md": PAGE, "a.py": ""}), "plans")
    assert messages(repo.commit({".claude/agents/planner.md": "Look in `plans/`.\n"})) == []


def test_a_file_that_was_cut_in_two_is_not_repaired(repo):
    rows = [f"step_{number} = {number}\n" for number in range(30)]
    repo.commit({"AGENTS.md": "See `src/steps.py`.\n", "src/steps.py": "".join(rows)}).git("rm", "-q", "src/steps.py")
    repo.commit({"src/early.py": "".join(rows[:20]), "src/late.py": "".join(rows[20:])})
    assert repo.run("check", "--fix").code == 1
    assert repo.read("AGENTS.md") == "See `src/steps.py`.\n"
