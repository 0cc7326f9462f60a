"""Takes what is past an expiry out of agents' sight: rules and entries of logs move, and records go on ignore lists."""

from collections.abc import Container, Iterator

from hygiene.edits.edit import Edit
from hygiene.repo.checkout import left_out
from hygiene.repo.draft import Draft
from hygiene.repo.hiding import pattern
from hygiene.survey.items import RecordItem, RuleItem
from hygiene.survey.load import imported_paths, resurvey
from hygiene.survey.model import Survey
from hygiene.sweep import ignore_files
from hygiene.sweep.echoes import still_in_sight
from hygiene.sweep.entries import remove_entries
from hygiene.sweep.remove import RemovedRules, remove_rules
from hygiene.sweep.sites import Site, editable, listing, regeneration_notes
from hygiene.terminal import counted


def sweep(survey: Survey, *, leave: Container[str] = frozenset()) -> Edit:
    """Sweep all that has expired but the items whose keys are in `leave`.

    The edit's items are the records that it hid, and those that it moved rules to.
    """
    draft = Draft.continuing(survey.tree)
    earlier_changes = dict(draft.changes)
    expired = [item for item in survey.items if item.state == "expired" and item.key not in leave]
    rules = [Site(item.path, item.rule) for item in expired if isinstance(item, RuleItem)]
    records = (item for item in expired if isinstance(item, RecordItem) and not item.is_entry)
    hidden = {item.path for item in records if not survey.is_swept(item)}

    sites, not_ours = editable(survey, rules)
    removal = remove_rules(survey, draft, sites)
    # A log may have lost a rule just now, and its lines have moved.
    keys = {item.key for item in expired}
    in_logs = [item for item in removal.survey.record_items if item.key in keys and item.state == "expired"]
    entries = remove_entries(removal.survey, draft, in_logs)
    _update_ignore_lists(entries.survey, draft, leave)

    after = resurvey(survey, draft)
    paths = {*hidden, *removal.records.values(), *entries.records.values()}
    items = tuple(item for item in after.record_items if item.path in paths)
    left = removal.refusals + not_ours + entries.refusals
    has_changes = draft.changes != earlier_changes
    summary = _summary(len(removal.records), len(hidden) + len(entries.records), len(left), has_changes=has_changes)
    return Edit(after, draft, items, summary, (*left, *_notes(survey, after, removal)), unfinished=bool(left))


def check_swept(survey: Survey) -> Edit:
    """A sweep that is only to be reported. It counts as unfinished if it would change anything."""
    edit = sweep(survey)
    paths = list(edit.draft.changes)
    if not paths:
        return edit
    summary = f"`hygiene sweep` would change {counted(len(paths), 'file')}: {listing(paths)}"
    return edit._replace(summary=summary, unfinished=True)


def _update_ignore_lists(survey: Survey, draft: Draft, leave: Container[str]) -> None:
    """List the records that have ended, and take off those that are in force again, or gone."""
    served = {pattern(item.path) for item in survey.record_items if item.served}
    # What was hidden stays so until it is served again: retiring or garbling a record must not bring it back.
    paths = [*(record.path for record in survey.records), *survey.problems, *survey.withheld, *left_out(draft)]
    present = {*map(pattern, paths), *(ignore_files.pattern_for(draft, path) for path in paths)}
    ignore_files.reveal(draft, ignore_files.listed(draft) - (present - served))
    ignore_files.hide(draft, [item.path for item in survey.record_items if _is_to_hide(item) and item.key not in leave])


def _is_to_hide(item: RecordItem) -> bool:
    """Whether to list a record. One with a flaw is left to a person, as its end may have been misread.

    A log is never listed, for the sake of its other entries.
    """
    has_flaw = item.state == "invalid" and not item.is_swept_rule
    return item.must_be_hidden and not has_flaw and not item.is_entry


def _summary(moved: int, hidden: int, left: int, *, has_changes: bool) -> str:
    if moved or hidden:
        return f"Swept {counted(moved, 'rule')} and {counted(hidden, 'record')}."
    if has_changes:
        return "Brought the agents' ignore lists up to date."
    if left:
        return f"Swept nothing, and left {counted(left, 'expired rule')}."
    return "Nothing to sweep."


def _notes(before: Survey, after: Survey, removal: RemovedRules) -> Iterator[str]:
    """The ways in which agents may still come upon what has expired."""
    yield from still_in_sight(after, removal.sites)
    yield from _still_imported(after)
    yield from regeneration_notes(before, removal.sites)
    if after.problems:
        unread = counted(len(after.problems), "file")
        yield f"what cannot be read is not swept; `hygiene check` says what is wrong with {unread}"


def _still_imported(survey: Survey) -> Iterator[str]:
    """A note on each import of an expired record, which agents load whatever the ignore files say."""
    expired = {item.path for item in survey.record_items if item.state == "expired" and not item.is_entry}
    for file in survey.files:
        for target in file.imports:
            for path in sorted(expired.intersection(imported_paths(survey.tree, file.path, target))):
                yield f"{file.path} imports {path}, so agents still load it; remove the import"
