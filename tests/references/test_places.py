"""Headings, lines, globs, skills, record numbers and counts that the repository has made false."""

import pytest

from tests.references.helper import messages, move, remove, stale

GUIDE = "# Guide\n\n## Baking `bread`\n\nKnead.\n\n## Cakes & buns\n\nMix.\n"
ADR = "# {}. Bake at night\n\n## Status\n\nAccepted\n\n{}\n\n## Decision\n\nWe do.\n"
SKILL = "---\nname: {}\ndescription: Bakes.\n---\n\nHeat the oven, then wait until it is hot.\n"


def lines_of(repo):
    return [finding["line"] for finding in stale(repo)]


def test_a_heading_that_was_renamed(repo):
    links = "[a](docs/g.md#baking-bread)\n\n[b](docs/g.md#cakes--buns)\n\n[c](docs/g.md#made-by-the-site)\n"
    repo.commit({"AGENTS.md": links, "docs/g.md": GUIDE})
    repo.commit({"docs/g.md": GUIDE.replace("Baking `bread`", "Loaves")})
    (finding,) = stale(repo)
    assert finding["line"] == 1
    assert 'lost the heading "Baking `bread`"' in finding["message"]
    assert '"Loaves" in its place' in finding["message"]


def test_an_anchor_that_is_kept_by_hand_still_leads_there(repo):
    repo.commit({"AGENTS.md": "[a](g.md#baking-bread)\n", "g.md": GUIDE})
    assert messages(repo.commit({"g.md": '<a id="baking-bread"></a>\n\n## Loaves\n'})) == []


@pytest.mark.parametrize(
    ("cited", "page", "is_stale"),
    [
        ("`g.md#step-2`", "## Step\n", True),
        ("[a](g.md#step-1)", "## Step\n", True),
        ("[a](g.md#step-1)", "## Step\n\n### Step\n", False),
        ("[a](g.md#step-2)", "<h2>Step 2</h2>\n", False),
    ],
)
def test_numbered_and_repeated_headings(repo, cited, page, is_stale):
    repo.commit({"AGENTS.md": f"See {cited}.\n", "g.md": "## Step\n\n## Step\n\n## Step 2\n"})
    assert lines_of(repo.commit({"g.md": page})) == [1] * is_stale


def test_a_heading_of_the_same_page(repo):
    repo.commit({"AGENTS.md": "See [below](#ovens).\n\n## Ovens\n"})
    assert lines_of(repo.commit({"AGENTS.md": "See [below](#ovens).\n\n## Stoves\n"})) == [1]


@pytest.mark.parametrize(
    "cited",
    ["`src/oven.py:40`", "oven.py:40-45", "[it](src/oven.py#L40)", "`src/oven.py` (line 40)", "line 40 of `oven.py`"],
)
def test_a_line_past_the_end(repo, cited):
    text = f"Heat is set at {cited}.\n\nSee `src/oven.py:3` and `src/oven.py:900`.\n"
    repo.commit({"AGENTS.md": text, "src/oven.py": "pass\n" * 50})
    (finding,) = stale(repo.commit({"src/oven.py": "pass\n" * 5}))
    assert (finding["line"], finding["message"][:23]) == (1, "src/oven.py has 5 lines")


SCOPES = {
    "Cursor": (".cursor/rules/a.mdc", "globs: web/**/*.{ts,tsx}, api/*.py"),
    "Claude": (".claude/rules/a.md", 'paths:\n  - "api/*.py"\n  - "web/**/*.ts"'),
    "Copilot": (".github/instructions/a.instructions.md", "applyTo: 'web/**'"),
}


@pytest.mark.parametrize(("path", "scope"), SCOPES.values(), ids=SCOPES)
def test_a_rules_glob_follows_its_folder(repo, path, scope):
    repo.commit({path: f"---\n{scope}\n---\n\nBe brief.\n", "web/a/page.ts": "let page;\n", "api/a.py": "pass\n"})
    assert messages(repo) == []
    commit = move(repo, "web", "apps/site")
    (message,) = messages(repo)
    assert f"lost its last file in {commit}" in message
    repo.run("check", "--fix")
    assert scope.replace("web/", "apps/site/") in (repo.root / path).read_text()
    assert messages(repo) == []


def test_a_glob_for_a_kind_of_file_matters_only_if_it_is_the_last(repo):
    rule = "---\nglobs: **/*.js, **/*.ts, plans/**\n---\n\nBe brief.\n"
    repo.commit({".cursor/rules/a.mdc": rule, "a.js": "1", "b.ts": "2"})
    remove(repo, "a.js")
    assert messages(repo) == []
    remove(repo, "b.ts")
    assert ["never load" in message for message in messages(repo)] == [True, True]


def test_the_globs_of_a_rule_that_always_applies_do_nothing(repo):
    repo.commit({".cursor/rules/a.mdc": "---\nglobs: web/**\nalwaysApply: true\n---\n\nBe brief.\n", "web/a.ts": "1"})
    remove(repo, "web")
    assert messages(repo) == []


