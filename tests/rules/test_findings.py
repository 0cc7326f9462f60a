"""What `check` says of perishable rules and temporary statements."""

import re

import pytest

from hygiene.leases.grammar import CONDITIONS
from hygiene.rules.reader import read_instructions

SHIM = "- Use the shim until https://github.com/acme/parser/issues/12 is fixed."
FINDINGS = {
    "a lease": ("Use the shim for now. <!-- hygiene: review 2030-01-01 -->", []),
    "a date in its words": ("Use the shim for now, until 2030-01-01.", []),
    "a choice": (
        "Always use Minitest, never RSpec.",
        [("absolute-perishable", "notice", 'a choice of stack with no condition: "Always use Minitest, never RSpec."')],
    ),
    "a ban": ("Never use Gulp.", [("absolute-perishable", "warning", "this bans Gulp with no condition")]),
    "a ban for now is one finding": (
        "Never use Gulp for now.",
        [("absolute-perishable", "warning", "this bans Gulp with no condition")],
    ),
    "an end in words keeps it in sight": (
        "Never use Gulp until its fix lands.",
        [("rule-temporary", "notice", 'this is temporary, and has no lease: "Never use Gulp until its fix lands"')],
    ),
    "a lead-in": (
        "Never:\n- Use `any`",
        [("absolute-convention", "notice", 'no condition on "Never: Use `any`"')],
    ),
}


def findings(repo, *options):
    return repo.run("check", "--format", "json", *options).json["findings"]


@pytest.mark.parametrize(("text", "expected"), FINDINGS.values(), ids=FINDINGS)
def test_level_and_message(repo, text, expected):
    repo.write({"AGENTS.md": text})
    for _ in ("cold", "from the cache"):
        assert [(found["check"], found["level"], found["message"]) for found in findings(repo)] == expected


def test_strict_raises_a_choice_of_stack(repo):
    repo.write({"AGENTS.md": "Always use pnpm."})
    assert [found["level"] for found in findings(repo, "--strict")] == ["warning"]


def test_its_age_survives_an_edit_around_it(repo):
    repo.commit({"AGENTS.md": "- Errors are in English for now. Ask Ada.\n"}, day="2025-10-01")
    repo.commit({"AGENTS.md": "# Notes\n\n- Errors are in **English**\n  for now. Ask the team.\n"})
    (found,) = findings(repo)
    assert found["message"].startswith("this has been temporary for 14 months")


@pytest.mark.parametrize(
    ("rule", "condition"), [(SHIM, "closed acme/parser#12"), ("- Stay on Node 20.", "dependency node >= 21")]
)
def test_the_offered_lease_can_be_pasted_or_written(repo, rule, condition):
    repo.write({"AGENTS.md": rule, "package.json": '{"engines": {"node": "20.x"}}'})
    (found,) = findings(repo)
    (lease,) = re.findall("<!--.*?-->", " ".join(found["remedies"]))
    assert condition in lease

    repo.run("check", "--fix")
    assert condition in repo.read("AGENTS.md")
    assert findings(repo) == []

    repo.write({"AGENTS.md": f"{rule} {lease}"})
    assert findings(repo) == []


def test_the_page_on_leases_names_every_condition_and_its_examples_can_be_read(repo):
    page = repo.run("explain", "lease").out
    assert [word for word in CONDITIONS if f"    {word} " not in page] == []
    file = read_instructions("AGENTS.md", "\n".join(re.findall(r"^    (- .*)", page, re.MULTILINE)))
    assert ([len(rule.leases) for rule in file.rules], file.problems) == ([1, 1, 1], ())


def test_the_text_report_offers_a_temporary_statement_its_lease(folder):
    folder.write({"AGENTS.md": "- Use the shim until acme/parser#12 is fixed.\n"})
    assert "<!-- hygiene: review closed acme/parser#12 or 2027-" in folder.run("check").out


def test_a_listed_package_that_is_not_the_bans_own_object_gets_no_warning(folder):
    rule = "- Never import big libraries (e.g. `frobnix`) in a hurry.\n"
    folder.write({"AGENTS.md": rule, "package.json": '{"dependencies": {"frobnix": "1"}}'})
    assert folder.run("check").code == 0


def test_a_ban_for_one_purpose_warns_only_if_the_project_does_without(folder):
    folder.write({"AGENTS.md": "- Never use Redux for forms.\n"})
    assert folder.run("check").code == 1
    folder.write({"package.json": '{"dependencies": {"redux": "5"}}'})
    assert folder.run("check").code == 0


def test_a_temporary_statement_is_quoted_with_its_lead_in(folder):
    folder.write({"AGENTS.md": "Never:\n- Use Gulp until it is fixed\n"})
    assert '"Never: Use Gulp until it is fixed"' in folder.run("check").out


IN_A_TASK = {
    "Leave the summary blank for now.": False,
    "The branch has no commits yet.": False,
    "## In progress\n- List each open ticket": False,
    "Run it twice, due to a bug in the packer.": True,
    "Sign by hand until the new signer ships.": True,
}


@pytest.mark.parametrize(("text", "is_reported"), IN_A_TASK.items())
def test_a_task_needs_plainer_words_than_a_file_of_rules(repo, text, is_reported):
    skill = ".claude/skills/release/SKILL.md"
    repo.write({"AGENTS.md": text, skill: text})
    paths = {finding["path"] for finding in findings(repo) if finding["check"] == "rule-temporary"}
    assert paths == ({"AGENTS.md", skill} if is_reported else {"AGENTS.md"})
