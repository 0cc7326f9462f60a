"""Turns markdown-it's block tokens into a Document."""

import re
from typing import Any

from hygiene.documents.blocks import Block, Code, Comment, Document, Kind
from hygiene.documents.span import Problem, Span
from hygiene.errors import Unreadable

MAX_BLOCK_CHARACTERS = 16 * 1024
_FRONT_MATTER_KEY = re.compile(r"""\s*(#|["']?[\w$@ .-]+["']?\s*[:=：])""")
_SWALLOWED = re.compile(r"\n\n|^#{2,6} |^[-*] |\w[.。]$", re.MULTILINE)
_MARK_AND_NO_BREAK_SPACE = r"(?m)^([ \t>]*+(?:[-*+]|#{1,6}|\d{1,9}[.)]))\xa0"
_TAG = re.compile(r"<(/?)([^\W\d][\w.:-]*)[^<>]*?(/?)>")


def parse(text: str) -> Document:
    """Read text as `repo.text.decode` gives it. Raises Unreadable past a limit."""
    from hygiene.documents.tokenizer import tokenize

    # Pasted from a web page, an item would else run on from the one above, and share its lease.
    spaced = re.sub(_MARK_AND_NO_BREAK_SPACE, r"\1 ", text) if "\xa0" in text else text
    lines = spaced.split("\n")
    hidden = front_matter_end(lines)
    builder = _Builder(Document(lines, hidden + 1, [], [], [], []))
    builder.build(tokenize("\n" * hidden + "\n".join(lines[hidden:]) if hidden else spaced))
    if spaced != text:
        lines[:] = text.split("\n")
    return builder.document


def front_matter_end(lines: list[str]) -> int:
    """The line of the front matter's closing marker, or 0 if the file has none."""
    start = next((index for index, line in enumerate(lines) if line.strip()), 0)
    marker = lines[start].rstrip()
    if marker not in ("---", "+++"):
        return 0
    for index in range(start + 1, len(lines)):
        if lines[index].rstrip() in (marker, "..."):
            inside = [line for line in lines[start + 1 : index] if line.strip() and not line.startswith("#")]
            # Two thematic breaks around prose are not front matter.
            return index + 1 if not inside or _FRONT_MATTER_KEY.match(inside[0]) else 0
    return 0


class _Container:
    """The document, or one list item."""

    def __init__(self, owner: Block | None, last_line: int = 0) -> None:
        self.owner = owner  # the item that its blocks belong to
        self.last_line = last_line  # 0 for the document
        self.first: Block | None = None
        self.previous: Block | None = None  # would be the lead-in of a list that began now
        self.lead_in: Block | None = None  # of the list or table that is open in it


