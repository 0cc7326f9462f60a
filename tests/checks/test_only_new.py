"""A baseline, --diff and --staged all compare findings in one way."""

import json
import shutil
from pathlib import Path

import pytest

BASELINE = ".hygiene-baseline.json"
OLD = "# Rules\n\nNever use Gulp for the build. Never use Bower.\n"
EXPIRED = "# One region\n\n- Status: accepted\n- Expires: 2026-01-01\n"
SAME = {
    "re-wrapped": {"AGENTS.md": "Never use Gulp\nfor the build.\nNever use Bower."},
    "made a list, in another order": {"AGENTS.md": "- **Never** use Bower\n- Never use `Gulp` for the build\n"},
    "a neighbour reworded": {"AGENTS.md": OLD.replace(". Never", ". It is slow. Never")},
    "moved to another file": {"AGENTS.md": "Never use Bower.", "web/AGENTS.md": "Never use Gulp for the build."},
    "renamed": {"AGENTS.md": "", "CLAUDE.md": OLD},
}
NEW = {
    "added to the paragraph": ({"AGENTS.md": OLD + "Never use Grunt.\n"}, "AGENTS.md:4"),
    "repeated": ({"AGENTS.md": OLD + "\nNever use Bower.\n"}, "AGENTS.md:5"),
    "copied": ({".cursorrules": "Never use Bower."}, ".cursorrules:1"),
}


@pytest.fixture(params=[(), ("--diff", "HEAD"), ("--staged",)], ids=["baseline", "diff", "staged"])
def new_after(request, repo):
    repo.commit({"AGENTS.md": OLD})
    if not request.param:
        repo.run("baseline")

    def findings(files, *paths):
        repo.write(files).git("add", "-A")
        return repo.findings(*request.param, *paths)

    return findings


@pytest.mark.parametrize("files", SAME.values(), ids=SAME)
def test_not_new(new_after, files):
    assert new_after(files) == new_after(files, list(files)[-1]) == []


@pytest.mark.parametrize(("files", "place"), NEW.values(), ids=NEW)
def test_new(new_after, files, place):
    assert new_after(files) == new_after(files, *files) == [f"absolute-perishable {place}"]


def test_a_baseline_is_sorted_and_holds_neither_lines_nor_words(repo):
    repo.write({"b/AGENTS.md": OLD, "a/AGENTS.md": OLD}).run("baseline")
    first = repo.read(BASELINE)
    rows = [list(entry.values()) for entry in json.loads(first)["findings"]]
    assert (rows, len(rows), "Gulp" in first) == (sorted(rows), 4, False)
    repo.write({"a/AGENTS.md": "\n\n" + OLD}).run("baseline")
    assert repo.read(BASELINE) == first


def test_prune_drops_and_follows_but_never_adds(repo):
    repo.write({"AGENTS.md": OLD}).run("baseline")
    repo.write({"AGENTS.md": "Never use Grunt.", "CLAUDE.md": "Never use Bower."}).run("baseline", "--prune")
    assert [entry["path"] for entry in json.loads(repo.read(BASELINE))["findings"]] == ["CLAUDE.md"]
    assert repo.findings() == ["absolute-perishable AGENTS.md:1"]


def test_prune_keeps_the_entries_of_a_file_that_it_cannot_read(repo):
    repo.write({"AGENTS.md": OLD}).run("baseline")
    repo.write({"AGENTS.md": b"\xff"}).run("baseline", "--prune")
    assert repo.write({"AGENTS.md": OLD}).findings() == []


def test_a_baseline_never_hides_an_ended_lease(repo):
    repo.write({"docs/adr/0001-a.md": EXPIRED})
    (found,) = repo.run("check", "--format", "json").json["findings"]
    assert "Not accepted: 1" in repo.run("baseline").err
    assert repo.run("check").code == 1
    assert repo.write({BASELINE: json.dumps({"version": 1, "findings": [found]})}).run("check").code == 1


