"""Every safety order, also one that states a condition or shares its sentence, which `find_absolutes` passes over."""

from collections.abc import Iterator
from typing import NamedTuple

from hygiene.documents.blocks import Document
from hygiene.rules.absolute.kind import judge
from hygiene.rules.absolute.orders import Order, find_orders, reach
from hygiene.rules.absolute.prose import Prose
from hygiene.rules.absolute.sentences import Sentence


class Safeguard(NamedTuple):
    line: int
    sentence: str
    mixed: bool  # the sentence gives an order of another kind too


def find_safeguards(document: Document) -> Iterator[Safeguard]:
    """In the document's order."""
    prose = Prose(document)
    blocks = (block for block in document.blocks if block in prose.candidates)
    for sentence in (sentence for block in blocks for sentence in prose.sentences(block)):
        orders = find_orders(sentence)
        if _guards(sentence, orders):
            worst = judge(sentence, orders, [], None)
            yield Safeguard(worst.span.line, worst.sentence, worst.kind != "safety")


def _guards(sentence: Sentence, orders: list[Order]) -> bool:
    if any(judge(sentence, [order], [], None).kind == "safety" for order in orders):
        return True
    # In "Never use Gulp and never commit secrets" each order reaches over the other, so both read as perishable.
    return len(orders) > 1 and any(sentence.find("kinds.safety", reach(sentence, order)) for order in orders)
