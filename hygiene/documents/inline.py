"""A block's words without their markup, each traceable to its place in the source.

markdown-it's inline tokens carry no positions, so this one pass over the source stands in for them.
"""

import re
from bisect import bisect_right
from html import unescape
from typing import NamedTuple

_MARKUP = re.compile(
    r"""(?=[\\`<*_~!\[\]&\n|])(?:
      (?P<escape>\\[!-/:-@\[-`{-~])
    | (?P<ticks>`+)
    | (?P<comment><!--)
    | (?P<tag></?(?:a|b|i|u|p|em|br|li|ul|ol|td|th|tr|img|kbd|sub|sup|div|span|code|small|strong|summary|details)
        (?:\s[^<>]{0,500})?/?>)
    | (?P<emphasis>\*+|_+|~~)
    | (?P<open>!?\[)
    | (?P<close>\](?:\(\s{0,9}(?P<target><[^<>\n]{0,999}>|(?:[^\s()]|\([^\s()]{0,99}\)){0,999}+)
        (?:\s{1,9}(?:"[^"]{0,299}"|'[^']{0,299}'))?\s{0,9}\))?)
    | (?P<entity>&\#?\w{2,8};)
    | (?P<newline>\n)
    | (?P<bar>\|)
    )""",
    re.VERBOSE,
)
_TICKS = re.compile("`+")
_TAGS_THAT_PART_WORDS = ("<br", "<li", "<td", "<p")


class Link(NamedTuple):
    """Where a link's label stands in the words, and what it points to."""

    start: int
    end: int
    target: str


class Inline(NamedTuple):
    """A block's words and the markup in them. Ranges are offsets into `text`, but `comments` are into the source."""

    text: str  # on one line; code spans keep their backticks, links their label
    code: list[tuple[int, int]]
    links: list[Link]
    struck: list[tuple[int, int]]  # ~~like this~~
    bars: list[int]  # each | outside code, which parts the cells of a row
    comments: list[tuple[int, int]]
    starts: list[int]  # where each piece of `text` starts,
    origins: list[int]  # and where it came from

    def source_offset(self, offset: int) -> int:
        """Where the character at this offset of `text` stands in the source."""
        piece = bisect_right(self.starts, offset) - 1
        if piece < 0:
            return 0
        return self.origins[piece] + offset - self.starts[piece]

    def cells(self) -> list[tuple[int, int]]:
        """The ranges of a table row's cells."""
        starts = [0, *(bar + 1 for bar in self.bars)]
        ends = [*self.bars, len(self.text)]
        cells = list(zip(starts, ends, strict=True))
        # Nothing before the first bar, or after the last, is no cell.
        outer = (cells[0], cells[-1])
        return [(start, end) for start, end in cells if (start, end) not in outer or self.text[start:end].strip()]


def read_inline(source: str) -> Inline:
    """The words of one block's Markdown source."""
    return _InlineScanner(source).scan()


class _InlineScanner:
    """Each `read_` method takes one match of markup, and returns the offset at which the scan goes on."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.found = Inline("", code=[], links=[], struck=[], bars=[], comments=[], starts=[], origins=[])
        self.pieces: list[str] = []
        self.length = 0  # of all the pieces
        self.open_brackets: list[int] = []  # indexes into pieces
        self.strike_start: int | None = None
        self.last_comment_end = source.rfind("-->")
        self.tick_runs: dict[int, list[int]] = {}  # where the runs of backticks of each length start
        for run in _TICKS.finditer(source):
            self.tick_runs.setdefault(len(run[0]), []).append(run.start())

    def scan(self) -> Inline:
        readers = {
            "escape": self.read_escape,
            "ticks": self.read_code_span,
            "comment": self.read_comment,
            "tag": self.read_tag,
            "emphasis": self.read_emphasis,
            "open": self.read_opening_bracket,
            "close": self.read_closing_bracket,
            "entity": self.read_entity,
            "newline": self.read_newline,
            "bar": self.read_bar,
        }
        position = 0
        while match := _MARKUP.search(self.source, position):
            self.keep(position, match.start())
            position = readers[str(match.lastgroup)](match)
        self.keep(position, len(self.source))
        return self.found._replace(text="".join(self.pieces))

    def put(self, text: str, origin: int) -> None:
        """Add text that stands for the source at `origin`."""
        if text:
            self.found.starts.append(self.length)
            self.found.origins.append(origin)
            self.pieces.append(text)
            self.length += len(text)

    def keep(self, start: int, end: int) -> int:
        """Add this part of the source as it is, and return its end."""
        self.put(self.source[start:end], start)
        return end

    def read_escape(self, match: re.Match[str]) -> int:
        return self.keep(match.start() + 1, match.end())

    def read_newline(self, match: re.Match[str]) -> int:
        self.put(" ", match.start())
        return match.end()

    def read_bar(self, match: re.Match[str]) -> int:
        self.found.bars.append(self.length)
        return self.keep(*match.span())

    def read_entity(self, match: re.Match[str]) -> int:
        self.put(unescape(match[0]).replace("\xa0", " ").replace("\n", " "), match.start())
        return match.end()

    def read_tag(self, match: re.Match[str]) -> int:
        if match[0].startswith(_TAGS_THAT_PART_WORDS):
            self.put(" ", match.start())
        return match.end()

    def read_code_span(self, match: re.Match[str]) -> int:
        runs = self.tick_runs.get(len(match[0]), [])
        closer = bisect_right(runs, match.start())
        if closer == len(runs):
            return self.keep(*match.span())
        end = runs[closer] + len(match[0])
        code = self.source[match.start() : end].replace("\n", " ")
        self.found.code.append((self.length, self.length + len(code)))
        self.put(code, match.start())
        return end

    def read_comment(self, match: re.Match[str]) -> int:
        if self.last_comment_end < match.end():
            return self.keep(*match.span())
        end = self.source.index("-->", match.end()) + len("-->")
        self.found.comments.append((match.start(), end))
        return end

    def read_emphasis(self, match: re.Match[str]) -> int:
        start, end = match.span()
        before = self.source[start - 1 : start] or " "
        after = self.source[end : end + 1] or " "
        if match[0] == "~~":
            self.toggle_strike()
        elif _is_literal(match[0], before, after):
            self.keep(start, end)
        return end

    def toggle_strike(self) -> None:
        if self.strike_start is None:
            self.strike_start = self.length
        else:
            self.found.struck.append((self.strike_start, self.length))
            self.strike_start = None

    def read_opening_bracket(self, match: re.Match[str]) -> int:
        self.open_brackets.append(len(self.pieces))
        return self.keep(*match.span())

    def read_closing_bracket(self, match: re.Match[str]) -> int:
        opener = self.open_brackets.pop() if self.open_brackets else None
        if opener is None or match["target"] is None:
            self.put(match[0].replace("\n", " "), match.start())
            return match.end()
        # Only here is the bracket known to be markup; blanking it keeps the offsets already handed out.
        self.pieces[opener] = " " * len(self.pieces[opener])
        label_start = self.found.starts[opener] + len(self.pieces[opener])
        self.found.links.append(Link(label_start, self.length, match["target"].strip("<>")))
        return match.end()


def _is_literal(run: str, before: str, after: str) -> bool:
    """Whether a run of * or _ between these characters is text: a times sign, a glob or a part of snake_case."""
    if before.isspace() and after.isspace():
        return True
    if run.startswith("_"):
        return (before.isalnum() or before in "/.") and (after.isalnum() or after == "/")
    if before == "/":
        return run == "*" or after == "/"  # src/*, src/**/
    return run == "*" and before.isspace() and after in "./"  # *.js
