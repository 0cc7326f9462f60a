import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from hygiene.errors import HygieneError
from hygiene.trials import store
from hygiene.trials.analyse.analysis import analyse
from hygiene.trials.report import data, html, markdown, text
from tests.trials.helper import benchmark, case, chat, python, report, tried

STORED = Path(__file__).parents[1] / "stored/trial-results-1.jsonl"
MIXED = benchmark("a 1 look pay", "a 1 look pay", "a 0 look", "b 1 look", "b 1", "b 1", "c 0", "c 0", "c 0")
NASTY = "<img/src=x/onerror=alert(1)>\x1b[2J@octocat[x](http://example.com)"


def test_the_figures(folder):
    (arm,) = report(folder.write({"runs.json": MIXED}), "runs.json")["arms"]
    assert (arm["name"], arm["flaky"], arm["paths"]) == ("runs", 1, 5)
    assert (arm["all_n"], arm["per_run"], arm["gap"]) == pytest.approx((1 / 3, 5 / 9, 2 / 9))
    assert arm["pass_hat_k"] == pytest.approx({"1": 5 / 9, "2": 4 / 9, "3": 1 / 3})
    assert [(c["id"], c["runs"], c["passes"], c["diverges_at"]) for c in arm["cases"]] == [
        ("a", 3, 2, 2),
        ("b", 3, 3, 1),
        ("c", 3, 0, None),
    ]
    assert arm["cases"][0]["paths"][0] == {"tools": ["look", "pay"], "runs": 2, "passes": 2}
    assert folder.run("trial", "report", "runs.json").out.startswith("runs: 33% of cases pass all 3 runs\n")


