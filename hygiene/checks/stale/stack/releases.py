"""The project's own version, given as its current one, after a later release."""

from hygiene.checks.finding import Cause, Finding
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.stack.evidence import Evidence
from hygiene.checks.stale.wording import Wording
from hygiene.repo.tree import Tree


def check_release(evidence: Evidence, citation: Citation) -> Finding | None:
    """Return a finding if the text gives a version as the project's current one, and its manifest has left it."""
    stated = citation.reference.detail
    if not any(stated in loss.lines for loss in evidence.earlier.losses):
        return None
    wording = evidence.wording(citation)
    line = evidence.lines(citation.path)[citation.reference.span.line - 1]
    is_a_range = f"^{stated}" in line or f"~{stated}" in line
    if is_a_range or _tells_of_the_past(wording):
        return None
    paths = _manifests_meant(evidence, citation, wording)

    def at_that_version(tree: Tree) -> list[str]:
        return [path for path in paths if evidence.manifest(tree, path).version == stated]

    if not paths or at_that_version(evidence.today):
        return None
    proof = evidence.prove(citation, paths, lambda tree: bool(at_that_version(tree)))
    if not proof:
        return None
    successors = {evidence.manifest(evidence.today, path).version: path for path in at_that_version(proof.then)}
    version, path = next(iter(successors.items()))
    message = f"this gives {stated} as the project's version, but {path} has {version}; it changed {proof.ending.when}"
    finding = citation.finding(message, f"correct it, or leave the number to {path}")
    repair = evidence.replacing(citation, stated, version) if len(successors) == 1 else None
    return finding._replace(cause=Cause(f"release {stated}", path, version), repair=repair)


def _manifests_meant(evidence: Evidence, citation: Citation, wording: Wording) -> list[str]:
    """Return the manifests of the package that stands before the number or, after "Version:" and its kin, all."""
    name = citation.reference.target.lower()
    manifests = {path: evidence.manifest(evidence.today, path) for path in evidence.manifests_by_folder.near(citation)}
    released = [path for path, manifest in manifests.items() if manifest.version]
    named = [path for path in released if name and manifests[path].name.lower() == name]
    if named:
        return named
    is_of_a_dependency = name and evidence.survey.manifests.declared(name, citation.path)
    is_labelled = wording.just_before("release_labels") or wording.in_sentence("current_release")
    return released if is_labelled and not is_of_a_dependency else []


def _tells_of_the_past(wording: Wording) -> bool:
    """Return whether the words tell what a release brought, or only show the form of a number."""
    if wording.just_before("dated") or wording.is_history() or wording.is_example():
        return True
    return wording.in_sentence("transition") or wording.above("transition")
