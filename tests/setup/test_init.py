import json
import os
import subprocess
import sys
import sysconfig
import tomllib
from importlib import metadata
from types import SimpleNamespace

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from pre_commit.clientlib import load_config

from hygiene.config import Config, parse_config
from hygiene.errors import HygieneError
from hygiene.setup import address
from hygiene.setup.pointers import BEGIN, BLOCK
from hygiene.setup.pre_commit import with_entry
from tests.agents.helpers import PAST, record, snapshot

SOURCE = ("--source", "acme/rule-hygiene@v1.2.0")
WORKFLOW, PRE_COMMIT = ".github/workflows/hygiene.yml", ".pre-commit-config.yaml"
RULES = "# Notes\n\n- Never use jQuery.\n"
COMMIT = "0123abcd" * 5


def installed_from(monkeypatch, origin):
    found = SimpleNamespace(read_text=lambda name: origin and json.dumps(origin))
    fake = SimpleNamespace(distribution=lambda name: found, PackageNotFoundError=metadata.PackageNotFoundError)
    monkeypatch.setattr(address, "metadata", fake)


@pytest.fixture(autouse=True)
def no_address(monkeypatch):
    installed_from(monkeypatch, None)


def init(repo, *args):
    result = repo.run("init", *args)
    assert result.code == 0, result.err
    return result


def holders(repo):
    files = snapshot(repo).items()
    return {path: data.count(BEGIN.encode()) for path, data in files if BEGIN.encode() in data}


def test_a_repository_passes_after_init_and_no_level_is_lowered(repo):
    repo.commit({"CLAUDE.md": RULES})
    assert repo.run("check").code == 1
    init(repo, *SOURCE)
    assert set(snapshot(repo)) == {
        "CLAUDE.md",
        ".hygiene.yaml",
        ".hygiene-baseline.json",
        ".mcp.json",
        PRE_COMMIT,
        WORKFLOW,
    }
    assert parse_config(repo.read(".hygiene.yaml")) == Config()
    assert repo.run("check", "--strict").code == 0
    assert repo.read(WORKFLOW).count("uses: acme/rule-hygiene@v1.2.0\n") == 3
    assert load_config(PRE_COMMIT)["repos"][0]["repo"] == "https://github.com/acme/rule-hygiene"


def test_the_block_itself_has_no_findings(repo):
    init(repo.commit(), *SOURCE)
    assert repo.read("AGENTS.md") == BLOCK
    assert repo.findings("--strict", "--no-baseline") == []


@pytest.mark.parametrize("args", [(), SOURCE, ("--source", "acme/fork", "--recall")])
def test_a_second_init_changes_nothing_and_accepts_nothing_new(repo, args):
    repo.commit(
        {"AGENTS.md": RULES, "CLAUDE.md": "@AGENTS.md\n", ".codex/config.toml": "", ".cursorrules": "Be brief.\n"}
    )
    init(repo, *args)
    repo.write({"AGENTS.md": repo.read("AGENTS.md") + "\n- Never use Redux.\n"})
    before = snapshot(repo)
    assert init(repo, *args).out == "Nothing to change.\n"
    assert snapshot(repo) == before
    assert repo.run("check").code == 1


def test_a_dry_run_names_the_same_files_and_writes_none(repo):
    before = snapshot(repo.commit({"CLAUDE.md": RULES}))
    shown = init(repo, "--dry-run", "--hooks", *SOURCE).out
    assert snapshot(repo) == before and "+## Recorded decisions" in shown
    planned = [line.split()[-1] for line in shown.splitlines() if line.startswith("Would")]
    assert planned == [line.split()[-1] for line in init(repo, "--hooks", *SOURCE).out.splitlines()]


def test_what_has_expired_is_not_accepted(repo):
    repo.commit(record("0001", "No Kafka", expires_on=PAST))
    assert "fails on 1" in init(repo).err
    assert repo.run("check").code == 1


def test_noticed_folders_are_suggested_and_not_switched_on(repo):
    repo.commit({"proposals/a.md": "# A\n", "proposals/b.md": "# B\n"})
    assert "may hold decisions: proposals" in init(repo).err
    config = repo.read(".hygiene.yaml")
    assert parse_config(config) == Config()
    assert parse_config(config.replace("# record_folders:\n#", "record_folders:\n")).record_folders == ("proposals",)


def test_the_hook_with_no_address_runs_under_pre_commit(repo, tmp_path):
    def run():
        repo.git("add", "-A")
        path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
        env = os.environ | {"PATH": path, "PRE_COMMIT_HOME": str(tmp_path / "home")}
        return subprocess.run([sys.executable, "-m", "pre_commit", "run"], env=env, capture_output=True, text=True)

    init(repo.write({"AGENTS.md": RULES, "README.md": "Never use Redux.\n"}))
    assert run().returncode == 0
    repo.write({".cursorrules": "Never use Redux.\n"})
    assert ".cursorrules:1" in run().stdout


