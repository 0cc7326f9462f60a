"""The comments that speak to us, and the blocks that each one covers."""

import re
from bisect import bisect_left
from typing import NamedTuple

from hygiene.config import DEFAULT_LEVELS
from hygiene.documents.blocks import Block, Comment, Document
from hygiene.documents.markdown import parse
from hygiene.documents.span import Problem, Span
from hygiene.errors import Unreadable, suggestion
from hygiene.leases.grammar import Statement, parse_statement
from hygiene.rules.model import Ignore

# A slip in our own name, or a forgotten colon, must not turn a lease into a comment that nobody reads.
_OURS = re.compile(r"hygiene\s*[:：]\s*|h[yi]g[a-z]{2,5}\s*:?\s*(?=until\b|review\b|permanent\b|ignore\b)", re.I)
_OUR_MARKER = re.compile(r"(begin|end)\b", re.I)
_BEGIN = re.compile(r"(?<![a-z])(?:begin|start)(?![a-z])", re.I)
_END = re.compile(r"(?<![a-z])end(?![a-z])", re.I)
_MAX_MARKER_WORDS = 12


class Directives(NamedTuple):
    leases: dict[Block, list[tuple[Statement | None, Span]]]  # None for one that cannot be read
    ignores: list[Ignore]
    problems: list[Problem]


def read_directives(document: Document) -> Directives:
    found = Directives({}, [], [])
    for comment in document.comments:
        ours = _OURS.match(comment.text)
        if not ours or _OUR_MARKER.match(body := comment.text[ours.end() :]):
            continue
        try:
            if body.lower().startswith("ignore"):
                found.ignores.extend(_ignores(body[len("ignore") :], comment, document))
            else:
                _add_lease(found, body, comment, document)
        except Unreadable as error:
            found.problems.append(Problem(comment.span.line, error.cause))
    for block in document.blocks:
        if "<!--" in block.text and (span := _unclosed(block)):
            found.leases.setdefault(block, []).append((None, span))
            found.problems.append(Problem(span.line, "this comment is never closed; end it with -->"))
    return found


def whole_file_ignores(text: str) -> tuple[Ignore, ...]:
    """A record is one item, so an ignore comment anywhere in it holds for all of it."""
    document = parse(text)
    return tuple(Ignore(ignore.check, 1, len(document.lines)) for ignore in read_directives(document).ignores)


def reach(block: Block, document: Document) -> int:
    """The last line that a directive on the block covers. A lead-in covers its list, and a header its table."""
    last = block.reach
    if block.kind == "row" or (block.kind == "paragraph" and block.inline.text.rstrip().endswith((":", "："))):
        for index in range(_index(document, block.line + 1), len(document.blocks)):
            following = document.blocks[index]
            if following.line > last and block not in (following.lead_in, following.header):
                break
            last = max(last, following.reach)
    return last


def managed_blocks(document: Document) -> list[tuple[int, int, str]]:
    """First line, last line and opening marker of each stretch that a tool rewrites, such as BEGIN x ... END x."""
    blocks, opened = [], []
    for comment in document.comments:
        marker = comment.text.partition("\n")[0]
        if comment.block or len(marker.split()) > _MAX_MARKER_WORDS:
            continue
        if _BEGIN.search(marker):
            opened.append((comment.span.line, marker))
        elif _END.search(marker) and opened:
            line, marker = opened.pop()
            blocks.append((line, comment.span.end_line, marker))
    return blocks


def _unclosed(block: Block) -> Span | None:
    """A comment of ours that is still among the block's words, so that nothing ended it."""
    inline = block.inline
    for opener in re.finditer(r"<!--\s*", inline.text):
        if _OURS.match(inline.text, opener.end()) and not any(a <= opener.start() < b for a, b in inline.code):
            escaped = block.text[: inline.source_offset(opener.start())].endswith("\\")
            literal = block.text.startswith("<!--", inline.source_offset(opener.start()))
            return block.span(opener.start(), len(inline.text)) if literal and not escaped else None
    return None


def _add_lease(found: Directives, body: str, comment: Comment, document: Document) -> None:
    blocks = _neighbours(comment, document)
    statement = None
    try:
        statement = parse_statement(body, comment.span.line)
    finally:
        if blocks:
            found.leases.setdefault(blocks[0], []).append((statement, comment.span))
    if not blocks:
        raise Unreadable("this lease stands apart from any rule; put it at the end of the rule's own line")


def _ignores(names: str, comment: Comment, document: Document) -> list[Ignore]:
    checks = re.split(r"\s--\s|\sreason=", names)[0].lower().replace(",", " ").strip(": ").split()
    if not checks:
        raise Unreadable("ignore needs the name of a check")
    for check in checks:
        if check not in DEFAULT_LEVELS:
            raise Unreadable(f"no check is named {check!r}; {suggestion(check, list(DEFAULT_LEVELS))}")
    following = _index(document, comment.span.end_line)
    blocks = _neighbours(comment, document) or document.blocks[following : following + 1]
    # Below a heading or between two items, it is meant for what follows, as in other linters.
    if len(blocks) == 2 and comment.span.column <= blocks[1].columns[0] + 1 and not _indented_under(comment, blocks[0]):
        blocks = blocks[1:]
    code = [code for code in document.code if 0 < code.line - comment.span.end_line <= 3 and not comment.block]
    lines = [(block.line, reach(block, document)) for block in blocks[:1]]
    lines += [(first.line, first.line + first.text.count("\n")) for first in code[:1]]
    return [Ignore(check, first, last) for check in checks for first, last in lines]


def _neighbours(comment: Comment, document: Document) -> list[Block]:
    """The block that holds the comment, else those that touch it: the one above, then the one below."""
    if comment.block:
        return [comment.block]
    index = _index(document, comment.span.line)
    above = document.blocks[index - 1] if index else None
    below = document.blocks[index] if index < len(document.blocks) else None
    touching = [below] if below and below.line <= comment.span.end_line + 1 else []
    if above:
        between = [line.strip() for line in document.lines[above.last_line : comment.span.line - 1][:20]]
        only_comments = all(line.startswith("<!--") for line in between)
        if only_comments or (not any(between) and (_indented_under(comment, above) or (above.level and not touching))):
            while above.parent and not _indented_under(comment, above):
                above = above.parent
            touching.insert(0, above)
    return touching


def _indented_under(comment: Comment, block: Block) -> bool:
    return (block.kind == "item" or block.parent is not None) and comment.span.column > block.columns[0]


def _index(document: Document, line: int) -> int:
    """Of the first block that starts on the line or after it."""
    return bisect_left(document.blocks, line, key=lambda block: block.line)
