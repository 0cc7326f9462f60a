"""Names for findings that stay the same when lines move."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator

from hygiene.checks.finding import Finding


def fingerprinted(findings: Iterable[Finding]) -> Iterator[tuple[Finding, str]]:
    """Each is unique, as a reader would fold two findings with one name into one."""
    seen: Counter[str] = Counter()
    for finding in findings:
        subject = f"{finding.path}\0{finding.check}\0{finding.fingerprint}"
        seen[subject] += 1
        yield finding, hashlib.sha256(f"{subject}\0{seen[subject]}".encode(errors="backslashreplace")).hexdigest()[:32]
