"""Ends a record or a rule. Its text is kept, as history."""

from hygiene.edits import hiding, record_text
from hygiene.edits.model import Edit
from hygiene.edits.moving import move_out
from hygiene.edits.record_edit import name_of, read_back, rewrite
from hygiene.edits.sites import Site, by_file, editable, own_sites, sites_of
from hygiene.edits.sweep import require_records, still_in_sight
from hygiene.errors import HygieneError
from hygiene.records.model import Record
from hygiene.repo.draft import Draft
from hygiene.survey.load import resurvey
from hygiene.survey.model import Item, Survey
from hygiene.terminal import one_line


def retire(survey: Survey, item: Item, *, reason: str = "") -> Edit:
    """A record that `sweep` has hidden stays hidden, and a rule's record is hidden too."""
    draft, reason = Draft.continuing(survey.tree), one_line(reason)
    history = item.record and item.record.status in ("retired", "rejected")
    if not item.record or (item.is_rule and not history and editable(survey, sites_of(survey, item))[0]):
        return _retire_rule(survey, draft, item, reason)
    hiding.hide(draft, [item.path] if item.is_rule else [])
    if history:
        return Edit(resurvey(survey, draft), draft, (item,), f"Nothing to retire: {name_of(item)} is history already.")
    return _finish(survey, draft, item.record, reason, f"Retired {name_of(item)}.")


def _retire_rule(survey: Survey, draft: Draft, item: Item, reason: str) -> Edit:
    sites, notes = own_sites(survey, item)
    # A lease that was pasted onto another rule brings its id along, and that rule is no copy.
    for path, rules in by_file(sites).items():
        if other := next((rule for rule in rules if rule.fingerprint != rules[0].fingerprint), None):
            pair = f"{Site(path, rules[0])} and {Site(path, other)}"
            raise HygieneError(f"{pair} have the id {item.id} but different words; give one of them another id")
    moved = move_out(survey, draft, sites, for_good=True)
    if moved.refusals:
        raise HygieneError(moved.refusals[0])
    after = resurvey(survey, draft)
    require_records(after, moved)
    path = moved.records[item.id]
    records = [record for record in after.records if record.swept_from and record.id.startswith(item.id)]
    hiding.hide(draft, [record.path for record in records])
    summary = f"Retired rule {item.id}: its text moved from {', '.join(map(str, sites))} to {path}."
    edit = _finish(after, draft, next(record for record in records if record.path == path), reason, summary)
    return edit._replace(notes=(*notes, *still_in_sight(edit.survey, moved)))


def _finish(survey: Survey, draft: Draft, record: Record, reason: str, summary: str) -> Edit:
    today = survey.today
    rewrite(
        survey,
        draft,
        record,
        lambda text, order: record_text.retire(record, text, today=today, reason=reason, order=order),
    )
    after = resurvey(survey, draft)
    item = read_back(after, record.path)
    if item.state != "inactive":
        raise HygieneError(f"{record.path} would not read as retired; change its status by hand")
    return Edit(after, draft, (item,), summary)
