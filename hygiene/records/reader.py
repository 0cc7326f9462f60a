"""Reads a file as a record or as a log of records, in whichever format it has."""

import re
from collections.abc import Mapping, Sequence

from hygiene.documents.conflicts import first_conflict
from hygiene.documents.dates import DayOrder
from hygiene.documents.frontmatter import FrontMatter, read_front_matter, unsupported_yaml
from hygiene.documents.span import Problem
from hygiene.records.locate import has_log_name
from hygiene.records.model import INDEX, Record, RecordFile
from hygiene.records.native import native_front_matter, read_native

_TEMPLATE_PATH = re.compile(r"(?i)(^|/)[\W0_]*template\.md$")


def read_records(
    path: str,
    text: str,
    lifetimes: Mapping[str, int],
    order: DayOrder | None = None,
    named: bool = False,
    folders: Sequence[str] = (),
) -> RecordFile:
    """The records in a file, or why it holds none. Raises Unreadable past a limit.

    `named` says that the user named this very file, and `folders` are the config's extra folders of records.
    """
    lines = text.split("\n")
    front = read_front_matter(lines)
    native = native_front_matter(front, lines, lifetimes)
    if native and not _TEMPLATE_PATH.search(path):
        found = RecordFile((read_native(path, lines, native, lifetimes, order),))
    else:
        found = _read_adr_or_log(path, lines, front, order, named, folders)
    if not found.records:
        return found
    conflict = first_conflict(text)
    flaws = (*unsupported_yaml(front, lines), *([conflict] if conflict else []))
    return found._replace(records=tuple(_with_flaws(record, flaws) for record in found.records))


def _with_flaws(record: Record, flaws: tuple[Problem, ...]) -> Record:
    """The record with the flaws of its whole file before its own."""
    return record._replace(problems=tuple(dict.fromkeys((*flaws, *record.problems))))


def _read_adr_or_log(
    path: str, lines: list[str], front: FrontMatter, order: DayOrder | None, named: bool, folders: Sequence[str]
) -> RecordFile:
    # A folder that holds only our own format is spared these imports.
    from hygiene.records.adr import recognise
    from hygiene.records.adr.reading import Adr
    from hygiene.records.log import reading as log

    adr = Adr(path, lines, front, order)
    if recognise.is_template(adr):
        return RecordFile(skipped="template")
    if entries := log.find_entries(adr, folders):
        own = [entry for entry in entries if not log.lists_a_page(entry, lines)]
        if 2 * len(own) <= len(entries):
            return RecordFile(skipped=INDEX)
        return RecordFile(tuple(log.read_entries(adr, own)), doubts=log.dates_outside(adr, entries))
    why_not = recognise.why_not_a_record(adr, named, folders)
    if has_log_name(path) and log.is_called_log(adr, folders) and why_not:
        return log.without_entries(adr)
    return RecordFile(skipped=why_not) if why_not else RecordFile((adr.record(),))
