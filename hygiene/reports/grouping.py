"""Brings together the findings that one cause gives on many lines."""

from collections.abc import Hashable, Iterable

from hygiene.checks.finding import Finding


def by_cause(findings: Iterable[Finding]) -> list[list[Finding]]:
    """Return the findings in groups, in the order of each group's first. One that names no cause stands alone."""
    groups: dict[Hashable, list[Finding]] = {}
    for index, finding in enumerate(findings):
        key = (finding.check, finding.level, finding.excuse, finding.cause) if finding.cause else index
        groups.setdefault(key, []).append(finding)
    return list(groups.values())
