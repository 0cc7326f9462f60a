"""Splits a block into sentences, with code, quoted speech and struck words put out of play."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from hygiene.documents.blocks import Block
from hygiene.languages.detect import LanguageDetector, language_signs, plain_words, script_of
from hygiene.languages.folding import fold
from hygiene.languages.phrasebook import PhraseMatch, phrasebook
from hygiene.languages.words import Words

BAN_MARKS = frozenset("❌🚫⛔✗✘✖❎🙅")
PRAISE_MARKS = frozenset("✅✔✓☑👍⭕")
_VERDICT_MARKS = "".join(sorted(BAN_MARKS | PRAISE_MARKS))
_QUOTES = {'"': '"', "“": "”", "„": "“", "«": "»", "「": "」", "『": "』", "‘": "’", "'": "'"}
_LONGEST_SENTENCE = 2000  # characters; a longer one is read in pieces, which bounds the work on each
_LONGEST_QUOTE = 400
_LONGEST_LOOKALIKE = 5
# Both start with one set of characters, which makes the search several times faster than alternatives would.
# A quote's opening mark, the rest of a URL, a task's tick or an alert's tag:
_INERT = re.compile(
    r"""["“„«「『‘':\[](?:(?<![':\[])|(?<=')(?<![\w`]')|(?<=:)//[^\s)]*[^\s).,;:]|(?<=\[)(?:[xX]|![A-Za-z]+)\])"""
)
# A full stop before a space, or a mark that needs none:
_STOP = re.compile(rf"[.!?。！？\n{_VERDICT_MARKS}](?:(?<![.!?])|\)(?= [A-Z])|(?=\s|$))")
_ABBREVIATIONS = frozenset(("e.g", "i.e", "eg", "ie", "vs", "cf", "ex", "ej", "incl", "bzw", "ggf", "z.b", "z", "örn"))


class Sentence(Words):
    def __init__(self, block: Block, masked: str, start: int, end: int, cell: int, chooser: LanguageDetector) -> None:
        self.language = phrasebook(chooser.detect(masked[start:end]))
        super().__init__(masked, start, end, self.language.spaced)
        self.block = block
        self.text = block.inline.text[start:end].strip()
        self.asks = masked[end - 1] in "?？"
        self.opens_line = masked[max(start - 3, 0) : start].rstrip(" ")[-1:] in ("", "\n")
        self.cell = cell  # its column, in a table's row
        self._hits: dict[str, list[PhraseMatch]] = {}

    def find(self, key: str, within: range | None = None) -> list[PhraseMatch]:
        """Where the phrases under this key of its language's file start."""
        if (hits := self._hits.get(key)) is None:
            hits = self._hits[key] = self.language[key].find(self.words)
        return [hit for hit in hits if hit.start in within] if hits and within is not None else hits

    def covers(self, key: str, position: int) -> bool:
        """Whether such a phrase takes in this word, having started at it or shortly before."""
        return bool(self.language[key].covering(self.words, position, _LONGEST_LOOKALIKE))

    def extent(self, start: int, end: int) -> tuple[int, int]:
        """Where these words stand in the block's inline text, code spans and quotes at full length."""
        first, last = self.offsets(end - 1)
        text = self.block.inline.text
        if text[first] == "`":
            spans = self.block.inline.code
            index = bisect_left(spans, (first, first))
            last = spans[index][1] if index < len(spans) and spans[index][0] == first else last
        elif text[first] in _QUOTES:
            last = max(last, _quote_end(text, first))
        return self.offsets(start)[0], last

    def written(self, start: int, end: int) -> str:
        """These words as the author spelt them."""
        return self.block.inline.text[slice(*self.extent(start, end))]


def split_sentences(block: Block, chooser: LanguageDetector) -> list[Sentence]:
    masked = _masked(block)
    folded = fold(masked, keep_accents=True)
    sentences = [
        Sentence(block, folded, start, end, column, chooser)
        for column, cell in enumerate(block.inline.cells() if block.kind == "row" else [(0, len(masked))])
        for first, last in pairwise(_cuts(masked, *cell))
        for start, end in pairwise([*range(first, last, _LONGEST_SENTENCE), last])
    ]
    return [sentence for sentence in sentences if sentence.words]


def _cuts(text: str, start: int, end: int) -> Iterator[int]:
    yield start
    for stop in _STOP.finditer(text, start, end):
        if stop[0] in _VERDICT_MARKS:
            yield stop.start()
        elif _ends_sentence(text, stop.start()):
            yield stop.end()
    yield end


def _ends_sentence(text: str, index: int) -> bool:
    before, after = text[max(index - 8, 0) : index], text[index + 1 : index + 24].lstrip()
    if text[index] == "\n":
        # Lines often stand for sentences, but a wrapped line can start with a name.
        first = plain_words(after)[:1]
        if after[:1].isupper():
            return bool(first) and first[0] in language_signs().codes_by_word and not after[:2].isupper()
        return bool(before) and script_of(before[-1]) in language_signs().codes_by_script and not before[-1].islower()
    if text[index] != ".":
        return True
    word = before.rpartition(" ")[2].lstrip("(").lower()
    return word not in _ABBREVIATIONS and (after[:1].isupper() or not (word == "etc" or word.endswith(".")))


def _masked(block: Block) -> str:
    """The inline text at its own length, with its line breaks back and one mark for each code span or quote."""
    inline = block.inline
    text = inline.text
    if "\n" in block.text:
        pieces = zip(inline.starts, inline.origins, strict=True)
        text = _overwrite(text, [(start, start + 1, "\n") for start, origin in pieces if block.text[origin] == "\n"])
    text = _overwrite(text, [(start, end, "`") for start, end in inline.code])
    text = _overwrite(text, [(start, end, "") for start, end in inline.struck])
    inert, position = [], 0
    while opener := _INERT.search(text, position):
        start, position = opener.span()
        if opener[0] not in _QUOTES:
            inert.append((start, position, ""))
        elif end := _quote_end(text, start):
            closes_sentence = text[end - 2] in ".!?" and text[end : end + 2].strip().isupper()
            inert.append((start, end, '".' if closes_sentence else '"'))
            position = end
    return _overwrite(text, inert)


def _quote_end(text: str, start: int) -> int:
    """Just past the mark that closes this quote, or 0. An apostrophe inside a word closes nothing."""
    closer = _QUOTES[text[start]]
    end = text.find(closer, start + 1, start + _LONGEST_QUOTE) + 1
    while end and closer in "'’" and text[end : end + 1].isascii() and text[end : end + 1].isalpha():
        end = text.find(closer, end, start + _LONGEST_QUOTE) + 1
    return end


def _overwrite(text: str, ranges: list[tuple[int, int, str]]) -> str:
    if not ranges:
        return text
    pieces, position = [], 0
    for start, end, mark in ranges:
        pieces += [text[position:start], mark.ljust(end - start)]
        position = end
    return "".join(pieces) + text[position:]
