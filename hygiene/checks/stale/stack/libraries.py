"""A library, a tool or one of the project's own packages and programs that the text relies on, and that has left."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from hygiene.checks.finding import Cause, Finding
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.stack.evidence import Evidence, is_about_a_migration
from hygiene.checks.stale.stack.nearness import speaks_for
from hygiene.checks.stale.stack.spellings import is_everyday, means, name_key, squashed
from hygiene.checks.stale.stack.traces import still_in_use
from hygiene.repo.past import Ending
from hygiene.repo.tree import Tree

_MAX_SUCCESSORS = 3


class _CitedName(NamedTuple):
    text: str
    is_code: bool  # it stands in a code span or a command


class _ListedPackage(NamedTuple):
    """A package, as a manifest spelt it."""

    path: str
    package: str


def check_libraries(evidence: Evidence, citations: list[Citation]) -> Iterator[Finding]:
    """Yield a finding for each name that a manifest listed when it was written, and of which no trace is left."""
    departed = _departed(evidence, {_name(citation) for citation in citations})
    relied_on = [one for one in citations if _name(one) in departed and _is_relied_on(evidence, one)]
    in_use = still_in_use(evidence.today, {citation.reference.target for citation in relied_on})
    for citation in relied_on:
        if citation.reference.target in in_use:
            continue
        if finding := _check(evidence, citation, departed[_name(citation)]):
            yield finding


def _name(citation: Citation) -> _CitedName:
    return _CitedName(citation.reference.target, citation.reference.detail == "code")


def _departed(evidence: Evidence, names: set[_CitedName]) -> dict[_CitedName, set[_ListedPackage]]:
    """Return the names that only earlier manifests list, each with those entries."""
    suspects = [name for name in names if evidence.earlier.losses_of(name.text) and not is_everyday(name.text)]
    if not suspects:
        return {}
    listed = {package for path in evidence.manifest_paths for package in evidence.names(evidence.today, path)}
    all_listed = " ".join(map(squashed, listed))
    departed = defaultdict(set)
    for name in suspects:
        if name_key(name.text) in all_listed:
            continue
        for loss in evidence.earlier.losses_of(name.text):
            for package in set(evidence.names(loss.tree, loss.path)) - listed:
                if means(name.text, package, is_code=name.is_code):
                    departed[name].add(_ListedPackage(loss.path, package))
    return departed


def _check(evidence: Evidence, citation: Citation, entries: set[_ListedPackage]) -> Finding | None:
    """Return a finding if a manifest near a citation had one of some entries while the citation stood."""
    near = [entry for entry in sorted(entries) if speaks_for(citation, entry.path)]
    files = {entry.path for entry in near}

    def listed_in(tree: Tree) -> _ListedPackage | None:
        return next((entry for entry in near if entry.package in evidence.names(tree, entry.path)), None)

    # A manifest that cannot be read, as in the middle of a merge, may list anything.
    if not files or any(map(evidence.is_unreadable, files)):
        return None
    proof = evidence.prove(citation, files, lambda tree: bool(listed_in(tree)))
    last = listed_in(proof.ending.before) if proof else None
    return _finding(evidence, citation, last, proof.ending) if proof and last else None


def _finding(evidence: Evidence, citation: Citation, entry: _ListedPackage, ending: Ending) -> Finding:
    path, package = entry
    before, after = (set(evidence.names(tree, path)) for tree in (ending.before, ending.after))
    arrived = sorted((after - before).intersection(evidence.names(evidence.today, path)))
    message = f"this names {citation.reference.target}, but {path} lost {package} {ending.when}"
    if 0 < len(arrived) <= _MAX_SUCCESSORS:
        message += f", and gained {', '.join(arrived)}"
    finding = citation.finding(message, "name what took its place, or drop the mention")
    return finding._replace(cause=Cause(f"package {package}", path, package))


def _is_relied_on(evidence: Evidence, citation: Citation) -> bool:
    if is_about_a_migration(citation):
        return False
    wording = evidence.wording(citation)
    if wording.in_sentence("transition") or wording.above("transition") or wording.in_sentence("not_in_use"):
        return False
    if wording.is_history() or wording.is_example() or wording.above("banned"):
        return False
    if wording.opens_clause("chosen"):
        return True
    if wording.shortly_before("shunned") or (wording.in_sentence("forbidden") and not wording.just_before("relied_on")):
        return False
    makes_something_with_it = wording.shortly_before("to_make") and wording.just_before("means")
    return wording.expects_it() or makes_something_with_it
