"""The comments that speak to us, and the blocks that each one covers."""

import re
from bisect import bisect_left
from typing import NamedTuple

from hygiene.catalog import CHECKS
from hygiene.documents.blocks import Block, Comment, Document
from hygiene.documents.conflicts import conflict_problem, find_conflicts
from hygiene.documents.markdown import parse
from hygiene.documents.span import Problem, Span
from hygiene.errors import Unreadable, suggestion
from hygiene.leases.comments import directive_in, fault_in_comment, fault_in_words
from hygiene.leases.grammar import Statement, parse_statement
from hygiene.rules.model import Ignore

_OUR_MARKER = re.compile(r"(?:begin|end)\b\D*", re.I)  # around what `init` writes. With a date it is a slip
_BEGIN = re.compile(r"(?<![a-z])(?:begin|start)(?![a-z])", re.I)
_END = re.compile(r"(?<![a-z])end(?![a-z])", re.I)
_MOST_MARKER_WORDS = 12
_MOST_LINES_BETWEEN = 20  # that are looked at between a block and a comment below it
_MOST_LINES_TO_CODE = 3  # from an ignore comment to the first line of the code that it covers


class LeaseComment(NamedTuple):
    """A comment that gives a block a lease."""

    statement: Statement | None  # None if it cannot be read
    span: Span


class Directives(NamedTuple):
    """What a document's comments say to us."""

    leases: dict[Block, list[LeaseComment]]
    ignores: list[Ignore]
    problems: list[Problem]


class ManagedBlock(NamedTuple):
    """A stretch that another tool rewrites, such as BEGIN x ... END x. Its lines include both markers."""

    first_line: int
    last_line: int
    marker: str  # the one that opens it


def read_directives(document: Document) -> Directives:
    """The document's leases and ignore comments, with a problem for each that cannot be read."""
    found = Directives({}, [], [])
    for comment in document.comments:
        _add_comment(found, comment, document)
    for block in document.blocks:
        if fault := fault_in_words(block):
            span, cause = fault
            found.leases.setdefault(block, []).append(LeaseComment(None, span))
            found.problems.append(Problem(span.line, cause))
    for lines in find_conflicts(document):
        found.problems.append(conflict_problem(lines))
        _suspend_leases(found, lines)
    return found


def whole_file_ignores(text: str) -> tuple[Ignore, ...]:
    """The ignore comments of a record. It is one item, so each holds for all of it."""
    document = parse(text)
    return tuple(Ignore(ignore.check, 1, len(document.lines)) for ignore in read_directives(document).ignores)


def reach(block: Block, document: Document) -> int:
    """The last line that a directive on the block covers. A lead-in covers its list, and a header its table."""
    last = block.reach
    is_lead_in = block.kind == "paragraph" and block.inline.text.rstrip().endswith((":", "："))
    if is_lead_in or block.kind == "row":
        for index in range(_first_block_from(document, block.line + 1), len(document.blocks)):
            following = document.blocks[index]
            if following.line > last and block not in (following.lead_in, following.header):
                break
            last = max(last, following.reach)
    return last


def managed_blocks(document: Document) -> list[ManagedBlock]:
    """The stretches between a comment that says "begin" or "start" and one that says "end"."""
    blocks = []
    opened: list[tuple[int, str]] = []
    for comment in document.comments:
        marker = comment.text.partition("\n")[0]
        if comment.block or len(marker.split()) > _MOST_MARKER_WORDS:
            continue
        if _BEGIN.search(marker):
            opened.append((comment.span.line, marker))
        elif _END.search(marker) and opened:
            first_line, opening_marker = opened.pop()
            blocks.append(ManagedBlock(first_line, comment.span.end_line, opening_marker))
    return blocks


def _add_comment(found: Directives, comment: Comment, document: Document) -> None:
    body = directive_in(comment.text)
    if cause := fault_in_comment(comment, document):
        found.problems.append(Problem(comment.span.line, cause))
        if comment.block:
            found.leases.setdefault(comment.block, []).append(LeaseComment(None, comment.span))
    elif body is None or _OUR_MARKER.fullmatch(body):
        return
    elif body.lower().startswith("ignore"):
        _add_ignores(found, body[len("ignore") :], comment, document)
    else:
        _add_lease(found, body, comment, document)


