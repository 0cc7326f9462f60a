"""The sentences and tables that text, Markdown and HTML share."""

from collections import Counter
from itertools import groupby
from math import ceil

from hygiene.terminal import counted, one_line
from hygiene.trials.analyse import statistics
from hygiene.trials.analyse.analysis import Analysis
from hygiene.trials.analyse.comparison import MARGIN, Comparison
from hygiene.trials.analyse.consistency import ArmRuns, CaseRuns, Risk
from hygiene.trials.analyse.divergence import Split, first_divergence
from hygiene.trials.analyse.statistics import PassCount
from hygiene.trials.model import Design

MAX_K = 10
Row = tuple[str, str]


def percent(share: float) -> str:
    """Write a share as a percentage, which is never rounded to all or nothing."""
    if 0 < min(share, 1 - share) < 0.01:
        return f"{min(max(share, 0.001), 0.999):.1%}"
    return f"{share:.0%}"


def points(difference: float) -> str:
    return f"{round(difference * 100):+d}"


def chance(p: float) -> str:
    if p < 0.001:
        return "p < 0.001"
    return f"p = {p:.3f}" if p < 0.1 else f"p = {p:.2f}"


def provenance(design: Design) -> str:
    return ", ".join(filter(None, [one_line(design.agent, 100), design.day]))


def headline(arm: ArmRuns) -> str:
    if not arm.counts:
        return "no run was judged"
    equally_many = all(count.runs == arm.n for count in arm.counts)
    every = f"all {arm.n} runs" if equally_many and arm.n > 1 else "every run"
    return f"{percent(arm.all_n.rate)} of cases pass {every}"


def arm_rows(arm: ArmRuns, analysis: Analysis) -> list[Row]:
    """Return the table under an arm's headline."""
    runs = [run for case in arm.cases for run in case.runs]
    rows = _rates(arm) if arm.counts else []
    rows.append(("paths", f"{arm.paths} in {counted(len(runs), 'run')} of {counted(len(arm.cases), 'case')}"))
    if arm.causes:
        rows.append(("failures", ", ".join(f"{cause} {count}" for cause, count in arm.causes.items())))
    if arm.tokens is not None:
        rows.append(("tokens", f"{arm.tokens:,.0f} a run"))
    if risk := arm.risk(analysis.calls_per_day):
        rows.append(("at scale", _risk(risk)))
    return rows + _uncounted_runs(arm, analysis)


def _uncounted_runs(arm: ArmRuns, analysis: Analysis) -> list[Row]:
    rows = []
    if arm.errors:
        commonest = Counter(one_line(run.error, 120) for run in arm.errors).most_common(1)[0][0]
        rows.append(("left out", f"{counted(len(arm.errors), 'run')} that the harness lost, most often: {commonest}"))
    if unjudged := sum(len(case.runs) - len(case.judged) for case in arm.cases):
        rows.append(("unjudged", f"{counted(unjudged, 'log')}; give --check, or sort logs into pass/ and fail/"))
    if missing := analysis.missing(arm):
        rows.append(("missing", f"{counted(missing, 'planned run')}; finish the trial, or add the other shards"))
    return rows


def _rates(arm: ArmRuns) -> list[Row]:
    shown = [k for k in arm.pass_hat_k if k <= MAX_K or k == arm.n]
    flaky = f"{len(arm.flaky)} of {counted(len(arm.counts), 'case')}"
    if splits := [case.split for case in arm.flaky if case.split]:
        telling = len([split for split in splits if split.is_telling])
        flaky += f"; passing and failing runs part more clearly than by chance in {telling or 'none'}"
    return [
        ("all-N", _rate(arm.all_n, "case")),
        ("per run", _rate(arm.per_run, "run")),
        ("gap", f"{round((arm.per_run.rate - arm.all_n.rate) * 100)} points"),
        ("pass^k", ", ".join(f"{k}: {arm.pass_hat_k[k]:.3f}" for k in shown)),
        ("flaky", flaky if arm.n > 1 else f"{flaky}; a case that ran once cannot show it"),
    ]


def _rate(count: PassCount, noun: str) -> str:
    low, high = map(percent, statistics.interval(count))
    return f"{percent(count.rate)}, {count.passes} of {counted(count.runs, noun)} (95% interval {low} to {high})"


