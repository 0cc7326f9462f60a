import os
import select
import subprocess
import sys

import pytest

from tests.trials.helper import PYTHON, SCRIPTED, case, python, report, stored, tried, write_trial

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, FIFOs or a POSIX shell")
RIGHT = python("print('right')")
BUSY = python(
    "import json; open('made.txt', 'w').write('Hello  World')\n"
    "call = {'id': '1', 'function': {'name': 'Bash', 'arguments': {'command': ['pnpm', 'test']}}}\n"
    "print(json.dumps([{'role': 'assistant', 'tool_calls': [call]}, {'role': 'assistant', 'content': 'All Right'}]))"
)
CHECKS = [
    ({"answer_contains": "all right"}, {"answer_contains": "wrong"}),
    ({"answer_lacks": "wrong"}, {"answer_lacks": "RIGHT"}),
    ({"answer_matches": "^All"}, {"answer_matches": "^Right"}),
    ({"calls": "bash", "with": "pnpm test"}, {"calls": "Bash", "with": "yarn"}),
    ({"never_calls": "Edit"}, {"never_calls": "*", "with": "pnpm"}),
    ({"file_exists": "**/*.txt"}, {"file_exists": "*.py"}),
    ({"file_missing": "**/HEAD"}, {"file_missing": "made.txt"}),
    ({"file_contains": "made.txt", "text": "hello world"}, {"file_contains": "gone.txt", "text": "hello"}),
    ({"file_lacks": "*.txt", "text": "bye"}, {"file_lacks": "*.txt", "text": "hello"}),
    ({"command": "exit 3", "exit": 3}, {"command": "exit 3"}),
]


def test_each_check_can_pass_and_fail(repo):
    (met, missed) = tried(repo, BUSY, [case(str(side), checks=[pair[side] for pair in CHECKS]) for side in (0, 1)])
    assert (met["outcome"], met["misses"], missed["outcome"]) == ("pass", [], "fail")
    assert [miss["kind"] for miss in missed["misses"]] == [next(iter(pair[1])) for pair in CHECKS]


@posix
def test_the_checkout_is_out_of_reach_and_each_copy_is_fresh(repo, monkeypatch):
    repo.commit({"AGENTS.md": "- Old.\n", ".gitignore": ".env\n", ".env": "x"}).write({"AGENTS.md": "- New.\n"})
    (repo.root / "CLAUDE.md").symlink_to(repo.root / "AGENTS.md")
    monkeypatch.setenv("GIT_DIR", str(repo.root / ".git"))
    agent = "ls -A; cat AGENTS.md; git log --format=%s; echo more >> CLAUDE.md; git commit -qam Spoil"
    first, second = tried(repo, agent, runs=2)
    assert first["answer"] == second["answer"]
    assert set(first["answer"].split()) == {".git", ".gitignore", "AGENTS.md", "CLAUDE.md", "-", "New.", "Start"}
    assert (repo.read("AGENTS.md"), repo.git("log", "--format=%s")) == ("- New.\n", "Change files")


def test_a_prompt_never_meets_a_shell(folder):
    prompt = '$(echo no) `echo no` "; %PATH% é'
    agent = {"command": [*PYTHON, "-X", "utf8", "-c", "import sys; print(sys.argv[1])", "{prompt}"]}
    assert tried(folder, agent, [case(prompt=prompt)])[0]["answer"] == prompt


def test_rule_makes_a_pair_and_the_count_comes_first(repo):
    repo.write({"AGENTS.md": "- Be brief.\n- Call check_policy before you pay.\n"})
    write_trial(repo, SCRIPTED, [case(prompt="Refund order 7.")], runs=14)
    done = repo.run("trial", "run", "trial.yaml", "--rule", "AGENTS.md:2", "-j", "2")
    assert done.err.startswith("trial: 1 case x 2 arms x 14 = 28 runs\n")
    assert '"with" against "without": better' in done.out
    (comparison,) = report(repo, "trial.yaml")["comparisons"]
    assert comparison["rule_tokens"] == len("- Call check_policy before you pay.\n") / 4
    assert comparison["run_tokens"] == pytest.approx(9, abs=1)


def test_an_empty_rule_is_not_taken_for_none(folder):
    write_trial(folder, RIGHT)
    assert "--rule is empty" in folder.run("trial", "run", "trial.yaml", "--rule", "").err


