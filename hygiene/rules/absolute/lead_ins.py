"""What a heading, a lead-in, a column's header or a ban mark does to the block under it."""

from itertools import pairwise
from typing import NamedTuple

from hygiene.documents.blocks import Block, Document
from hygiene.languages.words import MARKS
from hygiene.rules.absolute.conditions import limits_items
from hygiene.rules.absolute.orders import Order, advises, find_orders, instructs
from hygiene.rules.absolute.prose import Prose
from hygiene.rules.absolute.sentences import BAN_MARKS, PRAISE_MARKS, Sentence

_FORCES = ("bans", "demands", "duties")
_LONGEST_TITLE = 60
_LONGEST_CAPTION = 3  # words, of a title whose force is its mark: "❌ Bad"


class LeadIn(NamedTuple):
    force: str = ""  # the list under [lead_ins] that its words are in
    sentence: Sentence | None = None
    column: int = 0  # the cell of each row that it governs

    @property
    def orders(self) -> bool:
        return self.force in _FORCES


_NONE = LeadIn()


class LeadIns:
    def __init__(self, document: Document, prose: Prose) -> None:
        self._prose = prose
        self._introducers = {block.lead_in for block in document.blocks}
        self._previous = {later: earlier for earlier, later in pairwise(document.blocks)}
        self._captions = {code.lead_in for code in document.code}
        self._known: dict[Block | None, LeadIn] = {None: _NONE}
        self._wrappers: dict[str, Block] = {}
        self._limiting: dict[Block | None, bool] = {None: False}

    def over(self, block: Block) -> LeadIn:
        """The lead-in that makes an order of this item or row, if any."""
        direct, heading = block.lead_in, block.heading
        for source in (block.header, direct):
            if source in self._prose.candidates and (found := self._read(source)).orders:
                return found
        if block.wrapper and block.kind == "item" and not (direct and direct.wrapper == block.wrapper):
            return self._read_wrapper(block.wrapper)
        # A heading's ban reaches past an opening remark, but not past a lead-in of the list's own.
        follows_heading = direct and direct.kind == "paragraph" and self._previous.get(direct) is heading
        if follows_heading and heading in self._prose.candidates and self._read(heading).force == "bans":
            return _NONE if self._read(direct).sentence else self._read(heading)
        return _NONE

    def limit(self, block: Block) -> bool:
        """Whether the lead-in of its list, or of a list around that, states a condition."""
        if block.lead_in not in self._limiting:
            sentence = self._read(block.lead_in).sentence
            self._limiting[block.lead_in] = sentence is not None and limits_items(sentence)
        return self._limiting[block.lead_in] or (block.parent is not None and self.limit(block.parent))

    def describe(self, block: Block) -> bool:
        """Whether it stands where "No X" states a fact, as under "Limitations"."""
        return any(self._read(source).force == "descriptions" for source in (block.lead_in, block.heading))

    def is_caption(self, block: Block) -> bool:
        return block.kind == "paragraph" and block in self._captions

    def hands_on(self, sentence: Sentence) -> bool:
        """Whether its force goes to the items or the example below, so that it is no rule itself."""
        block = sentence.block
        may_introduce = block in self._introducers or block.kind == "heading" or block in self._captions
        if not may_introduce or (found := self._read(block)).sentence is not sentence:
            return False
        if block in self._introducers and found.orders:
            return found.force != "duties" or block.kind == "heading"
        return bool(sentence.find("lead_ins.bare"))

    def _read_wrapper(self, name: str) -> LeadIn:
        """The name of a tag such as <never_do> is a heading of sorts."""
        if name not in self._wrappers:
            self._wrappers[name] = Block("heading", name.replace("_", " ").replace("-", " "), 1, [0])
        found = self._read(self._wrappers[name])
        return found if found.orders else _NONE

    def _read(self, block: Block | None) -> LeadIn:
        if block and block not in self._known:
            sentences = self._prose.sentences(block)
            self._known[block] = _read_header(sentences) if block.kind == "row" else _read_lead_in(block, sentences)
        return self._known[block]


def _read_header(cells: list[Sentence]) -> LeadIn:
    return next((LeadIn("bans", cell, cell.cell) for cell in cells if _force(cell, True) == "bans"), _NONE)


def _read_lead_in(block: Block, sentences: list[Sentence]) -> LeadIn:
    if not sentences:
        return _NONE
    last = sentences[-1]
    is_short = len(sentences) == 1 and len(last.text) <= _LONGEST_TITLE and last.text[-1] not in ".。"
    is_title = block.kind == "heading" or is_short
    introduces = is_title or last.words[-1] == ":" or last.find("lead_ins.pointers")
    return LeadIn(_force(last, is_title), last) if introduces else _NONE


def _force(sentence: Sentence, is_title: bool) -> str:
    if sentence.find("lead_ins.lookalikes"):
        return ""
    for force in ("bans", "demands"):
        if sentence.find(f"lead_ins.{force}"):
            return force
    if sentence.find("lead_ins.pointers"):
        for order in find_orders(sentence)[-1:]:
            if order.form in ("bans", "demands"):
                return "bans" if order.bans else "duties"
    if not is_title:
        return ""
    if sentence.text[0] in BAN_MARKS and len(sentence.words) <= _LONGEST_CAPTION and not _is_status(sentence):
        return "bans"
    return next((force for force in ("duties", "descriptions") if sentence.find(f"lead_ins.{force}")), "")


def inherited_order(sentence: Sentence, force: str) -> Order | None:
    """The order that an item's first sentence becomes under a lead-in of this force."""
    if not force or sentence.asks or sentence.text[0] in (PRAISE_MARKS if force == "bans" else BAN_MARKS):
        return None
    if sentence.find("lead_ins.remarks", range(1)):
        return None
    whole = range(len(sentence.words))
    if force != "bans" and (
        advises(sentence, sentence.part(0)) or (force == "duties" and not instructs(sentence, whole))
    ):
        return None
    return _whole_sentence(sentence, force == "bans")


def marked_order(sentence: Sentence) -> Order | None:
    """The ban that a mark such as ❌ makes of a sentence, unless it captions an example or reports a status."""
    if sentence.text[0] not in BAN_MARKS or sentence.block.kind in ("heading", "row") or sentence.words[-1] == ":":
        return None
    if not sentence.opens_line or _is_status(sentence) or sentence.find("lead_ins.captions"):
        return None
    return _whole_sentence(sentence, True)


def _whole_sentence(sentence: Sentence, bans: bool) -> Order | None:
    """An order that starts at its first word. A cell that holds only a dash has none."""
    return next((Order(index, index, bans) for index, word in enumerate(sentence.words) if word not in MARKS), None)


def _is_status(sentence: Sentence) -> bool:
    return bool(sentence.find("lead_ins.statuses"))
