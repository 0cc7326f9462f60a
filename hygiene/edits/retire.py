"""Ends records and rules. Their text is kept, as history."""

import posixpath
from collections.abc import Sequence
from functools import partial

from hygiene.edits.edit import Edit, combined, day_order_around, is_history, name_of, require_record, rewrite_record
from hygiene.edits.targets import distinct, find_target, record_again, retired_from
from hygiene.errors import HygieneError
from hygiene.records import writing
from hygiene.records.model import Record
from hygiene.records.succession import plain_id
from hygiene.repo.draft import Draft
from hygiene.survey.items import Item, RecordItem, RuleItem
from hygiene.survey.load import resurvey
from hygiene.survey.lookup import split_address
from hygiene.survey.model import Survey
from hygiene.sweep import ignore_files
from hygiene.sweep.echoes import still_in_sight
from hygiene.sweep.remove import remove_rules
from hygiene.sweep.sites import Site, editable, left_behind, listing, own_sites, sites_of
from hygiene.terminal import one_line


def retire(survey: Survey, item: Item, *, reason: str = "") -> Edit:
    """Mark a record as retired, or move a rule into a retired record.

    A record that `sweep` has hidden stays hidden, and a rule's record is hidden too.
    """
    return _retire_all(survey, [item], one_line(reason), None)


def retire_targets(survey: Survey, targets: Sequence[str], *, reason: str = "", superseded_by: str = "") -> Edit:
    """Retire all that some ids, paths or PATH:LINE mean in the files as they are, or raise HygieneError."""
    items, notes = [], []
    for target in targets:
        earlier = retired_from(survey, target)
        items.append(earlier or find_target(survey, target))
        if earlier:
            notes += _note_on_next_rule(survey, target, earlier)
    _refuse_shifted_entries(survey, targets, items)
    successor = _successor(survey, superseded_by, items) if superseded_by else None
    edit = _retire_all(survey, distinct(survey, items), one_line(reason), successor)
    return edit._replace(notes=(*notes, *edit.notes))


def _note_on_next_rule(survey: Survey, target: str, retired: Item) -> list[str]:
    """How to retire the rule that has moved up into a retired one's line, if any has."""
    try:
        present = find_target(survey, target)
    except HygieneError:
        return []
    return [f"{target} was taken for rule {retired.id}, which stood there; the rule there now has the id {present.id}"]


def _refuse_shifted_entries(survey: Survey, targets: Sequence[str], items: Sequence[Item]) -> None:
    """Raise HygieneError if lines of a log name retired entries and others, as in a command that is run again."""
    states: dict[str, set[bool]] = {}
    for target, item in zip(targets, items, strict=True):
        if isinstance(item, RecordItem) and item.is_entry and split_address(survey, target)[1]:
            states.setdefault(item.path, set()).add(is_history(item.record))
    for log, retired in states.items():
        if len(retired) > 1:
            raise HygieneError(f"some of these entries are retired, so lines of {log} may have moved; name them by id")


def _successor(survey: Survey, wanted: str, items: Sequence[Item]) -> RecordItem:
    """The record that is to supersede the items. Raises HygieneError unless it can."""
    successor = find_target(survey, wanted)
    if isinstance(successor, RuleItem) or any(item.counts_as_rule for item in (successor, *items)):
        raise HygieneError("--superseded-by is for records; for a rule, say what took its place with --reason")
    if any((item.key, item.path) == (successor.key, successor.path) for item in items):
        raise HygieneError(f"{name_of(successor)} cannot supersede itself")
    if not successor.served or successor.record.status == "proposed":
        raise HygieneError(f"{name_of(successor)} is not in force, so it supersedes nothing; renew or accept it first")
    return successor


def _retire_all(survey: Survey, items: Sequence[Item], reason: str, successor: RecordItem | None) -> Edit:
    """Take all the rules out at once, so that each remembers its line as it was, and then retire the records."""
    rules = [item for item in items if isinstance(item, RuleItem) or _standing_copies(survey, item)]
    edits = [_retire_rules(survey, rules, reason)] if rules else []
    for item in items:
        if isinstance(item, RecordItem) and item not in rules:
            edits.append(_retire_record(edits[-1].survey if edits else survey, item, reason, successor))
    return combined(edits)


