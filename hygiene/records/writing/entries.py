"""Edits one entry of a log as if it were an ADR of its own, so that no other entry's lines are within reach."""

from collections.abc import Callable

from hygiene.errors import HygieneError
from hygiene.records.log.entries import FoundEntry, LogLayout
from hygiene.records.log.reading import entry_lines
from hygiene.records.writing.fields import AdrText


def with_edited_entry(log: AdrText, name: str, edit: Callable[[AdrText], AdrText]) -> str:
    """The log's text after an edit of the entry with this name."""
    entries = _entries(log)
    if name not in entries:
        raise HygieneError("the entry is no longer in this log; `hygiene list --all` shows those that are")
    entry = entries[name]
    edited = edit(_as_adr(entry, log))
    new_lines = edited.text.rstrip("\n").split("\n")
    lines = log.text.split("\n")
    lines[entry.lines.start : entry.lines.stop] = [entry.row.rewritten(new_lines)] if entry.row else new_lines

    after = log.with_text("\n".join(lines))
    entries_after = _entries(after)
    if list(entries_after) != list(entries) or _effect(_as_adr(entries_after[name], after)) != _effect(edited):
        raise HygieneError("this entry is laid out in a way that cannot be edited safely; change it by hand")
    return after.text


def _entries(log: AdrText) -> dict[str, FoundEntry]:
    layout = LogLayout(log.adr)
    return {entry.name: entry for entry in layout.entries() or layout.plain_sections()}


def _as_adr(entry: FoundEntry, log: AdrText) -> AdrText:
    return AdrText(log.path, "\n".join(entry_lines(entry, log.adr.lines)), log.order, entry.heading.day)


def _effect(entry: AdrText) -> tuple[object, ...]:
    """What an edit may change about an entry, wherever its lines stand."""
    record = entry.adr.record()
    return record.status, record.date, sorted((lease.kind, lease.terms()) for lease in record.leases)
