"""Whether a file is a record, and in which format."""

import re
from collections.abc import Mapping, Sequence

from hygiene.documents.dates import DayOrder
from hygiene.documents.frontmatter import not_plain, read_front_matter
from hygiene.records.model import Record
from hygiene.records.native import is_native, read_native, unclosed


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
    ours = (front if is_native(front, lines, lifetimes) else None) if front.end else unclosed(lines, lifetimes)
    if ours and not re.search(r"(?i)(^|/)[\W0_]*template\.md$", path):
        record = read_native(path, lines, ours, lifetimes, order)
    else:
        # A folder that holds only our own format needs none of the languages.
        from hygiene.records.adr.reading import Adr
        from hygiene.records.adr.recognise import is_record

        adr = Adr(path, lines, front, order)
        if not is_record(adr, named, folders):
            return None
        record = adr.record()
    return record._replace(problems=(*not_plain(front, lines), *record.problems))
