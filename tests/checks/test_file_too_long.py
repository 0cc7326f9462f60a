import pytest

from hygiene.survey.context import always_loaded
from hygiene.survey.load import survey


def page(kib):
    """Sixteen lines to a KiB."""
    return ("Keep functions short.".ljust(62) + "\n\n") * 16 * kib


QUIET = {
    "at the limit": {"AGENTS.md": page(32)},
    "only blank lines past it": {"AGENTS.md": page(32) + "\n\n"},
    "another agent's file": {"CLAUDE.md": page(40)},
    "siblings are never loaded together": {"api/AGENTS.md": page(20), "web/AGENTS.md": page(20)},
    "an override takes its place": {"AGENTS.md": page(40), "AGENTS.override.md": page(1)},
    "the limit is raised": {"AGENTS.md": page(40), ".codex/config.toml": "project_doc_max_bytes = 65536"},
    "a skill": {".agents/skills/ship/SKILL.md": page(40)},
}
CUT = {
    "one file": ({"AGENTS.md": page(33)}, "AGENTS.md:1025"),
    "a chain": ({"AGENTS.md": page(30), "web/app/AGENTS.md": page(3)}, "web/app/AGENTS.md:65"),
    "once for all that lies below": ({"AGENTS.md": page(33), "web/AGENTS.md": page(1)}, "AGENTS.md:1025"),
    "the limit is lowered": (
        {"AGENTS.md": page(2), ".codex/config.toml": "project_doc_max_bytes = 1024"},
        "AGENTS.md:33",
    ),
    "a fallback name": (
        {"TEAM.md": page(33), ".codex/config.toml": 'project_doc_fallback_filenames = ["TEAM.md"]'},
        "TEAM.md:1025",
    ),
}


@pytest.mark.parametrize("files", QUIET.values(), ids=QUIET)
def test_quiet(repo, files):
    assert repo.write(files).findings() == []


@pytest.mark.parametrize(("files", "place"), CUT.values(), ids=CUT)
def test_the_finding_stands_where_the_agent_stops(repo, files, place):
    assert repo.write(files).findings() == [f"file-too-long {place}"]


def test_a_link_is_reported_at_the_real_file_with_what_is_lost(repo):
    repo.write({"CLAUDE.md": page(33)})
    (repo.root / "AGENTS.md").symlink_to("CLAUDE.md")
    [finding] = repo.run("check", "--format", "json").json["findings"]
    assert (finding["path"], finding["level"]) == ("CLAUDE.md", "notice")
    assert "the last 1,024 bytes" in finding["message"]


def test_only_unscoped_rules_at_the_root_and_their_imports_are_always_loaded(repo):
    always = {
        "CLAUDE.md": "@docs/style.md",
        "docs/style.md": "Keep functions short.",
        ".claude/rules/tone.md": "Be brief.",
        ".cursor/rules/all.mdc": "---\nalwaysApply: true\nglobs: web/**\n---\nBe brief.",
        ".github/instructions/all.instructions.md": '---\napplyTo: "**"\n---\nBe brief.',
    }
    sometimes = {
        "web/AGENTS.md": "Be brief.",
        ".claude/rules/api.md": "---\npaths:\n  - api/**\n---\nBe brief.",
        ".cursor/rules/asked.mdc": "---\ndescription: For releases\n---\nBe brief.",
        ".windsurf/rules/manual.md": "---\ntrigger: manual\n---\nBe brief.",
        ".claude/skills/ship/SKILL.md": "@steps.md",
        ".claude/skills/ship/steps.md": "Tag it.",
        ".claude/agents/tester.md": "Be brief.",
    }
    repo.write(always | sometimes)
    assert {file.path for file in always_loaded(survey(repo.root))} == set(always)