class _Builder:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.containers = [_Container(None)]
        self.sections: list[Block] = []
        self.wrappers: list[str] = []
        self.quote_depth = 0
        self.header: Block | None = None

    def build(self, tokens: list[Any]) -> None:
        for index, token in enumerate(tokens):
            if token.type in ("paragraph_open", "heading_open"):
                self.add_prose(token, tokens[index + 1])
            elif handler := getattr(self, f"on_{token.type}", None):
                handler(token)
        self.close_sections(0, len(self.document.lines))
        self.document.comments.sort(key=lambda comment: comment.span)

    def add_prose(self, opener: Any, inline: Any) -> None:
        container = self.containers[-1]
        starts_item = container.last_line and container.first is None
        if opener.type == "heading_open":
            level = int(opener.tag[1])
            self.close_sections(level, opener.map[0])
            block = self.add("heading", inline.content, inline.map[0])
            block.level, block.last_line = level, opener.map[1]
            self.sections.append(block)
        else:
            block = self.add("item" if starts_item else "paragraph", inline.content, inline.map[0])
        if block.kind == "item":
            block.lead_in = self.containers[-2].lead_in
            container.first = container.owner = block
        container.previous = block

    def add(self, kind: Kind, content: str, index: int) -> Block:
        if len(content) > MAX_BLOCK_CHARACTERS:
            raise Unreadable(f"a block of more than {MAX_BLOCK_CHARACTERS // 1024} KiB; split it", index + 1)
        parts = [part.strip(" \t") for part in content.split("\n")]
        lines = self.document.lines
        columns = [max(lines[index + offset].rfind(part), 0) for offset, part in enumerate(parts)]
        block = Block(kind, "\n".join(parts), index + 1, columns)
        block.heading = self.sections[-1] if self.sections else None
        block.parent = self.containers[-1].owner
        block.quoted = self.quote_depth > 0
        block.wrapper = self.wrappers[-1] if self.wrappers else ""
        if block.parent:
            block.parent.children.append(block)
        self.document.blocks.append(block)
        if "<!--" in block.text:
            self.document.comments.extend(
                Comment(block.text[start + 4 : end - 3].strip(), block.source_span(start, end), block)
                for start, end in block.inline.comments
            )
        return block

    def close_sections(self, level: int, last_line: int) -> None:
        while self.sections and self.sections[-1].level >= level:
            heading = self.sections.pop()
            heading.reach = self.without_blank_tail(heading.last_line, last_line)

    def without_blank_tail(self, first: int, last: int) -> int:
        while last > first and not self.document.lines[last - 1].strip(" \t>"):
            last -= 1
        return last

    def on_bullet_list_open(self, token: Any) -> None:
        container = self.containers[-1]
        container.lead_in, container.previous = container.previous, None
        self.header = None

    on_ordered_list_open = on_table_open = on_bullet_list_open

    def on_list_item_open(self, token: Any) -> None:
        self.containers.append(_Container(self.containers[-1].owner, token.map[1]))

    def on_list_item_close(self, token: Any) -> None:
        container = self.containers.pop()
        if item := container.first:
            item.reach = self.without_blank_tail(item.last_line, container.last_line)

    def on_row(self, token: Any) -> None:
        row = self.add("row", token.content, token.map[0])
        row.lead_in, row.header = self.containers[-1].lead_in, self.header
        self.header = self.header or row

    def on_blockquote_open(self, token: Any) -> None:
        self.quote_depth += 1

    def on_blockquote_close(self, token: Any) -> None:
        self.quote_depth -= 1

    def on_hr(self, token: Any) -> None:
        self.containers[-1].previous = None

    def on_fence(self, token: Any) -> None:
        first, after = token.map
        blocks, lines = self.document.blocks, self.document.lines
        heading = self.sections[-1] if self.sections else None
        line = first + 1 + bool(token.markup)
        self.document.code.append(
            Code(token.info.strip(), token.content, line, blocks[-1] if blocks else None, heading)
        )
        self.containers[-1].previous = None
        unclosed = token.markup and after - first - 1 <= token.content.count("\n") + (token.content[-1:] != "\n")
        # An open fence that ends with its item, or holds no more than one run of code, hides nothing.
        if unclosed and not any(map(str.strip, lines[after:])) and _SWALLOWED.search(token.content.strip()):
            cause = f"this {token.markup} fence is never closed, so the rest of the file reads as code"
            self.document.problems.append(Problem(first + 1, cause))

    on_code_block = on_fence

    def on_comment(self, token: Any) -> None:
        first, last = token.map[0], token.meta["last"]
        lines = self.document.lines
        start = lines[first].index("<!--")
        end = lines[last].index("-->", start + 4 if first == last else 0) + 3
        self.document.comments.append(
            Comment(token.content.strip(), Span(first + 1, start + 1, last + 1, end + 1), None)
        )
        if rest := lines[last][end:].strip():
            self.add("paragraph", rest, last)

    def on_unclosed_comment(self, token: Any) -> None:
        cause = "this <!-- comment is never closed, so agents may not see the rest of the file"
        self.document.problems.append(Problem(token.map[0] + 1, cause))

    def on_tags(self, token: Any) -> None:
        for closing, name, empty in _TAG.findall(token.content):
            if closing and name in self.wrappers:
                while self.wrappers.pop() != name:
                    pass
                self.containers[-1].previous = None
            elif not closing and not empty and token.meta["wraps"]:
                self.wrappers.append(name)
