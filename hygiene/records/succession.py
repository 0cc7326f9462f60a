"""Which record another one names, and which records have been superseded without saying so themselves."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Sequence
from urllib.parse import unquote

from hygiene.records.model import ENDED, Claim, Record

_ID = re.compile(r"(?P<series>[a-z]+(?:[-_][a-z]+)*)?[-_ #]*0*(?P<number>\d{1,9})(?P<slug>[-_]+[a-z]{2}.*)?")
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
    claims = []
    for new in claimants:
        for claim in new.supersedes:
            old = names.meant_by(new, claim.name)
            if old and not old.partly_superseded and _means_all_of(old, claim):
                claims.append((old, new))
    pairs = {(old.address, new.address) for old, new in claims}
    return {
        old.address: new for old, new in claims if old.status not in ENDED and (new.address, old.address) not in pairs
    }


def _was_adopted(record: Record) -> bool:
    """Whether a record is in force, or was until a later one took its place."""
    return record.status in ("active", None) or bool(record.superseded_by)


def _means_all_of(old: Record, claim: Claim) -> bool:
    """Whether the words beside the name only repeat the record's title. Any others may name a part of it."""
    remark, title = title_words(claim.remark), title_words(old.title)
    return not remark or 2 * len(remark & title) > max(len(remark), len(title))


def title_words(text: str) -> set[str]:
    """The words by which two wordings of a title are compared."""
    return set(re.findall(r"[^\W\d_]{3,}", text.lower()))


def plain_id(text: str) -> str:
    """An id without its decoration, so that 7, #007 and ADR-7 are equal, and so are D-7, d007 and D-7-one-database."""
    found = _ID.fullmatch(text.lower())
    if not found or (found["slug"] and not found["series"]):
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
        target, _, fragment = map(unquote, name.partition("#"))
        linked = posixpath.normpath(posixpath.join(posixpath.dirname(writer.path), target)) if target else writer.path
        if target and (by_path := self._files.get(linked) or self._files.get(target.lstrip("/"))):
            meant = [by_path]
        else:
            meant = self._by_id.get((series_of(writer), plain_id(name))) or self.at_anchor(linked, fragment)
        if len(meant) != 1 or meant[0].address == writer.address:
            return None
        return meant[0]

    def at_anchor(self, log: str, fragment: str) -> list[Record]:
        """The entries that a link into a log can mean. A heading's anchor opens with its id: #d-007-one-database."""
        opening = _ID.match(fragment.lower())
        ids = [fragment, opening[0]] if opening else [fragment]
        return next(filter(None, (self._by_id.get((log, plain_id(written))) for written in ids)), [])
