"""Renews an ADR in its own layout and language. The edit is read back before it is returned."""

from datetime import date

from hygiene.errors import HygieneError
from hygiene.records.adr.timeline import StatedLease, Timeline
from hygiene.records.adr.values import dates_in
from hygiene.records.model import Record
from hygiene.records.writing.fields import AdrText, word_for
from hygiene.records.writing.terms import Renewal, with_renewed_comments, with_renewed_conditions


def renew(original: AdrText, asked: Renewal) -> AdrText:
    """The ADR with its leases moved to the new day; or with today as its last review, if that is what renews it."""
    if original.adr.outline.problems:
        line, cause = original.adr.outline.problems[0]
        raise HygieneError(f"line {line}: {cause}; close it first")
    if _loses_its_expiry(original, asked):
        asked = asked._replace(expiry=True)
    renewed = _with_new_days(with_renewed_conditions(with_renewed_comments(original, asked), asked), asked)
    if not _holds(renewed.adr.record(), asked):
        raise HygieneError("its dates are laid out in a way that cannot be edited safely; change them by hand")
    return renewed


def _loses_its_expiry(original: AdrText, asked: Renewal) -> bool:
    """Whether its expiry is stated together with conditions that are to be dropped, so that a label must carry it."""
    return asked.conditions == () and any(terms.lease.kind == "expiry" for terms in original.adr.timeline.tested)


def _with_new_days(original: AdrText, asked: Renewal) -> AdrText:
    timeline = original.adr.timeline
    has_label = bool(timeline.stated or timeline.faults)
    has_day_in_terms = any(terms.lease.last_day for terms in timeline.tested)
    if not has_label and (original.adr.comments or has_day_in_terms):
        return original
    remark = original.remark("labels.reason", asked.reason)
    if asked.last_day is None:
        return _made_permanent(original, asked.today, remark)
    if asked.expiry and not any(stated.field.meaning == "expires" for stated in timeline.stated):
        original = original.with_field("expires", original.spell(asked.last_day), remark)
        if _holds(original.adr.record(), asked):
            return original
        remark = ""  # a review date beside the new expiry has passed, and moves too
    return _extended(original, asked.today, asked.last_day, asked.explicit, remark)


def _holds(record: Record, asked: Renewal) -> bool:
    """Whether a renewed record reads as meant: with no fault, no lease that has ended, and all that was asked for."""
    days = [lease.last_day for lease in record.leases if lease.last_day]
    if record.problems or any(day < asked.today for day in days):
        return False
    conditions = {condition for lease in record.leases for condition in lease.conditions}
    if asked.last_day and not conditions.issuperset(asked.conditions or ()):
        return False
    chosen_day = asked.last_day if asked.explicit else None
    return chosen_day is None or chosen_day <= asked.today or chosen_day in days


def _extended(original: AdrText, today: date, last_day: date, explicit: bool, remark: str) -> AdrText:
    timeline = original.adr.timeline
    leases = _leases_to_move(timeline, last_day, explicit)
    if not leases:
        # A deadline in a sentence is left as its writer worded it; a label, which outranks it, is added instead.
        has_deadline = any(lease.in_prose for lease in timeline.leases()) or timeline.problems()
        if explicit or has_deadline:
            return original.with_field("review_by", original.spell(last_day), remark)
        return _marked_reviewed(original, today, remark)
    # An interval counts from the last review, so its length changes only if a person chose the day.
    changes = [
        (stated, _moved_value(original, stated, today, last_day))
        for stated in leases
        if explicit or stated.source != "interval"
    ]
    if any(stated.source == "interval" for stated in leases):
        return _marked_reviewed(_with_values(original, changes, ""), today, remark)
    return _with_values(original, changes, remark)


def _made_permanent(original: AdrText, today: date, remark: str) -> AdrText:
    leases = _leases_to_move(original.adr.timeline, last_day=None, explicit=True)
    never = word_for("records.never", original.language)
    if not leases:
        return original.with_field("expires", never, remark)
    changes = [
        (stated, word_for("records.never", stated.field.language)) for stated in leases if stated.source == "label"
    ]
    if len(changes) == len(leases):
        return _with_values(original, changes, remark)
    # An interval or a window cannot say "never", so a label that outranks it does.
    edited = _with_values(original, changes, "").with_field("review_by", never, remark)
    if edited.adr.timeline.faults:  # an interval that has no day to count from
        return _marked_reviewed(edited, today, "")
    return edited


def _leases_to_move(timeline: Timeline, last_day: date | None, explicit: bool) -> list[StatedLease]:
    """The leases that would end before the new day or cannot be read; and for a chosen day, the one that ends first."""
    governing = sorted(timeline.governing(), key=lambda stated: stated.last_day)
    pending = timeline.leases()
    moved = []
    for stated in governing:
        is_replaced = explicit and stated is governing[0]
        restarts = stated.source == "interval" and (not explicit or last_day is None)
        ends_too_soon = stated.lease in pending and stated.last_day < (last_day or date.max)
        if is_replaced or restarts or ends_too_soon:
            moved.append(stated)
    return moved + [stated for stated, _ in timeline.faults]


def _moved_value(original: AdrText, stated: StatedLease, today: date, last_day: date) -> str:
    """The field's value with the new day, or the new interval, in place of the old."""
    value = stated.field.value
    before, old, after = value[: stated.start], value[stated.start : stated.end], value[stated.end :]
    if stated.source == "interval":
        return f"{before}{(last_day - today).days} {word_for('units.day', stated.field.language)}{after}"
    if stated.source == "label" and not dates_in(value, original.order):
        before = ""  # "in 6 months" does not become "in 2027-06-01"
    return before + original.spell(last_day, like=old) + after


def _with_values(original: AdrText, changes: list[tuple[StatedLease, str]], remark: str) -> AdrText:
    """The ADR with a new value in each lease's field, and the remark after the last."""
    # From the end backwards, so that each field is still where it was read.
    backwards = sorted(changes, key=lambda change: (change[0].field.line_index, change[0].field.start), reverse=True)
    edited = original
    for stated, value in backwards:
        edited = edited.with_value(stated.field, value, remark)
        remark = ""
    return edited


def _marked_reviewed(original: AdrText, today: date, remark: str) -> AdrText:
    """The ADR with today as the day of its last review. The entries of a history stay as they are."""
    timeline = original.adr.timeline
    for field in reversed(timeline.fields):
        if field.meaning != "reviewed" or field.zone == "history" or field.form == "column":
            continue
        dates = dates_in(field.value, timeline.order)
        if dates:
            start, end = dates[0].start, dates[0].end
            value = field.value[:start] + original.spell(today, like=field.value[start:end]) + field.value[end:]
            return original.with_value(field, value, remark)
    return original.with_field("reviewed", original.spell(today), remark)
