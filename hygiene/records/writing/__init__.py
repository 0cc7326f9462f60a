"""A record's text after an edit. These touch no file, and raise HygieneError if the edit cannot be made."""

from datetime import date

from hygiene.documents.dates import DayOrder
from hygiene.records.model import Record
from hygiene.records.writing import adr, native
from hygiene.records.writing.fields import AdrText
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
) -> str:
    """The text of a record that holds through `last_day`, or for good if that is None.

    Unless a person chose that day (`explicit`), no lease is shortened, and an ADR with none gets only the day of its
    review.
    """
    explicit = explicit or last_day is None
    if record.native:
        return native.renew(record, text, today, last_day, explicit, reason)
    return adr.renew(AdrText(record.path, text, order), today, last_day, explicit, reason)


def retire(record: Record, text: str, *, today: date, reason: str = "", order: DayOrder | None = None) -> str:
    """The text of a record that says it is retired, and why."""
    if record.native:
        return native.retire(text, today, reason)
    return adr.retire(AdrText(record.path, text, order), reason)


def add_evidence(record: Record, text: str, line: str) -> str:
    """The text with one more line of evidence: an item of our `evidence`, or a bullet below "Evidence" in an ADR."""
    if record.native:
        return native.add_evidence(record, text, line)
    return adr.add_evidence(AdrText(record.path, text, None), line)
