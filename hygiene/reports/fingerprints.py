"""The names by which a code host knows a finding again after its lines have moved."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator

from hygiene.checks.finding import Finding


def fingerprinted(findings: Iterable[Finding]) -> Iterator[tuple[Finding, str]]:
    """Yield each finding with its name. Twins are numbered, or a code host would show them as one."""
    seen: Counter[str] = Counter()
    for finding in findings:
        subject = f"{finding.path}\0{finding.check}\0{finding.fingerprint}"
        seen[subject] += 1
        numbered = f"{subject}\0{seen[subject]}".encode(errors="backslashreplace")
        yield finding, hashlib.sha256(numbered).hexdigest()[:32]