def _risk(risk: Risk) -> str:
    seen = f"expect {risk.wrong_seen:,.0f} wrong answers a day, and " if risk.wrong_seen else ""
    then = "Once the failures are fixed, ruling" if risk.wrong_seen else "Ruling"
    if risk.wrong_not_ruled_out <= 1:
        return f"at {risk.calls_per_day:,} calls a day, these runs rule out more than one wrong answer a day"
    return (
        f"at {risk.calls_per_day:,} calls a day, {seen}up to {ceil(risk.wrong_not_ruled_out):,} wrong answers a day "
        f"cannot be ruled out. {then} out more than one takes N = {risk.n_needed:,} "
        f"({counted(risk.runs_needed, 'run')}, all passing)"
    )


def pairing(comparison: Comparison) -> str:
    return f'"{comparison.arm}" against "{comparison.baseline}"'


def verdict(comparison: Comparison) -> str:
    return f"{pairing(comparison)}: {comparison.verdict}"


def comparison_rows(comparison: Comparison) -> list[Row]:
    """Return the table under a comparison's verdict."""
    if comparison.difference is None or comparison.interval is None:
        return [("difference", "no case has been judged in both arms")]
    low, high = map(points, comparison.interval)
    test = chance(comparison.p)
    if chance(comparison.p_adjusted) != test:
        test += f"; {chance(comparison.p_adjusted)} allowing for several arms or uneven runs"
    broken = [f"{case.case} ({case.before}, now {case.after})" for case in comparison.broken]
    rows = [
        ("passed", f"{comparison.after} runs against {comparison.before}"),
        ("difference", f"{points(comparison.difference)} points (95% interval {low} to {high})"),
        ("Fisher", test),
        ("broke", ", ".join(broken) or "no stable case"),
    ]
    if cost := token_cost(comparison):
        rows.append(("tokens", cost))
    if comparison.runs_needed:
        rows.append(("to tell", f"about {comparison.runs_needed:,} runs in each arm"))
    elif comparison.verdict == "no difference":
        rows.append(("meaning", f"any difference is under {MARGIN * 100:.0f} points"))
    return rows


def token_cost(comparison: Comparison) -> str:
    costs = [(comparison.rule_tokens, "of instructions"), (comparison.run_tokens, "a run, as the agent counted")]
    return "; ".join(f"{round(tokens):+,} {what}" for tokens, what in costs if tokens is not None)


def evidence(comparison: Comparison, design: Design) -> str:
    """Put a verdict on one line that explains itself in a record, and in its renewal issue."""
    facts = [f"{comparison.after} runs passed against {comparison.before}", f"Fisher {chance(comparison.p)}"]
    if comparison.broken:
        facts.append(f"broke {counted(len(comparison.broken), 'stable case')}")
    if comparison.rule_tokens:
        facts.append(f"{comparison.rule_tokens:+,} tokens")
    about = ", ".join(filter(None, [design.rule, one_line(design.agent, 60), design.day]))
    name = f"{design.name} ({about})" if about else design.name
    return f"Trial {name}: {verdict(comparison)}; {', '.join(facts)}"


def case_title(case: CaseRuns) -> str:
    return f"{case.count} pass" if case.count.runs else counted(len(case.runs), "unjudged run")


def where_runs_diverge(case: CaseRuns) -> str:
    if case.split and case.separation and case.separation.step != case.split.step:
        apart = f"From step {case.separation.step}, no pass shares its path with a failure"
        return f"{describe_split(case.split)} {apart} (by chance: {percent(case.separation.chance)})."
    if case.split:
        return describe_split(case.split)
    if case.flaky and any(case.paths):
        return "No tool call tells passing runs from failing ones."
    step = first_divergence(case.runs)
    return f"The runs diverge at step {step}." if step else ""


def describe_split(found: Split) -> str:
    place = f"(most at step {found.step})" if found.at_any_step else f"at step {found.step}"
    others = "the others" if found.at_any_step else f"the others (most {found.instead})"
    odds = "0.1% of the time or less" if found.chance <= 0.001 else f"{percent(found.chance)} of the time"
    return (
        f"Runs that {found.move} {place}: {found.made} pass; {others}: {found.others}. "
        f"Chance alone gives as clear a split {odds}."
    )


