"""Adds what a trial found to a record's evidence."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import NamedTuple

from hygiene.errors import HygieneError
from hygiene.records.model import Record
from hygiene.records.writing import add_evidence
from hygiene.repo.draft import Draft
from hygiene.repo.tree import WorkingTree
from hygiene.repo.write import apply
from hygiene.survey.items import RecordItem
from hygiene.survey.load import load
from hygiene.survey.lookup import find_item
from hygiene.survey.model import Survey
from hygiene.terminal import one_line
from hygiene.trials.analyse.analysis import Analysis
from hygiene.trials.report import wording


class _Attached(NamedTuple):
    draft: Draft
    record: Record


def record_named(survey: Survey, wanted: str) -> Record:
    """Return the record with an id or a path. Raises HygieneError, also if that names a rule."""
    item = find_item(survey, wanted)
    if not isinstance(item, RecordItem):
        raise HygieneError(f"{wanted} is a rule, and only a record holds evidence; `hygiene add` makes one")
    return item.record


def attach_verdicts(analysis: Analysis, wanted: str, today: date, *, cache: bool = True) -> Record:
    """Add the verdict on each arm to the record with an id or a path, and return that record."""
    if not analysis.comparisons:
        raise HygieneError("a verdict takes two arms; run the trial with --rule")
    lines = [wording.evidence(comparison, analysis.design) for comparison in analysis.comparisons]
    return attach(lines, lambda survey: record_named(survey, wanted), today, cache=cache)


def attach(lines: Sequence[str], find: Callable[[Survey], Record], today: date, *, cache: bool = True) -> Record:
    """Add lines to the evidence of the record that `find` picks, under the lock. One that is there is not repeated."""

    def plan(tree: WorkingTree) -> _Attached:
        record = find(load(tree, today, cache=cache))
        draft = Draft(tree)
        for line in map(one_line, lines):
            if line not in record.evidence:
                draft.write(record.path, add_evidence(record, draft.read(record.path), line))
        return _Attached(draft, record)

    return apply(".", plan).record
