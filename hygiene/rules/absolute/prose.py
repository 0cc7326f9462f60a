"""A document's blocks as sentences, split only for the blocks that are worth it."""

from functools import cache

from hygiene.documents.blocks import Block, Document
from hygiene.languages.detect import LanguageDetector, ascii_words
from hygiene.languages.loader import ENGLISH
from hygiene.languages.phrasebook import phrasebook
from hygiene.rules.absolute.orders import FORCES, FORMS
from hygiene.rules.absolute.sentences import BAN_MARKS, Sentence, split_sentences


class Prose:
    """The sentences of one document. `candidates` are the blocks that may hold an order, or lend force to others."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._detector = LanguageDetector(" ".join([block.text for block in document.blocks]))
        self._sentences: dict[Block, list[Sentence]] = {}
        self.candidates = set(filter(self._is_candidate, document.blocks))

    def sentences(self, block: Block) -> list[Sentence]:
        """The block's sentences, which are the same objects each time."""
        if block not in self._sentences:
            self._sentences[block] = split_sentences(block, self._detector)
        return self._sentences[block]

    def _is_candidate(self, block: Block) -> bool:
        text = block.text
        words = ascii_words(text)
        if not _english_cues().isdisjoint(words) or not self._detector.is_english(text, words):
            return True
        return not text.isascii() and not BAN_MARKS.isdisjoint(text)


@cache
def _english_cues() -> frozenset[str]:
    """Words of which every English order and forceful lead-in has one, as `ascii_words` splits them."""
    keys = [f"orders.{form}" for form in FORMS] + [f"lead_ins.{force}" for force in FORCES]
    openings: set[str] = set()
    for key in keys:
        first_words = phrasebook(ENGLISH)[key].first_words
        openings.update(first_words.single, map(" ".join, first_words.runs))
    # Any piece of "do not" or "off-limits" would do. The longest tends to be the rarest.
    return frozenset(max(ascii_words(opening), key=len) for opening in openings)
