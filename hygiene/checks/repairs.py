"""Decides which text repairs may be offered: none in text that a tool would rewrite, or in a merge conflict."""

from functools import cache

from hygiene.checks.finding import Finding, TextRepair
from hygiene.survey.model import Survey

_BY_FIX = "`hygiene check --fix` repairs this"
_AFTER_MERGE = "settle the merge conflict in this file first"
_AT_SOURCE = "a tool writes this text: change it at its source, then regenerate it"


def offer_repairs(findings: list[Finding], survey: Survey) -> list[Finding]:
    """Return the findings, each with a remedy that offers its text repair, or without the repair and saying why."""
    if not any(isinstance(finding.repair, TextRepair) for finding in findings):
        return findings
    from hygiene.documents.conflicts import first_conflict

    generated = {file.path for file in survey.files if file.generated}
    managed_in = cache(lambda path: managed_lines(survey.tree.read(path)))
    conflict_in = cache(lambda path: first_conflict(survey.tree.read(path)))

    def offered(finding: Finding) -> Finding:
        if not isinstance(finding.repair, TextRepair):
            return finding
        if conflict_in(finding.path):
            return _with_remedy(finding, _AFTER_MERGE)._replace(repair=None)
        lines = [replacement.span.line for replacement in finding.repair.replacements]
        if finding.path in generated or not managed_in(finding.path).isdisjoint(lines):
            return _with_remedy(finding, _AT_SOURCE)._replace(repair=None)
        return _with_remedy(finding, _BY_FIX)

    return [offered(finding) for finding in findings]


def _with_remedy(finding: Finding, remedy: str) -> Finding:
    """Return the finding with one more remedy, after the first, which says what the text should be."""
    return finding._replace(remedies=(*finding.remedies[:1], remedy, *finding.remedies[1:]))


def managed_lines(text: str) -> set[int]:
    """Return the lines between the markers of other tools."""
    if "<!--" not in text:
        return set()
    from hygiene.documents.markdown import parse
    from hygiene.rules.directives import managed_blocks

    return {line for block in managed_blocks(parse(text)) for line in range(block.first_line, block.last_line)}
