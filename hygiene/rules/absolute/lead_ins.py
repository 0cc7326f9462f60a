"""What a heading, a lead-in, a column's header or a ban mark does to the block under it."""

from typing import NamedTuple

from hygiene.documents.blocks import Block
from hygiene.rules.absolute.conditions import has_condition
from hygiene.rules.absolute.orders import Order, advises, find_orders, instructs
from hygiene.rules.absolute.sentences import BAN_MARKS, PRAISE_MARKS, Sentence

LISTS = ("bans", "demands", "duties", "descriptions")
_LONGEST_TITLE = 60


class LeadIn(NamedTuple):
    force: str = ""  # the list under [lead_ins] that its words are in
    conditional: bool = False
    sentence: Sentence | None = None

    @property
    def orders(self) -> bool:
        return self.force in ("bans", "demands", "duties")


def read_lead_in(block: Block, sentences: list[Sentence]) -> LeadIn:
    if not sentences:
        return LeadIn()
    last = sentences[-1]
    is_title = block.kind == "heading" or (len(sentences) == 1 and _looks_like_title(last))
    if not is_title and last.words[-1] != ":":
        return LeadIn()
    force = force_of(last, range(len(last.words)), is_title)
    return LeadIn(force, has_condition(last) or (last.words[-1] == ":" and _leaves_out(last)), last)


def _looks_like_title(sentence: Sentence) -> bool:
    return len(sentence.text) <= _LONGEST_TITLE and sentence.text[-1] not in ".。"


def _leaves_out(sentence: Sentence) -> bool:
    """ "Never do these without asking:"."""
    return bool(sentence.language["conditions.exceptions_to_bans"].find(sentence.words))


def force_of(sentence: Sentence, within: range, is_title: bool) -> str:
    language, words = sentence.language, sentence.words
    if language["lead_ins.lookalikes"].find(words, within):
        return ""
    for name in LISTS if is_title else LISTS[:2]:
        if language[f"lead_ins.{name}"].find(words, within):
            return name
    if (
        is_title
        and len(within) <= 3
        and sentence.written(within.start, within.stop)
        and _starts_with(sentence, BAN_MARKS)
    ):
        return "bans"
    if language["lead_ins.pointers"].find(words, within) and (orders := find_orders(sentence)):
        return {"bans": "bans", "demands": "demands"}.get(orders[-1].form, "")
    return ""


def inherited_order(sentence: Sentence, force: str, position: int = 0) -> Order | None:
    """The order that an item's first sentence becomes under a lead-in of this force."""
    part = sentence.part(position)
    if sentence.asks or not part or _starts_with(sentence, PRAISE_MARKS if force == "bans" else BAN_MARKS):
        return None
    if sentence.language["lead_ins.remarks"].find(sentence.words, range(position, position + 1)):
        return None
    if force == "bans":
        return Order(position, position, True)
    whole = range(position, len(sentence.words))
    if advises(sentence, part) or (force == "duties" and not instructs(sentence, whole)):
        return None
    return Order(position, position, False)


def marked_order(sentence: Sentence) -> Order | None:
    """The ban that a mark such as ❌ makes of a sentence, unless it captions an example or reports a status."""
    if not _starts_with(sentence, BAN_MARKS) or sentence.block.kind in ("heading", "row") or sentence.words[-1] == ":":
        return None
    if sentence.language["lead_ins.statuses"].find(sentence.words):
        return None
    return Order(0, 0, True)


def _starts_with(sentence: Sentence, marks: str) -> bool:
    return sentence.text[0] in marks
