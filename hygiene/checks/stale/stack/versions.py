"""A version that the text gives as the one in use, and that the manifests have left or rule out."""

import re
from collections.abc import Callable

from hygiene.checks.finding import Cause, Finding
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.stack.evidence import Evidence, is_about_a_migration
from hygiene.checks.stale.stack.listings import CitedPackage
from hygiene.checks.stale.stack.numbers import Numbers, allows, contradicts, floors, gives, is_pin_file, numbers, spelt
from hygiene.checks.stale.stack.pins import check_pin, is_limit
from hygiene.checks.stale.wording import Wording
from hygiene.languages.technologies import technology_names
from hygiene.manifests.model import Listing
from hygiene.repo.tree import Tree

_QUOTED_RANGE = re.compile(r"(?:\^|~[>=]? ?)[\d.]+$")
_WORDS_IN_A_LABEL = 2  # "Styling: Tailwind 4"

Lookup = Callable[[Tree], list[Listing]]


def check_version(evidence: Evidence, citation: Citation) -> Finding | None:
    """Return a finding if a version was right when it was written and is not today, or if no manifest allows it."""
    package = CitedPackage(evidence, citation)
    if not package.today or is_about_a_migration(citation):
        return None
    wording = evidence.wording(citation)
    if wording.just_before("needed"):
        return None
    if is_limit(wording):
        return check_pin(evidence, citation) or _ruled_out(package, citation, wording)
    if wording.is_history() or wording.is_example() or wording.in_sentence("elsewhere"):
        return None
    dates_a_feature = _may_date_a_feature(package, wording)
    if dates_a_feature and package.stated.endswith("+"):
        return None
    outdated = _outdated(evidence, package, citation) if _may_be_in_use(package, wording) else None
    if outdated or dates_a_feature:
        return outdated
    return _ruled_out(package, citation, wording)


def _may_date_a_feature(package: CitedPackage, wording: Wording) -> bool:
    """Return whether a version may tell since when something has worked: "Go 1.22 routing", "`walk()` (3.12+)"."""
    if wording.is_aside_on_code:
        return package.stated.endswith("+")
    return package.name in technology_names().runtimes and wording.runs_on and not wording.just_after("of_the_project")


def _outdated(evidence: Evidence, package: CitedPackage, citation: Citation) -> Finding | None:
    """Return a finding if history shows that the project has left a version."""
    stated = package.stated
    version = numbers(stated)
    today = _binding(package.today, stated)
    if not today or any(gives(listing, version) for listing in today):
        return None
    if stated.endswith("+") and package.name not in technology_names().runtimes:
        return None
    if _quotes_a_range_that_holds(evidence.words(citation), today):
        return None
    locked = package.locked_in(evidence.today) if any(allows(listing, version) for listing in today) else []
    if any(gives(listing, version) for listing in locked):
        return None
    finding = _left(evidence, citation, package, lambda tree: _binding(package.listed_in(tree), stated), today)
    if finding or not locked or stated.endswith("+"):
        return finding
    return _left(evidence, citation, package, package.locked_in, locked)


def _left(
    evidence: Evidence, citation: Citation, package: CitedPackage, lookup: Lookup, today: list[Listing]
) -> Finding | None:
    """Return a finding if the manifests or the locks gave the version while the citation stood."""
    stated = package.stated
    version = numbers(stated)
    files = [listing.source for listing in today] if today[0].locked else package.files

    def giving_it(tree: Tree) -> list[Listing]:
        return [listing for listing in lookup(tree) if gives(listing, version)]

    proof = evidence.prove(citation, files, lambda tree: bool(giving_it(tree)))
    if not proof:
        return None
    before = giving_it(proof.ending.before)
    sources = {listing.source for listing in before}
    successors = [listing for listing in today if listing.source in sources] or today
    now = successors[0]
    # A range that was widened downwards still allows what the text names.
    if not stated.endswith("+") and all(_was_widened(listing, version) for listing in successors):
        return None
    message = (
        f"this says {package.written} {stated}, but {now}; it changed from {before[0].version} {proof.ending.when}"
    )
    finding = citation.finding(message, f"correct it, or leave the number to {now.source}")
    successor = "" if _is_insisted_on(evidence, citation) else _one_version(successors, len(version))
    return finding._replace(
        cause=Cause(f"{now.name} {spelt(version)}", now.source, now.version),
        repair=evidence.replacing(citation, spelt(version), successor) if successor else None,
        default_level="notice" if any(gives(listing, version[:2]) for listing in successors) else "",
    )


