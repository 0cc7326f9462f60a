"""Moves expired entries out of decision logs into records. A log cannot be hidden whole, as its other entries hold."""

from collections.abc import Sequence
from typing import NamedTuple

from hygiene.documents.fingerprint import fingerprint
from hygiene.documents.markdown import parse
from hygiene.errors import Unreadable
from hygiene.records.model import Entry
from hygiene.repo.draft import Draft
from hygiene.survey.items import RecordItem
from hygiene.survey.load import resurvey
from hygiene.survey.model import Survey
from hygiene.sweep.conflicts import conflict_in
from hygiene.sweep.cuts import safe_cuts
from hygiene.sweep.departure import Departure
from hygiene.sweep.entry_order import entry_order, with_neighbours
from hygiene.sweep.record import Subject
from hygiene.sweep.store import SweptStore, require_readable

_BY_HAND = "renew it, retire it, or move it by hand"


class RemovedEntries(NamedTuple):
    """What came of moving entries out."""

    survey: Survey  # afterwards
    records: dict[str, str]  # the path of each entry's record, by its item's key
    refusals: list[str]  # why each of the others stays


def remove_entries(survey: Survey, draft: Draft, items: Sequence[RecordItem]) -> RemovedEntries:
    """Move those of the items that are entries, and can leave their logs, into records."""
    by_log: dict[str, dict[Entry, RecordItem]] = {}
    for item in items:
        if item.record.entry:
            by_log.setdefault(item.path, {})[item.record.entry] = item

    store = SweptStore(survey, draft)
    paths: dict[str, str] = {}
    refusals: list[str] = []
    for log, entries in by_log.items():
        moved, refused = _remove_from(survey, store, log, entries)
        paths |= moved
        refusals += refused
    after = resurvey(survey, draft) if paths else survey
    require_readable(after, paths)
    return RemovedEntries(after, paths, refusals)


def _remove_from(
    survey: Survey, store: SweptStore, log: str, entries: dict[Entry, RecordItem]
) -> tuple[dict[str, str], list[str]]:
    """Move entries out of one log. Returns the paths of their records by key, and why each of the others stays."""
    if conflict := conflict_in(survey.tree, log):
        return {}, [conflict]
    try:
        document = parse(survey.tree.read(log))
    except Unreadable as error:
        return {}, [str(error.within(log))]

    free = {entry.lines: entry for entry, item in entries.items() if not _shares_its_id(store, item)}
    departure = Departure(survey.tree, log, document, safe_cuts(document, list(free)))
    leaving = {cut: free[cut.lines] for cut in departure.cuts}
    if not _leaves_the_others(survey, departure, {entries[entry].key for entry in leaving.values()}):
        leaving = {}

    paths = {}
    places, order = departure.places(store.absent_from(log)), entry_order(survey, log, store.entries_from(log))
    for cut, entry in leaving.items():
        item = entries[entry]
        place = with_neighbours(places[cut], entry.name, order)._replace(
            fingerprint=fingerprint(item.title), first_line=entry.first_line, last_line=entry.last_line
        )
        paths[item.key] = store.store(item.key, Subject(item.id, item.verdict.lease, entry.name), [place])
    if leaving:
        store.draft.write(log, departure.remaining_text())
    return paths, [_refusal(store, item) for item in entries.values() if item.key not in paths]


def _shares_its_id(store: SweptStore, item: RecordItem) -> bool:
    """Whether another entry was swept under the same id, which then looked free to whoever wrote this one."""
    return bool(store.waiting_words(item.key) - {fingerprint(item.title)})


def _refusal(store: SweptStore, item: RecordItem) -> str:
    if _shares_its_id(store, item):
        return f"{item.address} was left, as its id is taken by {store.by_key[item.key].path}; give it another id"
    return f"{item.address} was left, as the rest of the log would read differently without it; {_BY_HAND}"


def _leaves_the_others(survey: Survey, departure: Departure, leaving: set[str]) -> bool:
    """Whether the log's other entries would read as they do, and nothing else in it as a record."""
    trial = Draft.continuing(survey.tree)
    trial.write(departure.path, departure.remaining_text())
    expected = {key: facts for key, facts in _facts(survey, departure.path).items() if key not in leaving}
    return _facts(resurvey(survey, trial), departure.path) == expected


def _facts(survey: Survey, log: str) -> dict[str, tuple[object, ...]]:
    """What each record in a file says, apart from where, by key."""
    return {
        item.key: (item.title, item.record.status, item.record.date, [lease.terms() for lease in item.leases])
        for item in survey.record_items
        if item.path == log
    }
