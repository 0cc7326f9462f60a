"""Splits a block into sentences, with code, quoted speech and struck words put out of play."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from hygiene.documents.blocks import Block
from hygiene.documents.span import Span
from hygiene.languages.detect import LanguageDetector, language_signs, plain_words, script_of
from hygiene.languages.folding import fold
from hygiene.languages.phrasebook import Phrasebook, PhraseMatch, phrasebook
from hygiene.languages.words import Words

BAN_MARKS = frozenset("❌🚫⛔✗✘✖❎🙅")
PRAISE_MARKS = frozenset("✅✔✓☑👍⭕")

_VERDICT_MARKS = "".join(sorted(BAN_MARKS | PRAISE_MARKS))
_CLOSING_QUOTES = {'"': '"', "“": "”", "„": "“", "«": "»", "「": "」", "『": "』", "‘": "’", "'": "'"}
_LONGEST_SENTENCE = 2000  # characters; a longer one is read in pieces, which bounds the work on each
_LONGEST_QUOTE = 400  # characters
_LONGEST_LOOKALIKE = 5  # words
# Both patterns start with one set of characters, which makes a search much quicker than alternatives would.
_INERT = re.compile(
    r"""["“„«「『‘':\[]
    (?: (?<![':\[])                         # a quote's opening mark,
      | (?<=')(?<![\w`]')                   # which is no apostrophe
      | (?<=:)//[^\s)]*[^\s).,;:]           # the rest of a URL
      | (?<=\[)(?:[xX]|![A-Za-z]+)\]        # a task's tick or an alert's tag
    )""",
    re.VERBOSE,
)
# A full stop before a space, or a mark that needs none.
_STOP = re.compile(rf"[.!?。！？\n{_VERDICT_MARKS}](?:(?<![.!?])|\)(?= [A-Z])|(?=\s|$))")


class Sentence(Words):
    """A sentence of a block, in which the phrases of its language can be looked up by key."""

    def __init__(self, block: Block, folded: str, start: int, end: int, column: int, book: Phrasebook) -> None:
        super().__init__(folded, start, end, book.spaced)
        self.block = block
        self.phrasebook = book
        self.column = column  # of its cell, in a table's row
        self.text = block.inline.text[start:end].strip()
        self.is_question = folded[end - 1] in "?？"
        just_before = folded[max(start - 3, 0) : start].rstrip(" ")
        self.opens_line = not just_before or just_before.endswith("\n")
        self._matches_by_key: dict[str, list[PhraseMatch]] = {}

    def length_of(self, words: range) -> int:
        """About how many words these would be in English. Where words are not spaced, each is only a character."""
        return len(words) if self.phrasebook.spaced else len(words) // 2

    @property
    def length(self) -> int:
        return self.length_of(range(len(self.words)))

    def find(self, key: str, within: range | None = None) -> list[PhraseMatch]:
        """The matches of the phrases under this key; with `within`, only those that start there."""
        if key not in self._matches_by_key:
            self._matches_by_key[key] = self.phrasebook[key].find(self.words)
        matches = self._matches_by_key[key]
        return matches if within is None else [match for match in matches if match.start in within]

    def has(self, key: str, within: range | None = None) -> bool:
        """Whether `find` finds anything."""
        return bool(self.find(key, within))

    def covers(self, key: str, position: int) -> bool:
        """Whether a phrase under this key takes in this word, having started at it or shortly before."""
        return self.phrasebook[key].covering(self.words, position, _LONGEST_LOOKALIKE) is not None

    def span(self, start: int, end: int) -> Span:
        """Where these words stand in the file."""
        return self.block.span(*self._extent(start, end))

    def written(self, start: int, end: int) -> str:
        """These words as the author spelt them."""
        first, last = self._extent(start, end)
        return self.block.inline.text[first:last]

    def written_word(self, position: int) -> str:
        """One word, code span or quote as the author spelt it."""
        return self.written(position, position + 1)

    def _extent(self, start: int, end: int) -> tuple[int, int]:
        """Where these words stand in the block's inline text, code spans and quotes at full length."""
        inline = self.block.inline
        last_start, last_end = self.offsets(end - 1)
        if inline.text[last_start] == "`":
            index = bisect_left(inline.code, (last_start, last_start))
            if index < len(inline.code) and inline.code[index][0] == last_start:
                last_end = inline.code[index][1]
        elif inline.text[last_start] in _CLOSING_QUOTES:
            last_end = max(last_end, _quote_end(inline.text, last_start))
        return self.offsets(start)[0], last_end


def split_sentences(block: Block, detector: LanguageDetector) -> list[Sentence]:
    """The block's sentences, each in its own language. None runs from one cell of a row into the next."""
    masked = _masked_text(block)
    folded = fold(masked, keep_accents=True)
    cells = block.inline.cells() if block.kind == "row" else [(0, len(masked))]
    sentences = []
    for column, (cell_start, cell_end) in enumerate(cells):
        for start, end in _sentence_ranges(masked, cell_start, cell_end):
            book = phrasebook(detector.detect(folded[start:end]))
            sentences.append(Sentence(block, folded, start, end, column, book))
    return [sentence for sentence in sentences if sentence.words]


def _sentence_ranges(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Where each sentence in this stretch of text starts and ends."""
    boundaries = [start]
    for stop in _STOP.finditer(text, start, end):
        if stop[0] in _VERDICT_MARKS:
            boundaries.append(stop.start())
        elif _ends_sentence(text, stop.start()):
            boundaries.append(stop.end())
    for first, last in pairwise([*boundaries, end]):
        yield from pairwise([*range(first, last, _LONGEST_SENTENCE), last])


def _ends_sentence(text: str, index: int) -> bool:
    """Whether the stop or line break here ends a sentence."""
    before = text[max(index - 8, 0) : index]
    after = text[index + 1 : index + 24].lstrip()
    if text[index] == "\n":
        return _line_ends_sentence(before, after)
    if text[index] != ".":
        return True
    word = before.rpartition(" ")[2].lstrip("(").lower()
    if word in language_signs().abbreviations:
        return False
    may_run_on = word == "etc" or word.endswith(".")
    return after[:1].isupper() or not may_run_on


def _line_ends_sentence(before: str, after: str) -> bool:
    """Whether the line break between these texts ends a sentence that has no full stop."""
    signs = language_signs()
    if after[:1].isupper():
        # A wrapped line can start with a name, so only a common word counts.
        words = plain_words(after)
        return bool(words) and words[0] in signs.codes_by_word and not after[:2].isupper()
    # Scripts without capitals give no such sign, and their lines are seldom wrapped.
    return bool(before) and script_of(before[-1]) in signs.codes_by_script and not before[-1].islower()


def _masked_text(block: Block) -> str:
    """The inline text at its own length, with its line breaks back and one mark for each code span or quote."""
    inline = block.inline
    text = inline.text
    if "\n" in block.text:
        pieces = zip(inline.starts, inline.origins, strict=True)
        text = _overwrite(text, [(start, start + 1, "\n") for start, origin in pieces if block.text[origin] == "\n"])
    text = _overwrite(text, [(start, end, "`") for start, end in inline.code])
    text = _overwrite(text, [(start, end, "") for start, end in inline.struck])
    return _overwrite(text, list(_inert_ranges(text)))


def _inert_ranges(text: str) -> Iterator[tuple[int, int, str]]:
    """The quotes, URLs and ticks in the text, each with the mark that is to stand for it."""
    position = 0
    while opener := _INERT.search(text, position):
        start, position = opener.span()
        if opener[0] not in _CLOSING_QUOTES:
            yield start, position, ""
        elif end := _quote_end(text, start):
            closes_sentence = text[end - 2] in ".!?" and text[end : end + 2].strip().isupper()
            yield start, end, '".' if closes_sentence else '"'
            position = end


def _quote_end(text: str, start: int) -> int:
    """The offset just past the mark that closes this quote, or 0 if none does."""
    closer = _CLOSING_QUOTES[text[start]]
    end = start + 1
    while end := text.find(closer, end, start + _LONGEST_QUOTE) + 1:
        following = text[end : end + 1]
        is_apostrophe = closer in "'’" and following.isascii() and following.isalpha()
        if not is_apostrophe:
            break
    return end


def _overwrite(text: str, ranges: list[tuple[int, int, str]]) -> str:
    """The text with each range replaced by its mark and enough spaces."""
    pieces = []
    position = 0
    for start, end, mark in ranges:
        pieces += [text[position:start], mark.ljust(end - start)]
        position = end
    return "".join(pieces) + text[position:]
