"""A Markdown file as leaf blocks that know where they stand."""

from bisect import bisect_right
from functools import cached_property
from typing import Literal, NamedTuple

from hygiene.documents.inline import Inline, read_inline
from hygiene.documents.span import Problem, Span

Kind = Literal["paragraph", "heading", "item", "row"]


class Block:
    """A paragraph, a heading, the first paragraph of a list item, or a table row."""

    def __init__(self, kind: Kind, text: str, line: int, columns: list[int]) -> None:
        self.kind = kind
        self.text = text  # Markdown source, without the markers of lists, quotes and headings
        self.line = line
        self.columns = columns  # where each line of `text` starts in the file's line, from 0
        self.last_line = line + len(columns) - 1
        self.reach = self.last_line  # the last line of an item's sub-items, or of a heading's section
        self.level = 0  # of a heading
        self.heading: Block | None = None  # the section that holds it; for a heading, the next one up
        self.parent: Block | None = None  # the list item that holds it
        self.children: list[Block] = []
        self.lead_in: Block | None = None  # the paragraph or heading directly before its list or table
        self.header: Block | None = None  # of a row in a table's body
        self.wrapper = ""  # the name of the innermost XML-like tag around it
        self.quoted = False  # in a blockquote

    @cached_property
    def inline(self) -> Inline:
        """The words without their markup. Reading them takes time, so filter on `text` first."""
        return read_inline(self.text)

    @property
    def ends_with_colon(self) -> bool:
        """Whether its words announce what follows."""
        return self.inline.text.rstrip().endswith((":", "："))

    @cached_property
    def _line_starts(self) -> list[int]:
        starts = [0]
        for line in self.text.split("\n")[:-1]:
            starts.append(starts[-1] + len(line) + 1)
        return starts

    def source_span(self, start: int, end: int) -> Span:
        """Where `text[start:end]` stands in the file."""
        first = bisect_right(self._line_starts, start) - 1
        last = bisect_right(self._line_starts, max(start, end - 1)) - 1
        return Span(
            self.line + first,
            self.columns[first] + start - self._line_starts[first] + 1,
            self.line + last,
            self.columns[last] + end - self._line_starts[last] + 1,
        )

    def span(self, start: int, end: int) -> Span:
        """Where `inline.text[start:end]` stands in the file."""
        return self.source_span(self.inline.source_offset(start), self.inline.source_offset(max(start, end - 1)) + 1)


class Code(NamedTuple):
    """A fenced or indented code block."""

    info: str
    text: str
    line: int  # of the first line of `text`
    lead_in: Block | None  # the last block before it
    heading: Block | None
    fence: str  # the backticks or tildes that open it; "" if it is indented
    closed: bool  # false for a fence that only ends with its list item or its file
    extent: range  # the numbers of its lines, with those of its fences


class Comment(NamedTuple):
    """An HTML comment, on lines of its own or inside a block."""

    text: str  # between the markers, stripped
    span: Span
    block: Block | None  # the block that holds it


class Document(NamedTuple):
    """A Markdown file's prose, code and comments, each in the order of the file."""

    lines: list[str]
    body_line: int  # the first line after any front matter
    blocks: list[Block]
    code: list[Code]
    comments: list[Comment]
    problems: list[Problem]  # fences and comments that are never closed

    def fenced_lines(self) -> set[int]:
        """The numbers of the lines in fenced code blocks, with those of the fences."""
        return {number for code in self.code if code.fence for number in code.extent}
