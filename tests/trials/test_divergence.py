from random import Random

import pytest

from hygiene.trials.analyse.attribution import attribute
from hygiene.trials.analyse.divergence import best_split, first_divergence, separation
from hygiene.trials.model import Call, Miss
from tests.trials.helper import run, runs

STEPS = {
    "one path": (["pass a b", "fail a b"], None, None, None),
    "no tools": (["pass", "fail"], None, None, None),
    "another tool": (["pass a b", "fail a c"], 2, 2, 2),
    "the end is a step": (["pass a b", "fail a"], 2, 2, 2),
    "an early difference that does not matter": (["pass a x", "pass b x", "fail a y", "fail b y"], 1, 2, 2),
    "one run goes against the rest": (["pass a x"] * 5 + ["fail a x"] + ["fail a y"] * 5, 2, None, 2),
}


@pytest.mark.parametrize(("written", "diverges", "separates", "parts"), STEPS.values(), ids=STEPS)
def test_steps(written, diverges, separates, parts):
    found = runs(*written)
    assert first_divergence(found) == diverges
    assert getattr(separation(found), "step", None) == separates
    assert getattr(best_split(found), "step", None) == parts


def test_chance_is_exact_for_few_runs():
    found = runs("pass a", "pass a", "fail b", "fail b")
    assert separation(found).chance == best_split(found).chance == pytest.approx(2 / 6)
    assert separation(runs("pass a", "pass b", "fail c", "fail d")).chance == 1


def test_a_step_is_found_wherever_noise_has_moved_it():
    found = best_split(
        runs(*(f"{end} {'look ' * n} {tool}" for n in range(5) for end, tool in [("pass", "test"), ("fail", "")]))
    )
    assert (found.move.tool, found.at_any_step, found.helps) == ("test", True, True)
    assert found.chance < 0.05


def test_arguments_count_when_the_tool_is_the_same():
    good, bad = Call("Bash", {"command": "pnpm i"}), Call("Bash", {"command": "npm i"})
    found = best_split(
        [
            run(outcome, "Read", Call("Bash", call.arguments | {"about": f"{outcome} {n}"}))
            for n in range(5)
            for outcome, call in (("pass", good), ("fail", bad))
        ]
    )
    assert (found.step, found.move.call, found.instead.call, found.after.tool) == (2, str(good), str(bad), "Read")


def test_random_paths_seldom_seem_to_explain_random_outcomes():
    dice = Random(0)

    def trial():
        return [run(outcome, *dice.choices("abc", k=dice.randint(1, 5))) for outcome in ["pass", "fail"] * 5]

    assert sum(best_split(trial()).chance < 0.05 for _ in range(100)) <= 5


LOOK = Call("look", {}, "order A-1001 is open")
PAY, PAY_WRONG = Call("pay", {"order": "A-1001"}), Call("pay", {"order": "B-2002"})
GOOD = [run("pass", LOOK, "check", PAY)] * 3
BOTH = Call("look", {}, "orders A-1001 and B-2002")
GET, LOST = Call("get_order", {"id": 1}, "open"), Call("get_order", {"id": 9}, "Error: not found", True)
CAUSES = {
    "the same calls": (run("fail", LOOK, "check", PAY), GOOD, "unknown", "nothing in its calls"),
    "nothing to compare with": (run("fail", LOOK), [], "unknown", "no run of this case passed"),
    "an error that was overcome": (run("fail", LOOK, Call("check", failed=True), "check", PAY), GOOD, "unknown", ""),
    "other prose than one pass": (
        run("fail", Call("note", {"text": "short"})),
        [run("pass", Call("note", {"text": "a long thought of many more words than six"}))],
        "unknown",
        "",
    ),
    "asking again": (run("fail", GET, GET, PAY), [run("pass", GET, PAY)] * 3, "unknown", ""),
    "a look left out": (run("fail", PAY), [run("pass", GET, PAY)] * 3, "unknown", ""),
    "a look too many": (run("fail", "SearchOrders", PAY), [run("pass", PAY)] * 3, "unknown", ""),
    "a look at something else": (
        run("fail", Call("get_order", {"id": 2}), PAY),
        [run("pass", GET, PAY)],
        "unknown",
        "",
    ),
    "a lookup that failed, and was not needed": (run("fail", GET, LOST, PAY), [run("pass", GET, PAY)], "unknown", ""),
    "a list in another order": (
        run("fail", Call("pay", {"cards": ["a", "b"], "sum": 5.0})),
        [run("pass", Call("pay", {"cards": ["b", "a"], "sum": 5}))],
        "unknown",
        "",
    ),
    "another order than one pass": (run("fail", "pay", "ship"), [run("pass", "ship", "pay")], "unknown", ""),
    "a skipped step": (run("fail", LOOK, PAY), GOOD, "planning", "never calls check"),
    "another order": (run("fail", LOOK, PAY, "check"), GOOD, "planning", "step 2 calls pay before check"),
    "half the work": (run("fail", "pay"), [run("pass", "pay", "pay")], "planning", "1 of the 2 calls of pay"),
    "a tool in another's place": (run("fail", LOOK, "guess", PAY), GOOD, "tool choice", "step 2 calls guess"),
    "a tool too many": (run("fail", LOOK, "check", PAY, "wipe"), GOOD, "tool choice", "step 4 calls wipe"),
    "a banned tool": (run("fail", "rm", misses=(Miss("never_calls", "rm", "calls rm"),)), [], "tool choice", "rm"),
    "a failed call": (run("fail", LOOK, "check", Call("pay", {}, "Error: no", True)), GOOD, "execution", "Error: no"),
    "the wrong one of two": (run("fail", BOTH, "check", PAY_WRONG), GOOD, "execution", 'order="B-2002" where'),
    "not what a benchmark expected": (run("fail", PAY_WRONG, expected=(PAY,)), [], "execution", "expected solution"),
    "an invented id": (run("fail", LOOK, "check", PAY_WRONG), GOOD, "memory", 'step 1 gave "A-1001"'),
    "a change too often": (
        run("fail", LOOK, "check", PAY, PAY_WRONG),
        GOOD,
        "tool choice",
        'step 4 calls pay(order="B',
    ),
    "a look that many passes take": (
        run("fail", "pay"),
        [run("pass", "get_rules", "pay")] * 5,
        "planning",
        "get_rules",
    ),
}


@pytest.mark.parametrize(("failed", "passing", "cause", "evidence"), CAUSES.values(), ids=CAUSES)
def test_attribution(failed, passing, cause, evidence):
    found = attribute([failed], passing)[0]
    assert found.cause == cause
    assert evidence in found.evidence
