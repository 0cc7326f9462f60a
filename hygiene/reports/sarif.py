"""Findings as SARIF 2.1.0, with what GitHub's code scanning asks for."""

import json
import re
from urllib.parse import quote

from hygiene import __version__
from hygiene.checks.finding import Finding, Outcome
from hygiene.checks.registry import CHECKS, explanation
from hygiene.config import DEFAULT_LEVELS
from hygiene.reports.fingerprints import fingerprinted

SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
MAX_RESULTS = 25_000  # GitHub refuses a larger run whole
_LEVELS = {"off": "note", "notice": "note", "warning": "warning", "error": "error"}


def render(outcome: Outcome) -> str:
    findings = list(fingerprinted(outcome.findings))
    if len(findings) > MAX_RESULTS:
        findings = sorted(findings, key=lambda pair: -pair[0].rank)[:MAX_RESULTS]
        outcome.survey.note(f"the SARIF report holds only the worst {MAX_RESULTS:,} findings")
    run = {
        "tool": {"driver": {"name": "hygiene", "version": __version__, "rules": [_rule(check) for check in CHECKS]}},
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding, fingerprint) for finding, fingerprint in findings],
    }
    return json.dumps({"$schema": SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _rule(check: str) -> dict[str, object]:
    page = explanation(check)
    return {
        "id": check,
        "shortDescription": {"text": page.partition("\n")[0]},
        "fullDescription": {"text": " ".join(" ".join(page.split("\n\n")[:2]).split())[:1024]},
        "help": {"text": page, "markdown": page},
        "defaultConfiguration": {"enabled": DEFAULT_LEVELS[check] != "off", "level": _LEVELS[DEFAULT_LEVELS[check]]},
    }


def _result(finding: Finding, fingerprint: str) -> dict[str, object]:
    line, column, end_line, end_column = finding.span
    region = {"startLine": line, "endLine": end_line}
    if (line, column) != (end_line, end_column):
        region |= {"startColumn": column, "endColumn": end_column}
    file = {"uri": quote(finding.path, errors="surrogateescape"), "uriBaseId": "%SRCROOT%"}
    text = "\n".join([finding.message, *finding.remedies])
    return {
        "ruleId": finding.check,
        "ruleIndex": list(CHECKS).index(finding.check),
        "level": _LEVELS[finding.level],
        # In a SARIF message, [text](target) is a link and {0} a placeholder.
        "message": {"text": re.sub(r"[\[\]]", r"\\\g<0>", text).replace("{", "{{").replace("}", "}}")},
        "locations": [{"physicalLocation": {"artifactLocation": file, "region": region}}],
        "partialFingerprints": {"hygiene/v1": fingerprint},
    }
