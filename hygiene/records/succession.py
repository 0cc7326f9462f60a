"""Which record another one names, and which records have been superseded without saying so themselves."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Sequence
from urllib.parse import unquote

from hygiene.records.model import Record

_ID = re.compile(r"(?P<series>[a-z]+(?:[-_][a-z]+)*)?[-_ #]*0*(?P<number>\d{1,9})")
# Before a number, these say no more than "a record".
_PLAIN_SERIES = (None, "adr", "dr", "decision")


def find_successors(records: Sequence[Record]) -> dict[str, Record]:
    """For each record that calls itself in force though another supersedes it, by its address, that other one.

    A proposal supersedes nothing yet. Two records that supersede each other both stand.
    """
    claimants = [record for record in records if record.supersedes and _was_adopted(record)]
    if not claimants:
        return {}
    names = RecordNames(records)
    claims = [(old, new) for new in claimants for name in new.supersedes if (old := names.meant_by(new, name))]
    pairs = {(old.address, new.address) for old, new in claims}
    return {
        old.address: new
        for old, new in claims
        if old.status not in ("retired", "rejected") and (new.address, old.address) not in pairs
    }


def _was_adopted(record: Record) -> bool:
    """Whether a record is in force, or was until a later one took its place."""
    return record.status in ("active", None) or bool(record.superseded_by)


def plain_id(text: str) -> str:
    """An id without its decoration, so that 7, #007 and ADR-7 are equal, and so are D-7 and d007."""
    found = _ID.fullmatch(text.lower())
    if not found:
        return text.lower()
    if found["series"] in _PLAIN_SERIES:
        return found["number"]
    return f"{found['series']}-{found['number']}"


def series_of(record: Record) -> str:
    """The path within which a record's number is meant to be its own: its log, else its folder."""
    return record.path if record.entry else posixpath.dirname(record.path)


class RecordNames:
    """Finds the record that another names by a link or by an id."""

    def __init__(self, records: Sequence[Record]) -> None:
        self._files = {record.path: record for record in records if not record.entry}
        self._by_id: dict[tuple[str, str], list[Record]] = defaultdict(list)
        for record in records:
            self._by_id[series_of(record), plain_id(record.id)].append(record)

    def meant_by(self, writer: Record, name: str) -> Record | None:
        """The one other record that `writer` means by this name. An id counts only in its own log or folder."""
        target = unquote(name.partition("#")[0])
        linked = posixpath.normpath(posixpath.join(posixpath.dirname(writer.path), target))
        by_path = self._files.get(linked) or self._files.get(target.lstrip("/"))
        meant = [by_path] if by_path else self._by_id.get((series_of(writer), plain_id(name)), [])
        if len(meant) != 1 or meant[0].address == writer.address:
            return None
        return meant[0]
