"""Sends each citation of the stack to the check for its kind."""

import re
from collections.abc import Iterator

from hygiene.checks.finding import Finding, Note
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.stack.bans import check_bans
from hygiene.checks.stale.stack.blind_spots import blind_spots
from hygiene.checks.stale.stack.cargo import check_cargo_target
from hygiene.checks.stale.stack.evidence import Evidence
from hygiene.checks.stale.stack.libraries import check_libraries
from hygiene.checks.stale.stack.managers import check_managers
from hygiene.checks.stale.stack.pins import check_pin
from hygiene.checks.stale.stack.releases import check_release
from hygiene.checks.stale.stack.scripts import check_scripts
from hygiene.checks.stale.stack.settings import check_setting
from hygiene.checks.stale.stack.versions import check_version
from hygiene.checks.stale.statements import Statements

# What is kept in such a folder tells of the stack of its day.
_ARCHIVE = re.compile(r"(?i)(?:^|/)[_.]?archived?/")
_ONE_AT_A_TIME = {
    "version": check_version,
    "number": check_version,
    "pin": check_pin,
    "release": check_release,
    "setting": check_setting,
    "target": check_cargo_target,
}


def check_stack(statements: Statements, citations: list[Citation]) -> Iterator[Finding | Note]:
    """Yield the findings about the stack, at most one for each place, and for each cause on a line."""
    seen: set[object] = set()
    in_force = [citation for citation in citations if not _ARCHIVE.search(citation.path)]
    evidence = Evidence(statements.survey)
    for finding in _findings(evidence, in_force):
        line = finding.path, finding.span.line
        marks = {(line, finding.span.column), (line, finding.cause)}
        if seen.isdisjoint(marks):
            yield finding
        seen |= marks
    yield from blind_spots(evidence, in_force)


def _findings(evidence: Evidence, citations: list[Citation]) -> Iterator[Finding]:
    def of_kind(kind: str) -> list[Citation]:
        return [citation for citation in citations if citation.reference.kind == kind]

    yield from check_scripts(evidence, of_kind("script"))
    for kind, check in _ONE_AT_A_TIME.items():
        yield from filter(None, (check(evidence, citation) for citation in of_kind(kind)))
    if managers := of_kind("manager"):
        yield from check_managers(evidence, managers)
        yield from check_bans(evidence, managers)
    libraries = of_kind("library")
    if libraries and evidence.manifest_paths:
        yield from check_libraries(evidence, libraries)
        yield from check_bans(evidence, libraries)
