"""The leases that an ADR states in our own grammar: a condition beside a label, or a comment as a rule has."""

import re
from typing import NamedTuple

from hygiene.documents.markdown import parse
from hygiene.documents.span import Problem, Span
from hygiene.errors import Unreadable
from hygiene.leases.comments import may_name_us
from hygiene.leases.grammar import CONDITIONS, Statement, parse_terms
from hygiene.leases.model import Lease, LeaseKind
from hygiene.records.adr.fields import Field
from hygiene.records.adr.outline import Outline
from hygiene.records.adr.values import without_remark

# The kind of lease that a condition is beside each label.
KINDS: dict[str, LeaseKind] = {
    "expires": "expiry",
    "expires_when": "expiry",
    "review": "review",
    "review_by": "review",
    "revisit_when": "review",
}
_CODE_SPAN = re.compile(r"(`+) ?(?P<code>.+?) ?\1\.?")
# Something of a path, a version, an issue or quoted text, which "missing features" has not.
_TECHNICAL = re.compile(r"""[/*#<>="]|\w\.\w""")


class FieldTerms(NamedTuple):
    """A lease with a condition, and the field that states it."""

    lease: Lease
    field: Field


class CommentTerms(NamedTuple):
    """A lease, and the comment that states it."""

    lease: Lease  # as it counts, which may be milder than the statement's
    statement: Statement
    span: Span


def terms_in_field(field: Field) -> FieldTerms | None:
    """The field's lease, if its value is a condition that a program can test. Raises Unreadable for a slip in one."""
    value = without_remark(field.value).strip()
    in_code = _CODE_SPAN.fullmatch(value)
    text = in_code["code"] if in_code else value
    if field.meaning not in KINDS or not re.search(rf"(?:^| or )(?:{'|'.join(CONDITIONS)}) ", text):
        return None
    if not in_code and not _TECHNICAL.search(text):
        return None
    try:
        return FieldTerms(parse_terms(text, KINDS[field.meaning], field.line_index + 1), field)
    except Unreadable:
        if in_code:
            raise
        return None  # a sentence that happens to open with one of our words


def terms_in_comments(lines: list[str], outline: Outline) -> tuple[list[CommentTerms], list[Problem]]:
    """The lease comments, and those that cannot be read.

    One inside the argument may be about its own paragraph only, so it asks for a review and hides nothing.
    """
    text = "\n".join(lines)
    if not may_name_us(text):  # which spares most records the parser
        return [], []
    from hygiene.rules.directives import read_directives

    directives = read_directives(parse(text, allow_long_blocks=True))
    found = []
    for comments in directives.leases.values():
        for statement, span in comments:
            if statement:
                lease = statement.lease
                is_own = outline.zones[span.line - 1] in ("head", "foot")
                if lease.kind == "expiry" and not is_own:
                    lease = lease._replace(kind="review")
                found.append(CommentTerms(lease, statement, span))
    return sorted(found, key=lambda terms: terms.span), directives.problems
