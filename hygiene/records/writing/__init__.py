"""A record's text before and after an edit. These touch no file, and raise HygieneError if the edit cannot be made."""

from collections.abc import Collection
from datetime import date

from hygiene.documents.dates import DayOrder
from hygiene.leases.model import Condition
from hygiene.records.model import Record
from hygiene.records.writing import adr, native
from hygiene.records.writing.native import new_record

__all__ = ["add_evidence", "new_record", "renew", "retire"]


def renew(
    record: Record,
    text: str,
    *,
    today: date,
    last_day: date | None,
    explicit: bool = False,
    reason: str = "",
    order: DayOrder | None = None,
    met: Collection[Condition] = (),
) -> str:
    """Make the record hold through `last_day`, or for good if that is None.

    Unless a person chose that day (`explicit`), no lease is shortened, and an ADR with none gets only the day of its
    review. `met` are the conditions that have come true, which would end the new lease at once and so are dropped.
    """
    explicit = explicit or last_day is None
    if record.native:
        return native.renew(record, text, today, last_day, explicit, reason, met)
    return adr.renew(record.path, text, today, last_day, explicit, reason, order)


def retire(record: Record, text: str, *, today: date, reason: str = "", order: DayOrder | None = None) -> str:
    return native.retire(text, today, reason) if record.native else adr.retire(record.path, text, reason, order)


def add_evidence(record: Record, text: str, line: str) -> str:
    """One more line of evidence: an item of our `evidence`, or a bullet below "Evidence" in an ADR."""
    return native.add_evidence(record, text, line) if record.native else adr.add_evidence(record.path, text, line)
