"""What a heading, a lead-in, a column's header or a ban mark does to the block under it."""

from itertools import pairwise
from typing import NamedTuple

from hygiene.documents.blocks import Block
from hygiene.languages.words import MARKS
from hygiene.rules.absolute.exceptions import limits_items
from hygiene.rules.absolute.orders import FORCES, Order, find_orders, instructs
from hygiene.rules.absolute.prose import Prose
from hygiene.rules.absolute.sentences import BAN_MARKS, PRAISE_MARKS, Sentence

_LONGEST_TITLE = 60  # characters
_LONGEST_MARKED_TITLE = 3  # words, of a title whose force is its mark: "❌ Bad"
_BAN_MARK = "a ban mark"  # stands for the phrase where a mark gives the force


class LeadIn(NamedTuple):
    """A sentence that introduces a list, a table's column or a section."""

    sentence: Sentence | None = None
    force: str = ""  # the key under [lead_ins] that its words are listed under
    phrase: str = ""  # what gave it that force
    column: int = 0  # the cell of each row that it governs

    @property
    def gives_orders(self) -> bool:
        """Whether it makes orders of what it introduces."""
        return self.force in FORCES


NO_LEAD_IN = LeadIn()


class LeadIns:
    """The lead-ins of one document, each of which is read once."""

    def __init__(self, prose: Prose) -> None:
        document = prose.document
        self._prose = prose
        self._introducers = {block.lead_in for block in document.blocks}
        self._captions = {code.lead_in for code in document.code}
        self._previous = {later: earlier for earlier, later in pairwise(document.blocks)}
        self._by_block: dict[Block, LeadIn] = {}
        self._by_tag: dict[str, LeadIn] = {}
        self._limiting: dict[Block | None, bool] = {}

    def over(self, block: Block) -> LeadIn:
        """The lead-in that makes an order of this item or row, if any."""
        direct = block.lead_in
        for source in (block.header, direct):
            if source in self._prose.candidates and self._read(source).gives_orders:
                return self._read(source)
        has_lead_in_inside_tag = direct is not None and direct.wrapper == block.wrapper
        if block.wrapper and block.kind == "item" and not has_lead_in_inside_tag:
            return self._read_tag(block.wrapper)
        return self._ban_in_heading(block)

    def shown_before(self, block: Block) -> str:
        """The words to show before an item or row: "Never:", after the lead-ins of the lists around its own."""
        sentence = self.over(block).sentence or self._introduction(block)
        if sentence is None:
            return ""
        words = " ".join(sentence.text.split()).rstrip(" .:：。")
        outer = self.shown_before(block.parent) if block.parent is sentence.block else ""
        return f"{outer} {words}:".lstrip()

    def limit(self, block: Block) -> bool:
        """Whether the lead-in of its list, or of a list around that, states a condition."""
        if block.lead_in not in self._limiting:
            sentence = self._read(block.lead_in).sentence
            self._limiting[block.lead_in] = sentence is not None and limits_items(sentence)
        return self._limiting[block.lead_in] or (block.parent is not None and self.limit(block.parent))

    def under_description(self, block: Block) -> bool:
        """Whether its lead-in or heading is a title such as "Limitations"."""
        return any(self._read(source).force == "descriptions" for source in (block.lead_in, block.heading))

    def states_facts(self, block: Block) -> bool:
        """Whether it stands where "No X" states a fact: in a table, or under a description."""
        return block.header is not None or self.under_description(block)

    def is_caption(self, block: Block) -> bool:
        """Whether it is the paragraph above a block of code."""
        return block.kind == "paragraph" and block in self._captions

    def only_introduces(self, sentence: Sentence) -> bool:
        """Whether its force goes to the items or the example below, so that it is no rule itself."""
        block = sentence.block
        has_items = block in self._introducers
        if not (has_items or block.kind == "heading" or block in self._captions):
            return False
        lead_in = self._read(block)
        if lead_in.sentence is not sentence:
            return False
        if has_items and lead_in.gives_orders:
            # "You must follow these steps:" is a rule in its own right.
            return lead_in.force != "duties" or block.kind == "heading"
        return sentence.has("lead_ins.bare")

    def _introduction(self, block: Block) -> Sentence | None:
        """The sentence above a list or table that runs on into it, whether or not it gives an order."""
        sentence = self._read(block.lead_in).sentence
        if sentence is None or block.kind not in ("item", "row"):
            return None
        return sentence if sentence.words[-1] == ":" or sentence.block is block.parent else None

    def _ban_in_heading(self, block: Block) -> LeadIn:
        """The heading's ban, which reaches past an opening remark, but not past a lead-in of the list's own."""
        remark, heading = block.lead_in, block.heading
        if remark is None or remark.kind != "paragraph" or self._previous.get(remark) is not heading:
            return NO_LEAD_IN
        if heading not in self._prose.candidates or self._read(heading).force != "bans":
            return NO_LEAD_IN
        return NO_LEAD_IN if self._read(remark).sentence else self._read(heading)

    def _read_tag(self, name: str) -> LeadIn:
        """The name of a tag such as <never_do>, read as a heading."""
        if name not in self._by_tag:
            lead_in = self._read(Block("heading", name.replace("_", " ").replace("-", " "), 1, [0]))
            self._by_tag[name] = lead_in if lead_in.gives_orders else NO_LEAD_IN
        return self._by_tag[name]

    def _read(self, block: Block | None) -> LeadIn:
        if block is None:
            return NO_LEAD_IN
        if block not in self._by_block:
            sentences = self._prose.sentences(block)
            self._by_block[block] = _read_header(sentences) if block.kind == "row" else _read_lead_in(block, sentences)
        return self._by_block[block]