def test_with_no_address_nothing_names_anybody(repo):
    assert "--source" in init(repo.commit({"CLAUDE.md": RULES})).err
    assert load_config(PRE_COMMIT)["repos"][0]["repo"] == "local"
    everything = b"".join(snapshot(repo).values())
    assert WORKFLOW not in snapshot(repo) and not any(word in everything for word in (b"OWNER", b"http", b"uvx"))
    assert init(repo, *SOURCE).out == f"Created {WORKFLOW}\n"


GITHUB = "https://github.com/acme/tool"
SOURCES = {
    "acme/tool": (GITHUB, address.RELEASE, "acme/tool"),
    "github.com/acme/tool@release/2": (GITHUB, "release/2", "acme/tool"),
    f"{GITHUB}/": (GITHUB, address.RELEASE, "acme/tool"),
    f"{GITHUB}/tree/v2.0": (GITHUB, "v2.0", "acme/tool"),
    "git+https://me:secret@github.com/acme/tool.git@v2#egg=x": (f"{GITHUB}.git", "v2", "acme/tool"),
    "rule-hygiene[mcp] @ git+https://secret@github.com/acme/tool@v2": (GITHUB, "v2", "acme/tool"),
    "git@github.com:acme/tool.git@v2": ("ssh://git@github.com/acme/tool.git", "v2", "acme/tool"),
    "https://git.example:8443/a/b/tool@v2?token=secret": ("https://git.example:8443/a/b/tool", "v2", ""),
}


@pytest.mark.parametrize("source", SOURCES)
def test_sources(source):
    assert address.find_address(source) == SOURCES[source]


@pytest.mark.parametrize(
    "source", ["", "hygiene", "a/b@v1 secret", "a/b@${{ secret }}", "https://me:secret@host", "ext::secret"]
)
def test_a_bad_source_is_refused_without_being_quoted(repo, source):
    result = repo.run("init", "--source", source)
    assert (result.code, snapshot(repo)) == (2, {}) and "secret" not in result.err


ORIGINS = {
    "an index": (None, None),
    "a wheel somewhere": ({"url": "https://files.example/rule_hygiene.whl", "archive_info": {}}, None),
    "a folder that is gone": ({"url": "file:///no/such/folder", "dir_info": {}}, None),
    "a tag": ({"url": GITHUB, "vcs_info": {"requested_revision": "v1.4.0", "commit_id": COMMIT}}, "v1.4.0"),
    "a branch": ({"url": GITHUB, "vcs_info": {"requested_revision": "main", "commit_id": COMMIT}}, COMMIT),
    "with a token": ({"url": "https://x:secret@github.com/acme/tool", "vcs_info": {"commit_id": COMMIT}}, COMMIT),
    "GitHub's archive": ({"url": f"{GITHUB}/archive/refs/tags/v1.4.0.zip", "archive_info": {}}, "v1.4.0"),
}


@pytest.mark.parametrize(("origin", "ref"), ORIGINS.values(), ids=ORIGINS)
def test_the_address_of_the_install(monkeypatch, origin, ref):
    installed_from(monkeypatch, origin)
    assert address.find_address(None) == (ref and (GITHUB, ref, "acme/tool"))


def test_an_install_from_a_clone_has_the_address_of_its_remote(repo, monkeypatch):
    installed_from(monkeypatch, {"url": repo.commit().root.as_uri(), "dir_info": {}})
    assert address.find_address(None) is None
    repo.git("remote", "add", "origin", "https://me:secret@github.com/acme/tool")
    assert address.find_address(None) == (GITHUB, repo.git("rev-parse", "HEAD"), "acme/tool")


def test_an_install_from_a_local_git_url_has_that_address_and_says_so(repo, tmp_path, monkeypatch):
    url = (tmp_path / "mirror.git").as_uri()
    installed_from(monkeypatch, {"url": url, "vcs_info": {"vcs": "git", "commit_id": COMMIT}})
    assert f"{url}, which other machines may not have" in repo.run("init").err
    assert yaml.safe_load(repo.read(PRE_COMMIT))["repos"] == [
        {"repo": url, "rev": COMMIT, "hooks": [{"id": "hygiene"}]}
    ]


