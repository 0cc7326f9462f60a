"""Runs every check of the catalog on a survey, and gives each finding its level."""

from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from hygiene.catalog import CHECKS, LEVELS
from hygiene.checks.finding import Finding, LeaseRepair, Note
from hygiene.checks.repairs import offer_repairs
from hygiene.config import Config
from hygiene.repo.globs import matches
from hygiene.survey.model import Survey


class CheckResults(NamedTuple):
    findings: list[Finding]  # in the order of the files, with their levels, `off` included
    notes: list[str]  # the survey's, then the checks'


def check_survey(survey: Survey, *, strict: bool = False) -> CheckResults:
    """Run every check. Findings that an `ignore` comment silences are left out."""
    findings, notes = [], []
    for check in CHECKS:
        for result in _module(check).check(survey):
            if isinstance(result, Note):
                notes.append(result.text)
            elif not _is_ignored(result, survey):
                findings.append(_with_level(result, survey.config, strict))
    findings.sort(key=lambda finding: (finding.path, finding.span))
    return CheckResults(offer_repairs(findings, survey), list(dict.fromkeys([*survey.notes, *notes])))


def all_findings(survey: Survey) -> list[Finding]:
    """The findings of `check_survey`, for a caller that reports no notes."""
    return check_survey(survey).findings


def explanation(check: str) -> str:
    """The check's page. Its first line is a summary."""
    return (_module(check).__doc__ or "").strip()


def _module(check: str) -> ModuleType:
    return import_module(f"hygiene.checks.{check.replace('-', '_')}")


def _is_ignored(finding: Finding, survey: Survey) -> bool:
    ignores = survey.ignores.get(finding.path, ())
    return any(check == finding.check and first <= finding.span.line <= last for check, first, last in ignores)


def _with_level(finding: Finding, config: Config, strict: bool) -> Finding:
    """The finding at its level. One that stays a notice, in a check that warns, is not worth a lease."""
    level = _level(finding, config, strict)
    needs_no_lease = level == finding.default_level == "notice" and isinstance(finding.repair, LeaseRepair)
    return finding._replace(level=level, repair=None if needs_no_lease else finding.repair)


def _level(finding: Finding, config: Config, strict: bool) -> str:
    """The level of the finding's check in its file, or the finding's own if that is milder."""
    row, level = CHECKS[finding.check], _configured_level(finding, config)
    # --strict neither turns on what the config switched off, nor lowers an error.
    if strict and row.strict and level not in ("off", "error"):
        level = "warning"
    level = level or finding.default_level or row.level
    return min(level, finding.level or level, key=LEVELS.index)


def _configured_level(finding: Finding, config: Config) -> str | None:
    for override in reversed(config.overrides):
        if finding.check in override.levels and matches(override.paths, finding.path):
            return override.levels[finding.check]
    return config.levels.get(finding.check)
