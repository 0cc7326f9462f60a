"""The lines that go with a rule when it leaves its file."""

import re
from bisect import bisect_left

from hygiene.documents.blocks import Document
from hygiene.edits.shape import LINK_TARGET, is_blank
from hygiene.rules.directives import managed_blocks
from hygiene.rules.model import Rule

_OWN_COMMENT = re.compile(r"[\s>]*<!--\s*hygiene\s*:\s*(?!begin|end)[^<>]*-->\s*", re.IGNORECASE)
_CLOSING_TAG = re.compile(r"\s*</([\w.:-]+)>\s*")
_OPENING_TAG = re.compile(r"\s*<(?!img|br|hr)\w[^<>]*(?<!/)>(?:</a>)?\s*")  # or an anchor
_FENCE = re.compile(r"[\s>]*(```|~~~)")


def extent(document: Document, rule: Rule) -> range:
    """Line numbers: the block, its sub-items or section, our comments about it, and an example that it introduces."""
    lines = document.lines
    first = min([rule.span.line, *(span.line for span in rule.lease_spans)])
    while first > 1 and _OWN_COMMENT.fullmatch(lines[first - 2]) and "ignore" in lines[first - 2].lower():
        first -= 1
    last = _section_end(document, first, rule) if rule.block_kind == "heading" else rule.reach
    return range(first, _with_example(document, rule, last) + 1)


def _section_end(document: Document, first: int, rule: Rule) -> int:
    """A section reaches to the next heading, but what closes around it or opens for that heading is not its own."""
    lines, own = document.lines, max([rule.span.end_line, *(span.end_line for span in rule.lease_spans)])
    last = min(
        [rule.reach, *(start - 1 for start, end, _ in managed_blocks(document) if own < start <= rule.reach < end)]
    )
    if own < last < len(lines) and lines[last].strip() and _OWN_COMMENT.fullmatch(lines[last - 1]):
        last -= is_blank(lines[last - 2])
    opened: set[str] = set()
    for number in range(first, last + 1):
        closing = _CLOSING_TAG.fullmatch(lines[number - 1])
        if closing and closing[1] not in opened and number > own:
            last = number - 1
            break
        opened.update(re.findall(r"<([\w.:-]+)", lines[number - 1]))
    while last > own and (is_blank(lines[last - 1]) or _OPENING_TAG.fullmatch(lines[last - 1])):
        last -= 1
    return _before_shared_links(lines, first, own, last)


def _before_shared_links(lines: list[str], first: int, own: int, last: int) -> int:
    """Files keep the targets of their links at the end, where they would go with the last section."""
    end = last
    while end > own and (is_blank(lines[end - 1]) or LINK_TARGET.match(lines[end - 1])):
        end -= 1
    labels = [target[1].lower() for line in lines[end:last] if (target := LINK_TARGET.match(line))]
    others = "\n".join(lines[: first - 1] + lines[last:]).lower() if labels else ""
    return end if set(re.findall(r"\[[^\[\]]+\]", others)).intersection(labels) else last


def _with_example(document: Document, rule: Rule, last: int) -> int:
    """Left behind without its "Never do this:", an example would read as advice."""
    index = bisect_left(document.code, last + 1, key=lambda code: code.line)
    if not rule.text.endswith((":", "：")) or index == len(document.code):
        return last
    code, lines = document.code[index], document.lines
    between = [line for line in lines[last : code.line - 1] if not is_blank(line)]
    fenced = len(between) == 1 and bool(_FENCE.match(between[0]))
    if len(between) > fenced or not code.lead_in or code.lead_in.line != rule.span.line:
        return last
    return min(code.line + code.text.count("\n") - (not fenced), len(lines))