OTHER = "- repo: local  # ours\n  hooks:\n  - {id: a, name: a, entry: a, language: system}\n"
PRE_COMMIT_FILES = {
    "empty": "",
    "comments alone": "# later",
    "no repos": "fail_fast: true\n",
    "nothing under repos": "repos:  # none yet\nfail_fast: true\n",
    "an empty list": "repos: []  # none yet\n",
    "in brackets": "repos: [{repo: meta, hooks: [{id: identity}]}]  # short\n",
    "flush": f"# top\nrepos:\n{OTHER}",
    "no last line end": f"repos:\n{OTHER}".rstrip(),
    "a key after it": f"---\nrepos:\n{OTHER}\n# about ci\nci:\n  autofix_prs: false\n",
    "wide": "repos:\n    -   repo: meta\n        hooks:\n        -   id: identity\n",
    "with anchors": "repos:\n- repo: meta\n  hooks: &h\n  - id: identity\n- repo: meta\n  hooks: *h\n",
    "ending in a block of text": "repos:\n  - repo: meta\n    hooks:\n    - exclude: |\n        # a\nfail_fast: true\n",
    "Windows": f"\ufeff# é\nrepos:\n{OTHER}".replace("\n", "\r\n"),
}


@pytest.mark.parametrize("text", PRE_COMMIT_FILES.values(), ids=PRE_COMMIT_FILES)
def test_a_pre_commit_config_keeps_its_entries_and_comments(repo, text):
    init(repo.write({PRE_COMMIT: text}), *SOURCE)
    merged = repo.read(PRE_COMMIT)
    ours = {"repo": "https://github.com/acme/rule-hygiene", "rev": "v1.2.0", "hooks": [{"id": "hygiene"}]}
    before, after = yaml.safe_load(text) or {}, yaml.safe_load(merged)
    after["repos"].remove(ours)
    assert after == before | {"repos": before.get("repos") or []}
    assert all(line[line.index("#") :] in merged for line in text.splitlines() if "#" in line)
    assert merged.count("\r") in (0, merged.count("\n"))


LINES = ["repos:", "repos: []", "- repo: a", "  - repo: b", "  rev: |", "    x", "# c", "", "ci: 1", "...", "{}", "- x"]


@given(st.lists(st.sampled_from(LINES), max_size=6))
def test_any_pre_commit_config_only_gains_lines_or_is_refused(lines):
    try:
        merged = iter(with_entry("\n".join(lines), "- repo: new\n").split("\n"))
    except HygieneError as error:
        assert str(error).startswith(f"{PRE_COMMIT}:")
    else:
        assert all(line in merged for line in lines if line != "repos: []")


def test_mcp_files_keep_their_entries_and_comments(repo):
    toml = '# mine\nmodel = "x"\n\n[mcp_servers.other]  # kept\ncommand = "other"'
    jsonc = '{\n\t// mine\n\t"servers": {\n\t\t"other": {"command": "other"}, // kept\n\t},\n}\n'
    init(repo.write({".codex/config.toml": toml, ".vscode/mcp.json": jsonc, ".mcp.json": '{"mcpServers": {"a": {}}}'}))
    entry = {"command": "hygiene", "args": ["mcp"]}
    assert repo.read(".codex/config.toml").startswith(toml)
    assert tomllib.loads(repo.read(".codex/config.toml"))["mcp_servers"]["hygiene"] == entry
    assert all(piece in repo.read(".vscode/mcp.json") for piece in ("// mine", '"other"}, // kept', '"hygiene"'))
    assert json.loads(repo.read(".mcp.json")) == {"mcpServers": {"a": {}, "hygiene": entry}}
    assert not (repo.root / ".cursor").exists()


def test_what_the_user_chose_stays(repo):
    files = {
        ".mcp.json": '{"mcpServers": {"hygiene": {"command": "/opt/hygiene"}}}',
        ".codex/config.toml": 'mcp_servers = { other = { command = "x" } }\n',
        ".hygiene.yaml": "levels:\n  absolute-convention: error\n",
        WORKFLOW: "name: somebody else's\n",
    }
    assert "add `hygiene = {" in init(repo.write(files), *SOURCE).err
    assert {path: repo.read(path) for path in files} == files
    assert "acme/rule-hygiene" in repo.read(".github/workflows/rule-hygiene.yml")


BROKEN = {
    ".mcp.json": ('{\n"a": oops}', ".mcp.json:2", "mcp"),
    ".codex/config.toml": ("a = 1\nb = \n", ".codex/config.toml:2", "mcp"),
    PRE_COMMIT: ("a: 1\nrepos: none\n", f"{PRE_COMMIT}:2", "pre-commit"),
    ".hygiene-baseline.json": ("<<<<<<<", ".hygiene-baseline.json:1", "baseline"),
}


