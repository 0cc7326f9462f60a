import codecs
import os

import pytest

from hygiene.repo.discovery import kind_of

BAN = "Never use Gulp.\n"
PASSED_OVER = [
    "README.md",
    "docs/agents.md",
    ".cursor/rules/notes.md",
    ".claude/skills/deploy/references/hosting.md",
    ".claude/agents/README.md",
    "skills/for-our-users/SKILL.md",
    "docs/models/QWEN.md",
    "docs/hosting/replit.md",
    ".roo/rules/diagram.png",
    ".roo/rules/.draft.md",
    ".ruler/skills/deploy.md",
    "node_modules/pkg/AGENTS.md",
    "vendor/pkg/CLAUDE.md",
    ".claude/worktrees/fix/AGENTS.md",
    "tests/fixtures/AGENTS.md",
    "pkg/testdata/.cursorrules",
]
FOUND = [
    *("AGENTS.md", "AGENTS.override.md", "CLAUDE.md", "CLAUDE.local.md", "GEMINI.md", "claude.md", "Agents.MD"),
    *("apps/café au lait/AGENTS.md", "tests/AGENTS.md", ".claude/CLAUDE.md", ".claude/rules/api/style.md"),
    *(".cursor/rules/a.mdc", "web/.cursor/rules/b/c.mdc", ".cursorrules", "web/.clinerules", ".clinerules/a.md"),
    *(".github/copilot-instructions.md", ".github/instructions/a/b.instructions.md", ".windsurfrules"),
    *(".devin/rules/a.md", ".windsurf/rules/a.md", ".roo/rules-code/a.md", ".kiro/steering/a.md", ".junie/AGENTS.md"),
    *(".junie/guidelines.md", ".amazonq/rules/a.md", ".continue/rules/a.md", ".continuerules"),
    *("AGENT.md", "web/AGENT.md", ".rules", "QWEN.md", "WARP.md", "CRUSH.md", "replit.md", ".goosehints"),
    *(".cursor/rules/web/RULE.md", ".agent/rules/a.md", ".agents/rules/a.md", ".cline/rules/a.md", ".roorules-code"),
    *(".junie/guidelines/a.md", ".augment-guidelines", ".kilo/rules/a.md", ".trae/rules/a.md", ".roo/rules/style"),
    *(".claude/skills/deploy/SKILL.md", ".agents/skills/ship/SKILL.md", ".github/prompts/a.prompt.md"),
    *(".claude/agents/tester.md", ".claude/commands/git/tag.md", ".clinerules/workflows/release.md"),
]


def flagged(repo, *args):
    return [finding.partition(" ")[2].rpartition(":")[0] for finding in repo.findings(*args)]


@pytest.fixture(params=["repo", "folder"])
def place(request):
    """With git and without."""
    return request.getfixturevalue(request.param)


def test_passes_over(place):
    assert flagged(place.write(dict.fromkeys(PASSED_OVER, BAN))) == []


def test_finds_every_agents_files(place):
    assert flagged(place.write(dict.fromkeys(FOUND, BAN))) == sorted(FOUND)


def test_takes_untracked_files_but_neither_ignored_nor_deleted_ones(repo):
    repo.commit({".gitignore": "CLAUDE.local.md\n", "GEMINI.md": BAN}).write({"CLAUDE.local.md": BAN, "AGENTS.md": BAN})
    (repo.root / "GEMINI.md").unlink()
    assert flagged(repo) == ["AGENTS.md"]


def test_works_when_git_is_not_installed(repo, monkeypatch):
    repo.commit({"AGENTS.md": BAN, "docs/adr/0001-a.md": "# A\n\nStatus: accepted\n"})
    monkeypatch.setenv("PATH", "")
    assert flagged(repo) == ["AGENTS.md"]


def test_follows_imports_for_four_hops_and_through_a_cycle(place):
    chain = {f"docs/{n}.md": f"{BAN}\n@{n + 1}.md and @1.md\n" for n in range(1, 6)}
    place.write({"CLAUDE.md": "@docs/1.md @package.json", "package.json": '"Never use Gulp."', **chain})
    assert flagged(place) == list(chain)[:4]