def _quotes_a_range_that_holds(words: str, today: list[Listing]) -> bool:
    """Return whether the words end in a range, such as `^1.2`, in which today's version still lies."""
    quoted = _QUOTED_RANGE.search(words)
    if not quoted:
        return False
    stated = Listing("", "", quoted[0], "pessimistic" if quoted[0].startswith("~>") else "npm")
    return any(allows(stated, floor) for listing in today for floor in floors(listing))


def _was_widened(listing: Listing, version: Numbers) -> bool:
    return not listing.locked and max(floors(listing)) < version and allows(listing, version)


def _is_insisted_on(evidence: Evidence, citation: Citation) -> bool:
    """Return whether a version stands in an order or under a lease, so that only a person may change it."""
    line = citation.reference.span.line
    rules = (rule for file in evidence.survey.files if file.path == citation.path for rule in file.rules)
    is_in_a_rule = any(rule.span.line <= line <= max(rule.span.end_line, rule.reach) for rule in rules)
    return is_in_a_rule or evidence.wording(citation).in_sentence("insisted")


def _one_version(listings: list[Listing], length: int) -> str:
    """Return the version on which some listings agree, cut to a length; nothing if they give several."""
    versions = {floor[:length] for listing in listings for floor in floors(listing)}
    return spelt(versions.pop()) if len(versions) == 1 else ""


def _ruled_out(package: CitedPackage, citation: Citation, wording: Wording) -> Finding | None:
    """Return a finding if the words claim a version for the project, and no manifest allows it. It needs no history."""
    written, stated = citation.reference.target, package.stated
    is_named_exactly = citation.reference.kind == "version" and package.packages == [package.name]
    if not is_named_exactly or package.name in technology_names().servers:
        return None
    listings = _binding(package.today, stated)
    if not listings or not all(contradicts(listing, package.name, stated) for listing in listings):
        return None
    if not _is_our_own(wording) or package.is_only_in_a_part():
        return None
    now = listings[0]
    finding = citation.finding(
        f"this says {written} {stated}, but {now}", f"correct it, or leave the number to {now.source}"
    )
    return finding._replace(cause=Cause(f"{now.name} {stated.rstrip('+')}", now.source, now.version))


def _binding(listings: list[Listing], stated: str) -> list[Listing]:
    """Return the listings that bear on a stated version. What developers install says nothing of a minimum."""
    if stated.endswith("+"):
        return [listing for listing in listings if not is_pin_file(listing)]
    return listings


def _may_be_in_use(package: CitedPackage, wording: Wording) -> bool:
    """Return whether the words neither move from or to a version, nor date something by it."""
    if wording.just_before("dated") or wording.opens_clause("general") or wording.shortly_before("forbidden"):
        return False
    if wording.shortly_before("supported") and package.name not in technology_names().runtimes:
        return False
    return not (wording.in_sentence("transition") or wording.above("transition"))


def _is_our_own(wording: Wording) -> bool:
    """Return whether the words give a version as the one in use, and not as one to move from or to."""
    if wording.in_sentence("change") or wording.above("change") or wording.is_history():
        return False
    is_label = len(wording.before.split()) <= _WORDS_IN_A_LABEL and wording.after.isspace() and not wording.is_heading
    is_in_stack = wording.in_sentence("stack") or wording.above("stack")
    return is_label or is_in_stack or wording.just_before("relied_on")
