"""A ban on a library or a package manager that the project has itself since taken on."""

import posixpath
from collections.abc import Iterator

from hygiene.checks.finding import Cause, Finding
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.stack.evidence import Evidence
from hygiene.checks.stale.stack.managers import files_of
from hygiene.languages.technologies import technology_names
from hygiene.repo.paths import folders_above
from hygiene.repo.tree import Tree


def check_bans(evidence: Evidence, citations: list[Citation]) -> Iterator[Finding]:
    """Yield a finding for each name that a rule bans outright, and that the project has gained since."""
    banned = _banned_names(evidence)
    for citation in citations:
        reference = citation.reference
        if reference.target.lower() not in banned.get((citation.path, reference.span.line), ()):
            continue
        # "Never use lodash in the browser" leaves room for it elsewhere.
        if evidence.wording(citation).in_sentence("scoped"):
            continue
        check = _manager_taken_on if reference.kind == "manager" else _library_taken_on
        if finding := check(evidence, citation):
            yield finding


def _banned_names(evidence: Evidence) -> dict[tuple[str, int], set[str]]:
    """Return, by file and line, the objects of the bans that have no exception."""
    banned: dict[tuple[str, int], set[str]] = {}
    for file in evidence.survey.files:
        for absolute in (absolute for rule in file.rules for absolute in rule.absolutes):
            if absolute.bans and not absolute.holds_version:
                names = {name.strip("`").lower() for name in (absolute.technology, *absolute.names)}
                banned.setdefault((file.path, absolute.span.line), set()).update(names)
    return banned


def _library_taken_on(evidence: Evidence, citation: Citation) -> Finding | None:
    name, names = citation.reference.target, technology_names()
    package = names.package_name(name.lower()).removesuffix(".js")
    manifests = evidence.survey.manifests
    if package in names.everyday_packages or not manifests.is_direct(package, citation.path):
        return None
    paths = [listing.source for listing in manifests.declared(package, citation.path)]

    def is_absent(tree: Tree) -> bool:
        """Whether the manifests are there, and lack it. A new part of the project may have rules of its own."""
        listed = [wanted.name.lower() for path in paths for wanted in evidence.manifest(tree, path).dependencies]
        return any(map(tree.exists, paths)) and not any(package in other for other in listed)

    proof = evidence.prove(citation, paths, is_absent)
    if not proof:
        return None
    message = f"this bans {name}, but {paths[0]} gained {package} {proof.ending.when}"
    finding = citation.finding(message, f"drop the rule if its reason has ended, or else take {package} out again")
    return finding._replace(cause=Cause(f"ban on {package}", paths[0], package))


def _manager_taken_on(evidence: Evidence, citation: Citation) -> Finding | None:
    manager = citation.reference.target
    places = (posixpath.join(folder, name) for folder in folders_above(citation.path) for name in files_of(manager))
    paths = list(filter(evidence.today.exists, places))
    proof = evidence.prove(citation, paths, lambda tree: not any(map(tree.exists, paths))) if paths else None
    if not proof:
        return None
    message = f"this bans {manager}, but the project gained {paths[0]} {proof.ending.when}"
    finding = citation.finding(message, f"drop the rule if its reason has ended, or else take {paths[0]} out again")
    return finding._replace(cause=Cause(f"ban on {manager}", paths[0]))
