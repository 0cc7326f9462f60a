"""Bytes to text and back, as people really save files."""

import json
import re

from hygiene.errors import Unreadable

MAX_BYTES = 1024 * 1024
_MARK = "\ufeff"
# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_WIDE_ENCODINGS = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_LINE_END = re.compile(r"(\r\n|\r|\n)")
_HOLDS_NUL = "holds NUL bytes, so it is binary or UTF-16 without a byte order mark; save it as UTF-8"


def decode(data: bytes) -> str:
    """Return a file's text, without its byte order mark and with \\n for every line end. Raises Unreadable."""
    return unify_line_ends(_decode_file(data))


def decode_output(data: bytes, errors: str = "replace") -> str:
    """Return the text of UTF-8, UTF-16 or UTF-32, with its line ends as they are.

    By default this never fails, since a log or a program's output can stop inside a character.
    """
    return data.decode(json.detect_encoding(data), errors)


def unify_line_ends(text: str) -> str:
    """Return the text with \\n for every line end."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def encode_like(original: bytes, text: str) -> bytes:
    """Encode new text as the original was: with its encoding, its byte order mark and each line's own end."""
    text = _with_line_ends_of(_decode_file(original), text)
    for encoding in ("utf-8", *_WIDE_ENCODINGS):
        if original.startswith(_MARK.encode(encoding)):
            return (_MARK + text).encode(encoding)
    return text.encode()


def _decode_file(data: bytes) -> str:
    # With a mark the name is plain "utf-16" or "utf-32". These are guesses from NUL bytes, which a binary file has too.
    if json.detect_encoding(data) in _WIDE_ENCODINGS:
        raise Unreadable(_HOLDS_NUL)
    try:
        text = decode_output(data, "strict")
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding, "replace")
        cause = f"not {error.encoding.upper()} (byte 0x{error.object[error.start]:02X}); save it as UTF-8"
        raise Unreadable(cause, before.count("\n") + 1) from None
    if "\0" in text:
        raise Unreadable(_HOLDS_NUL, text.count("\n", 0, text.index("\0")) + 1)
    return text


def _with_line_ends_of(original: str, text: str) -> str:
    """Give each line of the text the end that it has in the original, and a new line the commonest."""
    pieces = _LINE_END.split(original)
    old_lines, old_ends = pieces[::2], pieces[1::2]
    commonest = max(("\n", "\r\n", "\r"), key=old_ends.count)
    if len(set(old_ends)) <= 1:
        return text.replace("\n", commonest)

    from difflib import SequenceMatcher

    lines = text.split("\n")
    ends = [commonest] * len(lines)
    for _, old_start, old_stop, start, stop in SequenceMatcher(None, old_lines, lines).get_opcodes():
        kept = old_ends[old_start:old_stop][: stop - start]
        ends[start : start + len(kept)] = kept
    ends[-1] = ""
    return "".join(line + end for line, end in zip(lines, ends, strict=True))