@pytest.mark.parametrize("path", BROKEN)
def test_a_broken_file_stops_init_before_it_writes(repo, path):
    text, place, part = BROKEN[path]
    result = repo.write({path: text}).run("init")
    assert result.code == 2 and place in result.err and f"--skip {part}" in result.err
    assert list(snapshot(repo)) == [path]
    init(repo, "--skip", part)
    assert repo.read(path) == text


PLACES = {
    "a generated file": ({"AGENTS.md": "<!-- Generated by a script -->\n"}, []),
    "an unreadable file": ({"AGENTS.md": b"caf\xe9\n"}, []),
    "a generator's source": ({".ruler/a.md": RULES, "AGENTS.md": RULES}, [".ruler/hygiene.md"]),
    "an importer": ({"AGENTS.md": RULES, "CLAUDE.md": "@AGENTS.md\n"}, ["AGENTS.md"]),
    "an importer the other way": ({"AGENTS.md": "@CLAUDE.md\n", "CLAUDE.md": RULES}, ["CLAUDE.md"]),
    "an import counted from the root": ({"AGENTS.md": RULES, ".claude/CLAUDE.md": "@AGENTS.md\n"}, ["AGENTS.md"]),
    "a link checked out as text": ({"AGENTS.md": RULES, "CLAUDE.md": "AGENTS.md"}, ["AGENTS.md"]),
    "two files of their own": ({"AGENTS.md": RULES, "CLAUDE.md": RULES}, ["AGENTS.md", "CLAUDE.md"]),
    "an agent that reads AGENTS.md": ({"AGENTS.md": RULES, ".cursorrules": RULES}, ["AGENTS.md"]),
    "Cursor alone": ({".cursor/rules/a.mdc": RULES}, [".cursor/rules/hygiene.mdc"]),
    "Cline's file": ({".clinerules": RULES}, [".clinerules"]),
    "Cline's empty file": ({".clinerules": ""}, [".clinerules"]),
    "Cline's folder": ({".clinerules/a.md": RULES}, [".clinerules/hygiene.md"]),
}


@pytest.mark.parametrize(("files", "expected"), PLACES.values(), ids=PLACES)
def test_where_the_block_goes(repo, files, expected):
    init(repo.write(files))
    assert holders(repo) == dict.fromkeys(expected, 1)
    assert init(repo).out == "Nothing to change.\n"


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
def test_links_stay_links_and_the_block_is_written_once(repo, tmp_path):
    (tmp_path / "home.md").write_text(RULES)
    (repo.write({"AGENTS.md": RULES}).root / "CLAUDE.md").symlink_to("AGENTS.md")
    (repo.root / "GEMINI.md").symlink_to(tmp_path / "home.md")
    init(repo, "--agent", "gemini")
    assert repo.read("AGENTS.md") == f"{RULES}\n{BLOCK}" and (repo.root / "CLAUDE.md").is_symlink()
    assert (tmp_path / "home.md").read_text() == RULES


@pytest.mark.parametrize("text", ["```\nnever closed\n", "# Freeze <!-- hygiene: until 2027-03-01 -->\n\nHold on.\n"])
def test_the_block_is_not_put_where_it_would_be_swallowed(repo, text):
    init(repo.write({"AGENTS.md": text}))
    assert repo.read("AGENTS.md") == f"{BLOCK}\n{text}"


def test_a_sweep_of_the_last_section_leaves_the_block(repo):
    init(repo.write({"AGENTS.md": "# Notes\n\n## Freeze <!-- hygiene: until 2027-03-01 -->\n\nHold on.\n"}))
    assert repo.run("sweep", "--today", "2027-03-02").code == 0
    assert BLOCK in repo.read("AGENTS.md") and "Hold on" not in repo.read("AGENTS.md")


def test_hooks_are_opt_in_and_join_the_users_own(repo):
    own = {"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "date"}]}]}, "model": "x"}
    repo.write({".claude/settings.json": json.dumps(own), ".hygiene.yaml": "recall: no  # too noisy?\n"})
    init(repo)
    assert json.loads(repo.read(".claude/settings.json")) == own
    init(repo, "--hooks", "--agent", "codex")
    for agent, path in (("claude", ".claude/settings.json"), ("codex", ".codex/hooks.json")):
        events = json.loads(repo.read(path))["hooks"]
        called = {event: groups[-1]["hooks"][0]["command"] for event, groups in events.items()}
        assert called == dict.fromkeys(
            ("SessionStart", "UserPromptSubmit", "PreToolUse"), f"hygiene hook {agent}; exit 0"
        )
    assert '"date"' in repo.read(".claude/settings.json")
    assert init(repo, "--recall").out == "Updated .hygiene.yaml\n"
    assert repo.read(".hygiene.yaml") == "recall: true  # too noisy?\n"
