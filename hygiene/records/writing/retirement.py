"""Retires an ADR in its own layout and language, and says which record supersedes which."""

import re
from collections.abc import Iterator

from hygiene.errors import HygieneError
from hygiene.records.adr.status import StatusField
from hygiene.records.model import Record
from hygiene.records.succession import RecordNames
from hygiene.records.writing.citing import citation, plain_citation
from hygiene.records.writing.fields import AdrText, word_for

_FOOTNOTE_OR_TICK = r"\[(?:\^\w+|[xX])\]"


def retire(original: AdrText, record: Record, reason: str, successor: Record | None) -> AdrText:
    """The ADR after the smallest edit that makes it read as retired, and as superseded if it has a successor."""
    remark = original.remark("labels.reason", reason)
    ways = _ways_to_supersede(original, record, successor, remark) if successor else _ways_to_retire(original, remark)
    for edited in ways:
        after = edited.adr.record()
        if after.status == "retired" and (not successor or _means(record, after.superseded_by, successor)):
            return edited
    raise HygieneError("its status is laid out in a way that cannot be edited safely; change it by hand")


def supersede(original: AdrText, record: Record, older: Record) -> AdrText:
    """The ADR with a field that names the record that it supersedes, unless it says so already."""
    if _claims(original, record, older):
        return original
    cite = plain_citation if original.writes_keys else citation
    edited = original.with_field("supersedes", cite(record, older), "")
    if not _claims(edited, record, older):
        raise HygieneError(f"it cannot be edited safely to say that it supersedes {older.address}; do that by hand")
    return edited


def _claims(text: AdrText, record: Record, older: Record) -> bool:
    return any(_means(record, claim.name, older) for claim in text.adr.record().supersedes)


def _means(writer: Record, name: str, other: Record) -> bool:
    return RecordNames([other]).meant_by(writer, name) is not None


def _ways_to_supersede(original: AdrText, record: Record, successor: Record, remark: str) -> Iterator[AdrText]:
    """Edits to try in turn: name the successor in the status, or in a field of its own beside a retired status."""
    stated = original.adr.status_field
    is_key = stated.field.form == "key" if stated else original.writes_keys
    name = plain_citation(record, successor) if is_key else citation(record, successor)
    phrase = word_for("labels.superseded_by", stated.word.language if stated else original.language)
    if not stated:
        yield original.with_field("status", f"{phrase} {name}", remark)
    elif stated.field.meaning == "status" and stated.field.label:
        old_word = stated.field.value[stated.word.start : stated.word.end]
        _, replaced = _retired_value(stated, phrase)
        value = f"{_in_case_of(old_word, phrase)} {name}"
        yield original.with_value(stated.field, value, remark + original.remark("records.was", replaced))
    for edited in _ways_to_retire(original, remark):
        yield edited.with_field("superseded_by", name, "")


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