def _suspend_leases(found: Directives, conflict: range) -> None:
    """Make the leases in a merge conflict unreadable, since nobody knows yet which side will hold."""
    for comments in found.leases.values():
        for index, comment in enumerate(comments):
            if comment.span.line in conflict:
                comments[index] = LeaseComment(None, comment.span)


def _add_lease(found: Directives, body: str, comment: Comment, document: Document) -> None:
    """Gives the lease to its block. One that cannot be read still counts as the block's, and is a problem too."""
    line = comment.span.line
    blocks = _touching_blocks(comment, document)
    try:
        statement = parse_statement(body, line)
    except Unreadable as error:
        statement = None
        found.problems.append(Problem(line, error.cause))
    if blocks:
        found.leases.setdefault(blocks[0], []).append(LeaseComment(statement, comment.span))
    elif statement:
        cause = "this lease stands apart from any rule; put it at the end of the rule's own line"
        found.problems.append(Problem(line, cause))


def _add_ignores(found: Directives, names: str, comment: Comment, document: Document) -> None:
    """Turns the named checks off on the lines that the comment covers."""
    try:
        checks = _parse_checks(names)
    except Unreadable as error:
        found.problems.append(Problem(comment.span.line, error.cause))
        return
    stretches = _ignored_lines(comment, document)
    found.ignores.extend(Ignore(check, first, last) for check in checks for first, last in stretches)


def _parse_checks(names: str) -> list[str]:
    """The checks that an ignore comment names before its reason. Raises Unreadable."""
    without_reason = re.split(r"\s--\s|\sreason=", names)[0]
    checks = without_reason.lower().replace(",", " ").strip(": ").split()
    if not checks:
        raise Unreadable("ignore needs the name of a check")
    for check in checks:
        if check not in CHECKS:
            raise Unreadable(f"no check is named {check!r}; {suggestion(check, list(CHECKS))}")
    return checks


def _ignored_lines(comment: Comment, document: Document) -> list[tuple[int, int]]:
    """The first and last lines of the block that an ignore comment is meant for, and of any code just below it."""
    stretches = []
    if block := _ignored_block(comment, document):
        stretches.append((block.line, reach(block, document)))
    if not comment.block:
        for code in document.code:
            if 0 < code.line - comment.span.end_line <= _MOST_LINES_TO_CODE:
                stretches.append((code.line, code.line + code.text.count("\n")))
                break
    return stretches


def _ignored_block(comment: Comment, document: Document) -> Block | None:
    """The block that an ignore comment is meant for. In doubt it is the one that follows, as in other linters."""
    touching = _touching_blocks(comment, document)
    if not touching:
        following = _first_block_from(document, comment.span.end_line)
        return document.blocks[following] if following < len(document.blocks) else None
    if len(touching) == 1:
        return touching[0]
    above, below = touching
    lines_up_with_below = comment.span.column <= below.columns[0] + 1
    return below if lines_up_with_below and not _is_indented_under(comment, above) else above


def _touching_blocks(comment: Comment, document: Document) -> list[Block]:
    """The block that holds the comment, else those that touch it: the one above, then the one below."""
    if comment.block:
        return [comment.block]
    index = _first_block_from(document, comment.span.line)
    touching = [below for below in document.blocks[index : index + 1] if below.line <= comment.span.end_line + 1]
    if index > 0:
        above = document.blocks[index - 1]
        if _follows(comment, above, document, touches_below=bool(touching)):
            while above.parent and not _is_indented_under(comment, above):
                above = above.parent
            touching.insert(0, above)
    return touching


def _follows(comment: Comment, block: Block, document: Document, touches_below: bool) -> bool:
    """Whether the comment goes with the block above it.

    It does if only comments stand between them. After blank lines it must be indented under an item, or be all that
    follows a heading.
    """
    lines = document.lines[block.last_line : comment.span.line - 1]
    between = [line.strip() for line in lines[:_MOST_LINES_BETWEEN]]
    if all(line.startswith("<!--") for line in between):
        return True
    if any(between):
        return False
    return _is_indented_under(comment, block) or (block.kind == "heading" and not touches_below)


def _is_indented_under(comment: Comment, block: Block) -> bool:
    is_in_list = block.kind == "item" or block.parent is not None
    return is_in_list and comment.span.column > block.columns[0]


def _first_block_from(document: Document, line: int) -> int:
    """The index of the first block that starts on the line or after it."""
    return bisect_left(document.blocks, line, key=lambda block: block.line)
