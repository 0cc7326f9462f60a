"""Bytes to text and back, as people really save files."""

import codecs
import re

from hygiene.errors import Unreadable

MAX_BYTES = 1024 * 1024
# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


def decode(data: bytes) -> str:
    """The text without its byte order mark, and with \\n for every line end. Raises Unreadable."""
    text = _decode(data)
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def encode_like(original: bytes, text: str) -> bytes:
    """New text in the original's encoding. Each line that the original has keeps its own line end."""
    mark, encoding = _encoding(original)
    pieces = re.split(r"(\r\n|\r|\n)", _decode(original))
    old_lines, old_ends = pieces[::2], pieces[1::2]
    usual = max(("\n", "\r\n", "\r"), key=old_ends.count)
    lines = text.split("\n")
    ends = [usual] * len(lines)
    if len(set(old_ends)) > 1:
        from difflib import SequenceMatcher

        for _, old_start, old_stop, start, stop in SequenceMatcher(None, old_lines, lines).get_opcodes():
            kept = old_ends[old_start:old_stop][: stop - start]
            ends[start : start + len(kept)] = kept
    ends[-1] = ""
    return mark + "".join(line + end for line, end in zip(lines, ends, strict=True)).encode(encoding)


def _encoding(data: bytes) -> tuple[bytes, str]:
    return next(((mark, name) for mark, name in _MARKS if data.startswith(mark)), (b"", "utf-8"))


def _decode(data: bytes) -> str:
    mark, encoding = _encoding(data)
    body = data[len(mark) :]
    try:
        text = body.decode(encoding)
    except UnicodeDecodeError as error:
        line = body[: error.start].decode(encoding, "replace").count("\n") + 1
        cause = f"not {encoding.upper()} (byte 0x{body[error.start]:02X}); save it as UTF-8"
        raise Unreadable(cause, line) from None
    if (position := text.find("\0")) >= 0:
        cause = "holds NUL bytes, so it is binary or UTF-16 without a byte order mark; save it as UTF-8"
        raise Unreadable(cause, text.count("\n", 0, position) + 1)
    return text