SAVED = {
    "UTF-16": MIXED.encode("utf-16"),
    "BOM and CRLF": json.dumps(json.loads(MIXED), indent=2).replace("\n", "\r\n").encode("utf-8-sig"),
    "one run a line": "\n".join(map(json.dumps, json.loads(MIXED))).encode(),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_as_people_save_it(folder, content):
    folder.write({"runs.json": MIXED, "saved/runs.json": content})
    assert report(folder, "saved/runs.json") == report(folder, "runs.json")


def test_a_benchmarks_own_crash_is_no_failure(folder):
    crash = {"task_id": "a", "reward": 0, "info": {"error": "rate limit"}, "traj": []}
    (arm,) = report(folder.write({"r.json": json.dumps([crash, *json.loads(benchmark("a 1"))])}), "r.json")["arms"]
    assert (arm["per_run"], arm["errors"]) == (1, 1)


def test_logs_are_grouped_by_request_and_judged_only_on_request(folder):
    folder.write({"logs/pass/1.json": json.dumps(chat("Edit")), "logs/fail/2.json": json.dumps(chat("Read"))})
    folder.write({"logs/3.json": json.dumps(chat("Edit")), "logs/package.json": "{}"})

    def counts(*options):
        (case,) = report(folder, *options)["arms"][0]["cases"]
        return case["id"], case["runs"], case["passes"], case["unjudged"]

    assert counts("logs") == ("Fix it.", 3, 1, 1)
    assert counts("logs", "--check", "calls=Edit") == ("Fix it.", 3, 2, 0)
    assert report(folder, "logs/3.json")["arms"][0]["per_run"] is None
    assert report(folder, "old=logs/fail", "new=logs/pass")["comparisons"][0]["difference"] == 1


GATE = {
    "stable": (benchmark("a 1", "a 1"), 0),
    "always failing is not flaky": (benchmark("a 0", "a 0"), 0),
    "flaky": (MIXED, 1),
    "one run proves nothing": (benchmark("a 1"), 2),
}


@pytest.mark.parametrize(("content", "code"), GATE.values(), ids=GATE)
def test_fail_on_flaky(folder, content, code):
    assert folder.write({"r.json": content}).run("trial", "report", "r.json", "--fail-on-flaky").code == code


WORSE = {
    "better": (["t 0"] * 5, ["t 1"] * 5, 0),
    "too few runs to tell": (["t 1"] * 2, ["t 0"] * 2, 0),
    "worse": (["t 1"] * 5, ["t 0"] * 5, 1),
    "no case in common": (["t 1"] * 5, ["u 0"] * 5, 2),
}


@pytest.mark.parametrize(("before", "after", "code"), WORSE.values(), ids=WORSE)
def test_fail_on_worse(folder, before, after, code):
    folder.write({"before.json": benchmark(*before), "after.json": benchmark(*after)})
    assert folder.run("trial", "report", "before.json", "after.json", "--fail-on-worse").code == code


def test_a_report_on_a_rule_opens_with_the_rule_and_the_verdict(folder):
    folder.write({"AGENTS.md": "Be brief.\n\nAnswer right.\n"})
    tried(folder, python("print(open('AGENTS.md').read())"), None, "--rule", "AGENTS.md:3", runs=5)
    assert folder.run("trial", "report", "trial.yaml").out.splitlines()[:2] == [
        'Rule: AGENTS.md:3 "Answer right."',
        'Verdict: "with" against "without": better (5 of 5 runs pass, against 0 of 5)',
    ]
    for form in ("markdown", "html"):
        page = folder.run("trial", "report", "trial.yaml", "--format", form).out
        assert page.index("Answer right") < page.index("Verdict") < page.index("of cases pass")


@pytest.mark.parametrize(("source", "warns"), [("open('a.json', 'w')", False), ("print()", True)])
def test_a_check_that_could_not_fail_is_pointed_out(folder, source, warns):
    tried(folder, python(source), [case(checks=[{"file_lacks": "a.json", "text": "moment"}])])
    assert any("could not fail" in warning for warning in report(folder, "trial.yaml")["warnings"]) == warns
    assert "cannot fail unless a run creates a.json" in folder.run("trial", "run", "trial.yaml", "--dry-run").err


def simulation(trial, reward, *messages, ending="user_stop"):
    scored = None if reward is None else {"reward": reward}
    return {"task_id": "7", "trial": trial, "termination_reason": ending, "reward_info": scored, "messages": messages}


def exchange(name, role="assistant", error=False):
    call = {"id": name, "name": name, "arguments": {"line": "L1"}, "requestor": role}
    result = {"id": name, "role": "tool", "content": "Done.", "requestor": role, "error": error}
    return {"role": role, "content": None, "tool_calls": [call]}, result


def test_the_results_of_tau2_bench(folder):
    wanted = [{"name": "resume_line", "arguments": {"line": "L1"}}, {"name": "reboot", "requestor": "user"}]
    runs = [
        simulation(0, 0.0, *exchange("reboot", "user"), *exchange("get_line")),
        simulation(1, 0.0, *exchange("resume_line", error=True)),
        simulation(2, None, ending="infrastructure_error"),
    ]
    results = {"info": {}, "tasks": [{"id": "7", "evaluation_criteria": {"actions": wanted}}], "simulations": runs}
    [arm] = report(folder.write({"r.json": json.dumps(results, indent=1)}), "r.json")["arms"]
    assert (arm["runs"], arm["passes"], arm["errors"]) == (2, 0, 1)
    assert [path["tools"] for path in arm["cases"][0]["paths"]] == [["get_line"], ["resume_line"]]
    assert [failure["cause"] for failure in arm["cases"][0]["failures"]] == ["planning", "execution"]
    folder.write({"runs/simulations/a.json": json.dumps(simulation(0, 1.0, *exchange("resume_line")))})
    assert report(folder, "runs")["arms"][0]["passes"] == 1


def test_calls_per_day(folder):
    folder.write({"r.json": benchmark(*["a 1", "b 1"] * 5)})
    out = folder.run("trial", "report", "r.json", "--calls-per-day", "1000").out
    assert "up to 259 wrong answers a day cannot be ruled out" in out  # 1 - 0.05 ** (1 / 10)
    assert "N = 1,498 (2,995 runs, all passing)" in out


BAD = {
    "empty": ("", "it is empty"),
    "prose": ("Hello.", "not a log"),
    "cut short": (MIXED[:-40], "r.json:1: not JSON, or cut short"),
    "no reward": ('[{"task_id": 1, "reward": 1}, {"task_id": 1}]', "r.json: run 2 needs a number"),
    "too deep": ('{"task_id": 1, "reward": ' + "[" * 200_000, "nested too deep"),
    "a later format": ('{"hygiene_trial": 2}', "r.json:1: results of format 2"),
    "a damaged run": ('{"hygiene_trial": 1, "name": "n"}\n{"outcome": 3}', "r.json:2: not a result"),
    "two trials": ("".join(f'{{"hygiene_trial": 1, "name": "n", "fingerprint": "{n}"}}\n' for n in "ab"), "different"),
}


@pytest.mark.parametrize(("content", "message"), BAD.values(), ids=BAD)
def test_refused(folder, content, message):
    done = folder.write({"r.json": content}).run("trial", "report", "r.json")
    assert (done.code, done.out) == (2, "")
    assert message in done.err


def test_results_of_the_first_format_still_open(folder):
    found = report(folder, STORED)
    assert [(arm["name"], arm["runs"]) for arm in found["arms"]] == [("without", 3), ("with", 3)]
    assert found["arms"][1]["all_n"] == 1
    resaved = "\n".join(json.dumps(json.loads(line), sort_keys=True) for line in STORED.read_text().splitlines())
    assert report(folder.write({"sorted.jsonl": f"# By hand\n{resaved}"}), "sorted.jsonl") == found


def test_results_keep_their_changes_warnings_and_idle_checks(folder):
    opening = folder.run("trial", "report", STORED.with_name("trial-results-2.jsonl")).out.split("\n\n")[0]
    assert "Always run `mise run fmt` before you finish." in opening
    assert "still states AGENTS.md:5" in opening
    assert "no run had a file nothing.json" in opening


VALUES = st.recursive(st.none() | st.integers() | st.floats() | st.text(max_size=5), st.lists, max_leaves=3)


@settings(max_examples=50)
@given(st.integers(0, 6), st.integers(0, 20), VALUES)
def test_damaged_results_are_reported_or_refused(line, place, value):
    entries = [json.loads(entry) for entry in STORED.read_text().splitlines()]
    entries[line][list(entries[line])[place % len(entries[line])]] = value
    try:
        analysis = analyse(store.read_results([(STORED, "\n".join(map(json.dumps, entries)))]), calls_per_day=10)
    except HygieneError as error:
        assert f":{line + 1}: " in str(error)
    else:
        assert all(form.render(analysis) for form in (text, markdown, html, data))


def nasty(folder, form):
    folder.write({"r.json": benchmark(f"{NASTY} 1 look {NASTY}", f"{NASTY} 0 look", f"{NASTY} 0 {'long_' * 30}")})
    return folder.run("trial", "report", "r.json", "--format", form).out


def test_a_logs_text_stays_text(folder):
    assert "\x1b" not in nasty(folder, "text")
    assert "<img" not in nasty(folder, "html")
    rendered = MarkdownIt().render(nasty(folder, "markdown"))
    assert not any(active in rendered for active in ("<img", "<a ", "@octocat"))


@pytest.mark.browser
def test_the_tree_in_a_browser(folder, page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.set_content(nasty(folder, "html"))
    assert page.locator("img").count() == 0
    assert page.locator(".tree li:not(:has(ul))").count() == 3
    assert page.locator(".step.parts").is_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
