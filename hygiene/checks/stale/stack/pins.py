"""A pin, a ceiling or a ban on a version that the project has itself since overtaken. Only a person may change one."""

from collections.abc import Callable

from hygiene.checks.finding import Cause, Finding
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.stack.evidence import Evidence
from hygiene.checks.stale.stack.listings import CitedPackage
from hygiene.checks.stale.stack.numbers import gives, has_ceiling, has_reached, numbers, spelt
from hygiene.checks.stale.wording import Wording
from hygiene.manifests.model import Listing

# Whether the listings of a package keep to what a rule asks.
Obeys = Callable[[list[Listing]], bool]


def is_limit(wording: Wording) -> bool:
    """Return whether the words hold a package at a version, or keep it from one."""
    return _holds_it(wording) or _shuns_it(wording)


def _holds_it(wording: Wording) -> bool:
    return wording.in_sentence("held") or wording.in_sentence("no_upgrade")


def _shuns_it(wording: Wording) -> bool:
    return wording.shortly_before("shunned") or wording.in_sentence("barred")


def check_pin(evidence: Evidence, citation: Citation) -> Finding | None:
    """Return a finding if the manifests kept to a limit when it was written, and are past it today."""
    package = CitedPackage(evidence, citation)
    if not package.today:
        return None
    wording = evidence.wording(citation)
    is_history = wording.is_history() and not wording.just_before("shunned")
    if is_history or wording.is_example() or wording.in_sentence("elsewhere"):
        return None
    findings = (
        _overtaken(evidence, citation, package, *reading) for reading in _readings(citation, wording, package.today)
    )
    return next(filter(None, findings), None)


def _overtaken(
    evidence: Evidence, citation: Citation, package: CitedPackage, words: str, obeys: Obeys
) -> Finding | None:
    proof = evidence.prove(citation, package.files, lambda tree: obeys(package.listed_in(tree)))
    if not proof:
        return None
    now, before = package.today[0], package.listed_in(proof.ending.before)[0]
    message = f"this {words}, but {now}; it changed from {before.version} {proof.ending.when}"
    finding = citation.finding(
        message, f"drop or reword the rule if its reason has ended, or else restore {now.source}"
    )
    return finding._replace(cause=Cause(f"limit on {now.name}", now.source, now.version))


def _readings(citation: Citation, wording: Wording, today: list[Listing]) -> list[tuple[str, Obeys]]:
    """Return each meaning of the words that today's listings break, with its test.

    "Do not upgrade React 18" holds it at 18, and "Do not upgrade to React 19" keeps it from 19. History tells which.
    """
    name, stated = citation.reference.target, citation.reference.detail
    version = numbers(stated)

    def is_below(listings: list[Listing]) -> bool:
        return not all(has_reached(listing, version) for listing in listings)

    def is_at(listings: list[Listing]) -> bool:
        return any(gives(listing, version) for listing in listings)

    def is_capped(listings: list[Listing]) -> bool:
        return any(has_ceiling(listing, version) for listing in listings)

    below = f"keeps {name} below {spelt(version)}"
    if stated.startswith("<"):
        if is_below(today):
            return [] if is_capped(today) else [(below, is_capped)]
        # Without an order, "on Python < 3.9" is only a case.
        return [(below, is_below if is_limit(wording) else is_capped)]
    if is_below(today):
        return []
    readings: list[tuple[str, Obeys]] = []
    if _holds_it(wording) and not is_at(today) and not stated.endswith("+"):
        readings.append((f"holds {name} at {stated}", is_at))
    is_shunned = _shuns_it(wording) and (is_at(today) or stated.endswith("+"))
    if is_shunned or (wording.in_sentence("no_upgrade") and not wording.in_sentence("past")):
        readings.append((below, is_below))
    return readings
