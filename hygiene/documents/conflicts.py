"""The markers that a merge conflict leaves in a Markdown file."""

import re
from typing import TYPE_CHECKING

from hygiene.documents.span import Problem

if TYPE_CHECKING:
    from hygiene.documents.blocks import Document

_MARKER = re.compile(r"(<{7,}|>{7,})(?: .*)?")


def find_conflicts(document: "Document") -> list[range]:
    """Return the numbers of the lines of each conflict, with those of its markers.

    A marker that has lost its partner counts too. A code block may show markers as an example, so one that holds
    them is no conflict.
    """
    examples = {number for code in document.code if code.closed for number in code.extent}
    conflicts = []
    opened_on = None
    for number, line in enumerate(document.lines, 1):
        if not _MARKER.fullmatch(line):
            continue
        if line.startswith(">"):
            conflicts.append(range(opened_on or number, number + 1))
            opened_on = None
        elif opened_on is None:
            opened_on = number
    if opened_on:
        conflicts.append(range(opened_on, opened_on + 1))
    return [lines for lines in conflicts if lines[0] not in examples or lines[-1] not in examples]


def conflict_problem(lines: range) -> Problem:
    return Problem(lines.start, "a merge conflict is left unresolved here; keep one side and take the markers out")


def first_conflict(text: str) -> Problem | None:
    """Return the first merge conflict in a text, as a problem. Raises Unreadable past the parser's limits."""
    if "<<<<<<<" not in text and ">>>>>>>" not in text:
        return None
    from hygiene.documents.markdown import parse

    conflicts = find_conflicts(parse(text, allow_long_blocks=True))
    return conflict_problem(conflicts[0]) if conflicts else None
