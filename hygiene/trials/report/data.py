"""The report as JSON."""

import json
from dataclasses import asdict

from hygiene.trials.analyse import statistics
from hygiene.trials.analyse.analysis import Analysis
from hygiene.trials.analyse.comparison import Comparison
from hygiene.trials.analyse.consistency import ArmRuns, CaseRuns, count_passes
from hygiene.trials.analyse.divergence import Split, first_divergence
from hygiene.untyped import Table


def render(analysis: Analysis) -> str:
    design = analysis.design
    report = {
        "name": design.name,
        "agent": design.agent or None,
        "date": design.day or None,
        "rule": design.rule or None,
        "warnings": analysis.warnings,
        "arms": [_arm(arm, analysis) for arm in analysis.arms],
        "comparisons": [comparison_data(comparison) for comparison in analysis.comparisons],
    }
    return json.dumps(report, indent=2) + "\n"


def _arm(arm: ArmRuns, analysis: Analysis) -> Table:
    judged, risk = bool(arm.counts), arm.risk(analysis.calls_per_day)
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


def _case(case: CaseRuns) -> Table:
    return {
        "id": case.id,
        "runs": len(case.runs),
        "passes": case.count.passes,
        "unjudged": len(case.runs) - case.count.runs,
        "paths": [
            {"tools": tools, "runs": len(runs), "passes": count_passes(runs).passes}
            for tools, runs in case.paths.items()
        ],
        "diverges_at": first_divergence(case.runs),
        "separation": case.separation._asdict() if case.separation else None,
        "parting": split_data(case.split) if case.split else None,
        "failures": [
            {"run": run.number, **found._asdict(), "checks": list(map(asdict, run.misses)), "answer": run.answer}
            for run, found in case.failures
        ],
        "errors": [{"run": run.number, "error": run.error} for run in case.errors],
    }


def split_data(split: Split) -> Table:
    return {
        "step": split.step,
        "tool": split.move.tool or None,
        "call": split.move.call or None,
        "command": split.move.command or None,
        "at_any_step": split.at_any_step,
        "made": split.made._asdict(),
        "others": split.others._asdict(),
        "chance": split.chance,
    }


def comparison_data(comparison: Comparison) -> Table:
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
