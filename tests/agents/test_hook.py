import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hygiene.agents.reads import targets
from tests.agents.helpers import PAST, adr, context, feed, hook, record

LIVE, EXPIRED = ".decisions/0001-keep-the-monolith.md", ".decisions/0002-no-zeppelin.md"


@pytest.fixture
def project(repo):
    return repo.write(
        record("0001", "Keep the monolith")
        | record("0002", "No Zeppelin", "Hydrogen is scarce.", expires_on=PAST)
        | {"docs/adr/0003-use-oak.md": adr("Use oak"), "src/main.py": "", "README.md": "Hello.\n"}
    )


def refused(project, tool, agent="claude", cwd="", **arguments):
    output = hook(project, "PreToolUse", agent=agent, tool_name=tool, tool_input=arguments, cwd=str(project.root / cwd))
    assert "zeppelin" not in str(output).lower() and "Hydrogen" not in str(output)
    assert output.get("permissionDecision", "deny") == "deny", "an `allow` would skip the user's own permissions"
    return bool(output)


@pytest.mark.parametrize("agent", ["claude", "codex"])
def test_the_index_holds_live_records_in_our_format(project, agent):
    index = context(project, agent=agent, source="startup", cwd=str(project.root / "src"))
    assert index.splitlines()[1:] == ["- 0001 [decision] Keep the monolith"]


def test_with_no_records_nothing_is_said(repo):
    assert hook(repo, "SessionStart") == {}


def test_without_git_the_project_is_found_from_a_subfolder(folder):
    folder.write(record("0001", "Keep the monolith") | {"src/main.py": ""})
    assert "monolith" in context(folder, cwd=str(folder.root / "src"))


@pytest.mark.parametrize("title", ["A long title " * 12, "很长的标题" * 15], ids=["by characters", "by bytes"])
def test_past_the_cap_there_is_a_count_and_a_pointer(folder, title):
    for number in range(1, 71):
        folder.write(record(f"{number:04}", title.strip()))
    index = context(folder)
    assert "70 decision records" in index and "hygiene search" in index and len(index) < 300


ALLOWED_COMMANDS = {
    "a live record": f"cat {LIVE}",
    "staging": f"git add {EXPIRED}",
    "a person's renewal": f"hygiene renew {EXPIRED}",
    "a formatter": "prettier --write .decisions/*.md",
    "in a message": f'git commit -m "cat {EXPIRED}"',
    "in a here-document": f"cat > notes.txt <<'END'\nit's this:\ncat {EXPIRED}\nEND",
    "as a pattern": "grep -rn .decisions src",
    "a search of everything": "rg TODO .",
    "another folder's file": "cd src && cat 0002-no-zeppelin.md",
    "an open quote": "echo 'oops",
    "a pattern after an option's value": "grep -A 3 .decisions README.md",
    "grep on a pipe": "cd .decisions && ls | grep 0001",
    "a loop that only names them": "for f in .decisions/*.md; do echo $f; done",
    "a hidden folder, which a star passes over": "cat */*.md",
    "the log alone": f"git log --oneline {EXPIRED}",
}
REFUSED_COMMANDS = {
    "cat": f"cat {EXPIRED}",
    "after other commands": f"ls; true && head -n 5 './{EXPIRED}' | wc",
    "on a later line": f"ls\nsed -n 1,9p {EXPIRED}",
    "after a here-document": f"cat > x <<END\nhi\nEND\ncat {EXPIRED}",
    "after cd": "cd .decisions && cat 0002-no-zeppelin.md",
    "by a glob": "cat .decisions/*.md",
    "as input": f"python3 < {EXPIRED}",
    "in a substitution": f"echo $(cat {EXPIRED})",
    "in a shell of its own": f"bash -lc 'cat {EXPIRED}'",
    "from $PWD": f'cat "$PWD"/{EXPIRED}',
    "with a setting before it": f"LC_ALL=C /bin/cat {EXPIRED} 2>&1",
    "through git": f"git show HEAD:{EXPIRED}",
    "a search of the records": "grep -rn gas .decisions/",
    "a search from inside": "cd .decisions && rg gas",
    "a pattern in an option": f"grep -egas {EXPIRED}",
    "under a time limit": f"timeout 5 cat {EXPIRED}",
    "in a loop": 'for f in .decisions/*.md; do echo "$f"; cat "$f"; done',
    "by braces": "cat .decisions/{0001,0002}*",
    "git in another folder": "git -C .decisions diff 0002-no-zeppelin.md",
    "the log with its patches": f"git log -p -- {EXPIRED}",
    "beside a name that no file can have": f"cat \ud800 {EXPIRED}",
}


