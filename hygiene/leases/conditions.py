"""Tests a condition against a repository's files. Nothing is ever executed."""

import fnmatch
import re
from collections.abc import Iterator

from hygiene.leases.model import Answer, Condition
from hygiene.manifests.lookup import Manifests
from hygiene.manifests.model import Listing
from hygiene.manifests.versions import standings
from hygiene.repo.globs import compile_glob
from hygiene.repo.paths import home_of
from hygiene.repo.tree import Tree
from hygiene.terminal import one_line

_TRUE_WHEN = {">=": {0, 1}, ">": {1}, "<=": {-1, 0}, "<": {-1}, "==": {0}, "!=": {-1, 1}}
_MAX_QUOTED = 3


def answer(condition: Condition, manifests: Manifests, path: str) -> Answer:
    """`path` is the file that states the condition."""
    if condition.kind == "closed":
        return Answer(None, "only `hygiene github sync` asks GitHub")
    if condition.kind == "dependency":
        return _dependency(condition, manifests.listings(condition.subject, path))
    return _presence(condition, manifests.tree, path)


def _dependency(condition: Condition, listings: list[Listing]) -> Answer:
    if not listings:
        return Answer(None, f"no manifest or lock file lists {condition.subject}")
    answers = {answer.truth: answer for answer in (_judged(condition, listing) for listing in reversed(listings))}
    if None in answers:
        return answers[None]
    if len(answers) > 1:
        return Answer(None, f"{answers[True].evidence}, but {answers[False].evidence}")
    more = f" and {len(listings) - _MAX_QUOTED} more agree" if len(listings) > _MAX_QUOTED else ""
    return Answer(True in answers, ", ".join(map(_quoted, listings[:_MAX_QUOTED])) + more)


def _judged(condition: Condition, listing: Listing) -> Answer:
    evidence = _quoted(listing)
    if listing.fault:
        return Answer(None, evidence)
    try:
        truths = {sign in _TRUE_WHEN[condition.operator] for sign in standings(listing, condition.version)}
    except ValueError:
        return Answer(None, f"{evidence}, which cannot be compared with {condition.version}")
    if len(truths) != 1:
        return Answer(None, f"{evidence}, which does not settle it, and no lock file does")
    return Answer(truths.pop(), evidence)


def _quoted(listing: Listing) -> str:
    return one_line(str(listing), 200)


def _presence(condition: Condition, tree: Tree, path: str) -> Answer:
    glob = condition.subject
    if found := _first_match(glob, tree):
        return Answer(condition.kind == "exists", f"{found} exists")
    for meant in _other_readings(glob, path):
        if found := _first_match(meant, tree):
            return Answer(None, f"{found} exists, but a glob counts from the root; if that is meant, write {meant}")
    loosely = re.compile(compile_glob("/" + glob).pattern, re.IGNORECASE)
    if found := next(filter(tree.exists, filter(loosely.match, tree.files)), None):
        return Answer(None, f"{found} exists, but its letter case differs from {glob}")
    if "*" not in (whole := re.sub(r"/\*+$", "", glob)) and tree.exists(whole.strip("/")):
        # It would be there on one machine and not on the next.
        return Answer(None, f"{whole} is here, but git ignores it or it is an empty folder")
    if re.search(r"\{.*,|\[.-.\]", glob) or ("[" in glob and fnmatch.filter(tree.files, glob)):
        return Answer(None, f"{glob} has braces or a range, which globs here do not; join several with `or`")
    return Answer(condition.kind == "missing", f"nothing matches {glob}")


def _other_readings(glob: str, path: str) -> Iterator[str]:
    """What somebody may have meant by a glob that matches nothing. `missing` must not end a lease on that."""
    if glob.startswith("/"):
        return
    if folder := home_of(path):
        yield f"{folder}/{glob}"
    if glob.startswith("*") and "/" not in glob:
        yield f"**/{glob}"


def _first_match(glob: str, tree: Tree) -> str | None:
    pattern = compile_glob("/" + glob)
    return next((file for file in filter(pattern.match, tree.files) if tree.exists(file)), None)
