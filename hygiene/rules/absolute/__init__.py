"""Finds the orders that allow no other way and state no condition."""

import re
from collections.abc import Iterator

from hygiene.documents.blocks import Block, Document
from hygiene.rules.model import Absolute, Kind


def find_absolutes(document: Document) -> Iterator[tuple[Block, Absolute]]:
    for block in document.blocks:
        text = block.inline.text
        order = re.search(r"(?i)(?:^|(?<=\. ))(never|do not|don't|always) (?:use (\S+[^\s.,;])|[^.;]+)", text)
        if order and not re.search(r"(?i)\b(unless|until|except|if|when)\b", text):
            kind: Kind = "perishable" if order[2] else "safety" if "secret" in text else "convention"
            bans = order[1].lower() != "always"
            yield block, Absolute(kind, block.span(*order.span()), text.strip(), bans, (order[2] or "").strip("`"))
