"""Telling an ADR from the templates, indexes and guides around it, and from other numbered documents."""

import re
from collections.abc import Sequence

from hygiene.records import locate, names
from hygiene.records.adr import Adr


def is_record(adr: Adr, named: bool, folders: Sequence[str]) -> bool:
    path, title = adr.path, adr.heading[0]
    place = locate.place(path, folders)
    if _is_template(adr) or _is_about_records(adr, folders):
        return False
    numbered = names.is_numbered(path)
    called_adr = locate.has_adr_name(names.stem(path)) or bool(re.match(r"(?i)\W*(\w+-)?adr\W{0,2}\d", title))
    stated = bool(adr.standing and (adr.standing.field is None or _is_single(adr)))
    decides = "decision" in adr.meanings
    argued = decides and bool(adr.meanings & {"context", "consequences", "reason"})
    if place == "records":
        if numbered or called_adr:
            return bool(title or adr.fields or any(map(str.strip, adr.outline.lines))) and (
                stated
                or decides
                or called_adr
                or bool(adr.timeline.days)
                or "context" in adr.meanings
                or bool(re.search(r"\d{3}|adr", names.stem(path) + " " + path.lower()))
            )
        if names.is_folder_page(path):
            return stated and (decides or bool(adr.timeline.days))
        return stated or argued or (decides and bool(adr.own("status") or adr.timeline.days)) or _has_lease(adr)
    if called_adr:
        return stated or decides or "context" in adr.meanings
    if named:
        return (stated and (decides or bool(adr.timeline.days or adr.timeline.terms or adr.timeline.faults))) or argued
    return stated and (argued or (decides and bool(adr.timeline.days))) if numbered or place == "design" else False


def _is_single(adr: Adr) -> bool:
    """A table with a status for each of many rows lists other records."""
    return sum(field.form == "column" and field.zone == "head" for field in adr.own("status")) < 2


def _has_lease(adr: Adr) -> bool:
    """Every page of some documentation sites has a review interval, so only a stated day counts."""
    return any(term.source == "label" for term in adr.timeline.terms)


def _is_template(adr: Adr) -> bool:
    """By its name; but "0007-use-jinja-templates" is a decision, if somebody has filled it in."""
    words = names.words(adr.path)
    rest = [word for word in words if not names.says("templates", word)]
    unfilled = bool(re.search(r"^\W*(?:adr\W*\w*\W*)?[\[{<].*[\]}>]$|^(?:adr\W*\w*\W*)?title$", adr.heading[0].lower()))
    if len(rest) == len(words):
        return unfilled and not adr.standing and not adr.timeline.days and not names.number(adr.path, "").strip("0")
    if not rest or unfilled:
        return True
    if names.number(adr.path, "").strip("0"):
        return bool(adr.own("status")) and not adr.standing and not adr.timeline.days
    return not (adr.standing and adr.timeline.days and len(rest) > 1)


def _is_about_records(adr: Adr, folders: Sequence[str]) -> bool:
    path = adr.path
    words = names.words(path)
    if names.is_folder_page(path):
        # An index is a record only in a folder of its own, inside the folder of records.
        folder = path.rpartition("/")[0]
        inside = locate.place(folder, folders) != "elsewhere" or locate.has_adr_name(folder)
        return not (inside and words and (adr.standing or (names.is_numbered(path) and "decision" in adr.meanings)))
    filled = bool(adr.standing) and "decision" in adr.meanings
    if words and all(names.says("indexes", word) for word in words):
        return not (filled and names.is_numbered(path))
    if names.is_numbered(path):
        return False
    return not filled and (not words or any(names.says("guides", word) for word in words))
