"""What the three absolute-* checks share."""

from collections.abc import Iterator

from hygiene.checks.finding import Finding
from hygiene.documents.fingerprint import fingerprint
from hygiene.rules.model import Absolute, Kind, Rule
from hygiene.survey.model import Survey


def of_kind(survey: Survey, kind: Kind) -> Iterator[tuple[str, Rule, Absolute]]:
    return ((path, rule, absolute) for path, rule, absolute in survey.uncovered_orders if absolute.kind == kind)


def finding(path: str, absolute: Absolute, message: str, *remedies: str) -> Finding:
    return Finding(f"absolute-{absolute.kind}", path, absolute.span, message, fingerprint(absolute.sentence), remedies)