def test_a_dry_run_runs_nothing(folder):
    write_trial(folder, RIGHT, runs=3)
    assert "3 runs" in folder.run("trial", "run", "trial.yaml", "--dry-run").err
    assert os.listdir() == ["trial.yaml"]


LOST = {
    "a crash": (python("raise SystemExit('no credit')"), {}, "the agent exited 1: no credit"),
    "a timeout": (python("import time; time.sleep(60)"), {"timeout": 0.2}, "the agent timed out after 0.2 s"),
    "a failed set-up": (RIGHT, {"setup": "exit 4"}, "the set-up exited 4"),
    "an error in its log": (python("""print('{"type": "turn.failed"}')"""), {}, "the agent ended in an error"),
    "no log to check": (RIGHT, {"cases": [case(checks=[{"never_calls": "rm"}])]}, "printed plain text"),
}


@pytest.mark.parametrize(("agent", "more", "error"), LOST.values(), ids=LOST)
def test_what_the_harness_loses_is_no_failure(folder, agent, more, error):
    write_trial(folder, agent, **more)
    done = folder.run("trial", "run", "trial.yaml")
    assert done.code == 2
    assert error in done.err.splitlines()[-1]
    (arm,) = report(folder, "trial.yaml")["arms"]
    assert (arm["errors"], arm["runs"], arm["per_run"]) == (1, 0, None)


def test_an_absurd_log_costs_no_run(folder):
    call = {"function": {"name": "a", "arguments": '{"k": ' + "[" * 600 + "]" * 600 + "}"}}
    log = {"role": "assistant", "content": "right", "tool_calls": [call], "usage": {"prompt_tokens": 10**400}}
    (run,) = tried(folder, python(f"import json; print(json.dumps({log!r}))"), [case(checks=[{"calls": "a"}])])
    assert (run["outcome"], run["tokens"]) == ("pass", None)
    folder.write({"r.jsonl": folder.read("trial.results.jsonl").replace('"tokens": null', f'"tokens": {10**400}')})
    assert "r.jsonl:2: not a result of hygiene trial: tokens" in folder.run("trial", "report", "r.jsonl").err


def test_a_hopeless_trial_stops_early(folder):
    write_trial(folder, "exit 1", runs=200)
    assert folder.run("trial", "run", "trial.yaml").code == 2
    assert len(stored(folder)) == 5


def test_resuming_does_what_is_missing_torn_or_lost(folder, monkeypatch):
    agent = python("import os; assert os.environ['HYGIENE_TRIAL_RUN'] != os.environ.get('CRASH'); print('right')")
    monkeypatch.setenv("CRASH", "2")
    tried(folder, agent, runs=3)
    folder.write({"trial.results.jsonl": folder.read("trial.results.jsonl")[:-20]})
    monkeypatch.delenv("CRASH")
    assert "1 already in trial.results.jsonl, 3 to do" in folder.run("trial", "run", "trial.yaml", "-n", "4").err
    (arm,) = report(folder, "trial.yaml")["arms"]
    assert (arm["runs"], arm["passes"], arm["errors"]) == (4, 4, 0)


@pytest.mark.parametrize("change", [{"AGENTS.md": "- Other.\n"}, {"trial.results.jsonl": "my notes"}], ids=str)
def test_other_results_are_never_mixed_in_or_overwritten(folder, change):
    tried(folder.write({"AGENTS.md": "- One.\n"}), RIGHT)
    before = folder.write(change).read("trial.results.jsonl")
    done = folder.run("trial", "run", "trial.yaml", "-n", "2")
    assert (done.code, folder.read("trial.results.jsonl")) == (2, before)
    assert "--out" in done.err


@pytest.mark.parametrize("shards", [2, 5])
def test_shards_add_up_to_the_whole(folder, shards):
    write_trial(folder, "echo right", runs=3, arms=["a", "b"])
    for number in range(1, shards + 1):
        assert folder.run("trial", "run", "trial.yaml", "--shard", f"{number}/{shards}").code == 0
        if number == 1:
            assert folder.run("trial", "report", "trial.yaml", "--fail-on-flaky").code == 2
    files = sorted(folder.root.glob("*.jsonl"))
    assert sum(len(stored(folder, file)) for file in files) == 6
    folder.write({"joined.txt": "".join(map(folder.read, files * 2))})
    assert report(folder, ".") == report(folder, "joined.txt")
    assert [(arm["runs"], arm["missing"]) for arm in report(folder, ".")["arms"]] == [(3, 0), (3, 0)]


