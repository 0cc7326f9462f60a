"""Escapes repository text for Markdown on a code host: issues, pull requests, commit messages and job summaries."""

import re

from hygiene.terminal import inert, one_line

# A zero-width space works alike in Markdown, in code spans, in titles and in commit messages; a backslash does not.
GAP = "\u200b"
DEFAULT_WIDTH = 1000

_ACTIVE = re.compile(
    r"""
      @(?=\S) | \#(?=\d) | \bGH-(?=\d)       # mentions and references
    | <(?=[^\s=]) | --(?=>) | &(?=\#|\w{1,32};)  # HTML, comments and entities
    | \](?=[(\[:])                           # links and images
    | \b(?:clos|fi|resolv)(?=(?:e[sd]?|x|xe[sd])\W{1,9}(?:http|www|[\w./-]{0,140}\#\d|GH-\d))  # closing keywords
    | \[(?=(?:skip|no|ci|actions)\ )         # [skip ci]
    """,
    re.IGNORECASE | re.VERBOSE,
)
_FORMATTING = re.compile(r"[\\`*_~|$]|^[#>]")


def plain(text: str, width: int = DEFAULT_WIDTH) -> str:
    """Return one line that mentions nobody, closes nothing, hides nothing and loads nothing.

    Emphasis, code spans and bare URLs keep their meaning, so a rule looks as its author wrote it.
    """
    return _ACTIVE.sub(rf"\g<0>{GAP}", inert(one_line(text, width)))


def literal(text: str, width: int = DEFAULT_WIDTH) -> str:
    """Return one line that shows every character as it is: `plain`, with no formatting and no link either.

    It is safe in a heading, a list item and a table's cell.
    """
    escaped = _FORMATTING.sub(r"\\\g<0>", plain(text, width))
    return escaped.replace(f"<{GAP}", "&lt;").replace("://", f":{GAP}//")


def code(text: str, width: int = DEFAULT_WIDTH) -> str:
    """Return the text as one code span, whatever backticks it holds."""
    text = plain(text, width)
    if "`" not in text:
        return f"`{text}`"
    longest_run = max(len(run) for run in re.findall("`+", text))
    fence = "`" * (longest_run + 1)
    return f"{fence} {text} {fence}"
