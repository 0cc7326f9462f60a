"""Findings as SARIF 2.1.0, with what GitHub's code scanning asks for."""

import json
import re
from urllib.parse import quote

from hygiene import __version__
from hygiene.catalog import CHECKS
from hygiene.checks.finding import Finding, Outcome, TextRepair
from hygiene.checks.registry import explanation
from hygiene.documents.span import Span
from hygiene.reports.fingerprints import fingerprinted
from hygiene.terminal import one_line

SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
MAX_RESULTS = 25_000  # GitHub refuses a larger run whole
_LEVELS = {"off": "note", "notice": "note", "warning": "warning", "error": "error"}


def render(outcome: Outcome) -> str:
    """Return the log of one run. If there are more findings than GitHub takes, it holds the worst."""
    findings = list(fingerprinted(outcome.findings))
    if len(findings) > MAX_RESULTS:
        findings = sorted(findings, key=lambda pair: -pair[0].rank)[:MAX_RESULTS]
    run = {
        "tool": {"driver": {"name": "hygiene", "version": __version__, "rules": [_rule(check) for check in CHECKS]}},
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding, fingerprint) for finding, fingerprint in findings],
    }
    return json.dumps({"$schema": SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def omissions(outcome: Outcome) -> list[str]:
    """Return notes on what `render` leaves out."""
    if len(outcome.findings) > MAX_RESULTS:
        return [f"the SARIF report holds only the worst {MAX_RESULTS:,} findings"]
    return []


def _rule(check: str) -> dict[str, object]:
    page = explanation(check)
    level = CHECKS[check].level
    first_two_paragraphs = " ".join(page.split("\n\n")[:2])
    return {
        "id": check,
        "shortDescription": {"text": page.partition("\n")[0]},
        "fullDescription": {"text": one_line(first_two_paragraphs)[:1024]},
        "help": {"text": page, "markdown": page},
        "defaultConfiguration": {"enabled": level != "off", "level": _LEVELS[level]},
    }


def _result(finding: Finding, fingerprint: str) -> dict[str, object]:
    result: dict[str, object] = {
        "ruleId": finding.check,
        "ruleIndex": list(CHECKS).index(finding.check),
        "level": _LEVELS[finding.level],
        "message": _message("\n".join([finding.message, *finding.remedies])),
        "locations": [_location(finding.path, finding.span)],
        "partialFingerprints": {"hygiene/v1": fingerprint},
    }
    if finding.related:
        result["relatedLocations"] = [
            {"id": number, **_location(place.path, place.span), "message": _message(place.label)}
            for number, place in enumerate(finding.related, 1)
        ]
    if isinstance(finding.repair, TextRepair):
        result["fixes"] = [_fix(finding.path, finding.repair)]
    return result


def _fix(path: str, repair: TextRepair) -> dict[str, object]:
    replacements = [
        {"deletedRegion": _region(span), "insertedContent": {"text": text}} for span, text in repair.replacements
    ]
    return {
        "description": _message("Write " + ", ".join(text for _, text in repair.replacements)),
        "artifactChanges": [{"artifactLocation": _artifact(path), "replacements": replacements}],
    }


def _location(path: str, span: Span) -> dict[str, object]:
    is_whole_line = (span.line, span.column) == (span.end_line, span.end_column)
    region = {"startLine": span.line, "endLine": span.end_line} if is_whole_line else _region(span)
    return {"physicalLocation": {"artifactLocation": _artifact(path), "region": region}}


def _region(span: Span) -> dict[str, int]:
    return {"startLine": span.line, "endLine": span.end_line, "startColumn": span.column, "endColumn": span.end_column}


def _artifact(path: str) -> dict[str, str]:
    return {"uri": quote(path, errors="surrogateescape"), "uriBaseId": "%SRCROOT%"}


def _message(text: str) -> dict[str, str]:
    """Return a message that stays text: SARIF takes [text](target) for a link, and {0} for a placeholder."""
    without_links = re.sub(r"[\[\]]", r"\\\g<0>", text)
    return {"text": without_links.replace("{", "{{").replace("}", "}}")}