def other_remedies(found: Split) -> list[str]:
    """Return the two remedies for a flaky step that do not rest on the agent's obeying a guideline."""
    name = f"`{found.move.name or found.instead.name}`"
    # A run that stops is told from the others by what they do instead.
    is_wanted = found.helps == bool(found.move.tool)
    if is_wanted:
        return [
            f"make the step deterministic: have a script, a hook or CI do {name}, so that no run can skip it",
            f"put a person's approval on it: have somebody confirm {name} before the work is accepted",
        ]
    return [
        f"make the step deterministic: deny {name} for such tasks, or let a script make the choice",
        f"put a person's approval on it: have the agent's settings ask before {name}",
    ]


def remedy_rows(case: CaseRuns) -> list[Row]:
    """Return the three remedies for a flaky step; nothing if chance could explain the split."""
    if not case.split or not case.split.is_telling:
        return []
    first = ("remedy", "try a guideline: `hygiene trial guideline` drafts one")
    return [first, *(("or", remedy) for remedy in other_remedies(case.split))]


def opening_rows(analysis: Analysis) -> list[Row]:
    """Return what a report on several arms says first: what was tried, and each verdict."""
    if not analysis.comparisons:
        return []
    design = analysis.design
    changes = {arm.name: design.changes[arm.name] for arm in analysis.arms if design.changes.get(arm.name)}
    if design.rule:
        rows = [("Rule", design.changes.get("without", design.rule).removeprefix("without "))]
    else:
        rows = [("Arm", f'"{name}": {change}') for name, change in changes.items()]
    for comparison in analysis.comparisons:
        rows.append(("Verdict", f"{verdict(comparison)} ({comparison.after} runs pass, against {comparison.before})"))
    return rows


def _describe_path(tools: tuple[str, ...]) -> str:
    """Write a run's tools in order. One that is called several times in a row is named once."""
    repeats = [(tool, len(list(calls))) for tool, calls in groupby(tools)]
    return " > ".join(tool if count == 1 else f"{tool} x{count}" for tool, count in repeats) or "no tool"


def path_rows(case: CaseRuns) -> list[Row]:
    """Return each path after its runs' outcomes; nothing if no run called a tool."""
    if not any(case.paths):
        return []
    rows = []
    for tools, runs in case.paths.items():
        outcomes = Counter(run.outcome for run in runs)
        rows.append((", ".join(f"{count} {outcome}" for outcome, count in outcomes.items()), _describe_path(tools)))
    return rows


def failure_rows(case: CaseRuns) -> list[Row]:
    """Return the checks that were missed, then the causes. Runs that failed in one way share a row."""
    numbers: dict[Row, list[int]] = {}
    missed = [(run, ("missed", miss.detail)) for run, _ in case.failures for miss in run.misses]
    for run, row in [*missed, *case.failures]:
        numbers.setdefault(row, []).append(run.number)
    return [(label, f"{why} ({_name_runs(runs)})") for (label, why), runs in numbers.items()]


def _name_runs(numbers: list[int]) -> str:
    noun = "runs" if len(numbers) > 1 else "run"
    return f"{noun} {one_line(', '.join(map(str, numbers)), 40)}"


def worst_first(arm: ArmRuns) -> list[CaseRuns]:
    """Order an arm's cases: the flaky, with the clearest split first; those that always fail; the rest."""

    def rank(case: CaseRuns) -> tuple[bool, float, bool]:
        return not case.flaky, case.split.chance if case.split else 2.0, not case.count.failures

    return sorted((case for case in arm.cases if case.runs), key=rank)


def is_troubled(case: CaseRuns) -> bool:
    """Whether a case needs a look: some run failed, or none was judged."""
    return case.count.failures > 0 or not case.judged


def cases_to_show(arm: ArmRuns, limit: int | None) -> tuple[list[CaseRuns], int]:
    """Return the worst troubled cases up to a limit, or with no limit every case; and how many that leaves out."""
    cases = worst_first(arm)
    shown = cases if limit is None else list(filter(is_troubled, cases))[:limit]
    return shown, len(cases) - len(shown)
