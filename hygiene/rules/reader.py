"""Reads one instruction file."""

import re
from collections.abc import Iterator

from hygiene.documents.blocks import Block, Document
from hygiene.documents.fingerprint import fingerprint
from hygiene.documents.markdown import parse
from hygiene.leases.model import Lease
from hygiene.rules.absolute import find_absolutes
from hygiene.rules.directives import Directives, managed_blocks, reach, read_directives
from hygiene.rules.model import Absolute, InstructionFile, Rule
from hygiene.rules.references import find_references
from hygiene.rules.references.links import written_imports
from hygiene.terminal import one_line

_YEAR = re.compile(r"20\d\d")
_GENERATED = re.compile(
    r"(?:auto-?|automatically |this file (?:is|was) |<!--\s*|^[#> *]*)generated (?:by|from|file|with)\b"
    r"|this file (?:is|was) (?:auto-?|automatically )generated|auto-?generated\W{1,5}do not edit|@generated",
    re.IGNORECASE,
)
_BANNER_LINES = 6


def read_instructions(path: str, text: str) -> InstructionFile:
    """Raises Unreadable past a limit."""
    document = parse(text)
    directives = read_directives(document)
    banner = document.lines[: document.body_line + _BANNER_LINES]
    return InstructionFile(
        path,
        rules=tuple(_rules(document, directives)),
        imports=tuple(dict.fromkeys(_imports(document))) if "@" in text else (),
        references=tuple(find_references(document)),
        ignores=tuple(directives.ignores),
        problems=tuple(sorted(document.problems + directives.problems)),
        characters=len(text),
        generated=any("enerated" in line.lower() and _GENERATED.search(line) for line in banner),
    )


def rule_on_line(text: str, line: int) -> Rule | None:
    """The block whose own text or lease is on a line, as a rule, even if it is mildly worded. Raises Unreadable."""
    document = parse(text)
    rules = _rules(document, read_directives(document), also=line)
    spans = ((rule, span) for rule in rules for span in (rule.span, *rule.lease_spans))
    return next((rule for rule, span in spans if span.line <= line <= span.end_line), None)


def _rules(document: Document, directives: Directives, also: int = 0) -> Iterator[Rule]:
    absolutes: dict[Block, list[Absolute]] = {}
    for block, absolute in find_absolutes(document):
        absolutes.setdefault(block, []).append(absolute)
    managers = {line: marker for first, last, marker in managed_blocks(document)[:100] for line in range(first, last)}
    covered_to = 0
    for block in document.blocks:
        comments = directives.leases.get(block, [])
        if comments:
            covered_to = max(covered_to, reach(block, document))
        covered = block.line <= covered_to
        statements = [statement for statement, _ in comments if statement]
        leases = tuple(statement.lease for statement in statements) if covered else _deadlines(block)
        if not (comments or leases or block in absolutes or block.line <= also <= block.last_line):
            continue
        text = one_line(block.inline.text)
        yield Rule(
            text,
            fingerprint(text),
            block.source_span(0, len(block.text)),
            max([reach(block, document), *(span.end_line for _, span in comments)]),
            block.kind,
            headings=_headings(block),
            absolutes=tuple(absolutes.get(block, ())),
            leases=leases,
            lease_spans=tuple(span for _, span in comments),
            id=next((statement.id for statement in statements if statement.id), ""),
            reason=next((statement.reason for statement in statements if statement.reason), ""),
            covered=covered,
            managed_by=managers.get(block.line, ""),
        )


def _deadlines(block: Block) -> tuple[Lease, ...]:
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
    return (*_headings(block.heading), one_line(block.heading.inline.text)) if block.heading else ()


def _imports(document: Document) -> Iterator[str]:
    return (target for block in document.blocks if "@" in block.text for target, _, _ in written_imports(block))
