"""Renews and retires an ADR in its own layout and language. Each edit is read back before it is returned."""

import re
from collections.abc import Iterator
from datetime import date

from hygiene.errors import HygieneError
from hygiene.records.adr.outline import Outline
from hygiene.records.adr.status import StatusField
from hygiene.records.adr.timeline import StatedLease, Timeline
from hygiene.records.adr.values import dates_in
from hygiene.records.model import Record
from hygiene.records.writing.fields import AdrText, word_for

_EVIDENCE = "Evidence"
_FOOTNOTE_OR_TICK = r"\[(?:\^\w+|[xX])\]"


def renew(original: AdrText, today: date, last_day: date | None, explicit: bool, reason: str) -> str:
    """The text with its leases moved to `last_day`; or with today as its last review, if that is what renews it."""
    if original.adr.outline.problems:
        line, cause = original.adr.outline.problems[0]
        raise HygieneError(f"line {line}: {cause}; close it first")
    remark = original.remark("labels.reason", reason)
    if last_day is None:
        renewed = _made_permanent(original, today, remark)
    else:
        renewed = _extended(original, today, last_day, explicit, remark)
    if not _holds(renewed.adr.record(), today, last_day if explicit else None):
        raise HygieneError("its dates are laid out in a way that cannot be edited safely; change them by hand")
    return renewed.text


def _holds(record: Record, today: date, chosen_day: date | None) -> bool:
    """Whether a renewed record reads as meant: with no fault, with no lease that has ended, and with the chosen day."""
    days = [lease.last_day for lease in record.leases if lease.last_day]
    if record.problems or any(day < today for day in days):
        return False
    return chosen_day is None or chosen_day <= today or chosen_day in days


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


def retire(original: AdrText, reason: str) -> str:
    """The text after the smallest edit that makes it read as retired."""
    for edited in _ways_to_retire(original, original.remark("labels.reason", reason)):
        if edited.adr.record().status == "retired":
            return edited.text
    raise HygieneError("its status is laid out in a way that cannot be edited safely; change it by hand")


def _ways_to_retire(original: AdrText, remark: str) -> Iterator[AdrText]:
    """Edits to try in turn: change the status word, replace a status field's whole value, add a status field."""
    stated = original.adr.status_field
    retired = word_for("records.retire", stated.word.language if stated else original.language)
    if stated and stated.field.meaning == "status":
        value, replaced = _retired_value(stated, retired)
        yield original.with_value(stated.field, value, remark + original.remark("records.was", replaced))
    for field in original.adr.own_fields("status"):
        if field.value:
            yield original.with_value(field, retired, remark + original.remark("records.was", field.value))
    yield original.with_field("status", retired, remark)


def _retired_value(stated: StatusField, retired: str) -> tuple[str, str]:
    """The new value; and the old one if it said more than its status word, which must not be lost."""
    value, start, end = stated.field.value, stated.word.start, stated.word.end
    before, after = value[:start], value[end:]
    retired = _in_case_of(value[start:end], retired)
    if re.search(r"/badge/[^\s)]*$", before):
        grey = re.sub(r"^([-/])\w*green", r"\1lightgrey", after)
        return before + retired.replace(" ", "%20") + grey, ""
    if any(map(str.isalnum, re.sub(_FOOTNOTE_OR_TICK, "", before + after))):
        return retired, value
    # A tick or a green dot beside the word would say the opposite.
    return re.sub(r"[^\x00-\x7f] ?", "", before) + retired + re.sub(r" ?[^\x00-\x7f]", "", after), ""


def _in_case_of(old: str, new: str) -> str:
    """The new word in the old one's letter case. Three capitals, such as WIP, are an abbreviation and no style."""
    if old.islower():
        return new.lower()
    if old.isupper() and len(old) > 3:
        return new.upper()
    return new


def add_evidence(original: AdrText, line: str) -> str:
    """The text with a bullet in a section of evidence, which is no part of the decision and does not date it."""
    edited = original.with_text(_with_evidence(original.adr.outline, original.text, line))
    is_seen = len(edited.adr.record().evidence) > len(original.adr.record().evidence)
    if not is_seen or edited.adr.outline.problems:
        cause = "ends in a code block or comment that is never closed, which would hide evidence"
        raise HygieneError(f"{original.path} {cause}")
    return edited.text


def _with_evidence(outline: Outline, text: str, line: str) -> str:
    lines = text.rstrip("\n").split("\n")
    marker = "*" if outline.syntax == "adoc" else "-"
    words = " ".join(line.split()).replace("<", "&lt;")
    bullet = f"{marker} {words}"
    filled = [index for index in outline.within("evidence") if outline.lines[index].strip()]
    if filled:
        lines.insert(filled[-1] + 1, bullet)
    else:
        lines += ["", _evidence_heading(outline), "", bullet]
    return "\n".join(lines) + "\n"


def _evidence_heading(outline: Outline) -> str:
    """A heading of the same level as those of the record's argument."""
    peer = outline.first_argument
    if outline.syntax == "rst":
        underline = outline.lines[peer.heading + 1][0] if peer else "-"
        return f"{_EVIDENCE}\n{underline * len(_EVIDENCE)}"
    mark = "=" if outline.syntax == "adoc" else "#"
    level = peer.level if peer else 2
    return f"{mark * level} {_EVIDENCE}"
