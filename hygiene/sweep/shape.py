"""What a document says, apart from where. Taking a rule out or putting one in must leave the rest saying the same."""

import re
from collections.abc import Container

from hygiene.documents.blocks import Block, Document
from hygiene.rules.directives import read_directives

Shape = list[tuple[object, ...]]
LINK_TARGET = re.compile(r" {0,3}(\[[^\[\]]+\]):\s*\S")


def shape(document: Document, without: Container[int] = ()) -> Shape:
    """A document's contents, with no line numbers, for comparing. What starts on a line in `without` is left out."""
    leases = read_directives(document).leases
    front_matter = tuple(document.lines[: document.body_line - 1])
    blocks: Shape = [
        (block.kind, block.text, *_context(block), len(leases.get(block, ())))
        for block in document.blocks
        if block.line not in without
    ]
    code: Shape = [(code.text.strip(),) for code in document.code if code.line not in without]
    comments: Shape = [(comment.text,) for comment in document.comments if comment.span.line not in without]
    problems: Shape = [(cause,) for line, cause in document.problems if line not in without]
    return [front_matter, *blocks, *code, *comments, *problems]


def _context(block: Block) -> list[str]:
    """The words of the list item, the heading and the table header that a block stands under."""
    if LINK_TARGET.match(block.text):
        return []  # it means the same anywhere
    return [outer.text if outer else "" for outer in (block.parent, block.heading, block.header)]


def is_blank(line: str) -> bool:
    """Whether a line holds nothing but the markers of a quote."""
    return not line.strip(" \t>")


def wider_gap(one: list[str], other: list[str]) -> list[str]:
    """The run of blank lines that parts its neighbours more. An empty line parts more than a lone `>` does."""

    def width(gap: list[str]) -> tuple[bool, int]:
        return any(not line.strip() for line in gap), len(gap)

    return max(one, other, key=width)