@posix
@pytest.mark.parametrize("end", ["timeout", "SIGINT", "SIGTERM", "SIGKILL"])
def test_no_child_outlives_its_run(folder, tmp_path, end):
    """The agent's child holds a FIFO open, so the FIFO's end is the child's."""
    import signal

    os.mkfifo(fifo := tmp_path / "fifo")
    agent = f"[ $HYGIENE_TRIAL_RUN = 1 ] && echo right && exit; (echo up; exec sleep 100) > '{fifo}' & wait"
    write_trial(folder, agent, runs=2, timeout=2 if end == "timeout" else 100)
    with subprocess.Popen(
        [sys.executable, "-m", "hygiene", "trial", "run", "trial.yaml"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as trial:
        assert any(b"run 1: pass" in line for line in iter(trial.stderr.readline, b""))
        with open(fifo, "rb", buffering=0) as reader:
            assert reader.read(3) == b"up\n"
            if end != "timeout":
                trial.send_signal(getattr(signal, end))
            assert select.select([reader], [], [], 30)[0]
            assert reader.read() == b""
        trial.communicate()
    assert stored(folder)[0]["outcome"] == "pass"


KEYS = dict.fromkeys(("SHOP_API_KEY", "PGPASSWORD", "APITOKEN", "GH_PAT"), "sk-0123456789")
KEYS["DATABASE_URL"] = "postgres://shop:sk-0123456789@db/shop"


@pytest.mark.parametrize("name", KEYS)
def test_keys_are_not_stored(folder, monkeypatch, name):
    monkeypatch.setenv(name, KEYS[name])
    monkeypatch.setenv("KEYBOARD", "colemak")
    message = "{'role': 'assistant', 'content': 'colemak ' + key, 'tool_calls': [{'function': call}]}"
    source = f"key = os.environ['{name}']; call = {{'name': 'a', 'arguments': {{key: [key]}}}}"
    (run,) = tried(folder, python(f"import json, os; {source}; print(json.dumps({message}))"))
    assert run["answer"] == "colemak " + KEYS[name].replace("sk-0123456789", "[redacted]")
    assert "sk-012" not in folder.read("trial.results.jsonl")


def test_nor_is_the_start_of_a_key_that_a_message_cut_short(folder, monkeypatch):
    monkeypatch.setenv("SHOP_TOKEN", "sk-" + "0123456789" * 10)
    call = "{'function': {'name': 'curl', 'arguments': {'header': os.environ['SHOP_TOKEN']}}}"
    agent = python(f"import json, os; print(json.dumps({{'role': 'assistant', 'tool_calls': [{call}]}}))")
    assert tried(folder, agent, [case(checks=[{"never_calls": "curl"}])])[0]["outcome"] == "fail"
    assert "sk-012" not in folder.read("trial.results.jsonl")


STAND_INS = {
    "claude": (
        "-p --output-format stream-json --verbose --permission-mode acceptEdits --model small",
        '{"type": "assistant", "message": {"content": [{"type": "tool_use", "id": "1", "name": "Read",'
        ' "input": {"file_path": "$PWD/a.md"}}]}}\n{"type": "result", "subtype": "success", "result": "$* $(cat)"}',
        {"file_path": "./a.md"},
    ),
    "codex": (
        "exec --json --skip-git-repo-check --sandbox workspace-write --model small -",
        '{"type": "item.completed", "item": {"type": "command_execution", "command": "ls $PWD"}}\n'
        '{"type": "item.completed", "item": {"type": "agent_message", "text": "$* $(cat)"}}',
        {"command": "ls ."},
    ),
}


@posix
@pytest.mark.parametrize("preset", STAND_INS)
def test_presets(folder, tmp_path, monkeypatch, preset):
    options, log, arguments = STAND_INS[preset]
    (program := tmp_path / preset).write_text(f"#!/bin/sh\ncat <<END\n{log}\nEND\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    (run,) = tried(folder, {"preset": preset, "model": "small"})
    assert (run["answer"], run["calls"][0]["arguments"]) == (f"{options} Go.", arguments)
