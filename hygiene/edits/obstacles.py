"""Other orders that would leave a file along with a rule, though nobody chose an end for them."""

from collections.abc import Sequence

from hygiene.documents.blocks import Document
from hygiene.documents.fingerprint import fingerprint
from hygiene.rules.absolute.safeguards import Safeguard
from hygiene.rules.model import Rule


def safety_line(rule: Rule, inside: Sequence[Rule], guards: Sequence[Safeguard], lines: range, *, named: bool) -> int:
    """Of a safety rule on the lines, or 0. The rule may itself be one, if its end was chosen for that very order."""
    # Only the absolutes know of an order that an item has from its lead-in.
    absolutes = (absolute for other in (rule, *inside) for absolute in other.absolutes if absolute.kind == "safety")
    found = {absolute.sentence: Safeguard(absolute.span.line, absolute.sentence, False) for absolute in absolutes}
    found |= {guard.sentence: guard for guard in guards}
    return min((guard.line for guard in found.values() if not _is_the_rule(guard, rule, lines, named)), default=0)


def next_rule_line(document: Document, rule: Rule) -> int:
    """Where a paragraph goes on with what may be another rule, or 0. Some files have a rule on each line."""
    starts = [absolute.span.line for absolute in rule.absolutes]
    if not rule.lease_spans:
        return next((line for line in starts if line > starts[0]), 0) if rule.block_kind == "paragraph" else 0
    inner = [span for span in rule.lease_spans if rule.span[:2] < span[:2] and span.end_line < rule.span.end_line]
    if not inner:
        return 0
    below = range(inner[0].end_line + 1, rule.span.end_line + 1)
    starts += (span.line for span in rule.lease_spans)
    # The further lines of a list item are its own, unless they give an order that we can see.
    if rule.block_kind == "paragraph":
        starts += (line for line in below if not document.lines[line - 1].lstrip(" \t>").startswith("<!--"))
    return min((line for line in starts if line in below), default=0)


def _is_the_rule(guard: Safeguard, rule: Rule, lines: range, named: bool) -> bool:
    if guard.mixed or any(absolute.sentence != guard.sentence for absolute in rule.absolutes):
        return False
    # What follows a lasting order may be its reason or another rule; only a person who names the block has judged that.
    if named or not rule.absolutes:
        return rule.text.startswith(guard.sentence)
    last = max(span.end_line for span in (rule.span, *rule.lease_spans))
    return lines[-1] <= last and fingerprint(guard.sentence) == rule.fingerprint
