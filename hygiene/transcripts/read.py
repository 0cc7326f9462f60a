"""Reads a log of any format, from a file, from a command's output or from memory."""

import os
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from hygiene.errors import HygieneError
from hygiene.repo.text import decode_output, unify_line_ends
from hygiene.transcripts import claude, codex, pi, scan
from hygiene.transcripts.builder import TranscriptBuilder
from hygiene.transcripts.messages import read_chat_record
from hygiene.transcripts.model import Transcript, warning_of

MAX_BYTES = 1024**3
_READERS = {
    "claude": claude.read_record,
    "pi": pi.read_record,
    "codex": codex.read_rollout_record,
    "codex-exec": codex.read_exec_record,
    "chat": read_chat_record,
}


class NotALog(HygieneError):
    """The input holds no conversation of any agent that we know."""

    def __init__(self, name: str, flaws: Counter[str]) -> None:
        contents = warning_of(flaws, "it has") or "it is empty"
        super().__init__(f"{name}: not a log of Claude Code, Codex or pi, nor a list of chat messages ({contents})")
        self.flaws = dict(flaws)


def log_bytes(path: str | os.PathLike[str]) -> bytes:
    """Return a log's content, unpacked if it is `.zst`. Raises HygieneError if it is unreadable or too large."""
    name = os.fspath(path)
    try:
        size = os.path.getsize(name)
        data = b"" if size > MAX_BYTES else _content(name)
    except OSError as error:
        raise HygieneError(f"cannot read {name}: {error.strerror}") from None
    if max(size, len(data)) > MAX_BYTES:
        raise HygieneError(f"{name}: larger than 1 GiB, the limit for a log")
    return data


def _content(name: str) -> bytes:
    if not name.endswith(".zst"):
        return Path(name).read_bytes()
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    try:
        with zstd.open(name) as file:
            return file.read(MAX_BYTES + 1)
    except (zstd.ZstdError, EOFError) as error:
        raise HygieneError(f"{name}: cannot be unpacked: {error}") from None


def parse_log(data: str | bytes, name: str = "the output") -> Transcript:
    """Return the transcript in a log's content. Raises NotALog, calling the log by `name`."""
    builder = TranscriptBuilder()
    text = data if isinstance(data, str) else _decode(data, builder.flaws)
    return _read(scan.values(with_line_feeds(text), builder.flaws), builder, name)


def with_line_feeds(text: str) -> str:
    """Return a log whose lines end in \\n. If some do already, a lone \\r is part of a record and stays."""
    return text if "\n" in text else unify_line_ends(text)


def from_messages(messages: Iterable[object]) -> Transcript:
    """Return the transcript in chat messages or any log's records, given as dicts or as an SDK's objects."""
    records = [message.model_dump() if hasattr(message, "model_dump") else message for message in messages]
    if not records:
        return Transcript("chat", ())
    return _read(enumerate(records, 1), TranscriptBuilder(), "the messages")


def _decode(data: bytes, flaws: Counter[str]) -> str:
    """Decode a log and count the characters lost: one that is still being written can end inside a character."""
    text = decode_output(data)
    lost = len(text) - len(decode_output(data, "ignore")) if "\ufffd" in text else 0
    if lost:
        flaws["undecodable character"] = lost
    return text


def _read(records: Iterable[scan.Located], builder: TranscriptBuilder, name: str) -> Transcript:
    """Build the transcript, whose format is that of most of its records."""
    formats: Counter[str] = Counter()
    for line, record in records:
        builder.line = line
        log_format = _read_record(record, builder)
        if log_format:
            formats[log_format] += 1
        else:
            builder.flaws["unknown record"] += 1
    # Other programs' logs have a "progress" or a "system" record too, here and there.
    is_empty = not builder.blocks and not builder.error
    mostly_unknown = builder.flaws["unknown record"] > formats.total()
    if not formats or (is_empty and mostly_unknown):
        raise NotALog(name, builder.flaws)
    return builder.finish(formats.most_common(1)[0][0])


def _read_record(record: object, builder: TranscriptBuilder) -> str | None:
    """Offer a record to each format's reader, and return the format that took it."""
    if isinstance(record, dict):
        for log_format, read in _READERS.items():
            if read(record, builder):
                return log_format
    return None
