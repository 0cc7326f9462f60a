"""Findings as a GitLab Code Quality report."""

import json

from hygiene.checks.finding import Outcome
from hygiene.reports.fingerprints import fingerprinted

_SEVERITIES = {"notice": "info", "warning": "minor", "error": "major"}


def render(outcome: Outcome) -> str:
    """Return the report: a JSON list with one issue for each finding."""
    issues = [
        {
            "description": finding.message,
            "check_name": finding.check,
            "fingerprint": fingerprint,
            "severity": _SEVERITIES[finding.level],
            "location": {"path": finding.path, "lines": {"begin": finding.span.line, "end": finding.span.end_line}},
        }
        for finding, fingerprint in fingerprinted(outcome.findings)
    ]
    return json.dumps(issues, indent=2) + "\n"
