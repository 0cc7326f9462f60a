"""Sends each citation to the check for its kind."""

from collections.abc import Iterator
from functools import partial

from hygiene.checks.finding import Finding, Note
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.memory import judge_with_memory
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
    survey = statements.survey
    citations = [Citation(file.path, reference) for file in survey.files for reference in file.references]
    # Whether a record has ended depends on the day, so it is never remembered.
    if survey.whole.records:
        from hygiene.checks.stale.records import check_records

        may_cite_records = [one for one in citations if one.reference.kind in ("record", "anchor", *PATH_KINDS)]
        yield from check_records(statements, may_cite_records)
    yield from judge_with_memory(statements, citations, partial(_against_history, statements))
    if citations and statements.is_sparse:
        yield Note("sparse checkout: cannot check what is said of the text of files that are left out")


def _against_history(statements: Statements, citations: list[Citation]) -> Iterator[Finding | Note]:
    def of_kind(*kinds: str) -> list[Citation]:
        return [citation for citation in citations if citation.reference.kind in kinds]

    # Each part is loaded only if it has work, as this runs on every commit.
    if paths := of_kind(*PATH_KINDS):
        from hygiene.checks.stale.paths.check import check_paths

        yield from check_paths(statements, paths)
    if records := of_kind("record"):
        from hygiene.checks.stale.deleted_records import check_deleted_records

        yield from check_deleted_records(statements, records)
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
    if stack := of_kind(*STACK_KINDS):
        from hygiene.checks.stale.stack.check import check_stack

        yield from check_stack(statements, stack)
    if symbols := of_kind("symbol", "subcommand"):
        from hygiene.checks.stale.symbols.check import check_symbols

        yield from check_symbols(statements, symbols)
    # Paths and the stack have notes of their own.
    is_in_doubt = any(citation.reference.kind not in STACK_KINDS for citation in statements.unproved)
    if is_in_doubt and (blind_spot := statements.survey.history.blind_spot):
        yield Note(f"{blind_spot}: cannot tell if cited names, headings, lines, globs and records were once there")


def _characters(finding: Finding) -> set[tuple[str, int, int]]:
    """Return the place of each character that a finding underlines on its first line."""
    span = finding.span
    end = span.end_column if span.line == span.end_line else span.column + 1
    return {(finding.path, span.line, column) for column in range(span.column, end)}
