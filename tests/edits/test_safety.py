"""An edit is safe to repeat and to merge, and writes only where git will see it."""

import pytest

from hygiene.documents.fingerprint import fingerprint
from hygiene.repo.hiding import Hidden
from hygiene.repo.tree import WorkingTree
from hygiene.sweep import remove
from tests.edits.helper import ENDED, files, held_rules, listed, record, refused


def leased(words, name, terms="until 2026-06-01"):
    return f"- Never use {words}. <!-- hygiene: {terms} id={name} -->\n"


def conflict(ours, theirs):
    return f"<<<<<<< ours\n{ours}=======\n{theirs}>>>>>>> theirs\n"


GRUNT = leased("Grunt", "grunt")
IN_CONFLICT = conflict("- Tabs.\n", "- Spaces.\n")
CONFLICTS = {
    "the rule's file": ({"AGENTS.md": f"{GRUNT}\n{IN_CONFLICT}"}, "AGENTS.md:1"),
    "the file of a copy": ({"AGENTS.md": GRUNT, "CLAUDE.md": f"{GRUNT}\n{IN_CONFLICT}"}, "AGENTS.md:1"),
    "a record": ({".decisions/0001-a.md": record() + IN_CONFLICT}, "1"),
    "an ADR": ({"docs/adr/0001-a.md": f"# 1. Queue\n\nStatus: accepted\n\n{IN_CONFLICT}"}, "1"),
}


@pytest.mark.parametrize("command", ["renew", "retire"])
@pytest.mark.parametrize(("present", "target"), CONFLICTS.values(), ids=CONFLICTS)
def test_a_file_in_conflict_is_refused(folder, present, target, command):
    assert "merge conflict" in refused(folder.write(present), command, target)


def test_a_sweep_leaves_a_file_in_conflict_and_does_the_rest(folder):
    kept = {"AGENTS.md": f"{GRUNT}\n{IN_CONFLICT}", ".decisions/0001-a.md": record() + IN_CONFLICT}
    result = folder.write({**kept, "web/AGENTS.md": leased("Bower", "bower")}).run("sweep")
    assert ({path: folder.read(path) for path in kept}, held_rules(folder)) == (kept, [".decisions/swept/bower.md"])
    assert (result.code, "0001" in folder.read(".ignore")) == (1, False)


@pytest.mark.parametrize("path", ["AGENTS.md", ".ignore", ".decisions/swept/grunt.md"])
def test_a_rule_is_not_put_back_past_a_conflict(folder, path):
    folder.write({"AGENTS.md": f"- a\n{GRUNT}"}).run("sweep")
    assert "merge conflict" in refused(folder.write({path: folder.read(path) + IN_CONFLICT}), "renew", "grunt")


def link_to_gitignore(repo):
    (repo.write({".gitignore": "dist/\n"}).root / ".ignore").symlink_to(".gitignore")


def link_from_gitignore(repo):
    (repo.write({".ignore": "dist/\n"}).root / ".gitignore").symlink_to(".ignore")


def submodule_left_empty(repo):
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{repo.git('rev-parse', 'HEAD')},.decisions")
    (repo.root / ".decisions").mkdir()


UNTRACKED = {
    "an ignored folder": (lambda repo: repo.write({".gitignore": "swept/\n"}), "git ignores"),
    "one ignored name": (lambda repo: repo.write({".git/info/exclude": "grunt*\n"}), "git ignores"),
    "a link to .gitignore": (link_to_gitignore, "a file of its own"),
    "a link from .gitignore": (link_from_gitignore, "a file of its own"),
    "core.excludesFile": (lambda repo: repo.git("config", "core.excludesFile", ".ignore"), "a file of its own"),
    "a submodule": (submodule_left_empty, "submodule"),
    "a nested repository": (lambda repo: repo.git("init", "-q", ".decisions"), "submodule"),
    "a sparse checkout": (lambda repo: repo.git("sparse-checkout", "set", "--cone", "web"), "sparse-checkout add"),
    "sparse patterns": (lambda repo: repo.git("sparse-checkout", "set", "--no-cone", "/*.md"), "sparse-checkout add"),
}


@pytest.mark.parametrize("command", ["sweep", "retire bower grunt"])
@pytest.mark.parametrize(("arrange", "words"), UNTRACKED.values(), ids=UNTRACKED)
def test_no_text_moves_to_where_git_would_not_commit_it(repo, arrange, words, command):
    arrange(repo.commit({"AGENTS.md": leased("Bower", "bower") + GRUNT}))
    assert words in refused(repo, *command.split())


