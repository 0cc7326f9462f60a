"""A document's blocks as sentences, split only for the blocks that are worth it."""

from hygiene.documents.blocks import Block, Document
from hygiene.languages.detect import LanguageDetector, ascii_words
from hygiene.rules.absolute.packages import Packages
from hygiene.rules.absolute.sentences import BAN_MARKS, Sentence, split_sentences


class Prose:
    def __init__(self, document: Document) -> None:
        self.packages = Packages(document)
        self._chooser = LanguageDetector(" ".join([block.text for block in document.blocks]))
        self._sentences: dict[Block, list[Sentence]] = {}
        # The blocks that may hold an order, or lend force to others.
        self.candidates = set(filter(self._is_candidate, document.blocks))

    def sentences(self, block: Block) -> list[Sentence]:
        if block not in self._sentences:
            self._sentences[block] = split_sentences(block, self._chooser)
        return self._sentences[block]

    def _is_candidate(self, block: Block) -> bool:
        text = block.text
        words = ascii_words(text)
        if words or not self._chooser.is_english(text, words):
            return True
        return not text.isascii() and not BAN_MARKS.isdisjoint(text)
