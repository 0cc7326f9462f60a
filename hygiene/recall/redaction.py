"""Takes expired text out of a block, however it got there: a file read, a grep, or a quotation wrapped anew.

Texts are compared as runs of words, so markup, letter case, line breaks and line numbers make no difference.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from hygiene.documents.markdown import parse
from hygiene.errors import Unreadable
from hygiene.recall.model import ArchivedBlock
from hygiene.recall.terms import UNSPACED

MARK = "[expired]"
RUN = 8  # so many words in a row are a quotation, not chance
SENTENCE = 4  # or so many, if they are a whole sentence
_WORD = re.compile(f"[{UNSPACED}]|[^\\W_{UNSPACED}]+")
# What grep, cat -n and agents' file readers put before a line.
_PREFIX = re.compile(
    r"^ *(?:(?P<path>(?:[A-Za-z]:\\)?[^\s:]{1,200}?\.[A-Za-z]{1,12})(?:[:-]\d+[:-]|[:-])|L?\d+ ?[→\t:|-])", re.M
)
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|[nrt])")
_COMMENT = re.compile(r"<!--.{0,400}?-->", re.S)
_NUMBERING = re.compile(r"^ *\d+[.)] ", re.M)
_LINK_TARGET = re.compile(r"\]\([^()\s]*\)")
_BREAK = re.compile(r"[.!?:;][*_\"')]{0,4}\s|[。！？]|\||\n(?=[ \t]{0,40}(?:\n|[-*+#>]+ |\w+: ))")
Words = tuple[str, ...]


class ExpiredText(NamedTuple):
    """A rule or a record that agents must no longer see."""

    name: str
    text: str
    gist: tuple[str, ...] = ()  # its title or its rule, which count however short they are
    file: str = ""  # its path, if all of that file has expired
    home: str = ""  # of a rule, the name of the file that it stands or stood in


class _TextLine(NamedTuple):
    start: int
    end: int
    words: Words


class Redactor:
    """Replaces quotations of expired texts with a mark, and notes which texts it met."""

    def __init__(self, sources: Sequence[ExpiredText] = (), live: Iterable[str] = ()) -> None:
        """Prepare to hide `sources`, sparing words that a `live` text has too. Those are read at the first match."""
        self.found: set[str] = set()  # the names of the sources that were met
        self._files = {source.file: source.name for source in sources if source.file}
        self._phrases = {phrase: source.name for source in sources for phrase in _phrases_of(source)}
        self._homes = {source.home for source in sources if source.home}
        self._lines = {_words(line): source for source in sources for line in _bare(source.text).split("\n")}
        self._lengths: dict[Words, set[int]] = {}
        for phrase in self._phrases:
            self._lengths.setdefault(phrase[:2], set()).add(len(phrase))
        self._live = iter(live)

    def expired_files(self, entry: ArchivedBlock) -> list[str]:
        """Return the names of the expired files that a block is about; none if it is about another file too."""
        if not self._files:
            return []
        names = [self._expired_file(path) for path in (*entry.reads, *entry.edits)]
        return names if all(names) else []

    def clean(self, entry: ArchivedBlock) -> str:
        """Return a block's text without what has expired.

        Nothing is left of a block that is about expired files alone, even if they have been reworded since.
        """
        if names := self.expired_files(entry):
            self.found.update(names)
            return ""
        text = self.clean_text(entry.text)
        return text if text == entry.text or _WORD.search(text.replace(MARK, "")) else ""

    def clean_text(self, text: str) -> str:
        """Return the text with a mark in place of each quotation of expired text."""
        if not self._lines:
            return text
        cleaned = self._without(text)
        # A tool may have returned the text inside a JSON string. Unescaping spoils code, so it must hide more to count.
        plain = _ESCAPE.sub(_unescaped, text)
        if plain == text:
            return cleaned
        decoded = self._without(plain)
        return cleaned if decoded == plain else min(cleaned, decoded, key=_letters)

    def _expired_file(self, path: str) -> str:
        """Return the name of the expired file that a path ends in; empty if there is none."""
        parts = path.replace("\\", "/").split("/")
        endings = ("/".join(parts[at:]) for at in range(len(parts)))
        return next((self._files[ending] for ending in endings if ending in self._files), "")

    def _without(self, text: str) -> str:
        """Mark the quotations in one form of a text, and the expired lines around them."""
        bare = _bare(text)
        spans = [span for form in {text, bare} for span in self._quotations(form)]
        homes = {home for home in self._homes if home in text}
        may_cite_a_file = bare != text and (self._files or homes)
        if not spans and not may_cite_a_file:
            return text
        hidden = bytearray(len(text))  # 1 for each character that goes
        for start, end in spans:
            _hide(hidden, start, end)
        lines = _lines_of(bare)
        self._hide_cited_lines(text, lines, homes, hidden)
        self._hide_adjoining_lines(lines, hidden)
        self._hide_adjoining_lines(reversed(lines), hidden)
        return _marked(text, bare, hidden)

    def _hide_cited_lines(self, text: str, lines: list[_TextLine], homes: set[str], hidden: bytearray) -> None:
        """Hide the lines that grep or a file reader shows from an expired file, or from an expired rule's file."""
        for line in lines:
            prefix = _PREFIX.match(text, line.start, line.end)
            if not prefix:
                continue
            source = self._lines.get(line.words) if len(line.words) > 1 else None
            name = source.name if source and source.home in homes else self._expired_file(prefix["path"] or "")
            if name:
                self.found.add(name)
                _hide(hidden, line.start, line.end)

    def _hide_adjoining_lines(self, lines: Iterable[_TextLine], hidden: bytearray) -> None:
        """Hide the expired lines that follow a hidden one, though they are too short to be known by their words."""
        in_quotation = False
        for start, end, words in lines:
            if words and words not in self._lines:
                in_quotation = False
            elif hidden.find(1, start, end) >= 0:
                in_quotation = True
            if in_quotation and words:
                _hide(hidden, start, end)

    def _quotations(self, text: str) -> Iterator[tuple[int, int]]:
        """Yield the start and the end of each expired phrase in a text."""
        matches = list(self._matches(text))
        if not matches:
            return
        for _, phrase in [match for other in self._live for match in self._matches(other)]:
            self._phrases.pop(phrase, None)
        places = [word.span() for word in _WORD.finditer(text)]
        for at, phrase in matches:
            start, end = places[at][0], places[at + len(phrase) - 1][1]
            if phrase in self._phrases and (len(phrase) >= SENTENCE - 1 or _stands_alone(text, places, at)):
                self.found.add(self._phrases[phrase])
                yield start, end

    def _matches(self, text: str) -> Iterator[tuple[int, Words]]:
        """Yield each known phrase in a text, after the number of its first word."""
        words = _words(text)
        for at, pair in enumerate(pairwise(words)):
            for length in self._lengths.get(pair, ()):
                run = words[at : at + length]
                if run in self._phrases:
                    yield at, run


