"""Taking expired text out of a block, however it got there: a file read, a grep, or a quotation wrapped anew.

Texts are compared as runs of words, so markup, letter case, line breaks and line numbers make no difference.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from hygiene.recall.model import Entry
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
_FENCE = re.compile(r"\s*(?:```|~~~)")
_COMMENT = re.compile(r"<!--.{0,400}?-->", re.S)
_NUMBERING = re.compile(r"^ *\d+[.)] ", re.M)
_LINK_TARGET = re.compile(r"\]\([^()\s]*\)")
_BREAK = re.compile(r"[.!?:;][*_\"')]{0,4}\s|[。！？]|\||\n(?=[ \t]{0,40}(?:\n|[-*+#>]+ |\w+: ))")
Words = tuple[str, ...]


class Source(NamedTuple):
    name: str
    text: str
    gist: tuple[str, ...] = ()  # its title or its rule, which count however short they are
    file: str = ""  # its path, if all of that file has expired
    home: str = ""  # of a rule, the name of the file that it stands or stood in


class Redactor:
    def __init__(self, sources: Sequence[Source] = (), live: Iterable[str] = ()) -> None:
        """Words that a `live` text has too, such as a template's, are spared. Those are read at the first match."""
        self.found: set[str] = set()  # the names of the sources that were met
        self._files = {source.file: source.name for source in sources if source.file}
        self._phrases = {phrase: source.name for source in sources for phrase in _phrases_of(source)}
        self._homes = {source.home for source in sources if source.home}
        self._lines = {_words(line): source for source in sources for line in _bare(source.text).split("\n")}
        self._lengths: dict[Words, set[int]] = {}
        for phrase in self._phrases:
            self._lengths.setdefault(phrase[:2], set()).add(len(phrase))
        self._live = iter(live)

    def expired_files(self, entry: Entry) -> list[str]:
        """Their names, if the block is about no other file."""
        names = [self._expired_file(path) for path in (*entry.reads, *entry.edits)] if self._files else []
        return names if all(names) else []

    def clean(self, entry: Entry) -> str:
        """Nothing is left of a block that is about expired files alone, even if they have been reworded since."""
        if names := self.expired_files(entry):
            self.found.update(names)
            return ""
        text = self.clean_text(entry.text)
        return text if text == entry.text or _WORD.search(text.replace(MARK, "")) else ""

    def clean_text(self, text: str) -> str:
        if not self._lines:
            return text
        cleaned = self._without(text)
        # A tool may have returned the text inside a JSON string. Unescaping spoils code, so it must hide more to count.
        plain = _ESCAPE.sub(_unescaped, text)
        if plain != text and (decoded := self._without(plain)) != plain:
            return min(cleaned, decoded, key=_letters)
        return cleaned

    def _expired_file(self, path: str) -> str:
        parts = path.replace("\\", "/").split("/")
        return next(filter(None, (self._files.get("/".join(parts[at:])) for at in range(len(parts)))), "")

    def _without(self, text: str) -> str:
        bare = _bare(text)
        spans = [span for form in {text, bare} for span in self._quotations(form)]
        if not spans and (bare == text or not (self._files or any(home in text for home in self._homes))):
            return text
        hidden = bytearray(len(text))
        for start, end in spans:
            hidden[start:end] = b"\1" * (end - start)
        self._hide_lines(text, bare, hidden)
        kept, position = [], 0
        for run in re.finditer(b"\1+", hidden):
            between = text[position : run.start()]
            if not position or _WORD.search(bare, position, run.start()):
                kept += [between, MARK]
            position = run.end()
        return "".join([*kept, text[position:]])

    def _hide_lines(self, text: str, bare: str, hidden: bytearray) -> None:
        """Lines too short to be known by their words: by the file that grep gives, or by a quotation next to them."""
        lines, start, homes = [], 0, {home for home in self._homes if home in text}
        for line in bare.split("\n"):
            end, words = start + len(line), _words(line)
            if prefix := _PREFIX.match(text, start, end):
                source = self._lines.get(words) if len(words) > 1 else None
                name = source.name if source and source.home in homes else self._expired_file(prefix["path"] or "")
                if name:
                    self.found.add(name)
                    hidden[start:end] = b"\1" * len(line)
            lines.append((start, end, words))
            start = end + 1
        for direction in (lines, lines[::-1]):
            inside = False
            for start, end, words in direction:
                inside = (inside or hidden.find(1, start, end) >= 0) and (not words or words in self._lines)
                if inside and words:
                    hidden[start:end] = b"\1" * (end - start)

    def _quotations(self, text: str) -> Iterator[tuple[int, int]]:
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
        words = _words(text)
        for at, pair in enumerate(pairwise(words)):
            if pair in self._lengths:
                yield from (
                    (at, run) for size in self._lengths[pair] if (run := words[at : at + size]) in self._phrases
                )


def _words(text: str) -> Words:
    return tuple(map(str.casefold, _WORD.findall(text)))


def _letters(text: str) -> int:
    return sum(map(len, _words(_ESCAPE.sub(_unescaped, text).replace(MARK, ""))))


def _bare(text: str) -> str:
    """With spaces for line prefixes, so that positions stay."""
    return _PREFIX.sub(lambda prefix: " " * len(prefix[0]), text)


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1], 16)) if escape[1] else {"n": "\n", "r": "", "t": "\t"}[escape[0][1]]


def _stands_alone(text: str, places: list[tuple[int, int]], at: int) -> bool:
    """Whether two words have more than a space between them and their neighbours."""
    before = text[places[at - 1][1] : places[at][0]] if at else ""
    after = text[places[at + 1][1] : places[at + 2][0]] if at + 2 < len(places) else ""
    return " " not in (before, after)


def _phrases_of(source: Source) -> Iterator[Words]:
    """Code is not prose: the program that a record quotes has not expired with it."""
    prose, fenced = [], False
    for line in source.text.split("\n"):
        fenced ^= bool(_FENCE.match(line))
        prose.append("" if fenced else line)
    for text in _wordings("\n".join(prose)):
        words = _words(text)
        yield from (words[at : at + RUN] for at in range(len(words) - RUN + 1))
        yield from _short(_BREAK.split(text), SENTENCE)
        yield from _short(text.split("\n"), SENTENCE + 1)
    for text in (text for gist in source.gist for text in _wordings(gist)):
        yield from _short([text, *_BREAK.split(text)], 2)


def _wordings(markdown: str) -> set[str]:
    """As it is written, and as it is read aloud."""
    written = _NUMBERING.sub("- ", _COMMENT.sub("", markdown))
    return {written, _LINK_TARGET.sub("]", written)}


def _short(parts: list[str], fewest: int) -> Iterator[Words]:
    return (words for words in map(_words, parts) if fewest <= len(words) < RUN)
