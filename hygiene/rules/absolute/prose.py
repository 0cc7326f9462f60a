"""A document's blocks as sentences, split only for the blocks that are worth it."""

from functools import cache

from hygiene.documents.blocks import Block, Document
from hygiene.languages.detect import LanguageDetector, ascii_words
from hygiene.languages.loader import ENGLISH
from hygiene.languages.phrasebook import phrasebook
from hygiene.rules.absolute.orders import FORCES, FORMS
from hygiene.rules.absolute.sentences import BAN_MARKS, Sentence, split_sentences

_KEYS_OF_ORDERS = (*(f"orders.{form}" for form in FORMS), *(f"lead_ins.{force}" for force in FORCES))


class Prose:
    """The sentences of one document. `candidates` are the blocks that may hold an order, or lend force to others."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._detector = LanguageDetector("\n".join([block.text for block in document.blocks]))
        self._sentences: dict[Block, list[Sentence]] = {}
        self._english_words: dict[Block, list[str] | None] = {}  # None for a block that may be in another language
        self.candidates = set(filter(self._is_candidate, document.blocks))

    def sentences(self, block: Block) -> list[Sentence]:
        """The block's sentences, which are the same objects each time."""
        if block not in self._sentences:
            self._sentences[block] = split_sentences(block, self._detector)
        return self._sentences[block]

    def may_hold(self, block: Block, keys: tuple[str, ...]) -> bool:
        """Whether the block could match a phrase under these keys. For English it is a quick look at its words."""
        if block not in self._english_words:
            words = ascii_words(block.text)
            self._english_words[block] = words if self._detector.is_english(block.text, words) else None
        english_words = self._english_words[block]
        return english_words is None or not _english_cues(keys).isdisjoint(english_words)

    def _is_candidate(self, block: Block) -> bool:
        if self.may_hold(block, _KEYS_OF_ORDERS):
            return True
        return not block.text.isascii() and not BAN_MARKS.isdisjoint(block.text)


@cache
def _english_cues(keys: tuple[str, ...]) -> frozenset[str]:
    """Words of which every English phrase under these keys has one, as `ascii_words` splits them."""
    openings: set[str] = set()
    for key in keys:
        first_words = phrasebook(ENGLISH)[key].first_words
        openings.update(first_words.single, map(" ".join, first_words.runs))
    # Any piece of "do not" or "off-limits" would do. The longest tends to be the rarest.
    return frozenset(max(reversed(ascii_words(opening)), key=len) for opening in openings)