@pytest.mark.parametrize("command", ALLOWED_COMMANDS.values(), ids=ALLOWED_COMMANDS)
def test_allowed_commands(project, command):
    assert not refused(project, "Bash", command=command)


@pytest.mark.parametrize("command", REFUSED_COMMANDS.values(), ids=REFUSED_COMMANDS)
def test_refused_commands(project, command):
    assert refused(project, "Bash", "codex", command=command)


@pytest.mark.parametrize(
    "path", [LIVE, "src/main.py", "docs/adr/0003-use-oak.md", "missing.md", "", "a\0b", "x" * 9999]
)
def test_other_files_can_be_read(project, path):
    assert not refused(project, "Read", file_path=path)


def test_every_spelling_of_an_expired_record_is_refused(project, monkeypatch):
    for home in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(home, str(project.root))
    spellings = [EXPIRED, f" ./{EXPIRED} ", f"src/../{EXPIRED}", f"~/{EXPIRED}", str(project.root / EXPIRED)]
    assert all(refused(project, tool, file_path=path) for path in spellings for tool in ("Read", "Edit"))
    assert refused(project, "Read", cwd="src", file_path=f"../{EXPIRED}")
    assert refused(project, "Read", cwd="..", file_path=str(project.root / EXPIRED))


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
def test_links_to_an_expired_record_are_refused(project, tmp_path):
    (project.root / "note.txt").symlink_to(EXPIRED)
    (project.root / "shelf").symlink_to(".decisions")
    (tmp_path / "outside").symlink_to(project.root / EXPIRED)
    os.link(project.root / EXPIRED, tmp_path / "hard.txt")
    for path in ("note.txt", "shelf/0002-no-zeppelin.md", "../outside", "../hard.txt"):
        assert refused(project, "Read", file_path=path), path


def test_only_a_grep_aimed_at_expired_records_is_refused(project):
    assert not any(refused(project, "Grep", pattern="x", **where) for where in ({}, {"path": "docs"}, {"glob": "*.md"}))
    assert not refused(project, "Grep", pattern="x", path=".decisions", glob="0001*")
    aimed = ({"path": ".decisions"}, {"path": EXPIRED}, {"glob": ".decisions/*"}, {"glob": "**/.decisions/*.{md,txt}"})
    assert all(refused(project, "Grep", pattern="x", **where) for where in aimed)


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
def test_a_glob_without_end_does_not_hold_the_agent_up(project):
    for number in range(10):
        (project.root / f"loop{number}").symlink_to(".")
    assert not refused(project, "Bash", command=f"cat {'*/' * 30}nothing*")


def test_an_adr_is_refused_past_an_expiry_but_not_past_a_review(project):
    project.write({"docs/adr/0004-a.md": adr("A", more=f"Review by: {PAST}\n")})
    project.write({"docs/adr/no-zeppelin.md": adr("No Zeppelin", more=f"Expires: {PAST}\n")})
    assert not refused(project, "Read", file_path="docs/adr/0004-a.md")
    assert refused(project, "Read", file_path="docs/adr/no-zeppelin.md")


UNLIKE = {
    "another subject": "Why does the login page flicker?",
    "only routine words": "Please run the task before you finish",
    "one word in a long request": "Sort the imports of every module in alphabetical order and reformat the headers",
    "its id by chance": "Do step 1",
    "nothing": "",
}
ALIKE = {
    "the same words": "Refund order 1182 for this customer",
    "other forms": "She wants her orders refunded",
    "opening with a tag": "Please refund the customer for a damaged table that arrived yesterday",
}
GUIDELINE = {
    "title": "For refunds, look the order up first",
    "why": "When the task is a refund, call `get_order` before `issue_refund`, unless you are told otherwise.",
    "type": "guideline",
    "tags": "[refund, order]",
}


@pytest.mark.parametrize("prompt", UNLIKE.values(), ids=UNLIKE)
def test_a_guideline_stays_out_of_other_tasks(folder, prompt):
    assert hook(folder.write(record("0001", **GUIDELINE)), "UserPromptSubmit", prompt=prompt) == {}


