"""Repository text made safe and brief for a terminal or a CI log."""

import os
import re
import shlex
import sys
import unicodedata
from typing import TextIO

# C0 and C1 controls but for tab and newline, line separators, bidirectional overrides and lone surrogates.
_CONTROLS = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
_WORKFLOW_COMMAND = r"(?m)^([^\S\n]*:):"


def inert(text: str) -> str:
    """Text that neither a terminal nor GitHub's runner takes as a command. Its length is unchanged."""
    if not text.isprintable():
        text = re.sub(_CONTROLS, "\ufffd", text)
    text = text.replace("##[", "##(")
    return re.sub(_WORKFLOW_COMMAND, r"\1.", text) if "::" in text else text


def tell(message: str) -> None:
    """Print anything that is not the command's result, on stderr."""
    sys.stdout.flush()
    print(inert(message), file=sys.stderr)


def one_line(text: str, width: int | None = None) -> str:
    """The text on one line, cut to a width if one is given."""
    text = " ".join(text.split())
    if width is None or len(text) <= width:
        return text
    return text[: width - 3].rstrip() + "..."


def shortened(text: str, width: int) -> str:
    """The text on one line, cut after a whole word where it has spaces."""
    text = one_line(text)
    if len(text) <= width:
        return text
    start = text[: width - 2]
    last_space = start.rfind(" ")
    return start[: last_space if last_space > width // 2 else -1].rstrip(" ,;:.") + "..."


def counted(number: int, noun: str) -> str:
    """A number with its noun: "1 rule", "1,200 rules"."""
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def shell_word(text: str) -> str:
    """A path as one argument of a command that the user may paste."""
    if re.fullmatch(r"[\w.][\w@%+=:,./-]*", text):
        return text
    return shlex.quote(f"./{text}" if text.startswith("-") else text)


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def paint(text: str, code: str) -> str:
    """The text in a colour or a style, given as its ANSI code."""
    return f"\x1b[{code}m{text}\x1b[0m"


def width(text: str) -> int:
    """The columns that text takes on a terminal: two for a CJK character, none for a combining mark."""
    if text.isascii():
        return len(text)
    return sum(map(_columns, text))


def _columns(letter: str) -> int:
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(letter) in ("W", "F") else 1
