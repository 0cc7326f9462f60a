"""What a trial leaves in the repository: proposed guidelines, and evidence on records."""

from collections.abc import Sequence
from datetime import date

from hygiene.edits.add import NewRecord, add
from hygiene.edits.apply import apply_edit
from hygiene.edits.record_text import add_evidence
from hygiene.errors import HygieneError
from hygiene.records.model import Record
from hygiene.repo.draft import Draft
from hygiene.survey.lookup import find_item
from hygiene.survey.model import Survey
from hygiene.terminal import one_line
from hygiene.trials.guideline import Guideline

REVISIT = "the model or its tools change, or a trial without this guideline does as well"


def record_named(survey: Survey, wanted: str) -> Record:
    if not (record := find_item(survey, wanted).record):
        raise HygieneError(f"{wanted} is a rule, and only a record holds evidence; `hygiene add` makes one")
    return record


def drafted_before(survey: Survey, draft: Guideline) -> Record | None:
    same = (record for record in survey.records if (record.type, record.title) == ("guideline", draft.title))
    return next((record for record in same if record.status in ("proposed", "active")), None)


def guideline_in(record: Record) -> Guideline:
    """As it stands now: a person may have reworded it."""
    return Guideline(record.title, one_line(record.reason or record.decision or record.title), record.tags)


def propose(draft: Guideline, evidence: str, today: date) -> Record:
    new = NewRecord(
        draft.title, draft.text, "guideline", "proposed", revisit_when=REVISIT, evidence=(evidence,), tags=draft.tags
    )
    record = apply_edit(".", today, lambda survey: add(survey, new)).items[0].record
    assert record
    return record


def attach(survey: Survey, record: Record, lines: Sequence[str]) -> None:
    """A line that is there already is not added again."""
    draft = Draft(survey.tree)
    for line in lines:
        if (line := one_line(line)) not in record.evidence:
            draft.write(record.path, add_evidence(record, draft.read(record.path), line))
    draft.apply()
