"""How one record names another, so that both a reader and `RecordNames` find it."""

import posixpath
import re
from urllib.parse import quote

from hygiene.records.adr.visible import syntax_of
from hygiene.records.model import Record
from hygiene.records.succession import series_of

_CODED_ID = re.compile(r"[A-Za-z-]+-?\d+")
_LONGEST_LABEL = 60


def citation(writer: Record, other: Record) -> str:
    """The other's id if it is an entry of the same log, else a link in the writer's markup."""
    if other.entry and other.path == writer.path and _CODED_ID.fullmatch(other.id):
        return other.id
    label, target = _label(other), _target(writer, other)
    syntax = syntax_of(writer.path)
    if syntax == "rst":
        return f"`{label} <{target}>`_"
    return target if syntax == "adoc" else f"[{label}]({target})"


def plain_citation(writer: Record, other: Record) -> str:
    """A name with no markup, for front matter: the id between two records of ours in one folder, else a path."""
    if writer.native and other.native and series_of(writer) == series_of(other):
        return other.id
    return _target(writer, other)


def _target(writer: Record, other: Record) -> str:
    path = "" if other.path == writer.path else posixpath.relpath(other.path, posixpath.dirname(writer.path) or ".")
    return quote(path) + (f"#{quote(other.id)}" if other.entry else "")


def _label(record: Record) -> str:
    if record.id.isdecimal():
        return record.id if record.native or record.entry else f"ADR-{record.id}"
    if _CODED_ID.fullmatch(record.id):
        return record.id
    return " ".join(re.findall(r"[^\W_]+", record.title))[:_LONGEST_LABEL].strip() or "the other record"