def inherited_order(sentence: Sentence, lead_in: LeadIn) -> Order | None:
    """The order that an item's first sentence becomes under this lead-in."""
    if not lead_in.force or sentence.is_question:
        return None
    bans = lead_in.force == "bans"
    opposite_marks = PRAISE_MARKS if bans else BAN_MARKS
    if sentence.text[0] in opposite_marks or sentence.has("lead_ins.remarks", range(1)):
        return None
    if not bans and sentence.has("orders.advice", sentence.part(0)):
        return None
    if lead_in.force == "duties" and not instructs(sentence, range(len(sentence.words))):
        return None
    return _whole_sentence_order(sentence, bans, lead_in.phrase)


def marked_order(sentence: Sentence) -> Order | None:
    """The ban that a mark such as ❌ makes of a sentence, unless it captions an example or reports a status."""
    if sentence.text[0] not in BAN_MARKS or not sentence.opens_line:
        return None
    if sentence.block.kind in ("heading", "row") or sentence.words[-1] == ":":
        return None
    if sentence.has("lead_ins.statuses") or sentence.has("lead_ins.captions"):
        return None
    return _whole_sentence_order(sentence, bans=True, phrase=_BAN_MARK)


def _whole_sentence_order(sentence: Sentence, bans: bool, phrase: str) -> Order | None:
    """An order that starts at the sentence's first word. A cell that holds only a dash has none."""
    for position, word in enumerate(sentence.words):
        if word not in MARKS:
            return Order(position, position, bans, form="", phrase=phrase)
    return None


def _read_header(cells: list[Sentence]) -> LeadIn:
    """The first cell of a table's header that bans what is in its column."""
    for cell in cells:
        lead_in = _with_force(cell, is_title=True)
        if lead_in.force == "bans":
            return lead_in._replace(column=cell.column)
    return NO_LEAD_IN


def _read_lead_in(block: Block, sentences: list[Sentence]) -> LeadIn:
    """The block's last sentence, if it is a title, ends in a colon or points to what follows."""
    if not sentences:
        return NO_LEAD_IN
    last = sentences[-1]
    is_short = len(sentences) == 1 and len(last.text) <= _LONGEST_TITLE
    is_title = block.kind == "heading" or (is_short and not last.text.endswith((".", "。")))
    if is_title or last.words[-1] == ":" or last.has("lead_ins.pointers"):
        return _with_force(last, is_title)
    return NO_LEAD_IN


def _with_force(sentence: Sentence, is_title: bool) -> LeadIn:
    """The sentence as a lead-in, with the force that its words give it."""
    if sentence.has("lead_ins.lookalikes"):
        # "How it works" lends no force, but it does describe.
        description = _listed_under(sentence, "descriptions") if is_title else None
        return description or LeadIn(sentence)
    if upheld := sentence.find("lead_ins.upholds"):
        return LeadIn(sentence, "duties", upheld[0].phrase)
    lead_in = _listed_under(sentence, "bans", "demands") or _pointing_order(sentence)
    if not lead_in and is_title:
        lead_in = _marked_title(sentence) or _listed_under(sentence, "duties", "descriptions")
    return lead_in or LeadIn(sentence)


def _listed_under(sentence: Sentence, *forces: str) -> LeadIn | None:
    """The lead-in of the first of these forces whose words the sentence has."""
    for force in forces:
        if matches := sentence.find(f"lead_ins.{force}"):
            return LeadIn(sentence, force, matches[0].phrase)
    return None


def _pointing_order(sentence: Sentence) -> LeadIn | None:
    """The lead-in that an order such as "Never do any of the following" is."""
    orders = find_orders(sentence) if sentence.has("lead_ins.pointers") else []
    if not orders or not orders[-1].stands_alone:
        return None
    return LeadIn(sentence, "bans" if orders[-1].bans else "duties", orders[-1].phrase)


def _marked_title(sentence: Sentence) -> LeadIn | None:
    """The ban that a short title such as "❌ Bad" is."""
    is_marked = sentence.text[0] in BAN_MARKS and len(sentence.words) <= _LONGEST_MARKED_TITLE
    if is_marked and not sentence.has("lead_ins.statuses"):
        return LeadIn(sentence, "bans", _BAN_MARK)
    return None
