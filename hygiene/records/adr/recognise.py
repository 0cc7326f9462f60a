"""Tells an ADR from the templates, indexes and guides around it, and from other numbered documents."""

import re
from collections.abc import Sequence

from hygiene.languages import vocabulary
from hygiene.languages.folding import fold
from hygiene.records import locate, names
from hygiene.records.adr.reading import Adr

_UNFILLED_TITLE = re.compile(r"(?i)(?:adr\W{0,3}\w{0,6}\W{1,3})?(?:\[[^]]*\]|\{.*\}|<.*>|title)")


def why_not_a_record(adr: Adr, named: bool, folders: Sequence[str]) -> str:
    """Why a file that is no template is no decision record either; "" if it is one.

    `named` says that the user named this very file, and `folders` are the config's extra folders of records.
    """
    if _is_about_records(adr, folders):
        return "index or guide"
    return "" if _is_record(adr, named, folders) else "states no status, decision or review date"


def _is_record(adr: Adr, named: bool, folders: Sequence[str]) -> bool:
    """Whether the file is a decision record. The less its place and name say, the more its content must."""
    place = locate.place(adr.path, folders)
    if place == "records":
        return _is_record_among_records(adr)
    if _is_called_adr(adr):
        return _has_any_part(adr)
    if locate.has_adr_name(adr.path):
        return _has_status(adr) or _has_full_decision(adr)
    if named:
        return _is_record_if_named(adr)
    is_likely = place == "design" or names.is_numbered(adr.path)
    return is_likely and _has_status(adr) and _has_full_decision(adr)


def _is_record_among_records(adr: Adr) -> bool:
    if names.ticket(adr.path) and any(adr.outline.lines):
        return True
    if not names.is_numbered(adr.path) and not _is_called_adr(adr):
        return _has_status(adr) or _has_full_decision(adr) or _has_lease(adr) or bool(adr.timeline.in_prose)
    # Even a stub is one; but "01-rules.md" in a folder about some other kind of decision is not.
    is_serial = re.search(r"\d{3}|adr", adr.path.lower())
    if is_serial and (adr.title or any(adr.outline.lines)):
        return True
    return _has_any_part(adr)


def _is_record_if_named(adr: Adr) -> bool:
    if _is_argued(adr):
        return True
    return _has_status(adr) and ("decision" in adr.parts or _is_dated(adr) or _has_lease(adr))


def _is_called_adr(adr: Adr) -> bool:
    return locate.has_adr_name(names.stem(adr.path)) or names.has_adr_title(adr.title)


def _has_status(adr: Adr) -> bool:
    """Whether it states a status of its own. A table with a status for each of many rows lists other records."""
    rows = [field for field in adr.own_fields("status") if field.form == "column" and field.zone == "head"]
    return adr.status_field is not None and len(rows) < 2


def _has_any_part(adr: Adr) -> bool:
    return _has_status(adr) or "decision" in adr.parts or "context" in adr.parts


def _is_argued(adr: Adr) -> bool:
    """Whether it has a decision, and its context, reason or consequences."""
    return "decision" in adr.parts and len(adr.parts) > 1


def _has_full_decision(adr: Adr) -> bool:
    """Whether it has a decision that is argued or dated."""
    return _is_argued(adr) or ("decision" in adr.parts and _is_dated(adr))


def _is_dated(adr: Adr) -> bool:
    return bool(adr.timeline.days)


def _has_lease(adr: Adr) -> bool:
    """Whether a label states its last day. An interval is not enough: on some sites every page has one."""
    unreadable = [stated for stated, _ in adr.timeline.faults]
    return any(stated.source == "label" for stated in adr.timeline.stated + unreadable)


def is_template(adr: Adr) -> bool:
    """Whether it is a blank form. "0007-use-jinja-templates" is a decision, if somebody has filled it in."""
    words = names.subject_words(adr.path)
    other_words = [word for word in words if not _is_word_for("templates", word)]
    if other_words == words:
        return _is_unfilled_copy(adr, words)
    if not other_words or _UNFILLED_TITLE.fullmatch(adr.title) or ".template." in adr.path.lower():
        return True
    if _has_serial_number(adr):
        return _status_is_blank(adr) and not _is_dated(adr)
    has_subject = words[0] in other_words and len(other_words) >= 2
    return not (has_subject and adr.status_field and _is_dated(adr))


def _is_unfilled_copy(adr: Adr, words: list[str]) -> bool:
    """Whether it is a template under another name, such as "0000-short-title"."""
    if _has_serial_number(adr):
        return False
    is_unfilled = _UNFILLED_TITLE.fullmatch(adr.title) and not adr.status_field
    return bool(_are_words_for("unnamed", words) or is_unfilled) and not _is_dated(adr)


def _status_is_blank(adr: Adr) -> bool:
    """Whether it has a field for its status, with no status in it."""
    return bool(adr.own_fields("status")) and adr.status_field is None


def _has_serial_number(adr: Adr) -> bool:
    """Whether its name has a number other than a template's 0000."""
    return bool(re.search("[1-9]", names.number(adr.path, "") or names.ticket(adr.path)))


def _is_about_records(adr: Adr, folders: Sequence[str]) -> bool:
    """Whether it is an index of records, or a guide to writing them."""
    if names.is_folder_page(adr.path):
        return not _is_record_in_own_folder(adr, folders)
    words = names.subject_words(adr.path)
    is_numbered = names.is_numbered(adr.path) or bool(names.ticket(adr.path))
    is_decided = adr.status_field is not None and "decision" in adr.parts
    if _are_words_for("indexes", words):
        return not (is_decided and is_numbered)
    if is_numbered or is_decided:
        return False
    return not words or any(_is_word_for("guides", word) for word in words)


def _is_record_in_own_folder(adr: Adr, folders: Sequence[str]) -> bool:
    """Whether an index or README is the record of a folder of its own, inside the folder of records."""
    folder = adr.path.rpartition("/")[0]
    is_among_records = locate.place(folder, folders) != "elsewhere" or locate.has_adr_name(folder)
    if not is_among_records or not names.subject_words(adr.path):
        return False
    return adr.status_field is not None or (names.is_numbered(adr.path) and "decision" in adr.parts)


def _is_word_for(key: str, word: str) -> bool:
    """Whether the languages list the word under this key of [records]."""
    return bool(vocabulary.pattern(f"records.{key}").search(fold(word)))


def _are_words_for(key: str, words: list[str]) -> bool:
    return bool(words) and all(_is_word_for(key, word) for word in words)
