"""A version that the text gives as the project's own, and that every manifest rules out."""

from collections.abc import Iterator

from hygiene.checks.finding import Finding
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.wording import Wording, Wordings
from hygiene.languages.technologies import technology_names
from hygiene.manifests.model import Listing
from hygiene.manifests.versions import BELOW, possible_orderings
from hygiene.survey.model import Survey

_WORDS_IN_A_LABEL = 2  # "Styling: Tailwind 4"


def check_versions(survey: Survey, citations: list[Citation], wordings: Wordings) -> Iterator[Finding]:
    """Yield a finding for each version that is stated as the project's, and that no manifest allows."""
    for citation in citations:
        written, stated = citation.reference.target, citation.reference.detail
        package = technology_names().package_name(written.lower().replace(" ", "-"))
        listings = survey.manifests.declared(package, citation.path)
        if not listings or not all(_rules_out(listing, package, stated) for listing in listings):
            continue
        if _is_our_own(wordings.of(citation)):
            message = f"this says {written} {stated}, but {listings[0]}"
            yield citation.finding(message, f"correct it, or leave the number to {listings[0].source}")


def _rules_out(listing: Listing, package: str, stated: str) -> bool:
    """Return whether all that a listing allows lies outside the series of a stated version."""
    series, next_series = _series(package, stated)
    # A manifest at 19.0.0-rc.1 is on 19.
    first_prerelease = f"{next_series}a0" if listing.dialect == "python" else f"{next_series}-0"
    try:
        is_newer = BELOW not in possible_orderings(listing, first_prerelease)
        is_older = possible_orderings(listing, series) == {BELOW} and f"{series}." not in listing.version
    except ValueError:
        return False
    # "React 18+" is true of React 19, but "Python 3.9+" invites a Python that will not do.
    if is_newer and (package in technology_names().runtimes or not stated.endswith("+")):
        return True
    return is_older and package != "go"  # the number in go.mod is a minimum


def _series(package: str, stated: str) -> tuple[str, str]:
    """Return a version's series and the next: 18 and 19 for React 18.2, but 3.9 and 3.10 for Python 3.9.1."""
    significant = 2 if package in technology_names().minor_version_matters else 1
    *leading, last = map(int, stated.rstrip("+").split(".")[:significant])
    prefix = "".join(f"{number}." for number in leading)
    return f"{prefix}{last}", f"{prefix}{last + 1}"


def _is_our_own(wording: Wording) -> bool:
    """Return whether the words give a version as the one in use, and not as one to move from or to."""
    if wording.in_sentence("change") or wording.above("change") or wording.is_history():
        return False
    is_label = len(wording.before.split()) <= _WORDS_IN_A_LABEL and wording.after.isspace()
    is_in_stack = wording.in_sentence("stack") or wording.above("stack")
    return is_label or is_in_stack or wording.just_before("relied_on")
