"""A log's archive, kept outside the working tree so that only what the log has gained is read again.

The log itself is the record: the index can be deleted at any time.
"""

import json
import os
from typing import NamedTuple

from hygiene import __version__
from hygiene.recall.archive import Archive
from hygiene.recall.model import ArchivedBlock, Rename
from hygiene.repo.cache import Cache, digest
from hygiene.transcripts.model import Transcript
from hygiene.transcripts.read import NotALog, log_bytes, parse_log

_KEY = f"index 4 {__version__}"
OPEN_BLOCKS = 32  # the last calls may still get their results, so they are read anew each time
WORTH_STORING = 256 * 1024  # bytes gained


def cache_of(log: str | os.PathLike[str]) -> Cache:
    return Cache(f"log {os.path.realpath(log)}")


class _Indexed(NamedTuple):
    """The archive of a log's first bytes."""

    archive: Archive
    length: int  # in bytes
    ids: frozenset[str]  # as a transcript's: if a later part has one too, the log must be read whole


def load_archive(log: str | os.PathLike[str], *, cache: bool = True) -> Archive:
    """Return a log's archive, parsing only what the index lacks. Raises NotALog.

    A log is read in parts only where no call is cut off from its result, and no record from its repetition.
    """
    data = log_bytes(log)
    store = cache_of(log) if cache else None
    indexed, rest = _resume(store, data, os.fspath(log))
    gained = len(data) - indexed.length
    if store and (not indexed.length or gained > WORTH_STORING):
        indexed, rest = _extend_index(store, data, indexed, rest)
    indexed.archive.extend(rest, data.count(b"\n", 0, indexed.length))
    return indexed.archive


def _resume(store: Cache | None, data: bytes, name: str) -> tuple[_Indexed, Transcript]:
    """Return as much of the log as the index can give, and the transcript of the rest."""
    indexed = _stored(store, data) if store else None
    if indexed and indexed.length:
        rest = _parse_part(data[indexed.length :])
        if indexed.ids.isdisjoint(rest.ids):
            return indexed, rest
    return _Indexed(Archive(), 0, frozenset()), parse_log(data, name)


def _extend_index(store: Cache, data: bytes, indexed: _Indexed, rest: Transcript) -> tuple[_Indexed, Transcript]:
    """Move the settled part of `rest` into the index and store it. Return the index, and what is still outside it."""
    start, end = indexed.length, len(data)
    if _has_a_record_a_line(data):
        end = start + _settled_length(data[start:], rest)
    settled = rest if end == len(data) else _parse_part(data[start:end])
    tail = _parse_part(data[end:])
    if not settled.ids.isdisjoint(tail.ids):
        return indexed, rest
    archive, ids = indexed.archive, indexed.ids | settled.ids
    archive.extend(settled, data.count(b"\n", 0, start))
    header = {"bytes": end, "digest": digest(data[:end]), "ids": list(ids)}
    store.put("index", _KEY, json.dumps(header | vars(archive), separators=(",", ":")).encode())
    return _Indexed(archive, end, ids), tail


def _stored(store: Cache, data: bytes) -> _Indexed | None:
    """Return the stored index, if the log still begins with the same bytes and can be read on from there."""
    payload = store.get("index", _KEY)
    if not payload:
        return None
    fields = json.loads(payload)
    length, ids = fields.pop("bytes"), frozenset(fields.pop("ids"))
    if fields.pop("digest") != digest(data[:length]):
        return None
    can_read_on = data.endswith(b"\n", 0, length) and _has_a_record_a_line(data)
    if length < len(data) and not can_read_on:
        return None
    fields["entries"] = [ArchivedBlock(*row) for row in fields["entries"]]
    fields["renames"] = [Rename(*row) for row in fields["renames"]]
    return _Indexed(Archive(**fields), length, ids)


def _has_a_record_a_line(data: bytes) -> bool:
    """Whether a log is JSON lines in UTF-8, the only kind that can be read from the middle."""
    first = data[: data.find(b"\n") + 1].removeprefix(b"\xef\xbb\xbf").strip()
    return first.startswith(b"{") and first.endswith(b"}")


def _settled_length(data: bytes, transcript: Transcript) -> int:
    """Return the bytes in the lines before the last few blocks, up to where no call still awaits its result."""
    line = reach = 0
    for block in transcript.blocks[:-OPEN_BLOCKS]:
        if block.lines[0] > reach:
            line = block.lines[0] - 1
        reach = max(reach, block.lines[-1])
    return len(data) - len(data.split(b"\n", line)[-1])


def _parse_part(data: bytes) -> Transcript:
    try:
        return parse_log(data)
    except NotALog as error:
        return Transcript("", (), flaws=error.flaws)
