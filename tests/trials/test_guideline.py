import pytest

from hygiene import clock
from hygiene.agents.server import build
from hygiene.survey.load import survey
from tests.agents.helpers import connected, context
from tests.github.fixture import hub  # noqa: F401
from tests.trials.helper import SCRIPTED, benchmark, case, report, tried

CASES = [
    case("lamp", "Refund the order for the broken lamp."),
    case("late", "A late parcel: the customer wants a refund.", held_back=True),
    case("where", "Where is my parcel?"),
]


def guideline(repo, *options, code=0):
    done = repo.run("trial", "guideline", "--format", "json", *options)
    assert done.code == code, done.err
    return done.json


def hook(repo, prompt):
    return context(repo, "UserPromptSubmit", prompt=prompt)


def mcp_check(repo, query):
    with connected(build(str(repo.root), clock.today)) as client:
        return client.ask("decisions_check", query=query)


def test_from_a_planted_flaky_step_to_an_accepted_guideline(folder):
    tried(folder, SCRIPTED, CASES, "-j", "2", runs=12)
    (arm,) = report(folder, "trial.yaml")["arms"]
    parting = arm["cases"][0]["parting"]
    assert (arm["flaky"], arm["cases"][0]["diverges_at"], parting["step"], parting["tool"]) == (2, 2, 2, "check_policy")
    assert parting["chance"] < 0.05
    assert set(arm["causes"]) == {"planning"}

    drafted = guideline(folder, "trial.yaml")
    assert drafted["text"] == (
        'When the task is like "Refund the order for the broken lamp.", call `check_policy` after `find_order` '
        "and before `pay`, unless you are told otherwise."
    )
    checked = guideline(folder, "trial.yaml", "--verify", "-j", "2")["verification"]
    assert (checked["verdict"], checked["broken"]) == ("verified", [])
    assert [(checked[group]["cases"], checked[group]["flaky_after"]) for group in ("flaky", "held_back")] == [
        (1, 0)
    ] * 2
    assert checked["stable"]["comparison"]["after"] == {"passes": 12, "runs": 12}
    assert checked["run_tokens"] == pytest.approx(checked["rule_tokens"], abs=2)

    assert report(folder, ".")["arms"] == [arm], "the guideline's runs are no part of the trial's"

    (record,) = folder.run("list", "--all", "--format", "json").json["records"]
    assert (record["status"], record["expires_on"]) == ("proposed", "2027-03-25")
    assert "Tried on 2026-12-25: verified" in folder.read(record["path"])
    similar = "The customer asks us to refund an order of chairs"
    assert folder.run("search", "refund", "--format", "json").json["records"] == []
    assert "check_policy" not in hook(folder, similar) + mcp_check(folder, similar)
    assert folder.run("renew", record["path"]).code == 0
    assert len(folder.run("search", "refund", "--format", "json").json["records"]) == 1
    assert "check_policy" in hook(folder, similar)
    assert "check_policy" in mcp_check(folder, similar)
    assert "check_policy" not in hook(folder, "Rename the logging module")


def test_a_models_wording_that_breaks_a_stable_case_is_not_verified(folder):
    tried(folder, SCRIPTED, CASES[::2], runs=12)
    found = guideline(folder, "trial.yaml", "--by-model", "--verify", "-n", "3", code=1)
    assert found["text"].startswith("When a customer wants a refund")
    assert (found["verification"]["verdict"], found["verification"]["broken"]) == ("breaks stable cases", ["where"])


def test_an_agent_that_opens_the_proposed_record_learns_nothing_from_it(folder):
    tried(
        folder,
        SCRIPTED,
        [case("lamp", "Refund it.", [{"answer_contains": "right"}, {"file_missing": "**/0001*"}])],
        runs=12,
    )
    assert guideline(folder, "trial.yaml", "--verify")["verification"]["flaky"]["comparison"]["after"]["passes"] == 12


def test_a_key_in_imported_runs_stays_out_of_the_record(folder, monkeypatch):
    monkeypatch.setenv("SHOP_TOKEN", "swordfish")
    runs = benchmark(*["t 1 a swordfish", "t 0 a"] * 5).replace("Fix it.", "Log in with swordfish.")
    assert "swordfish" not in folder.read(guideline(folder.write({"r.json": runs}), "r.json")["path"])


ADVICE = {
    "a skipped step": (["t 1 a b c", "t 0 a c"], "call `b` after `a` and before `c`"),
    "another tool": (["t 1 a b", "t 0 a c"], "call `b` after `a`, rather than `c`"),
    "an early stop": (["t 1 a b", "t 0 a"], "call `b` after `a` and before you finish"),
    "a step too many": (["t 1 a", "t 0 a b"], "do without `b` after `a`"),
}


@pytest.mark.parametrize(("written", "advice"), ADVICE.values(), ids=ADVICE)
def test_advice_from_imported_runs(folder, written, advice):
    found = guideline(folder.write({"r.json": benchmark(*written * 5)}), "r.json", "--dry-run")
    assert found["text"] == f'When the task is like "Fix it.", {advice}, unless you are told otherwise.'
    assert not (folder.root / ".decisions").exists()


CLEAR = ["t 1 a", "t 0 b"] * 5
REFUSED = {
    "a split that chance explains": (
        ["t 1 a", "t 1 a", "t 0 b", "t 0 b"],
        [],
        "chance alone gives as clear a split 33%",
    ),
    "advice that the failing runs obey": (["t 1 a b c", "t 0 a c b c"] * 5, [], "5 of the 5 failing runs do that"),
    "no flaky case": (["t 1 a", "t 1 b"], [], "nothing to draft from"),
    "no divergence": (["t 1 a", "t 0 a"], [], "nothing to draft from"),
    "an arm with no path": (["t 1 a", "t 0 b"], ["after="], "'after=': no such file"),
    "no such case": (["task 1 a", "task 0 b"], ["--case", "tsk"], "did you mean task?"),
    "nothing to run": (CLEAR, ["--verify"], "imported runs cannot be run again"),
    "a model that rambles": (CLEAR, ["--by-model", "--agent", "echo Sure"], "not a short, conditional"),
}


@pytest.mark.parametrize(("written", "options", "message"), REFUSED.values(), ids=REFUSED)
def test_refused(folder, written, options, message):
    done = folder.write({"r.json": benchmark(*written)}).run("trial", "guideline", "r.json", *options)
    assert done.code == 2
    assert message in done.err
    assert not (folder.root / ".decisions").exists()


RECORDS = {
    ".decisions/0001-tabs.md": "---\nid: '0001'\ntitle: No tabs\ntype: decision\ncreated: 2026-01-01\n---\nWhy.\n",
    "docs/adr/0001-tabs.md": "# 1. No tabs\n\nDate: 2026-01-01\nReview by: 2026-06-01\n\n"
    "## Status\n\nAccepted\n\n## Decision\n\nNo tabs.\n",
}


@pytest.mark.parametrize("path", RECORDS)
def test_a_verdict_is_attached_once_and_shows_in_the_renewal_issue(hub, path):  # noqa: F811
    folder = hub.repo
    folder.write({path: RECORDS[path], "without.json": benchmark(*["t 0"] * 9), "with.json": benchmark(*["t 1"] * 9)})
    for _ in range(2):
        assert folder.run("trial", "report", "without.json", "with.json", "--attach", "1").code == 0
    verdict = '"with" against "without": better; 9 of 9 runs passed against 0 of 9, Fisher p < 0.001'
    (evidence,) = survey().records[0].evidence
    assert evidence.endswith(verdict)
    hub.push().sync()
    assert verdict in hub.issues()[0].body
