"""Walks a document's blocks, and reads each in the light of the blocks around it."""

import re
from collections.abc import Iterator

from hygiene.documents.blocks import Block, Document
from hygiene.rules.absolute.conditions import is_limited, limits_parent
from hygiene.rules.absolute.kind import judge
from hygiene.rules.absolute.lead_ins import LeadIn, LeadIns, inherited_order, marked_order
from hygiene.rules.absolute.orders import Order, find_orders
from hygiene.rules.absolute.prose import Prose
from hygiene.rules.absolute.sentences import Sentence
from hygiene.rules.model import Absolute

_REFERENCE = re.compile(r"\[[^\]]*\]\(#[^)]*\)$|[|* ]*`--?\w[^`]*`[* ]*[-:|]")


def find_absolutes(document: Document) -> Iterator[tuple[Block, Absolute]]:
    """Each sentence that holds an absolute order with no condition, in the document's order."""
    prose = Prose(document)
    lead_ins = LeadIns(document, prose)
    for block in document.blocks:
        above = lead_ins.over(block)
        if (block in prose.candidates or above.orders) and not _is_reference(block):
            for absolute in _read(block, above, prose, lead_ins):
                yield block, absolute


def _is_reference(block: Block) -> bool:
    """A table's header, an entry in a table of contents or a command's option gives no rule, whatever its words."""
    return (block.kind == "row" and block.header is None) or bool(_REFERENCE.match(block.text))


def _read(block: Block, above: LeadIn, prose: Prose, lead_ins: LeadIns) -> Iterator[Absolute]:
    sentences = prose.sentences(block)
    heir = next((sentence for sentence in sentences if sentence.cell == above.column), None)
    found = [_orders(sentence, above.force if sentence is heir else "", lead_ins) for sentence in sentences]
    if not any(found) or lead_ins.limit(block):
        return
    if any(limits_parent(prose.sentences(child)) for child in block.children):
        return
    for index, sentence in enumerate(sentences):
        if free := [order for order in found[index] if not is_limited(order, sentences, index)]:
            # A neighbour that gives no order of its own may give this one's reason.
            context = [sentences[near] for near in (index + 1, index - 1) if 0 <= near < len(found) and not found[near]]
            absolute = judge(sentence, free, context, above.sentence if sentence is heir else None)
            package = next((name for name in absolute.names if name in prose.packages), "")
            yield absolute._replace(kind="perishable", technology=package, names=()) if package else absolute


def _orders(sentence: Sentence, force: str, lead_ins: LeadIns) -> list[Order]:
    block = sentence.block
    own = find_orders(sentence)
    if any(order.form == "fragments" for order in own) and not force and (block.header or lead_ins.describe(block)):
        own = [order for order in own if order.form != "fragments"]
    if not (own and own[0].start == 0):
        if (marked := marked_order(sentence)) and not lead_ins.describe(block) and not lead_ins.is_caption(block):
            own.insert(0, marked)
        elif inherited := inherited_order(sentence, force):
            own.insert(0, inherited)
    return [] if own and lead_ins.hands_on(sentence) else own
