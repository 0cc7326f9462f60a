"""Repository text made safe and brief for a terminal or a CI log."""

import os
import re
import sys
from typing import TextIO

# C0 and C1 controls but for tab and newline, line separators, bidirectional overrides and lone surrogates.
_CONTROLS = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
_WORKFLOW_COMMAND = r"(?m)^([^\S\n]*:):"


def inert(text: str) -> str:
    """Text that neither a terminal nor GitHub's runner takes as a command. Its length is unchanged."""
    text = (text if text.isprintable() else re.sub(_CONTROLS, "\ufffd", text)).replace("##[", "##(")
    return re.sub(_WORKFLOW_COMMAND, r"\1.", text) if "::" in text else text


def tell(message: str) -> None:
    """Print anything that is not the command's result, on stderr."""
    sys.stdout.flush()
    print(inert(message), file=sys.stderr)


def one_line(text: str, width: int | None = None) -> str:
    """The text on one line, cut to a width if one is given."""
    text = " ".join(text.split())
    return text if width is None or len(text) <= width else text[: width - 3].rstrip() + "..."


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def shell_word(text: str) -> str:
    """A path as one argument of a command that the user may paste."""
    if re.fullmatch(r"[\w.][\w@%+=:,./-]*", text):
        return text
    from shlex import quote

    return quote(f"./{text}" if text.startswith("-") else text)


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def paint(text: str, code: str) -> str:
    return f"\x1b[{code}m{text}\x1b[0m"


def width(text: str) -> int:
    """The columns that text takes on a terminal: two for a CJK character, none for a combining mark."""
    if text.isascii():
        return len(text)
    from unicodedata import category, east_asian_width

    return sum(0 if category(letter) in ("Mn", "Cf") else 1 + (east_asian_width(letter) in "WF") for letter in text)
