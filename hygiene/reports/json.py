"""Findings as JSON."""

import json

from hygiene.checks.finding import Finding, Outcome, TextRepair
from hygiene.reports.summary import tally


def as_data(finding: Finding, outcome: Outcome) -> dict[str, object]:
    """Return a finding as the JSON report and the Python API give it. The last three keys may be absent."""
    data: dict[str, object] = {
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
    if finding.related:
        data["related"] = [
            {"path": place.path, **place.span._asdict(), "label": place.label} for place in finding.related
        ]
    if finding.cause:
        data["cause"] = finding.cause.subject
    if isinstance(finding.repair, TextRepair):
        data["repair"] = [{**span._asdict(), "text": text} for span, text in finding.repair.replacements]
    return data


def render(outcome: Outcome) -> str:
    """Return the report with one finding on each line, which is readable and quicker to write than `indent`."""
    rows = ",".join(f"\n    {json.dumps(as_data(finding, outcome))}" for finding in outcome.findings)
    rest = {"summary": tally(outcome), "skipped": outcome.survey.skipped, "notes": outcome.notes}
    tail = "".join(f',\n  "{key}": {json.dumps(value)}' for key, value in rest.items())
    return f'{{\n  "findings": [{rows}\n  ]{tail}\n}}\n'
