"""Spares the hook most of its work on the commonest commit: one that only changes source files and pages."""

from dataclasses import replace

from hygiene.checks.stale.changes import changes_of
from hygiene.leases.model import Lease
from hygiene.repo import git
from hygiene.repo.differences import uncommitted
from hygiene.survey.model import Survey


def touched_part(survey: Survey) -> Survey:
    """Return the part of a survey of the index in which the staged change can have caused a finding.

    That is the whole, unless the change is only to sources. Then it is the references to what they hold, and the
    leases with a condition.
    """
    try:
        differences = uncommitted(survey.history)
    except git.GitError:
        return survey
    changes = changes_of(survey.history, differences)
    ours = {*(file.path for file in survey.files), *(record.path for record in survey.records), *survey.problems}
    # A deleted page may have been an instruction file or a record.
    deletes_a_page = any(one.status == "D" and one.path.endswith((".md", ".mdc")) for one in differences)
    if not survey.history.tip or changes.reaches_all or changes.reaches_stack or deletes_a_page or ours & changes.paths:
        return survey
    files = []
    for file in survey.files:
        references = tuple(filter(changes.bear_on, file.references))
        rules = tuple(rule for rule in file.rules if _has_condition(rule.leases))
        if references or rules:
            files.append(file._replace(references=references, rules=rules))
    records = tuple(record for record in survey.records if _has_condition(record.leases))
    return replace(survey.narrowed(()), files=tuple(files), records=records)


def _has_condition(leases: tuple[Lease, ...]) -> bool:
    return any(lease.conditions for lease in leases)
