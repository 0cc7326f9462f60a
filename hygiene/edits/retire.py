"""Ends a record or a rule. Its text is kept, as history."""

from collections.abc import Sequence
from functools import partial

from hygiene.edits.edit import Edit, day_order_around, is_history, name_of, require_record, rewrite_record
from hygiene.errors import HygieneError
from hygiene.records import writing
from hygiene.records.model import Record
from hygiene.repo.draft import Draft
from hygiene.survey.items import Item, RecordItem, RuleItem
from hygiene.survey.load import resurvey
from hygiene.survey.model import Survey
from hygiene.sweep import ignore_files
from hygiene.sweep.remove import remove_rules, still_in_sight
from hygiene.sweep.sites import Site, by_file, editable, own_sites, sites_of
from hygiene.terminal import one_line


def retire(survey: Survey, item: Item, *, reason: str = "") -> Edit:
    """Mark a record as retired, or move a rule into a retired record.

    A record that `sweep` has hidden stays hidden, and a rule's record is hidden too.
    """
    draft, reason = Draft.continuing(survey.tree), one_line(reason)
    if isinstance(item, RuleItem) or _has_copies_to_remove(survey, item):
        return _retire_rule(survey, draft, item, reason)
    if item.is_swept_rule:
        ignore_files.hide(draft, [item.path])
    if is_history(item.record):
        return Edit(resurvey(survey, draft), draft, (item,), f"Nothing to retire: {name_of(item)} is history already.")
    return _retire_record(survey, draft, item.record, reason, summary=f"Retired {name_of(item)}.")


def _has_copies_to_remove(survey: Survey, item: RecordItem) -> bool:
    """Whether a record holds a swept rule that also still stands in an instruction file."""
    if not item.is_swept_rule or is_history(item.record):
        return False
    sites, _ = editable(survey, sites_of(survey, item))
    return bool(sites)


def _retire_rule(survey: Survey, draft: Draft, item: Item, reason: str) -> Edit:
    sites, notes = own_sites(survey, item)
    _refuse_shared_id(sites)
    removal = remove_rules(survey, draft, sites, for_good=True)
    if removal.refusals:
        raise HygieneError(removal.refusals[0])

    # The text of an earlier retirement may have been set aside under a longer id.
    records = {other.path: other for other in removal.survey.records if other.swept_from}
    ignore_files.hide(draft, [path for path, record in records.items() if record.id.startswith(item.id)])
    record = records[removal.records[item.id]]
    summary = f"Retired rule {item.id}: its text moved from {', '.join(map(str, sites))} to {record.path}."
    edit = _retire_record(removal.survey, draft, record, reason, summary=summary)
    return edit._replace(notes=(*notes, *still_in_sight(edit.survey, removal.sites)))


def _refuse_shared_id(sites: Sequence[Site]) -> None:
    """Raise HygieneError if a file has two different rules under one id, as when a lease was pasted onto another."""
    for path, (first, *others) in by_file(sites).items():
        for other in others:
            if other.fingerprint != first.fingerprint:
                pair = f"{Site(path, first)} and {Site(path, other)}"
                raise HygieneError(f"{pair} have the id {first.key} but different words; give one of them another id")


def _retire_record(survey: Survey, draft: Draft, record: Record, reason: str, *, summary: str) -> Edit:
    order = day_order_around(survey, record)
    rewrite_record(draft, record.path, partial(writing.retire, record, today=survey.today, reason=reason, order=order))
    after = resurvey(survey, draft)
    item = require_record(after, record.path)
    if item.state != "inactive":
        raise HygieneError(f"{record.path} would not read as retired; change its status by hand")
    return Edit(after, draft, (item,), summary)
