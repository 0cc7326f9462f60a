"""Renewing and retiring an ADR in its own layout and language. Each edit is read back before it is returned."""

import re
from collections.abc import Iterator
from datetime import date

from hygiene.documents.dates import DayOrder
from hygiene.documents.frontmatter import read_front_matter
from hygiene.errors import HygieneError
from hygiene.records.adr.markup import dates_in
from hygiene.records.adr.outline import ARGUMENT
from hygiene.records.adr.reading import Adr
from hygiene.records.adr.standing import Standing
from hygiene.records.adr.timeline import Term
from hygiene.records.writing.layout import add_field, language_of, note, word, write_field
from hygiene.records.writing.spelling import spell_like


def _read(path: str, text: str, order: DayOrder | None) -> Adr:
    lines = text.split("\n")
    return Adr(path, lines, read_front_matter(lines), order)


def renew(
    path: str, text: str, today: date, last_day: date | None, explicit: bool, reason: str, order: DayOrder | None
) -> str:
    adr = _read(path, text, order)
    language = language_of(adr)
    remark = note(language, "labels.reason", reason)
    terms = _terms_to_move(adr, last_day, explicit)
    counted = any(term.source == "interval" for term in terms)
    # From the end backwards, so that each place is still where it was read.
    for term in sorted(terms, key=lambda term: (term.field.line_index, term.field.start), reverse=True):
        if term.source == "label" or (last_day and (explicit or term.source == "window")):
            text = write_field(text, term.field, _moved(adr, term, today, last_day), "" if counted else remark)
            remark = remark if counted else ""
    if last_day is None and not all(term.source == "label" for term in terms):
        text = _add(path, text, order, "review_by", word(language, "records.never"), remark)
        if _read(path, text, order).timeline.faults:
            text = _mark_reviewed(_read(path, text, order), text, today, "")
    elif counted or not (terms or explicit or _has_deadline(adr)):
        text = _mark_reviewed(_read(path, text, order), text, today, remark)
    elif not terms:
        value = _spell(adr, "", last_day) if last_day else word(language, "records.never")
        text = _add(path, text, order, "review_by" if last_day else "expires", value, remark)

    renewed = _read(path, text, order).record()
    days = [lease.last_day for lease in renewed.leases if lease.last_day]
    unseen = explicit and last_day and last_day > today and last_day not in days
    if renewed.problems or unseen or any(day < today for day in days):
        raise HygieneError("its dates are laid out in a way that cannot be edited safely; change them by hand")
    return text


def _has_deadline(adr: Adr) -> bool:
    """A sentence is left as its writer worded it; a label, which outranks it, is added instead."""
    return any(lease.in_prose for lease in adr.timeline.leases()) or bool(adr.timeline.problems())


def _terms_to_move(adr: Adr, last_day: date | None, explicit: bool) -> list[Term]:
    """The lease that ends first, and any other that would end before the new day or cannot be read."""
    stated = sorted(adr.timeline.stated(), key=lambda term: term.lease.last_day or date.max)
    pending = adr.timeline.leases()
    moved = [
        term
        for term in stated
        if (explicit and term is stated[0])
        or (term.source == "interval" and (not explicit or last_day is None))
        or (term.lease in pending and (term.lease.last_day or date.max) < (last_day or date.max))
    ]
    return moved + [term for term, _ in adr.timeline.faults]


def _moved(adr: Adr, term: Term, today: date, last_day: date | None) -> str:
    value, language = term.field.value, term.field.language
    if last_day is None:
        return word(language, "records.never")
    if term.source == "interval":
        new = f"{(last_day - today).days} {word(language, 'units.day')}"
    else:
        new = _spell(adr, value[term.start : term.end], last_day)
    # "in 6 months" does not become "in 2027-06-01".
    kept = value[: term.start] if term.source != "label" or dates_in(value, adr.order) else ""
    return kept + new + value[term.end :]


def _spell(adr: Adr, model: str, day: date) -> str:
    model = model or next((field.value[:80] for field in adr.own("date")), "")
    return spell_like(model, day, language_of(adr), adr.timeline.order)


