"""Runs and trial files in few words."""

import json
import sys
from pathlib import Path

from hygiene.trials.analyse.consistency import arms_of
from hygiene.trials.model import Call, Design, Results, Run

PYTHON = [sys.executable, "-S", "-E"]
SCRIPTED = {"command": [*PYTHON, str(Path(__file__).with_name("scripted_agent.py"))]}


def run(outcome, *calls, arm="a", case="c", number=1, **fields):
    return Run(arm, case, number, outcome, calls=tuple(Call(c) if isinstance(c, str) else c for c in calls), **fields)


def runs(*written):
    """Each as "pass read edit"."""
    return [run(*words.split(), number=number) for number, words in enumerate(written, 1)]


def arms(**outcomes):
    """For each arm its cases, such as "++- +!+": a pass, a failure, an error."""
    names = {"+": "pass", "-": "fail", "!": "error"}
    found = [
        run(names[mark], arm=arm, case=str(case), number=number)
        for arm, cases in outcomes.items()
        for case, marks in enumerate(cases.split(), 1)
        for number, mark in enumerate(marks, 1)
    ]
    return arms_of(Results(Design("test"), found))


def python(source):
    return {"command": [*PYTHON, "-c", source]}


def case(id="c", prompt="Go.", checks=({"answer_contains": "right"},), **more):
    return {"id": id, "prompt": prompt, "checks": list(checks), **more}


def write_trial(repo, agent, cases=None, runs=1, **more):
    trial = {"agent": agent, "cases": cases or [case()], "runs": runs, **more}
    repo.write({"trial.yaml": json.dumps(trial, indent=1)})


def stored(repo, path="trial.results.jsonl"):
    return [entry for entry in map(json.loads, repo.read(path).splitlines()) if "outcome" in entry]


def tried(repo, agent, cases=None, *options, **more):
    """The stored runs of a trial that must succeed."""
    write_trial(repo, agent, cases, **more)
    done = repo.run("trial", "run", "trial.yaml", *options)
    assert done.code == 0, done.err
    return stored(repo)


def report(repo, *arguments):
    done = repo.run("trial", "report", "--format", "json", *arguments)
    assert done.code == 0, done.err
    return done.json


def chat(*tools, prompt="Fix it.", answer="Done."):
    messages = [{"role": "user", "content": prompt}]
    for number, tool in enumerate(tools):
        call = {"id": str(number), "function": {"name": tool, "arguments": "{}"}}
        messages += [{"role": "assistant", "tool_calls": [call]}, {"role": "tool", "tool_call_id": str(number)}]
    return [*messages, {"role": "assistant", "content": answer}]


def benchmark(*written):
    """tau-bench's file, each run as "TASK REWARD TOOL..."."""
    rows = enumerate(map(str.split, written))
    return json.dumps([{"task_id": r[0], "trial": n, "reward": float(r[1]), "traj": chat(*r[2:])} for n, r in rows])
