"""A document's blocks as sentences, split only for the blocks that are worth it."""

from functools import cache, cached_property

from hygiene.documents.blocks import Block, Document
from hygiene.rules.absolute.language import Chooser, load, plain_words, signs
from hygiene.rules.absolute.orders import FORMS
from hygiene.rules.absolute.packages import named_packages
from hygiene.rules.absolute.sentences import BAN_MARKS, Sentence, split_sentences

FORCES = ("bans", "demands", "duties")


class Prose:
    def __init__(self, document: Document) -> None:
        words = {block: plain_words(block.text) for block in document.blocks}
        foreign = {block for block in words if signs().foreign(block.text, words[block])}
        self._chooser = Chooser(" ".join(block.text for block in words) if foreign else "")
        self._document = document
        self._sentences: dict[Block, list[Sentence]] = {}
        # The blocks that may hold an order, or lend force to others.
        self.candidates = set(words)
        if self._chooser.mostly_english:
            self.candidates = foreign | {block for block in words if _has_english_cue(block.text, words[block])}

    def sentences(self, block: Block) -> list[Sentence]:
        if block not in self._sentences:
            self._sentences[block] = split_sentences(block, self._chooser)
        return self._sentences[block]

    @cached_property
    def packages(self) -> set[str]:
        return named_packages(self._document)


@cache
def _english_cues() -> frozenset[str]:
    keys = [f"orders.{form}" for form in FORMS] + [f"lead_ins.{force}" for force in FORCES]
    return frozenset(max(plain_words(word), key=len) for key in keys for word in load()[key].first_words)


def _has_english_cue(text: str, words: list[str]) -> bool:
    return not _english_cues().isdisjoint(words) or (not text.isascii() and any(mark in text for mark in BAN_MARKS))
