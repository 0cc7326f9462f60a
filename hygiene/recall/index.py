"""A log's archive, kept outside the working tree so that only what the log has gained is read again.

The log itself is the record: the index can be deleted at any time.
"""

import json
import os

from hygiene import __version__
from hygiene.recall.archive import Archive
from hygiene.recall.model import Entry, Rename
from hygiene.repo.cache import Cache, digest
from hygiene.transcripts.model import Transcript
from hygiene.transcripts.read import NotALog, log_bytes, parse_log

_KEY = f"index 2 {__version__}"
OPEN_BLOCKS = 32  # the last calls may still get their results, so they are read anew each time
WORTH_STORING = 256 * 1024  # bytes gained


def cache_of(log: str | os.PathLike[str]) -> Cache:
    return Cache(f"log {os.path.realpath(log)}")


def load_archive(log: str | os.PathLike[str], *, cache: bool = True) -> Archive:
    """A log is read in parts only where no call is parted from its result, and no record from its repetition."""
    data, store = log_bytes(log), cache_of(log) if cache else None
    archive, sealed, ids = (store and _stored(store, data)) or (Archive(), 0, frozenset())
    if not sealed or not ids.isdisjoint((rest := _parse_part(data[sealed:])).ids):
        archive, sealed, ids, rest = Archive(), 0, frozenset(), parse_log(data, os.fspath(log))
    if store and (not sealed or len(data) - sealed > WORTH_STORING):
        end = sealed + _settled(data[sealed:], rest) if _has_a_record_a_line(data) else len(data)
        settled, tail = rest if end == len(data) else _parse_part(data[sealed:end]), _parse_part(data[end:])
        if settled.ids.isdisjoint(tail.ids):
            archive.extend(settled, data.count(b"\n", 0, sealed))
            header = {"bytes": end, "digest": digest(data[:end]), "ids": list(ids | settled.ids)}
            store.put("index", _KEY, json.dumps(header | vars(archive), separators=(",", ":")).encode())
            sealed, rest = end, tail
    archive.extend(rest, data.count(b"\n", 0, sealed))
    return archive


def _stored(store: Cache, data: bytes) -> tuple[Archive, int, frozenset[str]] | None:
    """The archive of the log's first bytes, if they are unchanged, their number, and the ids in them."""
    if not (payload := store.get("index", _KEY)):
        return None
    fields = json.loads(payload)
    sealed, ids = fields.pop("bytes"), frozenset(fields.pop("ids"))
    appendable = data.endswith(b"\n", 0, sealed) and _has_a_record_a_line(data)
    if fields.pop("digest") != digest(data[:sealed]) or (sealed < len(data) and not appendable):
        return None
    fields["entries"] = [Entry(*row) for row in fields["entries"]]
    fields["renames"] = [Rename(*row) for row in fields["renames"]]
    return Archive(**fields), sealed, ids


def _has_a_record_a_line(data: bytes) -> bool:
    """Only such a log, in UTF-8, can be read from the middle."""
    first = data[: data.find(b"\n") + 1].removeprefix(b"\xef\xbb\xbf").strip()
    return first.startswith(b"{") and first.endswith(b"}")


def _settled(data: bytes, transcript: Transcript) -> int:
    """The length of the lines before the last few blocks, ending where no call is parted from its result."""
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
