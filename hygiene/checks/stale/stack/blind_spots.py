"""Says what could not be checked of the stack, for want of history or of a readable manifest."""

from collections.abc import Iterator

from hygiene.checks.finding import Note
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.stack.evidence import Evidence
from hygiene.checks.stale.stack.spellings import name_key, squashed
from hygiene.languages.technologies import technology_names
from hygiene.repo.paths import folders_above


def blind_spots(evidence: Evidence, citations: list[Citation]) -> Iterator[Note]:
    """Yield the notes on citations that have been judged."""
    citing_files = {citation.path for citation in citations if citation.reference.kind in ("script", "version")}
    folders = {folder for path in citing_files for folder in folders_above(path)}
    for path in evidence.manifest_paths:
        if path.rpartition("/")[0] in folders and evidence.is_unreadable(path):
            yield Note(f"{path} cannot be read: cannot check versions, libraries or scripts against it")
    # A change under review needs no more than its two trees.
    if evidence.today.compared_with or not (evidence.manifest_paths or evidence.lacked_proof):
        return
    blind_spot = evidence.survey.history.blind_spot
    if blind_spot and (evidence.lacked_proof or _cites_an_unlisted_library(evidence, citations)):
        yield Note(f"{blind_spot}: cannot tell if cited versions, libraries and scripts were once the project's")


def _cites_an_unlisted_library(evidence: Evidence, citations: list[Citation]) -> bool:
    cited = {citation.reference.target.lower() for citation in citations if citation.reference.kind == "library"}
    listed = squashed(
        ",".join(name for path in evidence.manifest_paths for name in evidence.names(evidence.today, path))
    )
    return any(name_key(name) not in listed for name in cited & technology_names().libraries)