def test_a_sparse_checkout_that_has_the_folder_sweeps_and_keeps_what_it_cannot_see_hidden(repo):
    repo.write({"docs/adr/0001-a.md": record()}).run("sweep")
    repo.commit({"AGENTS.md": GRUNT}).git("sparse-checkout", "set", "--cone", ".decisions")
    assert (repo.run("sweep").code, "/docs/adr/0001-a.md" in repo.read(".ignore")) == (0, True)


def now_ignored(repo):
    repo.git("rm", "-q", "--cached", "web/AGENTS.md")
    repo.write({".gitignore": "web/\n"})


NO_WAY_BACK = {
    "ignored since": now_ignored,
    "not checked out": lambda repo: repo.git("sparse-checkout", "set", "--cone", ".decisions"),
    "assumed unchanged": lambda repo: repo.git("update-index", "--assume-unchanged", "web/AGENTS.md"),
}


@pytest.mark.parametrize("arrange", NO_WAY_BACK.values(), ids=NO_WAY_BACK)
def test_no_rule_goes_back_to_where_git_would_not_commit_it(repo, arrange):
    repo.write({"web/AGENTS.md": f"- a\n{GRUNT}"}).run("sweep")
    arrange(repo.commit())
    assert "commit" in refused(repo, "renew", "grunt")


PASTED = {"one file": ("AGENTS.md", "AGENTS.md"), "two files": ("AGENTS.md", "web/AGENTS.md")}


@pytest.mark.parametrize("command", ["renew", "retire"])
@pytest.mark.parametrize(("first", "second"), PASTED.values(), ids=PASTED)
def test_a_pasted_id_makes_no_copy(folder, first, second, command):
    other = leased("Bower", "grunt")
    folder.write({first: GRUNT + other} if first == second else {first: GRUNT, second: other})
    assert "could be" in refused(folder, command, "grunt")
    assert folder.run(command, f"{first}:1").code == 0
    assert (GRUNT in folder.read(first), other in folder.read(second)) == (False, True)


def test_a_sweep_keeps_two_rules_with_one_id_apart(folder):
    other = leased("Bower", "grunt")
    for _ in range(2):
        folder.write({} if held_rules(folder) else {"AGENTS.md": GRUNT + other})
        assert "which has different words" in folder.run("sweep").err
    assert folder.run("renew", "AGENTS.md:1").code == 0
    assert ("Grunt" in folder.read("AGENTS.md"), len(held_rules(folder))) == (False, 1)


def test_a_second_retire_does_not_take_the_rule_that_moved_up(folder):
    folder.write({"AGENTS.md": "- Never use Grunt.\n- Prefer tabs.\n"}).run("retire", "AGENTS.md:1")
    once, again = files(folder), folder.run("retire", "AGENTS.md:1")
    assert (again.code, files(folder), fingerprint("Prefer tabs") in again.err) == (0, once, True)
    assert folder.run("retire", fingerprint("Prefer tabs")).code == 0
    assert folder.read("AGENTS.md") == "\n"


def test_the_line_of_a_rule_retired_on_an_earlier_day_is_free_again(folder):
    folder.write({"AGENTS.md": "- Never use Grunt.\n- Never use Bower.\n"}).run("retire", "AGENTS.md:1")
    assert folder.run("retire", "AGENTS.md:1", "--today", "2027-01-01").code == 0
    assert len(held_rules(folder)) == 2


BRANCHES = {
    "two retirements": ([], "retire grunt", "retire bower"),
    "a sweep and a retirement": ([], "sweep --today 2026-07-01", "retire bower"),
    "one sweep on two days": ([], "sweep --today 2026-07-01", "sweep --today 2026-07-02"),
    "a sweep and a later one": ([], "sweep --today 2026-07-01", "sweep"),
    "two renewals of swept rules": (["sweep"], "renew grunt", "renew bower"),
    "a renewal and a retirement of swept rules": (["sweep"], "renew grunt", "retire bower"),
}


@pytest.mark.parametrize(("earlier", "one", "other"), BRANCHES.values(), ids=BRANCHES)
def test_two_branches_merge(repo, earlier, one, other):
    text = f"{GRUNT}- a\n- b\n- c\n{leased('Bower', 'bower', 'until 2026-09-01')}"
    repo.write({"CLAUDE.md": text, ".cursorrules": "Be brief.\n"})
    for command in earlier:
        repo.run(command)
    repo.commit()
    for branch, command in (("one", one), ("other", other)):
        repo.git("checkout", "-qb", branch, "main")
        assert repo.run(*command.split()).code == 0
        repo.commit(message=branch)
    repo.git("merge", "-q", "--no-edit", "one")
    kept = b"".join(files(repo).values())
    assert (kept.count(b"use Grunt"), kept.count(b"use Bower")) == (1, 1)
    assert all(path in Hidden(WorkingTree(repo.root)) for path in held_rules(repo))


