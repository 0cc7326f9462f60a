"""Plans what `hygiene baseline` writes."""

from typing import NamedTuple

from hygiene.checks import baseline
from hygiene.checks.baseline import FILE_NAME, Known
from hygiene.checks.finding import Finding
from hygiene.checks.registry import all_findings
from hygiene.errors import HygieneError
from hygiene.repo.draft import Draft
from hygiene.survey.model import Survey
from hygiene.terminal import counted


class BaselineUpdate(NamedTuple):
    draft: Draft
    summary: str
    still_failing: list[Finding]


def plan_accepting(survey: Survey) -> BaselineUpdate:
    """A baseline that accepts all of today's findings that it may."""
    findings = all_findings(survey)
    known = baseline.accepted(findings)
    summary = f"{FILE_NAME} accepts {counted(len(known), 'finding')}. Commit it."
    return BaselineUpdate(_draft(survey, known), summary, baseline.still_failing(findings))


def plan_pruning(survey: Survey) -> BaselineUpdate:
    """The present baseline without the findings that have been mended."""
    if not survey.tree.exists(FILE_NAME):
        raise HygieneError(f"there is no {FILE_NAME} to prune")
    findings = all_findings(survey)
    before = baseline.read(survey.tree)
    known = baseline.pruned(survey, findings, before)
    summary = f"Pruned {counted(len(before) - len(known), 'finding')}; {FILE_NAME} keeps {len(known)}."
    return BaselineUpdate(_draft(survey, known), summary, baseline.still_failing(findings))


def _draft(survey: Survey, known: list[Known]) -> Draft:
    draft = Draft(survey.tree)
    draft.write(FILE_NAME, baseline.render(known))
    return draft
