"""A reference, first as a match in some text and then with its place in a file."""

import re
from typing import Literal, NamedTuple

from hygiene.documents.span import Span

# A `path` stands in prose, an `entry` in a diagram of folders, an `argument` in a command.
ReferenceKind = Literal[
    "link",
    "import",
    "path",
    "entry",
    "argument",
    "script",
    "version",
    "number",
    "pin",
    "release",
    "setting",
    "target",
    "library",
    "manager",
    "record",
    "symbol",
    "subcommand",
    "skill",
    "anchor",
    "line",
    "glob",
    "count",
]
CODE_SPAN = re.compile(r"`([^`\n]{1,200})`")
IN_SAMPLE = "sample"  # the detail of a symbol in a block of sample code
PATH_KINDS = ("link", "import", "path", "entry", "argument")
# A `target` is one of Cargo's.
# A `number` follows a name without the form of a version, a `pin` is a limit, and a `release` may be the project's own.
STACK_KINDS = ("script", "version", "number", "pin", "release", "setting", "target", "library", "manager")


class Mention(NamedTuple):
    """A reference in the text that was searched, before it has a place in the file."""

    kind: ReferenceKind
    target: str
    start: int
    end: int
    detail: str = ""


class Reference(NamedTuple):
    """Something outside the file that its text relies on."""

    kind: ReferenceKind
    target: str
    span: Span
    detail: str = ""  # the top of an entry's diagram, a script's folder, a version, an anchor, a number
    # The lines whose words say how it is meant; they are read only if it turns out to be gone.
    first_line: int = 0
    last_line: int = 0
    lead_in_line: int = 0
    heading_line: int = 0


def covered_offsets(ranges: list[tuple[int, int]]) -> set[int]:
    """Return every offset in the ranges. However they overlap, this takes no longer than the text's length."""
    covered: set[int] = set()
    reached = 0
    for start, end in sorted(ranges):
        covered.update(range(max(start, reached), end))
        reached = max(reached, end)
    return covered
