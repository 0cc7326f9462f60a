"""Walks a document's blocks, and reads each in the light of the blocks around it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hygiene.documents.blocks import Block, Document
from hygiene.rules.absolute.exceptions import is_limited, limits_parent
from hygiene.rules.absolute.kinds import Surroundings, judge
from hygiene.rules.absolute.lead_ins import NO_LEAD_IN, LeadIn, LeadIns, inherited_order, marked_order
from hygiene.rules.absolute.orders import Order, find_orders, scope_of
from hygiene.rules.absolute.packages import MentionedPackages
from hygiene.rules.absolute.prose import Prose
from hygiene.rules.absolute.sentences import Sentence
from hygiene.rules.absolute.versions import held_version
from hygiene.rules.issues import linked_issue
from hygiene.rules.model import Absolute

_CONTENTS_ENTRY = re.compile(r"\[[^\]]*\]\(#[^)]*\)$")
_COMMAND_OPTION = re.compile(r"[|* ]*`--?\w[^`]*`[* ]*[-:|]")


class Safeguard(NamedTuple):
    """A sentence that gives a safety order."""

    line: int
    sentence: str
    mixed: bool  # it gives an order of another kind too


def find_absolutes(document: Document) -> Iterator[tuple[Block, Absolute]]:
    """Each sentence that holds an absolute order with no condition, in the document's order."""
    prose = Prose(document)
    return absolutes_in(prose, LeadIns(prose))


def absolutes_in(prose: Prose, lead_ins: LeadIns) -> Iterator[tuple[Block, Absolute]]:
    """What `find_absolutes` finds, for a caller that has more to ask of the same sentences."""
    packages = MentionedPackages(prose.document)
    for block in prose.document.blocks:
        lead_in = lead_ins.over(block)
        may_give_orders = block in prose.candidates or lead_in.gives_orders
        if may_give_orders and not _only_documents(block):
            for absolute in _read_block(block, lead_in, prose, lead_ins):
                yield block, packages.reclassify(absolute)


def find_safeguards(document: Document) -> Iterator[Safeguard]:
    """Every safety order, in the document's order.

    Unlike `find_absolutes`, it includes those that state a condition or share their sentence with another order.
    """
    prose = Prose(document)
    for block in document.blocks:
        if block not in prose.candidates:
            continue
        for sentence in prose.sentences(block):
            orders = find_orders(sentence)
            if _has_safety_order(sentence, orders):
                worst = judge(sentence, orders)
                yield Safeguard(worst.span.line, worst.sentence, mixed=worst.kind != "safety")


def _only_documents(block: Block) -> bool:
    """Whether it is a table's header, an entry in a table of contents or a command's option. These give no rule."""
    if block.kind == "row" and block.header is None:
        return True
    return bool(_CONTENTS_ENTRY.match(block.text) or _COMMAND_OPTION.match(block.text))


def _read_block(block: Block, lead_in: LeadIn, prose: Prose, lead_ins: LeadIns) -> Iterator[Absolute]:
    """The absolute orders in one block."""
    sentences = prose.sentences(block)
    governors = _governors(sentences, lead_in)
    orders = [_orders_in(sentence, governor, lead_ins) for sentence, governor in zip(sentences, governors, strict=True)]
    if not any(orders) or lead_ins.limit(block):
        return
    if any(limits_parent(prose.sentences(child)) for child in block.children):
        return
    with_sub_items = sentences + [sentence for child in block.children for sentence in prose.sentences(child)]
    for index, sentence in enumerate(sentences):
        unconditional = [order for order in orders[index] if not is_limited(order, sentences, index)]
        if unconditional:
            governor = governors[index]
            surroundings = Surroundings(with_sub_items, _neighbours(sentences, orders, index), governor.sentence)
            absolute = judge(sentence, unconditional, surroundings)
            is_inherited = governor.gives_orders and not unconditional[0].form
            yield absolute._replace(inherited=is_inherited, issue=linked_issue(block))


def _governors(sentences: list[Sentence], lead_in: LeadIn) -> list[LeadIn]:
    """The lead-in of each sentence. A block's lead-in governs only its first sentence, or the first in one column."""
    governed = next((sentence for sentence in sentences if sentence.column == lead_in.column), None)
    return [lead_in if sentence is governed else NO_LEAD_IN for sentence in sentences]


def _neighbours(sentences: list[Sentence], orders: list[list[Order]], index: int) -> list[Sentence]:
    """The sentences after and before this one that give no order of their own, and so may give its reason."""
    nearby = [near for near in (index + 1, index - 1) if 0 <= near < len(sentences)]
    return [sentences[near] for near in nearby if not orders[near]]


def _orders_in(sentence: Sentence, lead_in: LeadIn, lead_ins: LeadIns) -> list[Order]:
    """A sentence's own orders, after any that a ban mark or its lead-in makes of it."""
    orders = find_orders(sentence)
    if any(order.form == "holds" for order in orders) and not held_version(sentence):
        orders = [order for order in orders if order.form != "holds"]
    has_fragments = any(order.form == "fragments" for order in orders)
    if has_fragments and not lead_in.force and lead_ins.states_facts(sentence.block):
        orders = [order for order in orders if order.form != "fragments"]
    opens_with_order = bool(orders) and orders[0].start == 0
    if not opens_with_order and (implied := _implied_order(sentence, lead_in, lead_ins)):
        orders.insert(0, implied)
    if orders and lead_ins.only_introduces(sentence):
        return []
    return orders


def _implied_order(sentence: Sentence, lead_in: LeadIn, lead_ins: LeadIns) -> Order | None:
    """The order that a ban mark, or else the lead-in, makes of the whole sentence."""
    marked = marked_order(sentence)
    if marked and not lead_ins.under_description(sentence.block) and not lead_ins.is_caption(sentence.block):
        return marked
    return inherited_order(sentence, lead_in)


def _has_safety_order(sentence: Sentence, orders: list[Order]) -> bool:
    if any(judge(sentence, [order]).kind == "safety" for order in orders):
        return True
    # In "Never use Gulp and never commit secrets" each order reaches over the other, so both read as perishable.
    return len(orders) > 1 and any(sentence.has("kinds.safety", scope_of(sentence, order)) for order in orders)