def test_ways_to_call_for_a_subagent(repo):
    calls = ["Ask the taster agent.", "Ask @agent-taster.", 'Pass `subagent_type: "taster"`.', "Run `/review`."]
    text = "\n\n".join([*calls, "## Subagents", "- `taster`\n"])
    repo.commit({"CLAUDE.md": text, ".claude/agents/taster.md": "Taste.\n", ".claude/commands/review.md": "Look.\n"})
    remove(repo, ".claude")
    assert lines_of(repo) == [1, 3, 5, 11]


def test_a_deleted_record_in_a_list_of_numbers(repo):
    records = {f"docs/adr/000{number}-night.md": ADR.format(number, "") for number in (1, 2)}
    repo.commit({"AGENTS.md": "Follow ADRs 0001 and 0002.\n"} | records)
    remove(repo, "docs/adr/0002-night.md")
    assert [message[:20] for message in messages(repo)] == ["ADR-0002 was removed"]


CALLS = {
    "skill": (".claude/skills/bake-bread/SKILL.md", "Start with /bake-bread, then `/compact`."),
    "subagent": (".claude/agents/bake-bread.md", "Hand over to the **bake-bread** agent."),
    "command": (".claude/commands/oven/bake-bread.md", "Run `/oven:bake-bread`."),
}


@pytest.mark.parametrize("kind", CALLS)
def test_a_deleted_skill_subagent_or_command(repo, kind):
    path, text = CALLS[kind]
    repo.commit({"CLAUDE.md": f"{text}\n", path: SKILL.format("bake-bread")})
    assert messages(repo) == []
    commit = remove(repo, path)
    (message,) = messages(repo)
    assert message.startswith(f"the {kind} bake-bread was removed with {path} in {commit}")


@pytest.mark.parametrize("new", ["plugins/oven/skills/bake-bread", ".claude/skills/loaves"])
def test_a_skill_that_keeps_its_name_elsewhere(repo, new):
    repo.commit({"CLAUDE.md": "Run `/bake-bread`.\n", ".claude/skills/bake-bread/SKILL.md": SKILL.format("bake-bread")})
    move(repo, ".claude/skills/bake-bread", new)
    assert messages(repo) == []


@pytest.mark.parametrize(
    ("rewritten", "lines"),
    [("Start with `/bake-bread` from the bakers' pack.", []), ("`/bake-bread` was removed.", [3])],
)
def test_a_skill_that_the_deleting_commit_calls_for_anew_lives_elsewhere(repo, rewritten, lines):
    text = "{}\n\nRun `/bake-bread` twice on Sundays.\n"
    skill = {".claude/skills/bake-bread/SKILL.md": SKILL.format("bake-bread")}
    repo.commit({"CLAUDE.md": text.format("Start with `/bake-bread`."), **skill})
    repo.write({"CLAUDE.md": text.format(rewritten)})
    remove(repo, ".claude")
    assert lines_of(repo) == lines


def test_a_skill_that_is_said_to_be_installed(repo):
    skill = {".claude/skills/bake-bread/SKILL.md": SKILL.format("bake-bread")}
    repo.commit({"CLAUDE.md": "Use the installed `/bake-bread` skill.\n", **skill})
    remove(repo, ".claude")
    assert messages(repo) == []


def test_a_command_that_the_product_has_too(repo):
    repo.commit({"CLAUDE.md": "Try `/bake`.\n", ".claude/commands/bake.md": "Bake.\n", "bot.js": "on('/bake');\n"})
    remove(repo, ".claude")
    assert messages(repo) == []


def test_a_record_number_whose_file_was_deleted(repo):
    text = "Follow ADR-0002.\n\nFollow ADR-0009 of the mill.\n"
    repo.commit({"AGENTS.md": text, "docs/adr/0002-night.md": ADR.format(2, "")})
    move(repo, "docs/adr/0002-night.md", "docs/adr/old/0002-night.md")
    assert messages(repo) == []
    remove(repo, "docs/adr")
    assert lines_of(repo) == [1]


def test_a_record_that_another_says_it_supersedes(repo):
    repo.commit({"AGENTS.md": "Follow ADR-0001.\n", "docs/adr/0001-night.md": ADR.format(1, "")})
    repo.commit({"docs/adr/0002-day.md": ADR.format(2, "Supersedes ADR-0001")})
    assert messages(repo) == ["this relies on docs/adr/0001-night.md, which is superseded by docs/adr/0002-day.md"]


@pytest.mark.parametrize(
    ("text", "is_stale"),
    [
        ("The 6 recipes in `recipes/` are tested.", True),
        ("`recipes/` (6 files)", True),
        ("```\n├── recipes/   # 6 tested recipes\n└── a.py\n```", True),
        ("The six recipes in `./recipes` are tested.", True),
        ("Keep `recipes/` under 6 files.", False),
        ("Files in `recipes/` are indented by 6 spaces.", False),
        ("There are about 6 recipes in `recipes/`.", False),
        ("There are 6+ recipes in `recipes/`.", False),
        ("The 9 steps in `recipes/` are tested.", False),
    ],
)
def test_a_count_of_what_a_folder_holds(repo, text, is_stale):
    repo.commit({"AGENTS.md": f"{text}\n", "a.py": ""} | {f"recipes/r{n}.py": f"{n}" for n in range(6)})
    assert messages(repo) == []
    found = messages(repo.commit({"recipes/new.py": "new"}))
    assert [message[:33] for message in found] == ["recipes/ holds 7 files; it held 6"] * is_stale