ALIASES_OF_ALIASES = "n0: &n0 [x]\n" + "".join(f"n{n + 1}: &n{n + 1} [*n{n}, *n{n}]\n" for n in range(60))
AIDER_CONFIGS = {
    "another key": ("file: [CONVENTIONS.md]", []),
    "not YAML": ("read: [CONVENTIONS.md", []),
    "no mapping": ("- CONVENTIONS.md", []),
    "a list": ("read: [CONVENTIONS.md]", ["CONVENTIONS.md"]),
    "one name": ("read: CONVENTIONS.md", ["CONVENTIONS.md"]),
    "beside an alias": ("editor: &tool vim\nviewer: *tool\nread: [CONVENTIONS.md]", ["CONVENTIONS.md"]),
    "through an alias": ("file: &notes [CONVENTIONS.md]\nread: *notes", ["CONVENTIONS.md"]),
    "beside aliases that multiply": (f"{ALIASES_OF_ALIASES}read: [*n60, CONVENTIONS.md]", ["CONVENTIONS.md"]),
}


@pytest.mark.parametrize(("config", "expected"), AIDER_CONFIGS.values(), ids=AIDER_CONFIGS)
def test_reads_what_aider_is_told_to(place, config, expected):
    assert flagged(place.write({".aider.conf.yml": config, "CONVENTIONS.md": BAN})) == expected


SETTINGS = {
    "broken": ({".gemini/settings.json": '{"context": {"fileName": '}, []),
    "not a list of names": ({".codex/config.toml": "project_doc_fallback_filenames = 3"}, []),
    "another tool's file": ({"not-opencode.json": '{"instructions": ["TEAM.md"]}'}, []),
    "Codex": ({".codex/config.toml": 'project_doc_fallback_filenames = ["TEAM.md"]'}, ["TEAM.md", "web/TEAM.md"]),
    "Gemini": ({".gemini/settings.json": '{"context": {"fileName": "TEAM.md"}}'}, ["TEAM.md", "web/TEAM.md"]),
    "Gemini in a package": ({"web/.gemini/settings.json": '{"context": {"fileName": ["TEAM.md"]}}'}, ["web/TEAM.md"]),
    "OpenCode": ({"opencode.jsonc": '// ours\n{"instructions": ["./*/TEAM.md", "https://a.test/b"]}'}, ["web/TEAM.md"]),
}


@pytest.mark.parametrize(("settings", "expected"), SETTINGS.values(), ids=SETTINGS)
def test_reads_what_an_agents_settings_name(place, settings, expected):
    assert flagged(place.write({"TEAM.md": BAN, "web/TEAM.md": BAN, **settings})) == expected


def test_a_skill_installed_from_elsewhere_is_a_dependency(place):
    lock = '{"skills": {"theirs": {"sourceType": "github"}, "ours": {"sourceType": "local"}}}'
    place.write({"skills-lock.json": lock, ".agents/skills/theirs/SKILL.md": BAN, ".agents/skills/ours/SKILL.md": BAN})
    assert flagged(place) == [".agents/skills/ours/SKILL.md"]


KINDS = {
    "AGENTS.md": "rules",
    "docs/imported.md": "rules",
    ".cursor/rules/web/RULE.md": "rules",
    ".claude/skills/ship/SKILL.md": "skill",
    "behind/a/link/SKILL.md": "skill",
    "web/.claude/agents/tester.md": "subagent",
    ".github/prompts/review.prompt.md": "command",
    ".clinerules/workflows/release.md": "command",
}


@pytest.mark.parametrize(("path", "kind"), KINDS.items())
def test_a_file_has_a_kind(path, kind):
    assert kind_of(path) == kind


def test_reports_a_linked_file_once_whatever_its_name(place):
    place.write({"docs/house-rules": BAN, "shared/a.md": BAN})
    for link in ("AGENTS.md", "CLAUDE.md"):
        (place.root / link).symlink_to("docs/house-rules")
    (place.root / ".claude").mkdir()
    (place.root / ".claude/rules").symlink_to("../shared")
    assert flagged(place) == ["docs/house-rules", "shared/a.md"]


def test_nothing_outside_the_root_is_read(place, tmp_path):
    (tmp_path / "outside.md").write_text(BAN)
    place.write({"CLAUDE.md": f"@../outside.md @{tmp_path}/outside.md @up/outside.md @~/outside.md"})
    (place.root / "AGENTS.md").symlink_to("../outside.md")
    (place.root / "up").symlink_to("..")
    assert flagged(place) == flagged(place, "AGENTS.md") == []
    assert "skipped 1 file" in place.run("check").err


