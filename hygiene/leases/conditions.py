"""Tests a condition against a repository's files. Nothing is ever executed."""

import fnmatch
import re
from collections.abc import Iterator

from hygiene.leases.model import Answer, Condition
from hygiene.manifests.lookup import Manifests
from hygiene.manifests.model import Listing
from hygiene.manifests.versions import ABOVE, BELOW, SAME, possible_orderings
from hygiene.repo.globs import matching
from hygiene.repo.paths import home_of
from hygiene.repo.tree import Tree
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


def answer(condition: Condition, manifests: Manifests, path: str) -> Answer:
    """Return whether a condition holds, with the evidence. `path` is the file that states it."""
    if condition.kind == "closed":
        return Answer(None, "only `hygiene github sync` asks GitHub")
    if condition.text:
        return Answer(None, "the files were not searched")
    if condition.kind == "dependency":
        return _test_dependency(condition, manifests.listings(condition.subject, path))
    return _test_glob(condition, manifests.tree, path)


def _test_dependency(condition: Condition, listings: list[Listing]) -> Answer:
    """Return the answer on which all the listings agree, or else why it is unknown."""
    if not listings:
        return Answer(None, f"no manifest or lock file lists {condition.subject}")
    first_evidence: dict[bool, str] = {}
    for listing in listings:
        found = _test_listing(condition, listing)
        if found.truth is None:
            return found
        first_evidence.setdefault(found.truth, found.evidence)
    if len(first_evidence) > 1:
        return Answer(None, f"{first_evidence[True]}, but {first_evidence[False]}")
    evidence = ", ".join(map(_quoted, listings[:_MAX_QUOTED]))
    if len(listings) > _MAX_QUOTED:
        evidence += f" and {len(listings) - _MAX_QUOTED} more agree"
    return Answer(True in first_evidence, evidence)


def _test_listing(condition: Condition, listing: Listing) -> Answer:
    evidence = _quoted(listing)
    if listing.fault:
        return Answer(None, evidence)
    try:
        orderings = possible_orderings(listing, condition.version)
    except ValueError:
        return Answer(None, f"{evidence}, which cannot be compared with {condition.version}")
    truths = {ordering in _TRUE_WHEN[condition.operator] for ordering in orderings}
    if len(truths) != 1:
        return Answer(None, f"{evidence}, which does not settle it, and no lock file does")
    return Answer(truths.pop(), evidence)


def _quoted(listing: Listing) -> str:
    return one_line(str(listing), 200)


def _test_glob(condition: Condition, tree: Tree, path: str) -> Answer:
    glob = condition.subject
    if found := _first_match(glob, tree):
        return Answer(condition.kind == "exists", f"{found} exists")
    if doubt := _doubt_about(glob, tree, path):
        return Answer(None, doubt)
    return Answer(condition.kind == "missing", f"nothing matches {glob}")


def _doubt_about(glob: str, tree: Tree, path: str) -> str | None:
    """Return why a glob that matches nothing may not say what its author meant. No lease ends on such a glob."""
    for meant in _other_readings(glob, path):
        if found := _first_match(meant, tree):
            return f"{found} exists, but a glob counts from the root; if that is meant, write {meant}"
    if found := _first_match(glob, tree, any_case=True):
        return f"{found} exists, but its letter case differs from {glob}"
    whole = re.sub(r"/\*+$", "", glob)
    if "*" not in whole and tree.exists(whole.strip("/")):
        # It would be there on one machine and not on the next.
        return f"{whole} is here, but git ignores it or it is an empty folder"
    if re.search(r"\{.*,|\[.-.\]", glob) or ("[" in glob and fnmatch.filter(tree.files, glob)):
        return f"{glob} has braces or a range, which globs here do not; join several with `or`"
    return None


def _other_readings(glob: str, path: str) -> Iterator[str]:
    """Yield the glob as it would be counted from its own file's folder, and at any depth."""
    if glob.startswith("/"):
        return
    if folder := home_of(path):
        yield f"{folder}/{glob}"
    if glob.startswith("*") and "/" not in glob:
        yield f"**/{glob}"


def _first_match(glob: str, tree: Tree, *, any_case: bool = False) -> str | None:
    return next(filter(tree.exists, matching(glob, tree.files, from_root=True, any_case=any_case)), None)
