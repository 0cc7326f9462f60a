"""The report as JSON."""

import json
from dataclasses import asdict
from typing import Any

from hygiene.trials import statistics
from hygiene.trials.comparison import Comparison
from hygiene.trials.consistency import ArmRuns, CaseRuns
from hygiene.trials.divergence import Parting, first_divergence
from hygiene.trials.report.analysis import Analysis
from hygiene.trials.verification import Verification

Json = dict[str, Any]


def render(analysis: Analysis) -> str:
    design = analysis.design
    report = {
        "name": design.name,
        "agent": design.agent or None,
        "date": design.day or None,
        "arms": [_arm(arm, analysis) for arm in analysis.arms],
        "comparisons": [_comparison(comparison) for comparison in analysis.comparisons],
    }
    return json.dumps(report, indent=2) + "\n"


def _arm(arm: ArmRuns, analysis: Analysis) -> Json:
    judged, risk = bool(arm.tallies), arm.risk(analysis.calls_per_day)
    return {
        "name": arm.name,
        "all_n": arm.all_n.rate if judged else None,
        "all_n_interval": statistics.interval(arm.all_n) if judged else None,
        "per_run": arm.per_run.rate if judged else None,
        "per_run_interval": statistics.interval(arm.per_run) if judged else None,
        "gap": arm.per_run.rate - arm.all_n.rate if judged else None,
        "pass_hat_k": {str(k): value for k, value in arm.pass_hat_k.items()},
        "flaky": len(arm.flaky),
        "paths": arm.paths,
        "runs": sum(len(case.runs) for case in arm.cases),
        "passes": arm.per_run.passes,
        "errors": len(arm.errors),
        "missing": analysis.missing(arm),
        "causes": arm.causes,
        "tokens_per_run": arm.tokens,
        "at_scale": risk._asdict() if risk else None,
        "cases": [_case(case) for case in arm.cases],
    }


def _case(case: CaseRuns) -> Json:
    return {
        "id": case.id,
        "runs": len(case.runs),
        "passes": case.tally.passes,
        "unjudged": len(case.runs) - case.tally.runs,
        "paths": [
            {"tools": tools, "runs": len(runs), "passes": sum(run.passed for run in runs)}
            for tools, runs in case.paths.items()
        ],
        "diverges_at": first_divergence(case.runs),
        "separation": case.separation._asdict() if case.separation else None,
        "parting": parting_data(case.parting) if case.parting else None,
        "failures": [
            {"run": run.number, **found._asdict(), "checks": list(map(asdict, run.misses)), "answer": run.answer}
            for run, found in case.failures
        ],
        "errors": [{"run": run.number, "error": run.error} for run in case.errors],
    }


def parting_data(parting: Parting) -> Json:
    return {
        "step": parting.step,
        "tool": parting.move.tool or None,
        "call": parting.move.call or None,
        "at_any_step": parting.at_any_step,
        "made": parting.made._asdict(),
        "others": parting.others._asdict(),
        "chance": parting.chance,
    }


def _comparison(comparison: Comparison) -> Json:
    return {
        "baseline": comparison.baseline,
        "arm": comparison.arm,
        "verdict": comparison.verdict,
        "before": comparison.before._asdict(),
        "after": comparison.after._asdict(),
        "difference": comparison.difference,
        "interval": comparison.interval,
        "p": comparison.p,
        "p_adjusted": comparison.p_adjusted,
        "runs_needed": comparison.runs_needed,
        "broken": [broken.case for broken in comparison.broken],
        "rule_tokens": comparison.rule_tokens,
        "run_tokens": comparison.run_tokens,
    }


def verification_data(checked: Verification) -> Json:
    groups = {
        name.replace(" ", "_"): group._asdict() | {"comparison": _comparison(group.comparison)}
        for name, group in checked.groups.items()
    }
    tokens = {"rule_tokens": checked.whole.rule_tokens, "run_tokens": checked.whole.run_tokens}
    return {"verdict": checked.verdict, **groups, "broken": checked.broken, **tokens}
