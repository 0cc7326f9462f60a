"""Brings a swept rule or entry back from its record, to its place in each file that it left."""

from collections.abc import Sequence

from hygiene.documents.markdown import parse
from hygiene.errors import HygieneError, Unreadable
from hygiene.records.model import Record
from hygiene.repo.draft import Draft
from hygiene.survey.load import resurvey
from hygiene.survey.model import Survey
from hygiene.sweep import ignore_files
from hygiene.sweep.conflicts import refuse_conflict
from hygiene.sweep.entry_order import bounds_of
from hygiene.sweep.insertion import ANYWHERE, Bounds, FoundBy, put_back
from hygiene.sweep.line_ends import line_ends_at
from hygiene.sweep.nesting import absent_host, add_guest, put_back_with_guests
from hygiene.sweep.places import Place, mark
from hygiene.sweep.record import read_guests, read_places
from hygiene.sweep.sites import listing

_NOTES: dict[FoundBy, str] = {
    "neighbours": "put back in {paths}",
    "heading": "put at the end of its section in {paths}, as the lines that were around it are gone",
    "end": "put at the end of {paths}, as its heading and the lines that were around it are gone",
}
_IN_A_NEW_FILE = "put in a new {paths}, as that was gone"
_AS_A_GUEST = "put outside its old place in {paths} until rule %s, which stood around it, is renewed too"


def restore(survey: Survey, draft: Draft, record: Record) -> tuple[Survey, list[str]]:
    """Put each copy of a record's text back, and remove the record. Returns the new survey, and where each went."""
    places = _as_of_today(survey, read_places(survey.tree, record.path))
    guests = _as_of_today(survey, read_guests(survey.tree, record.path))
    holding = _paths_holding(survey, record)
    paths_by_note: dict[str, list[str]] = {}
    for place in places:
        if place.path in holding and _marks(place.text) in _marks(survey.tree.read(place.path)):
            continue  # a run that was killed halfway has put it back
        note = _restore_copy(survey, draft, record, place, [guest for guest in guests if guest.path == place.path])
        paths_by_note.setdefault(note, []).append(place.path)
    ignore_files.reveal_record(draft, record.path)
    draft.remove(record.path)  # last, so that a kill loses nothing

    after = resurvey(survey, draft)
    if unread := {place.path for place in places} - _paths_holding(after, record):
        name = f"{'entry' if record.swept_entry else 'rule'} {record.id}"
        raise HygieneError(f"{name} would not be read in {min(unread)}; copy it back from {record.path} by hand")
    return after, [note.format(paths=listing(paths)) for note, paths in paths_by_note.items()]


def path_today(survey: Survey, path: str) -> str:
    """The real path of the file that a text left, after any rename."""
    if not survey.tree.exists(path):
        path = survey.history.renamed_to(path) or path
    return survey.tree.resolve(path) or path


def _as_of_today(survey: Survey, places: Sequence[Place]) -> list[Place]:
    return [place._replace(path=path_today(survey, place.path)) for place in places]


def _paths_holding(survey: Survey, record: Record) -> set[str]:
    """The files with a rule, or the logs with an entry, that is known as the one in a record."""
    if record.swept_entry:
        return {other.path for other in survey.records if other.entry and other.entry.name == record.swept_entry}
    return {file.path for file in survey.files for rule in file.rules if rule.key == record.id}


def _marks(text: str) -> str:
    return " ".join(map(mark, text.split("\n")))


def _restore_copy(survey: Survey, draft: Draft, record: Record, place: Place, guests: Sequence[Place]) -> str:
    """Write one copy into its file, and return the note that says where it went."""
    existed, host = draft.exists(place.path), absent_host(survey, place)
    waits_for_host = host is not None and host.status == "active"
    if host and waits_for_host:
        add_guest(draft, host, record.id, place)
    bounds = bounds_of(survey, place) if record.swept_entry else ANYWHERE
    try:
        # Beside its neighbours but without its host, it would read as a part of whatever stood above.
        found_by = _insert(draft, place, guests, bounds, by_neighbours=host is None)
    except Unreadable as error:
        raise error.within(place.path) from None
    if host and waits_for_host:
        return _AS_A_GUEST % host.id
    return _NOTES[found_by] if existed else _IN_A_NEW_FILE


def _insert(draft: Draft, place: Place, guests: Sequence[Place], bounds: Bounds, *, by_neighbours: bool) -> FoundBy:
    refuse_conflict(draft, place.path)
    document = parse(draft.read(place.path) if draft.exists(place.path) else "\n")
    steps = put_back_with_guests(document, place, guests, by_neighbours=by_neighbours) if guests else []
    if not steps:
        insertion = put_back(document, place, bounds, by_neighbours=by_neighbours)
        if not insertion:
            raise HygieneError(f"no place in {place.path} can take it without changing other lines; is a fence open?")
        steps = [(place, insertion)]
    for inserted, insertion in steps:
        lines = insertion.document.lines
        draft.write(place.path, "\n".join(lines), line_ends_at(lines, insertion.own, inserted.line_ends))
    return steps[0][1].found_by
