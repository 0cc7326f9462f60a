"""Reads a file as a record, in whichever format it has."""

import re
from collections.abc import Mapping, Sequence

from hygiene.documents.dates import DayOrder
from hygiene.documents.frontmatter import read_front_matter, unsupported_yaml
from hygiene.records.model import Record
from hygiene.records.native import native_front_matter, read_native

_TEMPLATE_PATH = re.compile(r"(?i)(^|/)[\W0_]*template\.md$")


def read_record(
    path: str,
    text: str,
    lifetimes: Mapping[str, int],
    order: DayOrder | None = None,
    named: bool = False,
    folders: Sequence[str] = (),
) -> Record | None:
    """The record in a file; None for a template, an index or any other page. Raises Unreadable past a limit.

    `named` says that the user named this very file, and `folders` are the config's extra folders of records.
    """
    lines = text.split("\n")
    front = read_front_matter(lines)
    native = native_front_matter(front, lines, lifetimes)
    if native and not _TEMPLATE_PATH.search(path):
        record = read_native(path, lines, native, lifetimes, order)
    else:
        # A folder that holds only our own format is spared these imports.
        from hygiene.records.adr.reading import Adr
        from hygiene.records.adr.recognise import is_record

        adr = Adr(path, lines, front, order)
        if not is_record(adr, named, folders):
            return None
        record = adr.record()
    return record._replace(problems=(*unsupported_yaml(front, lines), *record.problems))