def _lines_of(text: str) -> list[_TextLine]:
    lines = []
    start = 0
    for line in text.split("\n"):
        lines.append(_TextLine(start, start + len(line), _words(line)))
        start += len(line) + 1
    return lines


def _hide(hidden: bytearray, start: int, end: int) -> None:
    hidden[start:end] = b"\1" * (end - start)


def _marked(text: str, bare: str, hidden: bytearray) -> str:
    """Put a mark for each hidden stretch. Stretches with no word between them share one."""
    kept, position = [], 0
    for run in re.finditer(b"\1+", hidden):
        if not position or _WORD.search(bare, position, run.start()):
            kept += [text[position : run.start()], MARK]
        position = run.end()
    return "".join([*kept, text[position:]])


def _words(text: str) -> Words:
    return tuple(map(str.casefold, _WORD.findall(text)))


def _letters(text: str) -> int:
    return sum(map(len, _words(_ESCAPE.sub(_unescaped, text).replace(MARK, ""))))


def _bare(text: str) -> str:
    """Return the text with spaces in place of its lines' prefixes, so that positions stay."""
    return _PREFIX.sub(lambda prefix: " " * len(prefix[0]), text)


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1], 16)) if escape[1] else {"n": "\n", "r": "", "t": "\t"}[escape[0][1]]


def _stands_alone(text: str, places: list[tuple[int, int]], at: int) -> bool:
    """Whether two words have more than a space between them and their neighbours."""
    before = text[places[at - 1][1] : places[at][0]] if at else ""
    after = text[places[at + 1][1] : places[at + 2][0]] if at + 2 < len(places) else ""
    return " " not in (before, after)


def _phrases_of(source: ExpiredText) -> Iterator[Words]:
    """Yield the runs of words by which a quotation of the source is known."""
    for text in _wordings(_prose_of(source.text)):
        words = _words(text)
        yield from (words[at : at + RUN] for at in range(len(words) - RUN + 1))
        yield from _short(_BREAK.split(text), SENTENCE)
        yield from _short(text.split("\n"), SENTENCE + 1)
    for text in (text for gist in source.gist for text in _wordings(gist)):
        yield from _short([text, *_BREAK.split(text)], 2)


def _prose_of(markdown: str) -> str:
    """Return the text with its fenced code blank: the program that a record quotes has not expired with it."""
    try:
        code = parse(markdown, allow_long_blocks=True).fenced_lines()
    except Unreadable:
        return markdown
    return "\n".join("" if number in code else line for number, line in enumerate(markdown.split("\n"), 1))


def _wordings(markdown: str) -> set[str]:
    """Return the text as it is written, and as it is read aloud, without its links' targets."""
    written = _NUMBERING.sub("- ", _COMMENT.sub("", markdown))
    return {written, _LINK_TARGET.sub("]", written)}


def _short(parts: list[str], fewest: int) -> Iterator[Words]:
    return (words for words in map(_words, parts) if fewest <= len(words) < RUN)
