"""What a document says, apart from where. Taking a rule out or putting one in must leave the rest saying the same."""

import re
from collections.abc import Container

from hygiene.documents.blocks import Block, Document
from hygiene.rules.directives import read_directives

Shape = list[tuple[object, ...]]
LINK_TARGET = re.compile(r" {0,3}(\[[^\[\]]+\]):\s*\S")


def shape(document: Document, without: Container[int] = ()) -> Shape:
    """Of all that does not start on one of the lines."""
    leases = read_directives(document).leases
    blocks: Shape = [
        (block.kind, block.text, *_setting(block), len(leases.get(block, ())))
        for block in document.blocks
        if block.line not in without
    ]
    code: Shape = [(code.text.strip(),) for code in document.code if code.line not in without]
    comments: Shape = [(comment.text,) for comment in document.comments if comment.span.line not in without]
    problems: Shape = [(cause,) for line, cause in document.problems if line not in without]
    return [tuple(document.lines[: document.body_line - 1]), *blocks, *code, *comments, *problems]


def _setting(block: Block) -> list[str]:
    """A link's target means the same under any heading."""
    around = () if LINK_TARGET.match(block.text) else (block.parent, block.heading, block.header)
    return [other.text if other else "" for other in around]


def is_blank(line: str) -> bool:
    return not line.strip(" \t>")
