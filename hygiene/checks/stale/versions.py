"""A version that the text gives as the project's own, and that every manifest rules out."""

from collections.abc import Iterator

from hygiene.checks.finding import Finding
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.wording import Wording, Wordings
from hygiene.manifests.model import Listing
from hygiene.survey.model import Survey

_PACKAGES = {
    "angular": "@angular/core",
    "golang": "go",
    "mui": "@mui/material",
    "nestjs": "@nestjs/core",
    "next.js": "next",
    "nextjs": "next",
    "node.js": "node",
    "nodejs": "node",
    "react-query": "@tanstack/react-query",
    "tailwind": "tailwindcss",
    "tailwind-css": "tailwindcss",
    "vue.js": "vue",
}
_RUNTIMES = ("go", "node", "python", "ruby")
# For the rest, a text that says 18.2 where the manifest has moved on to 18.3 misleads nobody.
_MINOR_MATTERS = ("go", "python", "ruby", "django", "rails")
_WORDS_IN_A_LABEL = 2  # "Styling: Tailwind 4"


def check_versions(survey: Survey, citations: list[Citation], wordings: Wordings) -> Iterator[Finding]:
    for citation in citations:
        _, written, _, stated, *_ = citation.reference
        name = written.lower().replace(" ", "-")
        name = _PACKAGES.get(name, name)
        listings = survey.manifests.declared(name, citation.path)
        if not listings or not all(_rules_out(listing, name, stated) for listing in listings):
            continue
        if _is_our_own(wordings.of(citation)):
            message = f"this says {written} {stated}, but {listings[0]}"
            yield citation.finding(message, f"correct it, or leave the number to {listings[0].source}")


def _rules_out(listing: Listing, name: str, stated: str) -> bool:
    from hygiene.manifests.versions import standings

    numbers = [int(number) for number in stated.rstrip("+").split(".")][: 2 if name in _MINOR_MATTERS else 1]
    first, following = (".".join(map(str, [*numbers[:-1], numbers[-1] + step])) for step in (0, 1))
    try:
        # A manifest at 19.0.0-rc.1 is on 19.
        newer = -1 not in standings(listing, f"{following}a0" if listing.dialect == "python" else f"{following}-0")
        older = standings(listing, first) == {-1} and f"{first}." not in listing.version
    except ValueError:
        return False
    # "React 18+" is true of React 19, but "Python 3.9+" invites a Python that will not do. Go's number is a minimum.
    return (newer and (name in _RUNTIMES or not stated.endswith("+"))) or (older and name != "go")


def _is_our_own(wording: Wording) -> bool:
    if wording.in_sentence("change") or wording.above("change") or wording.is_history():
        return False
    is_label = len(wording.before.split()) <= _WORDS_IN_A_LABEL and wording.after.isspace()
    return is_label or wording.in_sentence("stack") or wording.above("stack") or wording.just_before("relied_on")