@pytest.mark.parametrize("prompt", ALIKE.values(), ids=ALIKE)
def test_a_guideline_comes_up_only_between_acceptance_and_expiry(folder, prompt):
    def seen(**keys):
        folder.write(record("0001", **GUIDELINE, **keys))
        texts = (context(folder, "UserPromptSubmit", prompt=prompt), folder.run("search", prompt).out)
        return [GUIDELINE["why"] in text for text in texts]

    assert seen(status="proposed") == seen(expires_on=PAST) == [False, False]
    assert seen(status="live") == [True, True]


def test_a_guideline_comes_without_its_history(folder):
    folder.write(record("0001", **GUIDELINE, evidence="[Tried in March]"))
    assert context(folder, "UserPromptSubmit", prompt="Refund it").endswith(f"first\n  {GUIDELINE['why']}")


FAULTS = {
    "nothing": b"",
    "not JSON": b"{oops",
    "not UTF-8": b"\xff\xfe\xfd",
    "a list": b"[]",
    "nested deep": b"[" * 100_000,
    "an unknown event": b'{"hook_event_name": "Stop"}',
    "wrong types": b'{"hook_event_name": "PreToolUse", "cwd": 3, "tool_input": {"file_path": [], "command": 7}}',
    "no input": b'{"hook_event_name": "PreToolUse", "tool_input": null}',
    "a folder that is gone": b'{"hook_event_name": "UserPromptSubmit", "cwd": "/no/such/folder"}',
}


@pytest.mark.parametrize("data", FAULTS.values(), ids=FAULTS)
def test_bad_input_blocks_nothing(project, data):
    result = feed(project, data, "claude")
    assert (result.code, result.out) == (0, "")


@pytest.mark.parametrize("args", [(), ("cursor",), ("claude", "--what"), ("claude", "--today", "soon")])
def test_bad_arguments_block_nothing(project, args):
    result = feed(project, b"{}", *args)
    assert result.code in (0, 1) and result.out == "" and result.err.count("\n") == 1


def test_a_bad_config_blocks_nothing_and_the_user_is_told(project):
    project.write({".hygiene.yaml": "levls: {}\n"})
    read = {"hook_event_name": "PreToolUse", "tool_name": "Read", "tool_input": {"file_path": LIVE}}
    assert feed(project, json.dumps(read).encode(), "claude")[:2] == (0, "")
    start = feed(project, b'{"hook_event_name": "SessionStart"}', "claude")
    assert start.code == 0 and list(start.json) == ["systemMessage"] and ".hygiene.yaml:1" in start.out


def test_recall_joins_the_index_once_it_is_turned_on(project, tmp_path, monkeypatch):
    log = tmp_path / "log.jsonl"
    lines = [
        {"type": "user", "uuid": "1", "message": {"role": "user", "content": "Never touch the walnut table."}},
        {
            "type": "assistant",
            "uuid": "2",
            "message": {"role": "assistant", "content": [{"type": "text", "text": "Yes."}]},
        },
        {"type": "system", "subtype": "compact_boundary", "uuid": "3"},
        {"type": "user", "uuid": "4", "isCompactSummary": True, "message": {"role": "user", "content": "A summary."}},
    ]
    log.write_text("".join(json.dumps(line) + "\n" for line in lines))
    compacted = {"source": "compact", "transcript_path": str(log)}
    assert "walnut" not in context(project, **compacted)
    assert project.run("init", "--recall").code == 0
    text = context(project, **compacted)
    assert "walnut" in text and "monolith" in text
    monkeypatch.setenv("HYGIENE_CACHE_DIR", str(tmp_path / "unused"))
    uncached = json.dumps({"hook_event_name": "SessionStart", "session_id": "s3"} | compacted).encode()
    assert "walnut" in feed(project, uncached, "claude", "--no-cache").out
    assert not any(b"walnut" in path.read_bytes() for path in (tmp_path / "unused").rglob("*") if path.is_file())
    log.write_text("This is no log.\n")
    event = {"hook_event_name": "SessionStart", "session_id": "s2"} | compacted
    broken = feed(project, json.dumps(event).encode(), "claude")
    assert broken.code == 0 and "monolith" in broken.out


@given(st.lists(st.sampled_from([*"'\"\\<>|&;()`\n*[~$\0 ", "cat ", "cd ", "bash -c ", "git show ", "<<A", "a.md"])))
def test_any_command_can_be_read(tmp_path_factory, pieces):
    paths = targets("Bash", {"command": "".join(pieces)}, str(tmp_path_factory.getbasetemp() / "nowhere"))
    assert all(os.path.isabs(path) and "\0" not in path for path in paths)
