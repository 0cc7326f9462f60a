"""Runs that act through the shell."""

import json

import pytest

from hygiene.trials.commands import jobs_in
from tests.trials.helper import report

JOBS = {
    "go test ./... -run TestPay -count=1 2>&1 | tail -20": ["go test"],
    "cd api && CGO_ENABLED=0 timeout 90 go test ./pay >out.txt": ["go test"],
    "mise run fmt 2>&1 | tail -5": ["mise run fmt"],
    "bash -lc 'pnpm --filter web run test:unit | grep -c FAIL'": ["pnpm run test:unit"],
    "git -C api status && git add -A; git commit -m 'fix it'": ["git status", "git add", "git commit"],
    "python3.12 -m pytest tests/test_pay.py": ["python pytest"],
    "node scripts/build.js --watch": ["node build.js"],
    "pytest tests -q": ["pytest"],
    "cd src && grep -rn total . | head -3": ["grep"],
    "cat > notes.txt <<END\nrm -rf build\nEND": ["cat"],
    "": [],
}


@pytest.mark.parametrize(("script", "names"), JOBS.items())
def test_a_command_goes_by_its_program_and_subcommand(script, names):
    assert [job.name for job in jobs_in(script)] == names


def runs(passing, failing):
    """Six runs of each outcome, in which no command is spelt twice alike."""
    entries = []
    for number in range(12):
        messages = [{"role": "user", "content": "Fix it."}]
        for step, command in enumerate(failing if number % 2 else passing):
            arguments = {"command": f"{command} 2>&1 | tail -{number + 3}"}
            call = {"id": str(step), "function": {"name": "Bash", "arguments": arguments}}
            messages += [{"role": "assistant", "tool_calls": [call]}, {"role": "tool", "tool_call_id": str(step)}]
        entries.append({"task_id": "t", "trial": number, "reward": 1 - number % 2, "traj": messages})
    return json.dumps(entries)


ADVICE = {
    "a skipped command": (
        ["go test ./...", "mise run fmt", "git commit -am x"],
        ["go test ./...", "git commit -am x", "git status"],
        "run `mise run fmt` after `go test` and before `git commit`",
    ),
    "another program": (
        ["ls", "pnpm install"],
        ["ls", "npm install"],
        "run `pnpm install` after `ls`, rather than `npm install`",
    ),
    "a flag": (["go test -race ./..."], ["go test ./..."], "run `go test -race` before you finish"),
}


@pytest.mark.parametrize(("passing", "failing", "advice"), ADVICE.values(), ids=ADVICE)
def test_a_split_is_found_whatever_the_spelling(folder, passing, failing, advice):
    folder.write({"r.json": runs(passing, failing)})
    drafted = folder.run("trial", "guideline", "r.json", "--dry-run", "--format", "json").json
    assert f", {advice}, unless" in drafted["text"]
    assert drafted["parting"]["chance"] < 0.05


def test_a_skipped_command_is_the_cause_and_has_three_remedies(folder):
    folder.write({"r.json": runs(*ADVICE["a skipped command"][:2])})
    failures = report(folder, "r.json")["arms"][0]["cases"][0]["failures"]
    assert {failure["evidence"] for failure in failures} == {"never calls mise run fmt, which every passing run calls"}
    for command in ("report", "guideline"):
        said = folder.run("trial", command, "r.json").out
        assert "deterministic: have a script, a hook or CI do `mise run fmt`" in said and "a person's approval" in said
