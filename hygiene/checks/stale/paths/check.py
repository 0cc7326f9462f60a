"""Links, imports and paths that are gone. A missing path alone proves little; a deletion in history proves much."""

from collections.abc import Iterator

from hygiene.checks.finding import Finding, Note
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.paths.deleted import DeletedPaths
from hygiene.checks.stale.paths.missing import MissingPaths
from hygiene.checks.stale.paths.never_there import NeverThere
from hygiene.checks.stale.statements import Statements
from hygiene.repo.history import SHALLOW_CLONE
from hygiene.terminal import counted


def check_paths(statements: Statements, citations: list[Citation]) -> Iterator[Finding | Note]:
    """Yield a finding for each path that is relied on and was removed, and for each link that leads nowhere."""
    if not statements.today.in_git:
        citations = [citation for citation in citations if citation.is_explicit]
    missing = MissingPaths(statements, citations)
    deleted = DeletedPaths(statements, missing)
    yield from deleted.findings()
    unexplained = [one for one in missing.citations if one not in deleted.meant and not missing.namesakes(one)]
    yield from filter(None, map(NeverThere(statements, missing).finding, unexplained))
    if note := _blind_spot_note(statements, unexplained):
        yield Note(note)


def _blind_spot_note(statements: Statements, unexplained: list[Citation]) -> str | None:
    """Return a note on the paths that may have been deleted in a part of history that we cannot see."""
    unchecked = {citation.suffix() for citation in unexplained if not citation.is_explicit}
    if not unchecked:
        return None
    blind_spot = statements.survey.history.blind_spot
    if not blind_spot:
        return None
    advice = "; fetch it all (fetch-depth: 0)" if blind_spot == SHALLOW_CLONE else ""
    return f"{blind_spot}: cannot tell if history deleted {counted(len(unchecked), 'cited path')}{advice}"
