"""A file's text after an edit of one record. These touch no file, and raise HygieneError if the edit cannot be made."""

from collections.abc import Callable
from datetime import date

from hygiene.documents.dates import DayOrder
from hygiene.errors import HygieneError
from hygiene.leases.model import Condition
from hygiene.records.model import Record
from hygiene.records.writing import evidence, native, renewal, retirement
from hygiene.records.writing.entries import with_edited_entry
from hygiene.records.writing.fields import AdrText
from hygiene.records.writing.native import new_record
from hygiene.records.writing.terms import Renewal

__all__ = ["add_evidence", "new_record", "renew", "retire", "supersede"]


def renew(
    record: Record,
    text: str,
    *,
    today: date,
    last_day: date | None,
    explicit: bool = False,
    conditions: tuple[Condition, ...] | None = None,
    expiry: bool = False,
    reason: str = "",
    order: DayOrder | None = None,
) -> str:
    """The text in which a record holds through `last_day`, or for good if that is None.

    Unless a person chose that day (`explicit`), no lease is shortened, and an ADR with none gets only the day of its
    review. `conditions` replace those that it has, and `expiry` gives an ADR an end past which it is hidden.
    """
    explicit = explicit or last_day is None
    if record.native:
        return native.renew(record, native.with_conditions(text, conditions), today, last_day, explicit, reason)
    asked = Renewal(today, last_day, explicit, conditions, expiry, reason)
    return _edited(record, text, order, lambda adr: renewal.renew(adr, asked))


def retire(
    record: Record,
    text: str,
    *,
    today: date,
    reason: str = "",
    successor: Record | None = None,
    order: DayOrder | None = None,
) -> str:
    """The text in which a record says that it is retired, why, and which record takes its place."""
    if record.native:
        return native.retire(record, text, today, reason, successor)
    return _edited(record, text, order, lambda adr: retirement.retire(adr, record, reason, successor))


def supersede(record: Record, text: str, older: Record, *, order: DayOrder | None = None) -> str:
    """The text in which a record says that it supersedes an older one."""
    if record.native:
        return native.supersede(record, text, older)
    return _edited(record, text, order, lambda adr: retirement.supersede(adr, record, older))


def add_evidence(record: Record, text: str, line: str) -> str:
    """The text with one more line of evidence: an item of our `evidence`, or a bullet below "Evidence" in an ADR."""
    if record.native:
        return native.add_evidence(record, text, line)
    if record.entry and record.entry.is_row:
        raise HygieneError(f"{record.address} is a row of a table, which has no room for evidence")
    return _edited(record, text, None, lambda adr: evidence.add_evidence(adr, line))


def _edited(record: Record, text: str, order: DayOrder | None, edit: Callable[[AdrText], AdrText]) -> str:
    """The text after an edit of the ADR that it holds, or of one entry in it."""
    whole = AdrText(record.path, text, order)
    return with_edited_entry(whole, record.entry.name, edit) if record.entry else edit(whole).text
