"""Sends each citation to the check for its kind."""

from collections.abc import Iterator

from hygiene.checks.finding import Finding, Note
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.last_run import LastRun
from hygiene.checks.stale.statements import Statements
from hygiene.references.model import PATH_KINDS, STACK_KINDS
from hygiene.survey.model import Survey


def check_references(survey: Survey) -> Iterator[Finding | Note]:
    """Yield what every kind finds. Where two find fault with the same words, the earlier one speaks."""
    underlined: set[tuple[str, int, int]] = set()
    for result in _results(Statements(survey)):
        characters = _characters(result) if isinstance(result, Finding) else set()
        if underlined.isdisjoint(characters):
            yield result
        underlined |= characters


def _results(statements: Statements) -> Iterator[Finding | Note]:
    citations = [Citation(file.path, reference) for file in statements.survey.files for reference in file.references]

    def of_kind(*kinds: str) -> list[Citation]:
        return [citation for citation in citations if citation.reference.kind in kinds]

    # Each part is loaded only if it has work, as this runs on every commit.
    if paths := of_kind(*PATH_KINDS):
        from hygiene.checks.stale.paths.check import check_paths

        yield from check_paths(statements, paths)
    if records := of_kind("record", "anchor", *PATH_KINDS):
        from hygiene.checks.stale.records import check_records

        yield from check_records(statements, records)
    if anchors := of_kind("anchor"):
        from hygiene.checks.stale.anchors import check_anchors

        yield from check_anchors(statements, anchors)
    if lines := of_kind("line"):
        from hygiene.checks.stale.lines import check_lines

        yield from check_lines(statements, lines)
    if globs := of_kind("glob"):
        from hygiene.checks.stale.scopes import check_scopes

        yield from check_scopes(statements, globs)
    if counts := of_kind("count"):
        from hygiene.checks.stale.counts import check_counts

        yield from check_counts(statements, counts)
    if skills := of_kind("skill"):
        from hygiene.checks.stale.skills import check_skills

        yield from check_skills(statements, skills)
    last_run = LastRun(statements)
    if stack := of_kind(*STACK_KINDS):
        yield from last_run.judge(_check_stack, stack)
    if symbols := of_kind("symbol", "subcommand"):
        yield from last_run.judge(_check_symbols, symbols)


def _check_stack(statements: Statements, citations: list[Citation]) -> Iterator[Finding]:
    from hygiene.checks.stale.stack.check import check_stack

    return check_stack(statements, citations)


def _check_symbols(statements: Statements, citations: list[Citation]) -> Iterator[Finding | Note]:
    from hygiene.checks.stale.symbols.check import check_symbols

    return check_symbols(statements, citations)


def _characters(finding: Finding) -> set[tuple[str, int, int]]:
    """Return the place of each character that a finding underlines on its first line."""
    span = finding.span
    end = span.end_column if span.line == span.end_line else span.column + 1
    return {(finding.path, span.line, column) for column in range(span.column, end)}
