from itertools import combinations, product
from random import Random

import pytest
from scipy import stats

from hygiene.trials.analyse import statistics
from hygiene.trials.analyse.comparison import compare_all
from hygiene.trials.analyse.statistics import PassCount
from tests.trials.helper import arms
from tests.trials.scripted_agent import act

TALLIES = [PassCount(passes, runs) for runs in (1, 2, 5, 12) for passes in range(runs + 1)]
TALLIES += [PassCount(84, 200), PassCount(100, 200), PassCount(0, 300), PassCount(2990, 3000)]


def test_fisher_agrees_with_scipy():
    for first, second in product(TALLIES, repeat=2):
        expected = stats.fisher_exact([[first.passes, first.failures], [second.passes, second.failures]]).pvalue
        assert statistics.fisher(first, second) == pytest.approx(expected, rel=1e-6, abs=1e-300)


@pytest.mark.parametrize("tally", TALLIES, ids=str)
def test_intervals_agree_with_scipy(tally):
    wilson = stats.binomtest(*tally).proportion_ci(method="wilson")
    assert statistics.interval(tally) == pytest.approx(tuple(wilson), abs=1e-9)
    exact = stats.binomtest(tally.failures, tally.runs, alternative="less").proportion_ci(method="exact")
    assert statistics.highest_failure_rate(tally) == pytest.approx(exact.high, abs=1e-8)


def test_the_interval_of_a_difference_covers_the_truth():
    covered = sum(
        stats.binom.pmf(before, 20, 0.5) * stats.binom.pmf(after, 20, 0.8)
        for before, after in product(range(21), repeat=2)
        for low, high in [statistics.difference_interval(PassCount(before, 20), PassCount(after, 20))]
        if low <= 0.3 <= high
    )
    assert 0.93 < covered < 0.97


@pytest.mark.parametrize("rate", [0.5, 0.01, 1 / 10_000])
def test_clean_runs_needed_are_the_fewest_that_suffice(rate):
    needed = statistics.clean_runs_needed(rate)
    assert stats.binom.cdf(0, needed, rate) <= 0.05 < stats.binom.cdf(0, needed - 1, rate)


def test_pass_hat_k_is_the_share_of_draws_that_all_pass():
    draws = list(combinations([1, 1, 1, 1, 0, 0], 3))
    assert statistics.pass_hat_k([PassCount(4, 6), PassCount(6, 6)], 3) == (sum(map(all, draws)) / len(draws) + 1) / 2


def test_holm():
    assert statistics.holm([0.04, 0.01, 0.03, 0.9]) == pytest.approx([0.09, 0.04, 0.09, 0.9])


VERDICTS = {
    "alike, but few": ("+++", "+++", "too few runs to tell"),
    "all against nothing, in three runs": ("---", "+++", "too few runs to tell"),
    "errors are no failures": ("+" * 10, "++" + "!" * 8, "too few runs to tell"),
    "no case in common": ("+++ !!!", "!!! ---", "too few runs to tell"),
    "the hard case was lost to timeouts": (
        "+" * 20 + " " + "-" * 20,
        "+" * 20 + " -" + "!" * 19,
        "too few runs to tell",
    ),
    "alike, and many": ("+" * 40, "+" * 40, "no difference"),
    "all against nothing, in four runs": ("----", "++++", "better"),
    "a drop": ("+" * 12, "+++" + "-" * 9, "worse"),
}


@pytest.mark.parametrize(("before", "after", "verdict"), VERDICTS.values(), ids=VERDICTS)
def test_verdict(before, after, verdict):
    assert compare_all(arms(before=before, after=after))[0].verdict == verdict


def test_more_arms_ask_for_more_evidence():
    assert {found.verdict for found in compare_all(arms(a="----", b="++++", c="----"))} == {"too few runs to tell"}


def test_only_a_case_that_always_passed_can_be_broken():
    assert [case.case for case in compare_all(arms(a="+++ +-+ +++", b="+-+ --- +++"))[0].broken] == ["1"]


def scripted(rules, seed, runs):
    def mark(prompt, number):
        return "+" if act(prompt, rules, f"{seed} {number}")[1] == "right" else "-"

    return " ".join("".join(mark(prompt, n) for n in range(runs)) for prompt in ("Refund A.", "Refund B.", "Hello."))


def called_significant(rule, runs, trials):
    pairs = (arms(without=scripted("", seed, runs), rule=scripted(rule, seed, runs)) for seed in range(trials))
    return sum(compare_all(pair)[0].verdict in ("better", "worse") for pair in pairs) / trials


@pytest.mark.parametrize("runs", [5, 20])
def test_a_rule_that_does_nothing_is_significant_no_more_often_than_chance(runs):
    assert called_significant("Be polite.", runs, 400) <= 0.05


def test_a_rule_that_works_is_found():
    assert called_significant("Call check_policy.", 20, 50) > 0.95


def test_the_runs_said_to_be_needed_mostly_suffice():
    needed = compare_all(arms(a="+" * 5 + "-" * 5, b="+" * 8 + "-" * 2))[0].runs_needed
    dice = Random(1)
    draws = [[PassCount(sum(dice.random() < p for _ in range(needed)), needed) for p in (0.5, 0.8)] for _ in range(200)]
    assert sum(statistics.fisher(*draw) < 0.05 for draw in draws) / 200 > 0.75
