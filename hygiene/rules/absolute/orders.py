"""The absolute orders in a sentence, told from descriptions and advice that use the same words."""

from typing import NamedTuple

from hygiene.rules.absolute.sentences import Sentence

LONGEST_PLAIN_ORDER = 40  # words; deep in a longer sentence, an order is a detail of something else
# The keys under [orders] whose phrases are orders. At one position the first wins.
FORMS = ("bans", "demands", "further_bans", "further_demands", "contrasts", "fragments", "holds")
# The keys under [lead_ins] whose phrases make orders of the items below them.
FORCES = ("bans", "demands", "duties")

_BANNING_FORMS = ("bans", "further_bans", "fragments")
_FORMS_THAT_NEED_AN_INSTRUCTION = ("further_bans", "further_demands", "contrasts")
_MOST_ORDERS = 8  # of one form in one sentence


class Order(NamedTuple):
    """The absolute words of an order. There are none, and no form, if a lead-in or a mark supplies the force."""

    start: int
    end: int
    bans: bool
    form: str
    phrase: str  # what found it

    @property
    def stands_alone(self) -> bool:
        """Whether its words make an order wherever they stand, as "never" and "must" do."""
        return self.form in ("bans", "demands")


def find_orders(sentence: Sentence) -> list[Order]:
    """The sentence's own orders, from left to right and without overlaps. A question has none."""
    if sentence.is_question:
        return []
    by_start: dict[int, Order] = {}
    for form in FORMS:
        for start, end, phrase in sentence.find(f"orders.{form}")[:_MOST_ORDERS]:
            if start not in by_start and _is_meant_as_order(sentence, start, form):
                by_start[start] = Order(start, end, form in _BANNING_FORMS, form, phrase)
    orders: list[Order] = []
    for order in sorted(by_start.values()):
        if not orders or order.start >= orders[-1].end:
            orders.append(order)
    return orders


def instructs(sentence: Sentence, part: range) -> bool:
    """Whether these words tell the reader to do something, and do not merely advise it."""
    return sentence.has("orders.instructions", part) and not sentence.has("orders.advice", part)


def scope_of(sentence: Sentence, order: Order) -> range:
    """The words that the order is about: its part of the sentence, less any reason or further instruction."""
    part = sentence.part(order.start)
    stop = part.stop
    # The object comes after the colon in "Never use: ...", and in an item that opens with a label.
    object_follows = order.end >= stop - 1 or not order.form
    if sentence.at(stop) == ":" and object_follows:
        stop = sentence.part(stop + 1).stop
    turns = [turn.start for turn in sentence.find("orders.turns", range(part.start, stop))]
    turn_before = max((turn for turn in turns if turn <= order.start), default=part.start)
    turn_after = min((turn for turn in turns if turn > order.end), default=stop)
    return range(turn_before, turn_after)


def _is_meant_as_order(sentence: Sentence, position: int, form: str) -> bool:
    """Whether the absolute words here are no description, reported speech or advice."""
    if sentence.covers("orders.lookalikes", position) or sentence.has("orders.reports", range(position)):
        return False
    if form not in _FORMS_THAT_NEED_AN_INSTRUCTION:
        return True
    if form == "contrasts" and position > 1 and sentence.at(position - 1) == "—":
        # In "Use X — not Y" the instruction stands before the dash.
        return instructs(sentence, sentence.part(position - 2))
    return instructs(sentence, sentence.part(position))
