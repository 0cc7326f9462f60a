"""The real workflow and action.yml under act, and the reports against their schemas. Run by .ci/steps/github.sh."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml

from hygiene import __version__
from tests.github.samples import ADR, RECORD, RULES, adr, record
from tests.github.standin import TOKEN

pytestmark = pytest.mark.act
ROOT = Path(__file__).parents[2]
# Stands in for actions/setup-python, which would download a Python.
SETUP_PYTHON = """\
name: setup-python
description: stub
inputs: {python-version: {description: stub}, update-environment: {description: stub}}
outputs: {python-path: {description: stub, value: "%s"}}
runs: {using: composite, steps: [{shell: bash, run: "true"}]}
"""
# From GitLab's documentation of the Code Quality report.
GITLAB_ISSUE = {
    "required": ["description", "check_name", "fingerprint", "severity", "location"],
    "properties": {
        **{name: {"type": "string", "minLength": 1} for name in ("description", "check_name", "fingerprint")},
        "severity": {"enum": ["info", "minor", "major", "critical", "blocker"]},
        "location": {
            "required": ["path", "lines"],
            "properties": {
                "path": {"type": "string", "not": {"pattern": r"^\.?/"}},
                "lines": {"required": ["begin"], "properties": {"begin": {"type": "integer", "minimum": 1}}},
            },
        },
    },
}


@pytest.fixture
def act(hub):
    stub, action = hub.scratch / "setup-python", hub.scratch / "action"
    stub.mkdir()
    (stub / "action.yml").write_text(SETUP_PYTHON % sys.executable)
    for folder in ("hygiene", "action"):
        shutil.copytree(ROOT / folder, action / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("action.yml", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / file, action)
    pinned = re.search(r"actions/setup-python@\w+", (ROOT / "action.yml").read_text())[0]

    def run(event):
        command = [
            *("act", event, "-e", os.environ["GITHUB_EVENT_PATH"], "-P", "ubuntu-latest=-self-hosted"),
            *("--action-offline-mode", "--no-cache-server", "--container-daemon-socket", "-"),
            *("--action-cache-path", hub.scratch / "act", "-s", f"GITHUB_TOKEN={TOKEN}"),
            *("--local-repository", f"{pinned}={stub}"),
            *("--local-repository", f"OWNER/rule-hygiene@v{__version__}={action}"),
            *("--env", f"GITHUB_API_URL={hub.url}", "--env", f"GITHUB_REPOSITORY={hub.name}"),
            *("--env", "GITHUB_REF=refs/heads/main"),
        ]
        env = os.environ | {"ACT_DISABLE_VERSION_CHECK": "1"}
        done = subprocess.run(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        print(done.stdout)
        return done

    return run


def test_the_loop_from_expiry_to_closed_issue(hub, act):
    workflow = (ROOT / "hygiene" / "setup" / "workflow.yml").read_text()
    hub.push({".github/workflows/hygiene.yml": workflow, RECORD: record()}).event("schedule", {})
    assert act("schedule").returncode == 0
    (issue,) = hub.issues()

    hub.comment_event(issue, "/renew 90d one database still keeps up")
    assert act("issue_comment").returncode == 0
    (pull,) = hub.pulls()

    base = hub.store.tip("main")
    hub.merge(pull)
    assert issue.state == "closed"
    assert "expires_on: 2027-03-25" in hub.repo.read(RECORD)
    hub.event("schedule", {})
    hub.requests.clear()
    assert act("schedule").returncode == 0
    assert (len(hub.requests), hub.writes()) == (3, [])

    hub.repo.commit({"AGENTS.md": "- Never use moment.js.\n"})
    hub.event("pull_request", {"number": 3, "pull_request": {"base": {"sha": base, "ref": "main"}}})
    done = act("pull_request")
    assert done.returncode == 1
    assert "::warning file=AGENTS.md,line=1" in done.stdout


def test_a_moved_file_leads_to_one_repair_that_passes_our_check_and_then_to_none(hub, act):
    workflow = yaml.safe_load((ROOT / "hygiene" / "setup" / "workflow.yml").read_text().replace("\non:", '\n"on":'))
    workflow["jobs"]["sync"]["steps"][-1]["with"] = {"fix": True}
    files = {"AGENTS.md": "Prices are worked out in `src/prices.py`.\n", "src/prices.py": "VAT = 0.2\n"}
    hub.push({".github/workflows/hygiene.yml": yaml.safe_dump(workflow), **files})
    hub.repo.git("mv", "src/prices.py", "src/pricing.py")
    hub.push().event("schedule", {})
    assert [act("schedule").returncode for _ in range(2)] == [0, 0]
    (pull,) = hub.pulls("all")

    base = hub.store.tip("main")
    hub.merge(pull)
    assert "`src/pricing.py`" in hub.repo.read("AGENTS.md")
    hub.event("pull_request", {"number": pull.number, "pull_request": {"base": {"sha": base, "ref": "main"}}})
    assert act("pull_request").returncode == hub.repo.run("check").code == 0

    hub.event("schedule", {})
    hub.requests.clear()
    assert act("schedule").returncode == 0
    assert (hub.pulls(), hub.issues("all"), hub.writes()) == ([], [], [])


def test_sarif_and_gitlab_fit_their_schemas(folder):
    files = {"a b/AGENTS.md": RULES + "- Never use\n  moment.js.\n", RECORD: record(), ADR: adr(), "CLAUDE.md": "\0"}
    sarif, gitlab = (folder.write(files).run("check", "--format", name).json for name in ("sarif", "gitlab"))
    assert len(sarif["runs"][0]["results"]) == len(gitlab) >= 5
    jsonschema.validate(sarif, json.loads(Path(os.environ["SARIF_SCHEMA"]).read_bytes()))
    jsonschema.validate(gitlab, {"type": "array", "items": GITLAB_ISSUE})
