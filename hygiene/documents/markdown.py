"""Reads Markdown into a Document. Whoever needs to know what is prose, code or a comment asks here."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from hygiene.documents.blocks import Block, Code, Comment, Document, Kind
from hygiene.documents.frontmatter import front_matter_end
from hygiene.documents.span import Problem, Span
from hygiene.errors import Unreadable

if TYPE_CHECKING:
    from markdown_it.token import Token

MAX_BLOCK_CHARACTERS = 64 * 1024

# A blank line, a heading, a list item or the end of a sentence.
_SIGN_OF_PROSE = re.compile(r"\n\n|^#{2,6} |^[-*] |\w[.。]$", re.MULTILINE)
_MARKER_AND_NO_BREAK_SPACE = re.compile(r"^([ \t>]*+(?:[-*+]|#{1,6}|\d{1,9}[.)]))\xa0", re.MULTILINE)
_TAG = re.compile(r"<(?P<closing>/?)(?P<name>[^\W\d][\w.:-]*)[^<>]*?(?P<empty>/?)>")


def parse(text: str, *, allow_long_blocks: bool = False) -> Document:
    """The structure of a text as `repo.text.decode` gives it. Raises Unreadable past a limit.

    `allow_long_blocks` lifts the limit on a block's size, for callers that only look for code and comments.
    """
    from hygiene.documents.tokenizer import tokenize

    # Text pasted from a web page has no-break spaces. An item would run on from the one above, and share its lease.
    lines = _MARKER_AND_NO_BREAK_SPACE.sub(r"\1 ", text).split("\n")
    front_lines = front_matter_end(lines)
    body = "\n" * front_lines + "\n".join(lines[front_lines:])
    document = Document(lines, body_line=front_lines + 1, blocks=[], code=[], comments=[], problems=[])
    _DocumentBuilder(document, allow_long_blocks).build(tokenize(body))
    return document._replace(lines=text.split("\n"))


def fenced(text: str, info: str = "") -> str:
    """The text as a code block, in a fence that is longer than any run of backticks in it."""
    longest_run = max(map(len, re.findall("`+", text)), default=0)
    fence = "`" * max(3, longest_run + 1)
    return f"{fence}{info}\n{text}\n{fence}"


def lines_of_markdown_samples(lines: list[str]) -> set[int]:
    """The numbers of the lines that their author meant as a fenced sample of Markdown.

    A parser ends such a sample at the first fence that closes inside it.
    """
    inside = set()
    depth = 0
    for number, line in enumerate(lines, 1):
        is_fence = line.lstrip().startswith("```") and line.count("`") == 3
        language = line.strip().removeprefix("```")
        if is_fence and depth:
            depth += 1 if language else -1
        elif is_fence and language in ("markdown", "md", "mdx"):
            depth = 1
        if depth:
            inside.add(number)
    return inside


def unclosed_fence(fence: str, line: int) -> Problem:
    """The problem of a fence that opens on this line and swallows the rest of its file."""
    return Problem(line, f"this {fence} fence is never closed, so the rest of the file reads as code")


def _lines_of(token: Token) -> range:
    """The indexes of the lines that a token covers."""
    assert token.map is not None
    return range(*token.map)


class _Container:
    """The document, or one list item, while its blocks are being read."""

    def __init__(self, owner: Block | None, last_line: int = 0) -> None:
        self.owner = owner  # the item that its blocks belong to
        self.last_line = last_line  # 0 for the document
        self.item: Block | None = None  # a list item's first paragraph
        self.previous: Block | None = None  # would be the lead-in of a list that began now
        self.lead_in: Block | None = None  # of the list or table that is open in it

    @property
    def awaits_item(self) -> bool:
        return self.last_line > 0 and self.item is None


class _DocumentBuilder:
    """Fills a Document from markdown-it's flat list of block tokens."""

    def __init__(self, document: Document, allow_long_blocks: bool) -> None:
        self.document = document
        self.allow_long_blocks = allow_long_blocks
        self.containers = [_Container(None)]
        self.sections: list[Block] = []  # the headings whose sections are open, outermost first
        self.wrappers: list[str] = []  # the names of the tags that are open
        self.quote_depth = 0
        self.table_header: Block | None = None

    @property
    def container(self) -> _Container:
        return self.containers[-1]

    @property
    def heading(self) -> Block | None:
        return self.sections[-1] if self.sections else None

    def build(self, tokens: list[Token]) -> None:
        handlers = {
            "bullet_list_open": self.open_list_or_table,
            "ordered_list_open": self.open_list_or_table,
            "table_open": self.open_list_or_table,
            "list_item_open": self.open_item,
            "list_item_close": self.close_item,
            "row": self.add_row,
            "blockquote_open": self.open_or_close_quote,
            "blockquote_close": self.open_or_close_quote,
            "hr": self.add_break,
            "fence": self.add_fenced_code,
            "code_block": self.add_indented_code,
            "comment": self.add_comment,
            "unclosed_comment": self.add_unclosed_comment,
            "tags": self.follow_tags,
        }
        for index, token in enumerate(tokens):
            if token.type == "paragraph_open":
                self.add_paragraph(tokens[index + 1])
            elif token.type == "heading_open":
                self.add_heading(token, tokens[index + 1])
            elif token.type in handlers:
                handlers[token.type](token)
        self.close_sections(0, len(self.document.lines))
        self.document.comments.sort(key=lambda comment: comment.span)

    def add_block(self, kind: Kind, content: str, index: int) -> Block:
        """Add the block that starts on the line with this index, and the comments inside it."""
        if len(content) > MAX_BLOCK_CHARACTERS and not self.allow_long_blocks:
            raise Unreadable(f"a block of more than {MAX_BLOCK_CHARACTERS // 1024} KiB; split it", index + 1)
        parts = [part.strip(" \t") for part in content.split("\n")]
        lines = self.document.lines
        columns = [max(lines[index + offset].rfind(part), 0) for offset, part in enumerate(parts)]
        block = Block(kind, "\n".join(parts), index + 1, columns)
        block.heading = self.heading
        block.parent = self.container.owner
        block.quoted = self.quote_depth > 0
        block.wrapper = self.wrappers[-1] if self.wrappers else ""
        if block.parent:
            block.parent.children.append(block)
        self.document.blocks.append(block)
        if "<!--" in block.text:
            for start, end in block.inline.comments:
                text = block.text[start:end].removeprefix("<!--").removesuffix("-->")
                self.document.comments.append(Comment(text.strip(), block.source_span(start, end), block))
        return block

    def add_paragraph(self, inline: Token) -> None:
        container = self.container
        kind: Kind = "item" if container.awaits_item else "paragraph"
        block = self.add_block(kind, inline.content, _lines_of(inline).start)
        if kind == "item":
            block.lead_in = self.containers[-2].lead_in
            container.item = container.owner = block
        container.previous = block

    def add_heading(self, opener: Token, inline: Token) -> None:
        level = int(opener.tag.removeprefix("h"))
        lines = _lines_of(opener)
        self.close_sections(level, lines.start)
        block = self.add_block("heading", inline.content, _lines_of(inline).start)
        block.level = level
        block.last_line = lines.stop
        self.sections.append(block)
        self.container.previous = block

    def close_sections(self, level: int, last_line: int) -> None:
        """End the open sections of this level and deeper ones."""
        while self.sections and self.sections[-1].level >= level:
            heading = self.sections.pop()
            heading.reach = self.last_filled_line(heading.last_line, last_line)

    def last_filled_line(self, first: int, last: int) -> int:
        while last > first and not self.document.lines[last - 1].strip(" \t>"):
            last -= 1
        return last

    def open_list_or_table(self, token: Token) -> None:
        self.container.lead_in = self.container.previous
        self.container.previous = None
        self.table_header = None

    def open_item(self, token: Token) -> None:
        self.containers.append(_Container(self.container.owner, _lines_of(token).stop))

    def close_item(self, token: Token) -> None:
        closed = self.containers.pop()
        if closed.item:
            closed.item.reach = self.last_filled_line(closed.item.last_line, closed.last_line)

    def add_row(self, token: Token) -> None:
        row = self.add_block("row", token.content, _lines_of(token).start)
        row.lead_in = self.container.lead_in
        row.header = self.table_header
        if self.table_header is None:
            self.table_header = row

    def open_or_close_quote(self, token: Token) -> None:
        self.quote_depth += token.nesting

    def add_break(self, token: Token) -> None:
        self.container.previous = None

    def add_indented_code(self, token: Token) -> None:
        self.add_code(token, text_line=_lines_of(token).start + 1, closed=True)

    def add_fenced_code(self, token: Token) -> None:
        lines = _lines_of(token)
        text_lines = len(token.content.removesuffix("\n").split("\n")) if token.content else 0
        closed = len(lines) == text_lines + 2
        self.add_code(token, text_line=lines.start + 2, closed=closed)
        # An open fence that ends with its item, or holds no more than one run of code, hides nothing.
        if closed or any(line.strip() for line in self.document.lines[lines.stop :]):
            return
        if _SIGN_OF_PROSE.search(token.content.strip()):
            self.document.problems.append(unclosed_fence(token.markup, lines.start + 1))

    def add_code(self, token: Token, text_line: int, closed: bool) -> None:
        lines = _lines_of(token)
        blocks = self.document.blocks
        code = Code(
            info=token.info.strip(),
            text=token.content,
            line=text_line,
            lead_in=blocks[-1] if blocks else None,
            heading=self.heading,
            fence=token.markup,
            closed=closed,
            extent=range(lines.start + 1, lines.stop + 1),
        )
        self.document.code.append(code)
        self.container.previous = None

    def add_comment(self, token: Token) -> None:
        """Add a comment that starts its line. Any words after its end are a paragraph."""
        indexes = _lines_of(token)
        first, last = indexes[0], indexes[-1]
        lines = self.document.lines
        start = lines[first].index("<!--")
        search_from = start + len("<!--") if first == last else 0
        end = lines[last].index("-->", search_from) + len("-->")
        span = Span(first + 1, start + 1, last + 1, end + 1)
        self.document.comments.append(Comment(token.content.strip(), span, None))
        rest = lines[last][end:].strip()
        if rest:
            self.add_block("paragraph", rest, last)

    def add_unclosed_comment(self, token: Token) -> None:
        cause = "this <!-- comment is never closed, so agents may not see the rest of the file"
        self.document.problems.append(Problem(_lines_of(token).start + 1, cause))

    def follow_tags(self, token: Token) -> None:
        """Keep track of the tags, such as <rules>, that wrap the blocks to come."""
        for closing, name, empty in _TAG.findall(token.content):
            if closing and name in self.wrappers:
                while self.wrappers.pop() != name:
                    pass
                self.container.previous = None
            elif not closing and not empty and token.meta["wraps"]:
                self.wrappers.append(name)
