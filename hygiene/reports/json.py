"""Findings as JSON."""

import json

from hygiene.checks.finding import Finding, Outcome
from hygiene.reports.summary import tally


def as_data(finding: Finding, outcome: Outcome) -> dict[str, object]:
    return {
        "check": finding.check,
        "level": finding.level,
        "path": finding.path,
        **finding.span._asdict(),
        "message": finding.message,
        "remedies": finding.remedies,
        "fingerprint": finding.fingerprint,
        "fails": outcome.fails(finding),
        "excuse": finding.excuse or None,
    }


def render(outcome: Outcome) -> str:
    """One finding a line: readable, and several times as quick as `indent`, which json does in Python."""
    rows = ",".join(f"\n    {json.dumps(as_data(finding, outcome))}" for finding in outcome.findings)
    rest = {"summary": tally(outcome), "skipped": outcome.survey.skipped, "notes": outcome.survey.notes}
    tail = "".join(f',\n  "{key}": {json.dumps(value)}' for key, value in rest.items())
    return f'{{\n  "findings": [{rows}\n  ]{tail}\n}}\n'
