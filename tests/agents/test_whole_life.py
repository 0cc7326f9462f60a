"""A ban from its lease to its renewal, with real git, a GitHub stand-in and a real MCP client over stdio."""

import json
import re

import pytest

from tests.agents.helpers import context, hook, over_stdio, record, snapshot
from tests.github.fixture import hub  # noqa: F401

BAN = "Never upgrade to React 19, because the picker breaks."
TELLING = ("react", "picker")
COPIES = ("AGENTS.md", "CLAUDE.md")
OTHER = record("0001", "Upgrade on Mondays", "Support is thin at the weekend.", expires_on="never")


def instructions(lease):
    return (
        "# Shop\r\n\r\n## Front end\r\n\r\n- Prefer small components.\r\n"
        f"- {BAN} <!-- hygiene: {lease} -->\r\n  - The picker needs the old refs.\r\n"
        "- Keep styles beside them.\r\n\r\n## Tests\r\n\r\nRun them first.\r\n"
    )


def locked(version):
    packages = {"": {"dependencies": {"react-select": ">=5"}}, "node_modules/react-select": {"version": version}}
    return {
        "package.json": json.dumps({"dependencies": {"react-select": ">=5"}}),
        "package-lock.json": json.dumps({"lockfileVersion": 3, "packages": packages}),
    }


def adopt(repo, hub, files):  # noqa: F811
    assert repo.commit(files | OTHER).run("init", "--source", "acme/rule-hygiene", "--hooks").code == 0
    hub.push()
    assert repo.run("check").code == 0 and hub.sync().code == 0 and hub.issues() == []
    return snapshot(repo)


def assert_out_of_sight(repo):
    [swept] = [found for found in repo.run("list", "--format", "json").json["records"] if found["state"] == "expired"]
    assert BAN in repo.read(swept["path"])
    read = {"tool_name": "Bash", "tool_input": {"command": f"cat {swept['path']}"}}
    seen = [repo.read(path) for path in (*COPIES, ".ignore", ".claude/settings.json")] + list(snapshot(repo))
    for agent in ("claude", "codex"):
        denial = hook(repo, "PreToolUse", agent=agent, **read)
        index = context(repo, agent=agent, source="startup")
        assert denial["permissionDecision"] == "deny" and "Mondays" in index
        seen += [str(denial), index, context(repo, "UserPromptSubmit", agent=agent, prompt=BAN)]
    with over_stdio(repo) as client:
        stale = client.ask("decisions_stale")
        assert swept["id"] in stale
        assert "Mondays" in client.ask("decisions_check", query="upgrade")
        for query in (BAN, "upgrade", "", swept["id"]):
            seen += [stale, client.ask("decisions_check", query=query)]
            seen += ["".join(repo.run("search", query, "--format", form)[1:]) for form in ("text", "json")]
    assert [text for text in seen if any(word in text.lower() for word in TELLING)] == []


def assert_restored(repo, before, lease):
    def without_leases(files):
        return {path: re.sub(rb"<!-- hygiene: until .*? -->", b"LEASE", data) for path, data in files.items()}

    assert without_leases(snapshot(repo)) == without_leases(before)
    assert all(f"{BAN} <!-- hygiene: until {lease}" in repo.read(path) for path in COPIES)
    assert repo.run("check").code == 0


@pytest.mark.parametrize("by_comment", [False, True], ids=["renewed in a checkout", "renewed by a comment"])
def test_a_ban_that_ends_on_a_date(repo, hub, monkeypatch, by_comment):  # noqa: F811
    before = adopt(repo, hub, dict.fromkeys(COPIES, instructions("until 2027-01-31")))

    monkeypatch.setenv("HYGIENE_TODAY", "2027-02-01")
    assert repo.findings() == [f"rule-expired {path}:6" for path in COPIES]
    assert repo.run("sweep").code == 0 and repo.run("check").code == 0
    assert_out_of_sight(repo)

    hub.push().sync()
    [issue] = hub.issues()
    assert "React 19" in issue.body
    if by_comment:
        assert hub.say(issue, "/renew 90d").code == 0
        hub.merge(*hub.pulls())
    else:
        [swept] = (path for path in snapshot(repo) if path.startswith(".decisions/") and path not in OTHER)
        assert repo.run("renew", swept, "--days", "90").code == 0
        hub.push()
    assert_restored(repo, before, "2027-05-02")
    hub.sync()
    assert issue.state == "closed" and [other for other in hub.issues() if other is not issue] == []


def test_a_ban_that_ends_because_a_lock_file_changed(repo, hub):  # noqa: F811
    before = adopt(
        repo, hub, dict.fromkeys(COPIES, instructions("until dependency react-select >= 6")) | locked("5.8.0")
    )

    evidence = "package-lock.json has react-select 6.1.0"
    hub.push(locked("6.1.0"))
    assert repo.findings() == [f"condition-met {path}:6" for path in COPIES] and evidence in repo.run("check").out
    assert repo.run("sweep").code == 0 and repo.run("check").code == 0
    assert_out_of_sight(repo)

    hub.push().sync()
    [issue] = hub.issues()
    assert evidence in re.sub(r"[\\`]", "", issue.body)
    [path] = set(snapshot(repo)) - set(before) - {".ignore"}
    refused = repo.run("renew", path)
    assert refused.code == 2 and evidence in refused.err and "--until" in refused.err
    assert repo.run("renew", path, "--until", "dependency react-select >= 7").code == 0
    assert_restored(
        repo, before | {"package-lock.json": snapshot(repo)["package-lock.json"]}, "dependency react-select >= 7"
    )
    hub.push().sync()
    assert issue.state == "closed"
