"""Reads one instruction file."""

import re
from collections.abc import Iterator

from hygiene.documents.blocks import Block, Document
from hygiene.documents.fingerprint import fingerprint
from hygiene.documents.markdown import parse
from hygiene.leases.model import Lease
from hygiene.references.links import written_imports
from hygiene.references.reader import find_references
from hygiene.rules.absolute.finder import absolutes_in
from hygiene.rules.absolute.lead_ins import LeadIns
from hygiene.rules.absolute.prose import Prose
from hygiene.rules.directives import Directives, managed_blocks, reach, read_directives
from hygiene.rules.model import Absolute, InstructionFile, Rule
from hygiene.rules.temporary import find_temporary
from hygiene.terminal import one_line

_YEAR = re.compile(r"20\d\d")
_GENERATED = re.compile(
    r"(?:auto-?|automatically |this file (?:is|was) |<!--\s*|^[#> *]*)generated (?:by|from|file|with)\b"
    r"|this file (?:is|was) (?:auto-?|automatically )generated|auto-?generated\W{1,5}do not edit|@generated",
    re.IGNORECASE,
)
_BANNER_LINES = 6
_MOST_MANAGED_BLOCKS = 100


def read_instructions(path: str, text: str) -> InstructionFile:
    """The rules, imports, references and problems in a file's text. Raises Unreadable past a limit."""
    document = parse(text)
    directives = read_directives(document)
    return InstructionFile(
        path,
        rules=tuple(_rules(document, directives)),
        imports=_imports(document),
        references=tuple(find_references(document)),
        ignores=tuple(directives.ignores),
        problems=tuple(sorted(document.problems + directives.problems)),
        characters=len(text),
        generated=_says_it_is_generated(document),
    )


def rule_on_line(text: str, line: int) -> Rule | None:
    """The block whose own text or lease is on a line, as a rule, even if it is mildly worded. Raises Unreadable."""
    document = parse(text)
    for rule in _rules(document, read_directives(document), wanted_line=line):
        if any(span.line <= line <= span.end_line for span in (rule.span, *rule.lease_spans)):
            return rule
    return None


def _rules(document: Document, directives: Directives, wanted_line: int = 0) -> Iterator[Rule]:
    """The blocks that are rules, and the block on `wanted_line` in any case."""
    prose = Prose(document)
    lead_ins = LeadIns(prose)
    absolutes = _absolutes_by_block(prose, lead_ins)
    temporary = dict(find_temporary(prose))
    markers = _managed_lines(document)
    covered_to = 0
    for block in document.blocks:
        comments = directives.leases.get(block, [])
        if comments:
            covered_to = max(covered_to, reach(block, document))
        covered = block.line <= covered_to
        # A lease that covers the block overrules a date in its words.
        deadlines = () if covered else _deadlines(block)
        is_wanted = block.line <= wanted_line <= block.last_line
        if comments or deadlines or block in absolutes or block in temporary or is_wanted:
            rule = _block_as_rule(block, document, directives)
            yield rule._replace(
                absolutes=tuple(absolutes.get(block, ())),
                leases=rule.leases + deadlines,
                covered=covered,
                managed_by=markers.get(block.line, ""),
                lead_in=lead_ins.shown_before(block),
                temporary=temporary.get(block),
            )


def _block_as_rule(block: Block, document: Document, directives: Directives) -> Rule:
    """The block's words and place, with what its own lease comments say."""
    comments = directives.leases.get(block, [])
    statements = [comment.statement for comment in comments if comment.statement]
    text = one_line(block.inline.text)
    return Rule(
        text,
        fingerprint(text),
        span=block.source_span(0, len(block.text)),
        reach=max([reach(block, document), *(comment.span.end_line for comment in comments)]),
        block_kind=block.kind,
        headings=_headings(block),
        leases=tuple(statement.lease for statement in statements),
        lease_spans=tuple(comment.span for comment in comments),
        id=next((statement.id for statement in statements if statement.id), ""),
        reason=next((statement.reason for statement in statements if statement.reason), ""),
    )


def _absolutes_by_block(prose: Prose, lead_ins: LeadIns) -> dict[Block, list[Absolute]]:
    absolutes: dict[Block, list[Absolute]] = {}
    for block, absolute in absolutes_in(prose, lead_ins):
        absolutes.setdefault(block, []).append(absolute)
    return absolutes


def _managed_lines(document: Document) -> dict[int, str]:
    """For each line that another tool rewrites, the marker that says so."""
    blocks = managed_blocks(document)[:_MOST_MANAGED_BLOCKS]
    return {line: block.marker for block in blocks for line in range(block.first_line, block.last_line)}


def _deadlines(block: Block) -> tuple[Lease, ...]:
    """A review for each deadline in the block's words, outside code and struck text."""
    if not _YEAR.search(block.text):
        return ()
    from hygiene.documents.deadlines import find_deadlines

    inline = block.inline
    return tuple(
        Lease("review", block.span(deadline.start, deadline.end).line, deadline.day, in_prose=True)
        for deadline in find_deadlines(inline.text)
        if not any(start <= deadline.start < end for start, end in inline.code + inline.struck)
    )


def _headings(block: Block) -> tuple[str, ...]:
    """The titles of the sections that hold the block, outermost first."""
    if block.heading is None:
        return ()
    return (*_headings(block.heading), one_line(block.heading.inline.text))


def _imports(document: Document) -> tuple[str, ...]:
    """The target of each @path, once."""
    blocks = (block for block in document.blocks if "@" in block.text)
    return tuple(dict.fromkeys(written[0] for block in blocks for written in written_imports(block)))


def _says_it_is_generated(document: Document) -> bool:
    banner = document.lines[: document.body_line + _BANNER_LINES]
    return any("generated" in line.lower() and _GENERATED.search(line) for line in banner)
