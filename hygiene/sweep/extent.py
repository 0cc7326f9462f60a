"""The lines that go with a rule when it leaves its file, and the orders among them that must not go."""

import re
from bisect import bisect_left
from collections.abc import Callable, Collection, Sequence
from typing import TypeVar

from hygiene.documents.blocks import Document
from hygiene.documents.fingerprint import fingerprint
from hygiene.rules.absolute import Safeguard, find_safeguards
from hygiene.rules.directives import managed_blocks
from hygiene.rules.model import InstructionFile, Rule
from hygiene.survey.model import Survey
from hygiene.sweep.shape import LINK_TARGET, is_blank

T = TypeVar("T")

_OUR_COMMENT = re.compile(r"[\s>]*<!--\s*hygiene\s*:\s*(?!begin|end)[^<>]*-->\s*", re.IGNORECASE)
_TAG_NAME = re.compile(r"<([\w.:-]+)")
_CLOSING_TAG = re.compile(r"\s*</([\w.:-]+)>\s*")
_OPENING_TAG_OR_ANCHOR = re.compile(r"\s*<(?!img|br|hr)\w[^<>]*(?<!/)>(?:</a>)?\s*")
_LINK_LABEL = re.compile(r"\[[^\[\]]+\]")


def extent(document: Document, rule: Rule) -> range:
    """The numbers of a rule's lines: its block, its sub-items or section, our comments on it, and its example."""
    first = min(span.line for span in (rule.span, *rule.lease_spans))
    while first > 1 and _is_ignore_comment(document.lines[first - 2]):
        first -= 1
    last = _section_end(document, rule, first) if rule.block_kind == "heading" else rule.reach
    return range(first, _example_end(document, rule, last) + 1)


def _is_ignore_comment(line: str) -> bool:
    return bool(_OUR_COMMENT.fullmatch(line)) and "ignore" in line.lower()


def _own_end(rule: Rule) -> int:
    """The last line of a rule's own words and lease comments."""
    return max(span.end_line for span in (rule.span, *rule.lease_spans))


def _section_end(document: Document, heading: Rule, first: int) -> int:
    """The last line of a section. What closes around it, or opens for the next heading, is not its own."""
    lines, own_end = document.lines, _own_end(heading)
    last = heading.reach
    for start, end, _ in managed_blocks(document):
        if own_end < start <= heading.reach < end:
            last = min(last, start - 1)
    if own_end < last < len(lines) and _is_about_next_line(lines, last):
        last -= 1
    last = _before_outer_tag(lines, first, own_end, last)
    while last > own_end and (is_blank(lines[last - 1]) or _OPENING_TAG_OR_ANCHOR.fullmatch(lines[last - 1])):
        last -= 1
    return _before_shared_links(lines, first, own_end, last)


def _is_about_next_line(lines: list[str], number: int) -> bool:
    """Whether a line is a comment of ours that stands apart from the text above, and right on top of that below."""
    above, line, below = lines[number - 2 : number + 1]
    return is_blank(above) and bool(_OUR_COMMENT.fullmatch(line)) and bool(below.strip())


def _before_outer_tag(lines: list[str], first: int, own_end: int, last: int) -> int:
    """A section's last line, short of any line that closes a tag which was opened above the section."""
    opened: set[str] = set()
    for number in range(first, last + 1):
        closing = _CLOSING_TAG.fullmatch(lines[number - 1])
        if closing and closing[1] not in opened and number > own_end:
            return number - 1
        opened.update(_TAG_NAME.findall(lines[number - 1]))
    return last


def _before_shared_links(lines: list[str], first: int, own_end: int, last: int) -> int:
    """A section's last line, short of the link targets at its end if the rest of the file uses one of them."""
    end = last
    while end > own_end and (is_blank(lines[end - 1]) or LINK_TARGET.match(lines[end - 1])):
        end -= 1
    labels = {target[1].lower() for target in map(LINK_TARGET.match, lines[end:last]) if target}
    if not labels:
        return last
    rest = "\n".join(lines[: first - 1] + lines[last:]).lower()
    return last if labels.isdisjoint(_LINK_LABEL.findall(rest)) else end


def _example_end(document: Document, rule: Rule, last: int) -> int:
    """The last line of the code that a rule introduces with a colon, or `last` if there is none.

    Left behind without its "Never do this:", an example would read as advice.
    """
    index = bisect_left(document.code, last + 1, key=lambda code: code.line)
    if not rule.text.endswith((":", "：")) or index == len(document.code):
        return last
    code = document.code[index]
    if not code.lead_in or code.lead_in.line != rule.span.line:
        return last
    between = document.lines[last : code.extent.start - 1]
    opens_another_item = not document.lines[code.extent.start - 1].lstrip(" \t>").startswith(code.fence)
    if opens_another_item or not all(map(is_blank, between)):
        return last
    return max((number for number in code.extent if not is_blank(document.lines[number - 1])), default=last)


