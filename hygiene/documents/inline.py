"""A block's words without their markup, each traceable to its place in the source.

markdown-it's inline tokens carry no positions, so this one pass over the source stands in for them.
"""

import re
from bisect import bisect_right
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


class Link(NamedTuple):
    start: int
    end: int
    target: str


class Inline(NamedTuple):
    """Ranges are offsets into `text`, but for `comments`, which only the source has."""

    text: str  # on one line; code spans keep their backticks, links their label
    code: list[tuple[int, int]]
    links: list[Link]
    struck: list[tuple[int, int]]  # ~~like this~~
    bars: list[int]  # each | outside code, which parts the cells of a row
    comments: list[tuple[int, int]]
    starts: list[int]  # where each piece of `text` starts,
    origins: list[int]  # and where it came from

    def source_offset(self, offset: int) -> int:
        piece = bisect_right(self.starts, offset) - 1
        return self.origins[piece] + offset - self.starts[piece] if piece >= 0 else 0

    def cells(self) -> list[tuple[int, int]]:
        """The ranges of a table row's cells."""
        ranges = list(zip([0, *(bar + 1 for bar in self.bars)], [*self.bars, len(self.text)], strict=True))
        outer = (0, len(ranges) - 1)
        return [(a, b) for index, (a, b) in enumerate(ranges) if index not in outer or self.text[a:b].strip()]


def read_inline(source: str) -> Inline:
    return _Scanner(source).scan()


class _Scanner:
    def __init__(self, source: str) -> None:
        self.source = source
        self.found = Inline("", [], [], [], [], [], [], [])
        self.pieces: list[str] = []
        self.length = 0
        self.brackets: list[int] = []  # indexes into pieces
        self.strike: int | None = None
        self.tick_runs: dict[int, list[int]] = {}
        for run in _TICKS.finditer(source) if "`" in source else ():
            self.tick_runs.setdefault(len(run[0]), []).append(run.start())
        self.last_comment_end = source.rfind("-->")

    def scan(self) -> Inline:
        position = 0
        while match := _MARKUP.search(self.source, position):
            self.keep(position, match.start())
            position = getattr(self, f"on_{match.lastgroup}")(match) or match.end()
        self.keep(position, len(self.source))
        return self.found._replace(text="".join(self.pieces))

    def put(self, text: str, origin: int) -> None:
        if text:
            self.found.starts.append(self.length)
            self.found.origins.append(origin)
            self.pieces.append(text)
            self.length += len(text)

    def keep(self, start: int, end: int) -> None:
        self.put(self.source[start:end], start)

    def on_escape(self, match: re.Match[str]) -> None:
        self.keep(match.start() + 1, match.end())

    def on_newline(self, match: re.Match[str]) -> None:
        self.put(" ", match.start())

    def on_bar(self, match: re.Match[str]) -> None:
        self.found.bars.append(self.length)
        self.keep(*match.span())

    def on_entity(self, match: re.Match[str]) -> None:
        from html import unescape

        self.put(unescape(match[0]).replace("\xa0", " ").replace("\n", " "), match.start())

    def on_tag(self, match: re.Match[str]) -> None:
        if match[0].startswith(("<br", "<li", "<td", "<p")):
            self.put(" ", match.start())

    def on_ticks(self, match: re.Match[str]) -> int | None:
        runs = self.tick_runs.get(len(match[0]), [])
        closer = bisect_right(runs, match.start())
        if closer == len(runs):
            self.keep(*match.span())
            return None
        end = runs[closer] + len(match[0])
        self.found.code.append((self.length, self.length + end - match.start()))
        self.put(self.source[match.start() : end].replace("\n", " "), match.start())
        return end

    def on_comment(self, match: re.Match[str]) -> int | None:
        if self.last_comment_end < match.end():
            self.keep(*match.span())
            return None
        end = self.source.index("-->", match.end()) + 3
        self.found.comments.append((match.start(), end))
        return end

    def on_emphasis(self, match: re.Match[str]) -> None:
        start, end = match.span()
        before, after = self.source[start - 1 : start] or " ", self.source[end : end + 1] or " "
        if match[0] == "~~":
            if self.strike is not None:
                self.found.struck.append((self.strike, self.length))
            self.strike = self.length if self.strike is None else None
        elif _is_literal(match[0], before, after):
            self.keep(start, end)

    def on_open(self, match: re.Match[str]) -> None:
        self.brackets.append(len(self.pieces))
        self.keep(*match.span())

    def on_close(self, match: re.Match[str]) -> None:
        opener = self.brackets.pop() if self.brackets else None
        if opener is None or match["target"] is None:
            self.put(match[0].replace("\n", " "), match.start())
            return
        # Only now is the bracket known to be markup; blanking it keeps the offsets already handed out.
        self.pieces[opener] = " " * len(self.pieces[opener])
        label_start = self.found.starts[opener] + len(self.pieces[opener])
        self.found.links.append(Link(label_start, self.length, match["target"].strip("<>")))


def _is_literal(run: str, before: str, after: str) -> bool:
    """A multiplication sign, the stars of a glob, or the underscore of snake_case."""
    if before.isspace() and after.isspace():
        return True
    if run[0] == "_":
        return (before.isalnum() or before in "/.") and (after.isalnum() or after in "/")
    return (before == "/" and (len(run) == 1 or after == "/")) or (before.isspace() and after in "./" and len(run) == 1)