def test_a_swept_record_that_is_renewed_by_hand_is_not_left_hidden_in_silence(folder):
    path, text = "docs/adr/0007-a.md", "# 7. Queue\n\n- Status: accepted\n- Expires: 2026-06-01\n"
    folder.write({path: text}).run("sweep")
    folder.write({path: text.replace("2026", "2028")})
    assert folder.findings() == [f"record-conflict {path}:1"]
    folder.run("sweep")
    assert (folder.findings(), list(files(folder))) == ([], [path])


def test_a_rule_in_more_packages_than_front_matter_could_list_goes_and_comes_back(folder):
    packages = {f"packages/p{number}/AGENTS.md": f"# P{number}\n\n- a\n{GRUNT}- b\n" for number in range(120)}
    assert folder.write(packages).run("sweep").code == 0
    assert [path for path, data in files(folder).items() if b"Grunt" in data] == held_rules(folder)
    assert "and 115 more" in folder.run("renew", "grunt", "--until", "2027-06-01").out
    assert files(folder) == {path: text.replace("2026", "2027").encode() for path, text in packages.items()}


def test_a_rule_that_no_record_could_hold_stops_no_other(folder, monkeypatch):
    monkeypatch.setattr(remove, "_MAX_BODY", 500)
    folder.write({f"p{number}/AGENTS.md": GRUNT for number in range(5)} | {"AGENTS.md": leased("Bower", "bower")})
    assert "do not fit in a record" in folder.run("sweep").err
    assert held_rules(folder) == [".decisions/swept/bower.md"]


TAKEN = {
    "an ADR": {"docs/adr/001-a.md": "# 1. Queue\n\nStatus: accepted\n"},
    "a record elsewhere": {"web/.decisions/0001-a.md": record()},
    "a rule": {"AGENTS.md": leased("Grunt", "1")},
}


@pytest.mark.parametrize("present", TAKEN.values(), ids=TAKEN)
def test_a_new_record_takes_no_id_that_is_in_use(folder, present):
    assert "/0002-" in folder.write(present).run("add", "--title", "No cache", "--why", "Reads are rare").out


@pytest.mark.parametrize(
    "terms", ["review closed acme/web#4", "review closed #4 or exists AGENTS.md", "until exists *.md"]
)
def test_a_rule_is_retired_whatever_its_condition(folder, terms):
    assert folder.write({"AGENTS.md": leased("Grunt", "grunt", terms)}).run("retire", "grunt").code == 0
    assert (listed(folder)[0]["status"], terms in folder.read(*held_rules(folder))) == ("retired", True)


SEVERAL = f"# Web {ENDED}\n\n{GRUNT}\n# Rest\n\n- Never use Bower.\n- Keep this.\n- Prefer tabs.\n"


def test_lines_of_several_targets_mean_the_file_as_it_was(folder):
    command = ("retire", "AGENTS.md:7", "AGENTS.md:1", "grunt", "AGENTS.md:3", "AGENTS.md:9", "1")
    result = folder.write({"AGENTS.md": SEVERAL, ".decisions/0001-a.md": record()}).run(*command)
    assert (folder.read("AGENTS.md"), result.out.count("Retired")) == ("# Rest\n\n- Keep this.\n", 5)
    once = files(folder)
    assert (folder.run(*command).code, files(folder)) == (0, once)


def test_several_are_renewed_though_some_come_back_and_move_the_others(folder):
    folder.write({"AGENTS.md": SEVERAL}).run("sweep")
    assert folder.run("renew", "grunt", fingerprint("Web"), "AGENTS.md:5", "--for", "1y").code == 0
    renewed = [(rule["line"], rule["expires_on"]) for rule in listed(folder, "rules")]
    assert renewed == [(line, "2027-12-25") for line in (1, 3, 9)]


@pytest.mark.parametrize("command", ["renew", "retire"])
@pytest.mark.parametrize("bad", ["nothing", "AGENTS.md:2", "CLAUDE.md:3"])
def test_several_are_done_all_or_not_at_all(folder, command, bad):
    folder.write({"AGENTS.md": SEVERAL, "CLAUDE.md": "<!-- Generated by rulegen -->\n\n- Never use Yarn.\n"})
    refused(folder, command, "grunt", bad)


@pytest.mark.parametrize("command", ["renew grunt", "add --title Queue --why Load"])
def test_a_condition_that_cannot_be_tested_is_written_with_a_warning(folder, command):
    result = folder.write({"AGENTS.md": GRUNT}).run(*command.split(), "--until", "dependency grnut >= 2")
    assert (result.code, '"dependency grnut >= 2" cannot be tested' in result.err) == (0, True)