class Obstacles:
    """Finds what would leave a file along with a rule, though nobody chose an end for it."""

    def __init__(self, survey: Survey, file: InstructionFile, document: Document, named: Collection[Rule]) -> None:
        """`named` are the rules that a person picked to leave; none in a sweep."""
        self.survey = survey
        self.file = file
        self.document = document
        self.named = {rule.span for rule in named}
        self.managed_edges = [line for first, last, _ in managed_blocks(document) for line in (first, last)]
        self.safeguards = list(find_safeguards(document))

    def why_it_stays(self, rule: Rule, lines: range) -> str | None:
        """Why a rule cannot leave with these lines; None if it can."""
        starting_there = starting_in(lines, self.file.rules, lambda other: other.span.line)
        inner = [other for other in starting_there if other.span != rule.span]
        if line := self._managed_line(lines):
            return f"it also holds a block that a tool manages, on line {line}"
        if line := self._leased_line(inner):
            return f"it also holds a rule with a lease of its own, on line {line}"
        if line := self._safety_line(rule, inner, lines):
            return f"it also holds a safety rule, on line {line}"
        if line := self._next_rule_line(rule):
            return f"another rule may go on in the same paragraph, on line {line}"
        return None

    def _managed_line(self, lines: range) -> int | None:
        return next((line for line in self.managed_edges if line in lines), None)

    def _leased_line(self, rules: Sequence[Rule]) -> int | None:
        """The line of the first rule whose own lease has not expired, and that nobody picked."""
        for rule in rules:
            if rule.span in self.named:
                continue
            if rule.lease_spans and self.survey.rule_item(self.file.path, rule).state != "expired":
                return rule.span.line
        return None

    def _safety_line(self, rule: Rule, inner: Sequence[Rule], lines: range) -> int | None:
        """The line of the first safety rule on the lines, other than one whose very end was chosen."""
        # Only the absolutes know of an order that an item has from its lead-in.
        guards = {
            absolute.sentence: Safeguard(absolute.span.line, absolute.sentence, mixed=False)
            for holder in (rule, *inner)
            for absolute in holder.absolutes
            if absolute.kind == "safety"
        }
        guards |= {guard.sentence: guard for guard in starting_in(lines, self.safeguards, lambda guard: guard.line)}
        return min((guard.line for guard in guards.values() if not self._is_the_rule(guard, rule, lines)), default=None)

    def _is_the_rule(self, guard: Safeguard, rule: Rule, lines: range) -> bool:
        """Whether a safety rule is itself the rule that is to leave."""
        if guard.mixed or any(absolute.sentence != guard.sentence for absolute in rule.absolutes):
            return False
        # What follows a lasting order may be its reason or another rule. A person who names the block has judged that.
        if self.named or not rule.absolutes:
            return rule.text.startswith(guard.sentence)
        return lines[-1] <= _own_end(rule) and fingerprint(guard.sentence) == rule.fingerprint

    def _next_rule_line(self, rule: Rule) -> int | None:
        """The line at which a block goes on with what may be another rule. Some files have a rule on each line."""
        if rule.lease_spans:
            return self._rule_line_below_lease(rule)
        if rule.block_kind != "paragraph":
            return None
        orders = [absolute.span.line for absolute in rule.absolutes]
        return next((line for line in orders if line > orders[0]), None)

    def _rule_line_below_lease(self, rule: Rule) -> int | None:
        """The first line that may start a rule, below a lease that stands in the middle of its block."""
        start = (rule.span.line, rule.span.column)
        inside = [span for span in rule.lease_spans if (span.line, span.column) > start]
        if not inside:
            return None
        starts = {absolute.span.line for absolute in rule.absolutes} | {span.line for span in rule.lease_spans}
        for line in range(inside[0].end_line + 1, rule.span.end_line + 1):
            is_comment = self.document.lines[line - 1].lstrip(" \t>").startswith("<!--")
            # The further lines of a list item are its own, unless they give an order that we can see.
            if line in starts or (rule.block_kind == "paragraph" and not is_comment):
                return line
        return None


def starting_in(lines: range, ordered: Sequence[T], first_line: Callable[[T], int]) -> Sequence[T]:
    """The part of a sequence, which is in the order of the file, that starts on some lines."""
    return ordered[bisect_left(ordered, lines.start, key=first_line) : bisect_left(ordered, lines.stop, key=first_line)]
