"""Walks a document's blocks, and reads each in the light of the blocks around it."""

from collections.abc import Iterator
from functools import cache

from hygiene.documents.blocks import Block, Document
from hygiene.rules.absolute import lead_ins, orders
from hygiene.rules.absolute.conditions import has_exception, is_conditional, qualifies_earlier_rule
from hygiene.rules.absolute.kind import judge
from hygiene.rules.absolute.language import Chooser, load, plain_words, signs
from hygiene.rules.absolute.lead_ins import LeadIn, force_of, inherited_order, marked_order, read_lead_in
from hygiene.rules.absolute.orders import Order, find_orders
from hygiene.rules.absolute.sentences import BAN_MARKS, Sentence, split_sentences
from hygiene.rules.absolute.words import BAR
from hygiene.rules.model import Absolute


def find_absolutes(document: Document) -> Iterator[tuple[Block, Absolute]]:
    """Each sentence that holds an absolute order with no condition, in the document's order."""
    finder = _Finder(document)
    for block in document.blocks:
        for absolute in finder.absolutes(block):
            yield block, absolute


@cache
def _english_cues() -> frozenset[str]:
    keys = [f"orders.{name}" for name in orders.LISTS] + [f"lead_ins.{name}" for name in lead_ins.LISTS[:3]]
    return frozenset(word for key in keys for word in load()[key].first_words)


class _Finder:
    def __init__(self, document: Document) -> None:
        words = {block: plain_words(block.text) for block in document.blocks}
        foreign = {block for block in words if signs().foreign(block.text, words[block])}
        self.chooser = Chooser(" ".join(block.text for block in words) if foreign else "")
        self.candidates = {
            block
            for block in words
            if block in foreign or not self.chooser.mostly_english or _has_cue(block.text, words[block])
        }
        self.introducers = {block.lead_in for block in words}
        self.before = dict(zip(document.blocks[1:], document.blocks, strict=False))
        self._sentences: dict[Block, list[Sentence]] = {}
        self._lead_ins: dict[Block, LeadIn] = {}

    def sentences(self, block: Block) -> list[Sentence]:
        if block not in self._sentences:
            self._sentences[block] = split_sentences(block, self.chooser)
        return self._sentences[block]

    def lead_in(self, block: Block | None) -> LeadIn:
        if block is None:
            return LeadIn()
        if block not in self._lead_ins:
            self._lead_ins[block] = read_lead_in(block, self.sentences(block))
        return self._lead_ins[block]

    def absolutes(self, block: Block) -> Iterator[Absolute]:
        above = self.forceful_lead_in(block)
        if not (block in self.candidates or above.orders or block.header in self.candidates):
            return
        if block.kind == "row" and block.header is None:
            return
        sentences = self.sentences(block)
        found = [self.orders(sentence, above if index == 0 else LeadIn()) for index, sentence in enumerate(sentences)]
        if not any(found) or above.conditional or self.is_limited(block):
            return
        for index, sentence in enumerate(sentences):
            later = sentences[index + 1 :]
            if free := [order for order in found[index] if not _is_limited(sentence, order, later)]:
                near = [sentences[i] for i in (index + 1, index - 1) if 0 <= i < len(found) and not found[i]]
                yield judge(sentence, free, near + ([above.sentence] if above.sentence else []))

    def forceful_lead_in(self, block: Block) -> LeadIn:
        """The lead-in that makes an order of this item, be it the heading over a paragraph that does not."""
        direct = block.lead_in
        if direct in self.candidates and (found := self.lead_in(direct)).orders:
            return found
        heading = block.heading
        if direct and direct.kind == "paragraph" and heading in self.candidates and self.before.get(direct) is heading:
            found = self.lead_in(heading)
            if found.force == "bans" and not self.lead_in(direct).sentence:
                return found
        return LeadIn()

    def orders(self, sentence: Sentence, above: LeadIn) -> list[Order]:
        block = sentence.block
        if self.hands_on(sentence):
            return []
        own = find_orders(sentence)
        if any(order.form == "fragments" for order in own) and self.is_description(block):
            own = [order for order in own if order.form != "fragments"]
        if own and (own[0].start <= 1 or not above.orders):
            return own
        if marked := marked_order(sentence):
            return own if self.is_description(block, "") else [marked]
        if block.header:
            inherited = self.column_order(sentence, block.header, above)
        else:
            inherited = inherited_order(sentence, above.force) if above.orders else None
        return [inherited, *own] if inherited else own

    def hands_on(self, sentence: Sentence) -> bool:
        """Whether its force goes to the items below it, or to nothing, and it holds no rule itself."""
        block = sentence.block
        if sentence is not self.sentences(block)[-1] or block.kind == "row":
            return False
        found = self.lead_in(block)
        if block in self.introducers:
            return found.force in ("bans", "demands") or (found.orders and block.kind == "heading")
        is_caption = block.kind == "heading" or sentence.words[-1] == ":" or len(sentence.words) <= 2
        bare = sentence.language["lead_ins.bare"].find(sentence.words)
        return is_caption and bool(bare) and found.sentence is not None

    def column_order(self, sentence: Sentence, header: Block, above: LeadIn) -> Order | None:
        """A row is a ban if it has words in a column headed "Avoid", or its table stands under such a title."""
        if sentence is not self.sentences(sentence.block)[0]:
            return None
        cells = _cell_starts(sentence)
        titles = header.inline.cells() if header in self.candidates else []
        for position, (start, end) in zip(cells, titles, strict=False):
            for title in self.sentences(header):
                within = [i for i in range(len(title.words)) if start <= title.offsets(i)[0] < end]
                if within and force_of(title, range(within[0], within[-1] + 1), True) == "bans":
                    return inherited_order(sentence, "bans", position)
        return inherited_order(sentence, above.force, cells[0]) if above.orders and cells else None

    def is_description(self, block: Block, tables: str = "row") -> bool:
        """Whether it stands where "No X" states a fact: in a table, or under "Limitations"."""
        return block.kind == tables or any(
            self.lead_in(b).force == "descriptions" for b in (block.lead_in, block.heading)
        )

    def is_limited(self, block: Block) -> bool:
        """By the lead-in of its list, or of a list around that, or by a sub-item."""
        item: Block | None = block
        while item:
            if self.lead_in(item.lead_in).conditional:
                return True
            item = item.parent
        return any(
            qualifies_earlier_rule(sentence) for child in block.children for sentence in self.sentences(child)[:1]
        )


def _has_cue(text: str, words: list[str]) -> bool:
    return not _english_cues().isdisjoint(words) or (not text.isascii() and any(mark in text for mark in BAN_MARKS))


def _cell_starts(sentence: Sentence) -> list[int]:
    starts = [index + 1 for index, word in enumerate(sentence.words[:-1]) if word == BAR]
    return starts if sentence.block.text.startswith("|") else [0, *starts]


def _is_limited(sentence: Sentence, order: Order, later: list[Sentence]) -> bool:
    if is_conditional(sentence, order) or qualifies_earlier_rule(sentence, order.end):
        return True
    part = sentence.part(order.start)
    is_title = (
        part.start == 0 and sentence.block.text.startswith("**") and sentence.words[part.stop :][:1] in ([":"], ["—"])
    )
    return (is_title and has_exception(sentence, part.stop)) or any(map(qualifies_earlier_rule, later))