def _add(path: str, text: str, order: DayOrder | None, meaning: str, value: str, remark: str) -> str:
    """Fill in a field that was left empty, else add one."""
    adr = _read(path, text, order)
    for field in adr.own(meaning):
        is_label = field.form in ("key", "row") or re.search("[:：]", adr.outline.lines[field.line_index])
        if is_label and re.fullmatch(r"(?i)\W*+(tb[dac]|n/a|none|yyyy\W*mm\W*dd)?\W*", field.value):
            return write_field(text, field, value, remark)
    return add_field(adr, text, word(language_of(adr), f"labels.{meaning}"), value, remark)


def _mark_reviewed(adr: Adr, text: str, today: date, remark: str) -> str:
    for field in reversed(adr.timeline.fields):
        dates = dates_in(field.value, adr.timeline.order) if field.meaning == "reviewed" else []
        if dates and field.zone != "history" and field.form != "column":
            start, end = dates[0].start, dates[0].end
            value = field.value[:start] + _spell(adr, field.value[start:end], today) + field.value[end:]
            return write_field(text, field, value, remark)
    return _add(adr.path, text, adr.order, "reviewed", _spell(adr, "", today), remark)


def retire(path: str, text: str, reason: str, order: DayOrder | None) -> str:
    for edited in _ways_to_retire(_read(path, text, order), text, reason):
        if _read(path, edited, order).record().status == "retired":
            return edited
    raise HygieneError("its status is laid out in a way that cannot be edited safely; change it by hand")


def _ways_to_retire(adr: Adr, text: str, reason: str) -> Iterator[str]:
    language = language_of(adr)
    remark = note(language, "labels.reason", reason)
    standing = adr.standing
    new = word(standing.word.language if standing else language, "records.retire")
    if standing and standing.field.meaning == "status":
        value, lost = _retired_value(standing, new)
        yield write_field(text, standing.field, value, remark + note(language, "records.was", lost))
    for field in adr.own("status"):
        if field.value:
            yield write_field(text, field, new, remark + note(language, "records.was", field.value))
    yield _add(adr.path, text, adr.order, "status", new, remark)


def _retired_value(standing: Standing, new: str) -> tuple[str, str]:
    """The new value, and the old one if it said more than its status word, which must not be lost."""
    value, start, end = standing.field.value, standing.word.start, standing.word.end
    old, before, after = value[start:end], value[:start], value[end:]
    new = new.lower() if old.islower() else new.upper() if old.isupper() and len(old) > 3 else new
    if re.search(r"/badge/[^\s)]*$", before):
        return before + new.replace(" ", "%20") + re.sub(r"^([-/])\w*green", r"\1lightgrey", after), ""
    if any(map(str.isalnum, re.sub(r"\[(?:\^\w+|[xX])\]", "", before + after))):
        return new, value
    # A tick or a green dot would now say the opposite.
    return re.sub(r"[^\x00-\x7f] ?", "", before) + new + re.sub(r" ?[^\x00-\x7f]", "", after), ""


def add_evidence(path: str, text: str, line: str) -> str:
    edited = _with_evidence(path, text, line)
    if len(_read(path, edited, None).record().evidence) <= len(_read(path, text, None).record().evidence):
        raise HygieneError(f"{path} ends in a code block or comment that is never closed, which would hide evidence")
    return edited


def _with_evidence(path: str, text: str, line: str) -> str:
    """In a section of its own, where it is no part of the decision and its dates are not the record's."""
    outline, lines = _read(path, text, None).outline, text.rstrip("\n").split("\n")
    bullet = f"{'*' if outline.syntax == 'adoc' else '-'} {' '.join(line.split()).replace('<', '&lt;')}"
    if filled := [index for index in outline.within("evidence") if outline.lines[index].strip()]:
        lines.insert(filled[-1] + 1, bullet)
        return "\n".join([*lines, ""])
    peer = next((section for section in outline.sections if section.meaning in ARGUMENT), None)
    if outline.syntax == "rst":
        heading = ["Evidence", (lines[peer.heading + 1][0] if peer else "-") * len("Evidence")]
    else:
        heading = [f"{('=' if outline.syntax == 'adoc' else '#') * (peer.level if peer else 2)} Evidence"]
    return "\n".join([*lines, "", *heading, "", bullet, ""])
