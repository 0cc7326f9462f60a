"""The globs in front matter that say for which files a rule is loaded."""

import re
from collections.abc import Iterator

from hygiene.documents.frontmatter import read_front_matter
from hygiene.documents.span import Span
from hygiene.errors import Unreadable
from hygiene.references.model import Reference

SCOPE_KEYS = ("paths", "globs", "applyTo", "fileMatchPattern")

# Commas part the globs of a list, but not those inside braces.
_GLOB = re.compile(r"(?:[^\s,{}\"']|\{[^{}]{0,200}\})+")


def scope_globs(lines: list[str]) -> Iterator[Reference]:
    """Yield each glob that brings a rule in, with the lines of its whole list."""
    try:
        front_matter = read_front_matter(lines)
    except Unreadable:
        return
    if front_matter.text("alwaysApply").lower() == "true":  # Cursor then reads no glob
        return
    for entry in filter(None, map(front_matter.get, SCOPE_KEYS)):
        for glob in _GLOB.findall(entry.text):
            span = _place_of(glob, lines, range(entry.line, entry.last_line + 1))
            if span and not glob.startswith("!"):
                yield Reference("glob", glob, span, first_line=entry.line, last_line=entry.last_line)


def _place_of(glob: str, lines: list[str], numbers: range) -> Span | None:
    whole = re.compile(rf"(?<![\w/*.]){re.escape(glob)}(?![\w/*.])")
    for number in numbers:
        if match := whole.search(lines[number - 1]):
            return Span(number, match.start() + 1, number, match.end() + 1)
    return None
