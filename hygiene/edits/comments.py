"""Writes lease comments into an instruction file, and changes nothing else on their lines."""

from collections.abc import Iterable

from hygiene.documents.span import Span
from hygiene.leases.grammar import Statement
from hygiene.rules.model import Rule

Replacement = tuple[Span, str]


def first_comment(lines: list[str], rule: Rule, statement: Statement) -> Replacement:
    """At the end of the rule's own words; in a table, inside the last cell."""
    line, end = rule.span.end_line, rule.span.end_column - 1
    words = lines[line - 1][:end]
    if rule.block_kind == "row" and words.endswith("|") and not words.endswith("\\|"):
        end = len(words[:-1].rstrip())
    return Span(line, end + 1, line, end + 1), f" {statement.comment()}"


def replaced(lines: list[str], replacements: Iterable[Replacement]) -> str:
    lines = list(lines)
    for span, new in sorted(replacements, reverse=True):
        head, tail = lines[span.line - 1][: span.column - 1], lines[span.end_line - 1][span.end_column - 1 :]
        lines[span.line - 1 : span.end_line] = [head + new + tail]
    return "\n".join(lines)
