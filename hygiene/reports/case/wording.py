"""An item in its own words: the whole rule with its lead-in and what hangs under it, or what a record decided."""

import re
from collections.abc import Iterator
from itertools import takewhile
from textwrap import dedent

from hygiene.documents.blocks import Block, Code, Document
from hygiene.documents.markdown import fenced, parse
from hygiene.errors import HygieneError
from hygiene.records.model import Record
from hygiene.reports.case.model import Quotation
from hygiene.rules.model import Rule
from hygiene.survey.items import Item, RecordItem, RuleItem
from hygiene.survey.model import Survey
from hygiene.sweep.record import read_places
from hygiene.terminal import one_line, shortened

MAX_LINES = 40
_MAX_CODE_LINES = 15
_INTRODUCTION_WIDTH = 300
_SIGNATURE_WORDS = 12
_EASY_TO_SCAN = 150  # characters besides the sentence that calls for a lease
_LONG_RULE = 500
_SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+|(?<=。)")
_COMMENT = re.compile(r"<!--.*?(?:-->|$)", re.DOTALL)


def wording_of(survey: Survey, item: Item) -> Quotation:
    """Return an item's words. If its file cannot be read again, they are only its title."""
    try:
        if isinstance(item, RuleItem):
            return _of_rule(parse(survey.tree.read(item.path)), item.rule)
        if item.is_swept_rule:
            return _of_swept_text(survey, item)
        return _of_record(survey, item)
    except HygieneError:
        return Quotation((item.title,))


def _of_rule(document: Document, rule: Rule) -> Quotation:
    block = next(block for block in document.blocks if block.line <= rule.span.line <= block.last_line)
    parts = [block, *_parts_under(document, block, rule.reach)]
    lines = _as_lines([*_introductions(block), *parts], first_in_full=block.line)
    last_line = parts[-1].extent[-1] if isinstance(parts[-1], Code) else parts[-1].last_line
    extent = range(block.line, last_line + 1)
    whole = Quotation(lines, rule.headings, extent, _signature(block.text))
    crux = rule.temporary or next((absolute for absolute in rule.absolutes if absolute.kind == "perishable"), None)
    if not crux or len(rule.text) - len(crux.sentence) <= _EASY_TO_SCAN:
        return whole
    if len(rule.text) - len(crux.sentence) <= _LONG_RULE:
        return whole._replace(passage=crux.sentence)
    # The passage may have been added long after the rest.
    source = document.lines[crux.span.line - 1][crux.span.column - 1 :]
    return whole._replace(signature=_signature(source), passage=_in_context(crux.sentence, rule.text), is_long=True)


def _in_context(sentence: str, text: str) -> str:
    """Return a sentence after the one before it, which it may lean on."""
    before, found, _ = text.partition(sentence)
    previous = _SENTENCE_BREAK.split(before.rstrip())[-1] if found else ""
    return f"{shortened(previous, _INTRODUCTION_WIDTH)} {sentence}".lstrip()


def _of_swept_text(survey: Survey, item: RecordItem) -> Quotation:
    place = read_places(survey.tree, item.path)[0]
    document = parse(dedent(place.text))
    if not document.blocks:
        return Quotation((item.title,))
    lead_in = (place.lead_in, "") if place.lead_in else ()
    lines = _as_lines(_in_order([*document.blocks, *document.code]))
    return Quotation((*lead_in, *lines), signature=_signature(document.blocks[0].text))


def _of_record(survey: Survey, item: RecordItem) -> Quotation:
    record = item.record
    words = [record.title]
    if record.decision and record.decision != record.title:
        words += ["", *_prose_of(record.decision)]
    deadline = _deadline_of(survey, record)
    passage = "" if deadline in record.decision else deadline
    return Quotation(tuple(words), signature=_signature(record.title), passage=passage)


def _prose_of(summary: str) -> list[str]:
    """Return a summary's paragraphs and items up to its first table, without last words that lead into nothing."""
    first, *others = summary.split("\n")
    lines = [first, *takewhile(lambda line: not line.startswith("|"), others)]
    while len(lines) > 1 and lines[-1].endswith(":") and not _SENTENCE_BREAK.search(lines[-1]):
        lines.pop()
    return lines


def _deadline_of(survey: Survey, record: Record) -> str:
    """Return the paragraph in which a record sets itself a deadline, if it does."""
    lines = [lease.line for lease in record.leases if lease.in_prose]
    if not lines:
        return ""
    document = parse(survey.tree.read(record.path))
    blocks = (block for block in document.blocks for line in lines if block.line <= line <= block.last_line)
    return next((one_line(block.inline.text) for block in blocks), "")


def _introductions(block: Block) -> list[Block]:
    """Return the blocks above a rule that its words continue, outermost first: parents, a lead-in, a table's head."""
    above = block.parent or block.header
    if above:
        return [*_introductions(above), above]
    lead_in = block.lead_in
    if lead_in and lead_in.kind != "heading" and lead_in.ends_with_colon:
        return [lead_in]
    return []


def _parts_under(document: Document, block: Block, reach: int) -> list[Block | Code]:
    """Return what belongs to a rule after its first block: all within its reach, or what its colon announces."""
    later = [part for part in _in_order([*document.blocks, *document.code]) if part.line > block.last_line]
    if later and block.kind == "paragraph" and block.ends_with_colon:
        members = [part for part in later if isinstance(part, Block) and part.lead_in is block]
        if members:
            reach = max(reach, members[-1].reach)
        elif isinstance(later[0], Code):
            reach = max(reach, later[0].line)
    return [part for part in later if part.line <= reach]


def _in_order(parts: list[Block | Code]) -> list[Block | Code]:
    return sorted(parts, key=lambda part: part.line)


def _as_lines(parts: list[Block | Code], first_in_full: int = 0) -> tuple[str, ...]:
    """Return blocks and code as Markdown. Those above a line are shortened, and those past the limit only counted."""
    lines: list[str] = []
    for index, part in enumerate(parts):
        if len(lines) >= MAX_LINES:
            lines += ["", f"(and {len(parts) - index} more paragraphs or items)"]
            break
        continues_list = index > 0 and _is_listed(part) and _is_listed(parts[index - 1])
        if lines and not continues_list:
            lines.append("")
        if isinstance(part, Code):
            lines += _lines_of_code(part)
        else:
            lines.append(_line_of_block(part, None if part.line >= first_in_full else _INTRODUCTION_WIDTH))
    return tuple(lines)


def _is_listed(part: Block | Code) -> bool:
    return isinstance(part, Block) and part.kind in ("item", "row")


def _line_of_block(block: Block, width: int | None) -> str:
    words = shortened(block.inline.text, width) if width else one_line(block.inline.text)
    if not _is_listed(block):
        return words
    return "  " * len(list(_parents(block))) + f"- {words}"


def _parents(block: Block) -> Iterator[Block]:
    while block.parent:
        block = block.parent
        yield block


def _lines_of_code(code: Code) -> list[str]:
    rows = code.text.rstrip("\n").split("\n")
    if len(rows) > _MAX_CODE_LINES:
        rows = [*rows[:_MAX_CODE_LINES], "..."]
    return fenced("\n".join(rows)).split("\n")


def _signature(source: str) -> str:
    """Return the start of a text without its comments, so that adding or renewing a lease does not change it."""
    longest_passage = max(_COMMENT.split(source), key=len)
    return " ".join(longest_passage.split()[:_SIGNATURE_WORDS])
