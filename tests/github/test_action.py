"""The Action's step: inputs, outputs, and a pull request in a checkout of depth 1."""

import base64
import re
from pathlib import Path

import pytest
import yaml

from hygiene import __version__
from hygiene.repo import git
from tests.github.samples import RECORD, RULES, record
from tests.github.standin import TOKEN, Handler

ROOT = Path(__file__).parents[2]
BAN = "- Never use moment.js.\n"


def step(hub, **inputs):
    """The result, and the outputs."""
    outputs = hub.scratch / "outputs"
    outputs.write_text("")
    hub.monkeypatch.setenv("GITHUB_OUTPUT", str(outputs))
    for name, value in inputs.items():
        hub.monkeypatch.setenv(f"INPUT_{name.upper()}", str(value))
    result = hub.repo.run("github", "action")
    return result, dict(line.split("=") for line in outputs.read_text().splitlines())


def proposed(hub, files, kind, *options):
    """A shallow checkout of a change of three commits, as the event of that kind gets it. Main has moved on."""
    repo = hub.push({RECORD: record(), "CLAUDE.md": "- Never use jQuery.\n"}).repo
    old_base = repo.git("rev-parse", "HEAD")
    repo.commit(files).commit().commit().git("push", "-q", "origin", "HEAD:refs/heads/topic")
    repo.git("checkout", "-q", old_base)
    hub.push({"GEMINI.md": "- Never use lodash.\n"})
    head, base = hub.store.tip("topic"), hub.store.tip("main")
    hub.store.move("checked-out", head if kind == "head" else hub.store.merge("topic"))
    if kind == "queue":
        hub.event("merge_group", {"merge_group": {"base_sha": base}})
    else:
        hub.event("pull_request", {"pull_request": {"base": {"sha": old_base}, "head": {"sha": head}}})
    clone = hub.scratch / "clone"
    repo.git("clone", "-q", "--depth=1", "--branch=checked-out", *options, hub.store.root.as_uri(), str(clone))
    return clone


@pytest.mark.parametrize("kind", ["merge", "head", "queue"])
def test_only_what_the_change_adds_is_annotated_and_fails(hub, kind):
    clone = proposed(hub, {"AGENTS.md": BAN}, kind)
    result, outputs = step(hub, path=clone)
    assert (result.code, hub.requests) == (1, [])
    assert re.findall(r"^::(\w+) file=([^,]+)", result.out, re.MULTILINE) == [("warning", "AGENTS.md")]
    assert outputs == {"mode": "check", "errors": "1", "warnings": "1", "notices": "0", "findings": "2"}
    assert TOKEN not in (clone / ".git" / "config").read_text()


PARTIAL = {"filtered": ["--filter=blob:none"], "sparse": ["--filter=blob:none", "--sparse"]}


@pytest.mark.parametrize("options", PARTIAL.values(), ids=PARTIAL)
def test_a_partial_checkout_is_checked_like_a_whole_one(hub, options):
    changes = {"CLAUDE.md": "- Never use jQuery.\n- Be brief.\n", "web/AGENTS.md": BAN}
    result, _ = step(hub, path=proposed(hub, changes, "merge", *options))
    assert re.findall(r"^::(\w+) file=([^,]+)", result.out, re.MULTILINE) == [("warning", "web/AGENTS.md")]


@pytest.mark.parametrize("options", PARTIAL.values(), ids=PARTIAL)
def test_a_partial_checkout_is_synced_and_answered_like_a_whole_one(hub, options):
    hub.push({"web/AGENTS.md": RULES + "\nRoutes are in `web/routes.js`.\n", "web/routes.js": "route()\n"})
    hub.repo.git("mv", "web/routes.js", "web/router.js")
    hub.push().event("schedule", {})
    clone = hub.scratch / "clone"
    hub.repo.git("clone", "-q", *options, hub.store.root.as_uri(), str(clone))
    assert step(hub, path=clone, fix="true")[1]["fix-pull-request"] == "2"
    assert "**Written:** 2026-12-25" in hub.threads[1].body
    hub.comment_event(hub.threads[1], "/renew 90d")
    step(hub, path=clone)
    assert [hub.store.changed(pull.head) for pull in hub.pulls()] == [["web/AGENTS.md"]] * 2