@pytest.mark.parametrize("source", [".rulesync/rules/a.md", ".ruler/a.md", ".apm/instructions/a.instructions.md"])
def test_a_generated_copy_is_reported_at_its_source(place, source):
    place.write({source: BAN, "CLAUDE.md": f"- {BAN}- Never use Bower.", ".cursor/rules/a.mdc": BAN})
    assert place.findings() == [f"absolute-perishable {source}:1", "absolute-perishable CLAUDE.md:2"]
    assert "2 copied rules" in place.run("check").err


def test_config_includes_and_excludes(place):
    config = "include: ['**/SKILL.md']\nexclude: [legacy]\nrecord_folders: [notes]\n"
    files = dict.fromkeys(["a/SKILL.md", "node_modules/b/SKILL.md", "legacy/AGENTS.md"], BAN)
    place.write({".hygiene.yaml": config, "notes/db.md": "# DB\n\nStatus: accepted\nExpires: 2026-01-01\n", **files})
    assert flagged(place) == ["a/SKILL.md", "notes/db.md"]


def test_a_setting_that_matches_nothing_is_noted(place):
    said = place.write({".hygiene.yaml": "include: [skils/]\nrecord_folders: [nope]\n"}).run("check").err
    assert ("skils/ under include" in said, "nope under record_folders" in said) == (True, True)


def test_a_named_folder_is_read_though_excluded(repo):
    repo.write({".hygiene.yaml": "exclude: [old/, drafts]", "old/a/AGENTS.md": BAN, "old/a/drafts/AGENTS.md": BAN})
    assert (flagged(repo, "."), flagged(repo, "old/a")) == ([], ["old/a/AGENTS.md"])


def test_a_named_file_is_checked_wherever_it_lies(repo):
    repo.write(
        {"vendor/tips.md": BAN, "x/db.md": "# DB\n\n- Status: accepted\n- Date: 2025-01-01\n- Expires: 2026-01-01\n"}
    )
    assert repo.findings("vendor/tips.md", "x/db.md") == [
        "absolute-perishable vendor/tips.md:1",
        "record-expired x/db.md:5",
    ]


def test_paths_count_from_the_root_wherever_it_is_run(repo, monkeypatch):
    repo.write({"AGENTS.md": BAN, "web/AGENTS.md": BAN, "web2/AGENTS.md": BAN})
    monkeypatch.chdir("web")
    assert len(flagged(repo)) == 3
    assert flagged(repo, ".") == flagged(repo, "AGENTS.md") == flagged(repo, "..\\web\\AGENTS.md") == ["web/AGENTS.md"]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    ],
    ids=["BOM", "CRLF", "UTF-16"],
)
def test_how_a_file_is_saved_changes_nothing(repo, save):
    files = {
        "AGENTS.md": f"---\na: b\n---\n# É\n\n- {BAN}",
        "docs/adr/0001-a.md": "---\nstatus: accepted\nexpires: 2026-01-01\n---\n# A\n",
        ".hygiene.yaml": "levels:\n  record-expired: notice\n",
    }
    clean = repo.write(files).run("check", "--format", "json")
    assert len(clean.json["findings"]) == 2
    assert repo.write({path: save(text) for path, text in files.items()}).run("check", "--format", "json") == clean


def test_an_unreadable_file_hides_no_other(folder):
    folder.write({"AGENTS.md": BAN, "a/AGENTS.md": b"ok\n\xff", "b/AGENTS.md": "a\n" * 600_000})
    os.mkfifo(folder.root / "CLAUDE.md")
    (folder.root / "GEMINI.md").symlink_to("gone.md")
    (folder.root / ".cursorrules").symlink_to(".cursorrules")
    found = {f["path"]: f["message"] for f in folder.run("check", "--format", "json").json["findings"]}
    causes = {
        ".cursorrules": "itself",
        "AGENTS.md": "Gulp",
        "CLAUDE.md": "regular file",
        "GEMINI.md": "gone.md",
        "a/AGENTS.md": "UTF-8",
        "b/AGENTS.md": "1 MiB",
    }
    assert list(found) == list(causes)
    assert all(causes[path] in message for path, message in found.items())


def test_a_folders_other_dates_settle_day_and_month(repo):
    repo.write({"docs/adr/0001-a.md": "# A\n\nStatus: accepted\n\nReview by: 03/04/2027\n"})
    assert repo.findings() == ["invalid docs/adr/0001-a.md:5"]
    repo.write({"docs/adr/0002-b.md": "# B\n\nStatus: accepted\n\nDate: 25/11/2026\n"})
    assert repo.run("show", "1", "--format", "json").json["expires_on"] == "2027-04-03"