def _standing_copies(survey: Survey, item: RecordItem) -> list[Site]:
    """The copies of a swept or retired rule that are still in instruction files, and are to go with it."""
    if not item.counts_as_rule:
        return []
    if is_history(item.record):
        return left_behind(survey, item)
    return editable(survey, sites_of(survey, item))[0]


def _retire_rules(survey: Survey, items: Sequence[Item], reason: str) -> Edit:
    sites: dict[str, list[Site]] = {}  # by key
    notes: list[str] = []
    for item in items:
        if isinstance(item, RecordItem) and is_history(item.record):
            copies = left_behind(survey, item)
        else:
            copies, on_others = own_sites(survey, item)
            notes += on_others
        sites.setdefault(item.key, []).extend(copies)

    draft = Draft.continuing(survey.tree)
    leaving = list(dict.fromkeys(site for copies in sites.values() for site in copies))
    removal = remove_rules(survey, draft, leaving, for_good=True)
    if removal.refusals:
        raise HygieneError(removal.refusals[0])
    # The text of an earlier retirement may have been set aside in a record of its own.
    written = [record.path for record in removal.survey.records if record.swept_from and record.path in draft.changes]
    ignore_files.hide(draft, written)

    records = {record.path: record for record in removal.survey.records}
    lines = []
    for key, path in removal.records.items():
        _write_retirement(survey, draft, records[path], reason, None)
        lines.append(f"Retired rule {records[path].id}: its text moved from {listing(sites[key])} to {path}.")
    after = resurvey(survey, draft)
    retired = tuple(_require_retired(after, path, key) for key, path in removal.records.items())
    return Edit(after, draft, retired, "\n".join(lines), (*notes, *still_in_sight(after, removal.sites)))


def _retire_record(survey: Survey, asked: RecordItem, reason: str, successor: RecordItem | None) -> Edit:
    draft, item = Draft.continuing(survey.tree), record_again(survey, asked)
    if item.is_swept_rule:
        ignore_files.hide(draft, [item.path])
    if successor:
        return _supersede(survey, draft, item, record_again(survey, successor), reason)
    if is_history(item.record):
        return Edit(resurvey(survey, draft), draft, (item,), f"Nothing to retire: {name_of(item)} is history already.")
    _write_retirement(survey, draft, item.record, reason, None)
    after = resurvey(survey, draft)
    return Edit(after, draft, (_require_retired(after, item.path, item.key),), f"Retired {name_of(item)}.")


def _supersede(survey: Survey, draft: Draft, old: RecordItem, new: RecordItem, reason: str) -> Edit:
    """Make two records say that one supersedes the other. What either says already is not said twice."""
    named = old.record.superseded_by
    if not named or not is_history(old.record):
        _write_retirement(survey, draft, old.record, reason, new.record)
    elif not _names(named, new.record):
        raise HygieneError(f"{name_of(old)} says that {one_line(named, 60)} supersedes it; change that by hand")
    if not any(_names(claim.name, old.record) for claim in new.record.supersedes):
        order = day_order_around(survey, new.record)
        rewrite_record(draft, new.path, partial(writing.supersede, new.record, older=old.record, order=order))

    after = resurvey(survey, draft)
    if not require_record(after, new.path, new.key).served:
        raise HygieneError(f"{name_of(new)} would no longer read as in force; edit both records by hand")
    summary = f"Retired {name_of(old)}, as {name_of(new)} supersedes it."
    return Edit(after, draft, (_require_retired(after, old.path, old.key),), summary)


def _names(name: str, record: Record) -> bool:
    """Whether an id or a link, as one record writes it of another, is that of a record."""
    if plain_id(name) == plain_id(record.id):
        return True
    return not record.entry and posixpath.basename(name) == posixpath.basename(record.path)


def _write_retirement(survey: Survey, draft: Draft, record: Record, reason: str, successor: Record | None) -> None:
    order = day_order_around(survey, record)
    change = partial(writing.retire, record, today=survey.today, reason=reason, order=order, successor=successor)
    rewrite_record(draft, record.path, change)


def _require_retired(after: Survey, path: str, key: str) -> RecordItem:
    item = require_record(after, path, key)
    if not is_history(item.record):
        raise HygieneError(f"{item.address} would not read as retired; change its status by hand")
    return item