def test_a_checkout_that_another_user_owns_as_in_a_container(hub, monkeypatch):
    clone = proposed(hub, {"AGENTS.md": BAN}, "merge")
    hub.repo.git("-C", str(clone), "fetch", "-q", "--unshallow")
    own_config = hub.scratch / "gitconfig"
    own_config.write_text("[core]\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(own_config))
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    assert git.commit_id(clone) is None
    assert step(hub, path=clone)[1]["warnings"] == "1"
    assert (own_config.read_text(), git.commit_id(clone)) == ("[core]\n", None)


def test_the_config_input(hub):
    hub.push({"AGENTS.md": BAN, "ci/lenient.yaml": "levels:\n  absolute-perishable: notice\n"}).event("push", {})
    assert (step(hub)[0].code, step(hub, config="ci/lenient.yaml")[0].code) == (1, 0)


def test_touching_an_expired_record_shows_it_and_fails_nothing(hub):
    result, _ = step(hub, path=proposed(hub, {RECORD: record(more="tags: [queue]\n")}, "merge"))
    assert result.code == 0
    assert result.out.startswith(f"::notice file={RECORD}")


def test_a_base_that_cannot_be_fetched_says_what_to_set(hub):
    clone = proposed(hub, {"AGENTS.md": BAN}, "merge")
    hub.store.root.rename(hub.scratch / "gone")
    result, _ = step(hub, path=clone)
    assert result.code == 2
    assert "fetch-depth: 0" in result.err


def test_the_base_is_fetched_with_the_token_in_place_of_checkouts_own(hub, monkeypatch):
    clone, sent = proposed(hub, {"AGENTS.md": BAN}, "merge"), []

    def refuse(handler):
        sent.append(handler.headers.get_all("Authorization"))
        handler.send_error(404)

    monkeypatch.setattr(Handler, "do_GET", refuse)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    hub.repo.git("-C", str(clone), "remote", "set-url", "origin", f"{hub.url}/{hub.name}")
    hub.repo.git("-C", str(clone), "config", f"http.{hub.url}/.extraheader", "AUTHORIZATION: basic b2xk")
    credentials = base64.b64encode(f"x-access-token:{TOKEN}".encode()).decode()
    assert credentials not in step(hub, path=clone)[0].err
    assert sent == [[f"Basic {credentials}"]]


def test_the_calendar_does_not_fail_a_push(hub):
    hub.push({RECORD: record()}).event("push", {})
    assert step(hub)[0].code == 0


def test_a_schedule_syncs_and_a_comment_is_obeyed(hub):
    hub.push({RECORD: record()}).event("schedule", {})
    counts = {"due": "1", "opened": "1", "updated": "0", "reminded": "0", "closed": "0", "left": "0"}
    assert step(hub, dry_run="false")[1] == {"mode": "sync", **counts}
    hub.comment_event(hub.threads[1], "/renew")
    assert step(hub)[1] == {"mode": "command", "pull-request": "2"}
    assert step(hub, mode="Check", fail_on="never")[1]["errors"] == "1"


BAD_INPUTS = {
    "did you mean sync?": {"mode": "synch"},
    "the input dry-run": {"mode": "sync", "dry_run": "yes"},
    "none.yaml": {"config": "none.yaml"},
    "run actions/checkout first": {"path": "elsewhere"},
    "needs an issue_comment event": {"mode": "command"},
}


@pytest.mark.parametrize("message", BAD_INPUTS)
def test_bad_inputs(hub, message):
    result, _ = step(hub, **BAD_INPUTS[message])
    assert (result.code, message in result.err, hub.writes()) == (2, True, [])


def test_every_input_reaches_the_step_and_is_documented():
    action = yaml.safe_load((ROOT / "action.yml").read_text(encoding="utf-8"))
    env, docs = action["runs"]["steps"][-1]["env"], (ROOT / "docs" / "github.md").read_text(encoding="utf-8")
    for name in action["inputs"]:
        variable = "GITHUB_TOKEN" if name == "token" else f"INPUT_{name.upper().replace('-', '_')}"
        assert env[variable] == f"${{{{ inputs.{name} }}}}"
    assert [name for name in [*action["inputs"], *action["outputs"]] if f"`{name}`" not in docs] == []
    assert (ROOT / "hygiene" / "setup" / "workflow.yml").read_text(encoding="utf-8") in docs
    assert set(re.findall(r"OWNER/rule-hygiene@(\S+)", docs)) == {f"v{__version__}"}
