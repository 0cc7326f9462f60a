"""Tests the condition `dependency NAME OP VERSION`."""

from hygiene.leases.model import Answer, Condition
from hygiene.manifests.installed import Copy
from hygiene.manifests.versions import ABOVE, BELOW, SAME, orderings_in_series
from hygiene.terminal import one_line

_TRUE_WHEN = {
    ">=": {SAME, ABOVE},
    ">": {ABOVE},
    "<=": {BELOW, SAME},
    "<": {BELOW},
    "==": {SAME},
    "!=": {BELOW, ABOVE},
}
_MAX_QUOTED = 3


def answer_dependency(condition: Condition, copies: list[Copy]) -> Answer:
    """Return the answer on which all the copies of the package agree, or else why it is unknown."""
    if not copies:
        return Answer(None, f"no manifest of this project lists {condition.subject} as a direct dependency")
    evidence: dict[bool, list[str]] = {}
    for copy in copies:
        found = _answer_for_copy(condition, copy)
        if found.truth is None:
            return found
        evidence.setdefault(found.truth, []).append(found.evidence)
    if len(evidence) > 1:
        return Answer(None, f"{evidence[True][0]}, but {evidence[False][0]}")
    truth, quotes = evidence.popitem()
    quotes = list(dict.fromkeys(quotes))
    summary = ", ".join(quotes[:_MAX_QUOTED])
    if len(quotes) > _MAX_QUOTED:
        summary += f" and {len(quotes) - _MAX_QUOTED} more agree"
    return Answer(truth, summary)


def _answer_for_copy(condition: Condition, copy: Copy) -> Answer:
    """Return the answer of the listing that settles it, unless another rules that out."""
    quotes: dict[bool, str] = {}
    for listing in copy:
        quote = one_line(str(listing), 300)
        if listing.fault:
            return Answer(None, quote)
        try:
            orderings = orderings_in_series(listing, condition.version)
        except ValueError:
            return Answer(None, f"{quote}, which cannot be compared with {condition.version}")
        truths = {ordering in _TRUE_WHEN[condition.operator] for ordering in orderings}
        if len(truths) == 1:
            quotes.setdefault(truths.pop(), quote)
    if not quotes:
        return Answer(None, f"{one_line(str(copy[0]), 300)}, which does not settle it, and no lock file does")
    if len(quotes) > 1:
        return Answer(None, f"{quotes[True]}, but {quotes[False]}")
    return Answer(*quotes.popitem())