def test_a_stored_baseline_and_config_still_open(repo):
    shutil.copytree(Path(__file__).parents[1] / "stored/adopted-v1", repo.root, dirs_exist_ok=True)
    assert repo.findings("--strict") == ["condition-unknown AGENTS.md:6"]
    assert len(repo.findings("--strict", "--no-baseline")) == 4


@pytest.mark.parametrize("text", ["<<<<<<< HEAD", "[]", '{"version": 2}', '{"version": 1, "findings": [1]}'])
def test_a_broken_baseline_is_one_clear_line(repo, text):
    result = repo.write({BASELINE: text}).run("check")
    assert (result.code, result.err.count("\n"), BASELINE in result.err) == (2, 1, True)


@pytest.mark.parametrize(
    "files",
    [{"docs/adr/0001-a.md": EXPIRED.replace("One", "A single")}, {"docs/decisions/0009-b.md": EXPIRED + "\nMore.\n"}],
)
def test_touching_or_moving_an_expired_record_is_shown_but_fails_nothing(repo, files):
    repo.commit({"docs/adr/0001-a.md": EXPIRED}).git("rm", "-q", "docs/adr/0001-a.md")
    result = repo.write(files).run("check", "--diff", "main")
    assert (result.code, "record-expired" in result.out, "the same in main" in result.out) == (0, True, True)
    assert "nothing fails this run" in result.err


def test_adding_an_expired_record_fails(repo):
    assert repo.commit().write({"docs/adr/0001-a.md": EXPIRED}).run("check", "--diff", "main").code == 1


def test_diff_compares_with_where_the_branch_began(repo):
    repo.commit({"AGENTS.md": OLD}).git("branch", "work")
    repo.commit({"AGENTS.md": ""}).git("checkout", "-q", "work")
    assert repo.findings("--diff", "main") == []


def test_staged_reads_the_index_even_before_the_first_commit(repo):
    repo.write({"rules.md": "Never use Gulp."})
    (repo.root / "AGENTS.md").symlink_to("rules.md")
    repo.git("add", "-A")
    assert repo.write({"rules.md": "", "CLAUDE.md": OLD}).findings("--staged") == ["absolute-perishable rules.md:1"]


BEFORE = {
    "AGENTS.md": "See `src/a.py` and [the guide](docs/guide.md).\n\nRun `npm run lint`.\n\nStack: React 18\n\n"
    "Follow ADR-0001.\n\nAlways use pnpm.\n\nFor now, never run the tests in parallel.\n",
    "src/a.py": "A = 1\n",
    "docs/guide.md": "Hello.\n",
    "package.json": '{"scripts": {"lint": "biome"}, "dependencies": {"react": "^18.0.0"}}',
}
AFTER = {
    "package.json": '{"scripts": {"check": "biome"}, "dependencies": {"react": "^19.0.0"}}',
    "docs/adr/0001-a.md": "# One region\n\n- Status: superseded by ADR-0002\n",
}
# What release 0.1.0 wrote for that repository.
RELEASED_ENTRIES = [
    ("absolute-perishable", "qsrkn491"),
    ("absolute-perishable", "ykyjdwns"),
    ("stale-reference", "3xctyxgc"),
    ("stale-reference", "k57z3j0p"),
    ("stale-reference", "nr1b2rhb"),
    ("stale-reference", "ph7fkdge"),
    ("stale-reference", "wzweyawn"),
]


def test_a_released_baseline_accepts_what_it_accepted(repo):
    repo.commit(BEFORE).git("rm", "-q", "src/a.py", "docs/guide.md")
    entries = [{"path": "AGENTS.md", "check": check, "fingerprint": name} for check, name in RELEASED_ENTRIES]
    repo.commit({**AFTER, BASELINE: json.dumps({"version": 1, "findings": entries})})
    assert repo.findings("--strict") == []
    assert len(repo.findings("--no-baseline")) == len(entries)
