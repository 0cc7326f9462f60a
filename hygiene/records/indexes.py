"""Tells a log from an index that names other records without linking to them. That takes the other files."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Sequence

from hygiene.records.model import Record
from hygiene.records.names import is_folder_page
from hygiene.records.succession import plain_id, title_words


class RecordFiles:
    """The records that have a file of their own."""

    def __init__(self, records: Iterable[Record]) -> None:
        self._by_id: dict[str, list[Record]] = defaultdict(list)
        self._titles: set[str] = set()
        for record in records:
            if not record.entry:
                self._by_id[plain_id(record.id)].append(record)
                self._titles.add(record.title.lower())

    def unlisted(self, entries: Sequence[Record]) -> list[Record]:
        """The entries that are decisions of their own; none if most of them stand for other files."""
        own = [entry for entry in entries if not self._is_listed(entry)]
        return own if 2 * len(own) > len(entries) else []

    def _is_listed(self, entry: Record) -> bool:
        if entry.title.lower() in self._titles:
            return True
        return any(_are_one(entry, record) for record in self._by_id.get(plain_id(entry.id), ()))


def _are_one(entry: Record, record: Record) -> bool:
    """Whether an entry stands for the record with its number: it is on that folder's front page, or titled alike."""
    if is_folder_page(entry.path) and record.path.startswith(f"{posixpath.dirname(entry.path)}/"):
        return True
    listed, title = title_words(entry.title), title_words(record.title)
    return 2 * len(listed & title) >= min(len(listed), len(title)) > 0
