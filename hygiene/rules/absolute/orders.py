"""The absolute orders in a sentence, told from descriptions and advice that use the same words."""

from typing import NamedTuple

from hygiene.rules.absolute.sentences import Sentence

# Each list of phrases under [orders], and whether its orders ban. At one position the first list wins.
_BANS = {"bans": True, "demands": False, "further_bans": True, "further_demands": False}
_BANS |= {"contrasts": False, "fragments": True}
_MOST_ORDERS = 8  # of one form in one sentence
_NEED_AN_INSTRUCTION = ("further_bans", "further_demands", "contrasts")


class Order(NamedTuple):
    """Its absolute words; none, if a lead-in or a mark supplies the force."""

    start: int
    end: int
    bans: bool
    form: str = ""  # the list that its words are in


def find_orders(sentence: Sentence) -> list[Order]:
    if sentence.asks:
        return []
    found: dict[int, Order] = {}
    for form, bans in _BANS.items():
        for start, end, _ in sentence.find(f"orders.{form}")[:_MOST_ORDERS]:
            if start not in found and _is_order(sentence, start, form):
                found[start] = Order(start, end, bans, form)
    orders: list[Order] = []
    for order in sorted(found.values()):
        if not orders or order.start >= orders[-1].end:
            orders.append(order)
    return orders


def _is_order(sentence: Sentence, position: int, form: str) -> bool:
    if sentence.covers("orders.lookalikes", position) or sentence.find("orders.reports", range(position)):
        return False
    # In "Use X — not Y" the instruction stands before the dash.
    follows_dash = form == "contrasts" and position > 1 and sentence.words[position - 1] == "—"
    return form not in _NEED_AN_INSTRUCTION or instructs(sentence, sentence.part(position - 2 * follows_dash))


def instructs(sentence: Sentence, part: range) -> bool:
    """Whether these words tell the reader to do something, and do not merely advise it."""
    return bool(sentence.find("orders.instructions", part)) and not advises(sentence, part)


def advises(sentence: Sentence, part: range) -> bool:
    return bool(sentence.find("orders.advice", part))


def reach(sentence: Sentence, order: Order) -> range:
    """The words that the order is about: its part of the sentence, less any reason or further instruction."""
    words = sentence.words
    part = sentence.part(order.start)
    stop = part.stop
    if words[stop : stop + 1] == [":"] and (order.end >= stop - 1 or not order.form):
        stop = sentence.part(stop + 1).stop  # "Never use: ...", or an item's label
    turns = sentence.find("orders.turns", range(part.start, stop))
    start = max((turn.start for turn in turns if turn.start <= order.start), default=part.start)
    return range(start, min((turn.start for turn in turns if turn.start > order.end), default=stop))
