"""Every check, by its id, and the level at which each finding is reported."""

from collections.abc import Iterator
from types import ModuleType

from hygiene.checks import (
    absolute_convention,
    absolute_perishable,
    absolute_safety,
    condition_met,
    expiring_soon,
    invalid,
    record_expired,
    record_open_ended,
    record_unreviewed,
    review_due,
    rule_expired,
    stale_reference,
)
from hygiene.checks.finding import Finding
from hygiene.config import DEFAULT_LEVELS, LEVELS
from hygiene.repo.globs import matches
from hygiene.survey.model import Survey

CHECKS: dict[str, ModuleType] = {
    "absolute-perishable": absolute_perishable,
    "absolute-convention": absolute_convention,
    "absolute-safety": absolute_safety,
    "rule-expired": rule_expired,
    "record-expired": record_expired,
    "condition-met": condition_met,
    "review-due": review_due,
    "expiring-soon": expiring_soon,
    "record-unreviewed": record_unreviewed,
    "record-open-ended": record_open_ended,
    "stale-reference": stale_reference,
    "invalid": invalid,
}
_RAISED_BY_STRICT = ("absolute-perishable", "absolute-convention", "absolute-safety", "record-unreviewed")


def explanation(check: str) -> str:
    """The check's page. Its first line is a summary."""
    return (CHECKS[check].__doc__ or "").strip()


def all_findings(survey: Survey, *, strict: bool = False) -> list[Finding]:
    """In the order of the files, with their levels, `off` included; without those that a comment silences."""
    findings: list[Finding] = []
    for module in CHECKS.values():
        found: Iterator[Finding] = module.check(survey)
        findings += (_levelled(finding, survey, strict) for finding in found if not _ignored(finding, survey))
    return sorted(findings, key=lambda finding: (finding.path, finding.span))


def _ignored(finding: Finding, survey: Survey) -> bool:
    ignores = survey.ignores.get(finding.path, ())
    return any(check == finding.check and first <= finding.span.line <= last for check, first, last in ignores)


def _levelled(finding: Finding, survey: Survey, strict: bool) -> Finding:
    level = survey.config.levels.get(finding.check)
    for override in survey.config.overrides:
        if finding.check in override.levels and matches(override.paths, finding.path):
            level = override.levels[finding.check]
    # What the config switched off stays off.
    if strict and finding.check in _RAISED_BY_STRICT and level not in ("off", "error"):
        level = "warning"
    level = level or DEFAULT_LEVELS[finding.check]
    return finding._replace(level=min(level, finding.level or level, key=LEVELS.index))
