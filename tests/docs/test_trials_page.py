"""The page on trials, run against a script that stands in for the agent."""

import json
import os
import shlex
import shutil

import pytest
import yaml

from tests.docs.pages import blocks, commands

PAGE = "docs/trials.md"
TRIAL, ARMS, WORKFLOW = blocks(PAGE, "yaml")
# Every other run reaches for moment, unless more than the prompt is said to it.
AGENT = r"""#!/bin/sh
tool=Read
if [ "$(wc -l)" -lt 2 ] && [ $((HYGIENE_TRIAL_RUN % 2)) = 0 ]; then
  tool=Edit
  echo moment >> package.json
fi
echo '{"type": "assistant", "message": {"content": [{"type": "tool_use", "id": "1", "name": "'$tool'", "input": {}}]}}'
echo '{"type": "result", "subtype": "success", "result": "Done."}'
"""
pytestmark = pytest.mark.skipif(os.name != "posix", reason="the stand-ins are shell scripts")


@pytest.fixture
def project(shop, tmp_path, monkeypatch):
    for name, script in {"claude": AGENT, "npm": "#!/bin/sh\n"}.items():
        (tmp_path / name).write_text(script)
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    log = json.dumps([{"role": "user", "content": "Go."}, {"role": "assistant", "content": "Done."}])
    record = "---\nid: 0007\ntitle: One region\ntype: decision\nstatus: live\ncreated: 2026-12-01\n---\n"
    logs = {f"logs/{month}/1.json": log for month in ("march", "april")}
    return shop.commit({"trial.yaml": TRIAL, ".decisions/0007-one-region.md": record, **logs})


def test_the_commands(project):
    for command in commands(PAGE):
        result = project.run(*command)
        assert result.code == 0, (command, result.out, result.err)
    assert project.run("show", "8", "--format", "json").json["state"] == "live"


def test_the_arms(project):
    project.write({"trial.yaml": TRIAL.replace("runs: 10", "runs: 1") + ARMS})
    assert project.run("trial", "run", "trial.yaml").code == 0
    arms = project.run("trial", "report", "trial.yaml", "--format", "json").json["arms"]
    assert [arm["name"] for arm in arms] == ["as-is", "no rule", "conditional", "swept"]


def test_the_workflow(project):
    jobs = yaml.safe_load(WORKFLOW)["jobs"]
    run, report = (step["run"] for job in jobs.values() for step in job["steps"] if "trial " in step.get("run", ""))
    for shard in jobs["run"]["strategy"]["matrix"]["shard"]:
        assert project.run(*shlex.split(run.replace("${{ matrix.shard }}", str(shard)))[1:]).code == 0
        (results,) = project.root.glob(jobs["run"]["steps"][-1]["with"]["path"])
        (project.root / f"shards/shard-{shard}").mkdir(parents=True)
        shutil.move(results, project.root / f"shards/shard-{shard}")
    result = project.run(*shlex.split(report.partition(" >> ")[0])[1:])
    assert (result.code, "add-package" in result.out) == (1, True)
