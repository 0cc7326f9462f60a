"""Reading a log of any format, from a file, from a command's output or from memory."""

import json
import os
from collections import Counter
from collections.abc import Iterable

from hygiene.errors import HygieneError
from hygiene.transcripts import chat, claude, codex, codex_exec, pi, scan
from hygiene.transcripts.draft import Draft
from hygiene.transcripts.model import Transcript, warning_of

MAX_BYTES = 1024**3
_READERS = {
    "claude": claude.read_record,
    "pi": pi.read_record,
    "codex": codex.read_record,
    "codex-exec": codex_exec.read_record,
    "chat": chat.read_record,
}


class NotALog(HygieneError):
    """It holds no conversation of any agent that we know."""

    def __init__(self, name: str, flaws: Counter[str]) -> None:
        contents = warning_of(flaws, "it has") or "it is empty"
        super().__init__(f"{name}: not a log of Claude Code, Codex or pi, nor a list of chat messages ({contents})")
        self.flaws = dict(flaws)


def read_log(path: str | os.PathLike[str]) -> Transcript:
    return parse_log(log_bytes(path), os.fspath(path))


def log_bytes(path: str | os.PathLike[str]) -> bytes:
    name = os.fspath(path)
    try:
        with open(path, "rb") as file:
            if os.fstat(file.fileno()).st_size > MAX_BYTES:
                raise HygieneError(f"{name}: larger than 1 GiB, the limit for a log")
            return file.read()
    except OSError as error:
        raise HygieneError(f"cannot read {name}: {error.strerror}") from None


def parse_log(data: str | bytes, name: str = "the output") -> Transcript:
    """Raises NotALog."""
    draft = Draft()
    text = data if isinstance(data, str) else _decode(data, draft.flaws)
    if "\r" in text and "\n" not in text:
        text = text.replace("\r", "\n")
    return _read(scan.values(text, draft.flaws), draft, name)


def from_messages(messages: Iterable[object]) -> Transcript:
    """Chat messages or any log's records, as dicts or as an SDK's objects. An empty list is an empty transcript."""
    records = [message.model_dump() if hasattr(message, "model_dump") else message for message in messages]
    return _read(enumerate(records, 1), Draft(), "the messages") if records else Transcript("chat", ())


def _decode(data: bytes, flaws: Counter[str]) -> str:
    """Lenient, because a log that is still being written can end inside a character."""
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode(encoding, "replace")
        flaws["undecodable character"] = len(text) - len(data.decode(encoding, "ignore"))
        return text


def _read(records: Iterable[scan.Located], draft: Draft, name: str) -> Transcript:
    votes: Counter[str] = Counter()
    for line, record in records:
        draft.line = line
        known = isinstance(record, dict) and next((key for key, read in _READERS.items() if read(record, draft)), "")
        if known:
            votes[known] += 1
        else:
            draft.flaws["unknown record"] += 1
    # Other programs' logs have a "progress" or a "system" record too, here and there.
    if not votes or (not (draft.blocks or draft.error) and draft.flaws["unknown record"] > votes.total()):
        raise NotALog(name, draft.flaws)
    return draft.finish(votes.most_common(1)[0][0])
