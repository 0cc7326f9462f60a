"""Telling an ADR from the templates, indexes and guides around it, and from other numbered documents."""

import re
from collections.abc import Sequence

from hygiene.records import locate, names
from hygiene.records.adr.reading import Adr

_ADR_TITLE = re.compile(r"(?i)\W*(?:\w+-)?adr\W{0,2}\d")
_UNFILLED_TITLE = re.compile(r"(?i)(?:adr\W{0,3}\w{0,6}\W{1,3})?(?:\[[^]]*\]|\{.*\}|<.*>|title)")


def is_record(adr: Adr, named: bool, folders: Sequence[str]) -> bool:
    """The less its place and name say, the more its content must."""
    if _is_template(adr) or _is_about_records(adr, folders):
        return False
    place, numbered = locate.place(adr.path, folders), names.is_numbered(adr.path)
    called_adr = locate.has_adr_name(names.stem(adr.path)) or bool(_ADR_TITLE.match(adr.heading[0]))
    stated = bool(adr.standing) and _is_single(adr)
    decides = "decision" in adr.meanings
    argued = decides and bool(adr.meanings & {"context", "consequences", "reason"})
    dated = bool(adr.timeline.days) if stated or decides else False
    if place == "records" and (numbered or called_adr):
        # Even a stub is one; but "01-rules.md" in a folder about some other kind of decision is not.
        serial = re.search(r"\d{3}|adr", adr.path.lower()) and (adr.heading[0] or any(adr.outline.lines))
        return bool(serial) or stated or decides or "context" in adr.meanings
    if place == "records":
        return stated or argued or (decides and dated) or _has_lease(adr)
    if called_adr:
        return stated or decides or "context" in adr.meanings
    if named:
        return argued or (stated and (decides or dated or _has_lease(adr)))
    return (numbered or place == "design") and stated and (argued or (decides and dated))


def _is_single(adr: Adr) -> bool:
    """A table with a status for each of many rows lists other records."""
    return sum(field.form == "column" and field.zone == "head" for field in adr.own("status")) < 2


def _has_lease(adr: Adr) -> bool:
    """Every page of some documentation sites has a review interval, so only a stated day counts."""
    terms = [*adr.timeline.terms, *(term for term, _ in adr.timeline.faults)]
    return any(term.source == "label" for term in terms)


def _is_template(adr: Adr) -> bool:
    """By its name; but "0007-use-jinja-templates" is a decision, if somebody has filled it in."""
    words = names.words(adr.path)
    rest = [word for word in words if not names.says("templates", word)]
    unfilled = bool(_UNFILLED_TITLE.fullmatch(adr.heading[0]))
    serial = bool(names.number(adr.path, "").strip("0"))
    if len(rest) == len(words):
        unnamed = bool(words) and all(names.says("unnamed", word) for word in words)
        return (unnamed or (unfilled and not adr.standing)) and not serial and not adr.timeline.days
    if not rest or unfilled or ".template." in adr.path.lower():
        return True
    if serial:
        return bool(adr.own("status")) and not adr.standing and not adr.timeline.days
    return words[0] not in rest or len(rest) < 2 or not (adr.standing and adr.timeline.days)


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
