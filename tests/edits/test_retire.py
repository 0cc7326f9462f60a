import pytest

from hygiene.repo.hiding import Hidden
from hygiene.repo.tree import WorkingTree
from tests.edits.helper import BAN, ENDED, files, held_rules, listed, record, refused

RULES = {
    "a leased rule": (f"- Be brief.\n{BAN}\n", 2, "- Be brief.\n"),
    "a rule with no lease": ("- Never use React.\n  - at all\n- Be brief.\n", 1, "- Be brief.\n"),
    "one rule of a leased section": (f"# Web {ENDED}\n\n- Never use React.\n", 3, f"# Web {ENDED}\n"),
    "a safety rule with its reason": ("- Never commit React secrets. They leak.\n- b\n", 1, "- b\n"),
    "a section": ("# A\n\n## No React <!-- hygiene: permanent -->\n\nText.\n\n## B\n", 3, "# A\n\n## B\n"),
}


@pytest.mark.parametrize(("before", "line", "after"), RULES.values(), ids=RULES)
def test_a_rule_moves_into_a_retired_record_that_agents_do_not_see(folder, before, line, after):
    assert (
        folder.write({"CLAUDE.md": before}).run("retire", f"CLAUDE.md:{line}", "--reason", "fixed upstream").code == 0
    )
    (path,) = held_rules(folder)
    assert folder.read("CLAUDE.md") == after
    assert [name for name, data in files(folder).items() if b"React" in data] == [path]
    assert "fixed upstream" in folder.read(path)
    assert [found["status"] for found in listed(folder)] == ["retired"]
    assert path in Hidden(WorkingTree(folder.root))
    assert "Read(/.decisions/swept/*.md)" in folder.read(".claude/settings.json")


def test_every_copy_goes_and_one_with_no_lease_is_named(folder):
    folder.write({"AGENTS.md": BAN, "web/AGENTS.md": BAN, "api/AGENTS.md": BAN.removesuffix(ENDED)})
    assert "api/AGENTS.md:1 says the same" in folder.run("retire", "AGENTS.md:1").err
    assert ["React" in folder.read(f"{home}AGENTS.md") for home in ("", "web/", "api/")] == [False, False, True]


@pytest.mark.parametrize("present", [{"AGENTS.md": BAN}, {".decisions/0001-a.md": record()}], ids=["rule", "record"])
def test_what_was_swept_stays_hidden(folder, present):
    folder.write(present).run("sweep")
    hidden, (swept,) = folder.read(".ignore"), listed(folder)
    assert folder.run("retire", swept["id"]).code == 0
    assert folder.run("sweep", "--check").code == 0
    assert (folder.read(".ignore"), folder.findings(), listed(folder)[0]["status"]) == (hidden, [], "retired")


@pytest.mark.parametrize("text", [record(), "# 1. Queue\n\nStatus: accepted\n"], ids=["ours", "an ADR"])
def test_a_record_stays_where_it_is_and_a_second_time_changes_nothing(folder, text):
    assert folder.write({"docs/adr/0001-a.md": text}).run("retire", "1").code == 0
    once = files(folder)
    assert (list(once), listed(folder)[0]["status"]) == (["docs/adr/0001-a.md"], "retired")
    assert (folder.run("retire", "1", "--today", "2027-01-01").code, files(folder)) == (0, once)


def test_a_rule_that_is_written_again_loses_neither_text(folder):
    folder.write({"AGENTS.md": f"{BAN}\n  - first\n"}).run("retire", "AGENTS.md:1")
    assert folder.write({"AGENTS.md": f"{BAN}\n  - second\n"}).run("sweep").code == 0
    texts = {found["state"]: folder.read(found["path"]) for found in listed(folder)}
    assert ("first" in texts["inactive"], "second" in texts["expired"]) == (True, True)
    assert folder.run("check").code == 0
    assert all(found["path"] in Hidden(WorkingTree(folder.root)) for found in listed(folder))


def test_a_safety_rule_does_not_go_along(folder):
    folder.write({"AGENTS.md": f"{BAN}\n  - Never commit secrets.\n"})
    assert "safety rule, on line 2" in refused(folder, "retire", "AGENTS.md:1")


def test_the_other_lines_of_a_file_with_a_rule_on_each_do_not_go_along(folder):
    folder.write({".cursorrules": "Never use jQuery.\nNever use Gulp.\n"})
    assert "same paragraph, on line 2" in refused(folder, "retire", ".cursorrules:1")
