"""Repository text for GitHub's issues, pull requests, commit messages and summaries, where it must stay text."""

import re

from hygiene.terminal import inert, one_line

GAP = "\u200b"
# An invisible gap works alike in Markdown, in code spans, in titles and in commit messages; a backslash does not.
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


def plain(text: str, width: int = 1000) -> str:
    """One line that mentions nobody, closes nothing, hides nothing and loads nothing."""
    return _ACTIVE.sub(rf"\g<0>{GAP}", inert(one_line(text, width)))


def code(text: str, width: int = 1000) -> str:
    text = plain(text, width)
    if "`" not in text:
        return f"`{text}`"
    fence = "`" * (max(map(len, re.findall("`+", text))) + 1)
    return f"{fence} {text} {fence}"
