"""Tells new findings from those that a baseline or a base commit already has."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from hygiene.checks.finding import Finding


class Known(NamedTuple):
    path: str
    check: str
    fingerprint: str

    @classmethod
    def of(cls, finding: Finding) -> "Known":
        return cls(finding.path, finding.check, finding.fingerprint)

    @property
    def subject(self) -> tuple[str, str]:
        """A rule is the same rule when a new dependency, or a new release of ours, changes its kind."""
        return "absolute" if self.check.startswith("absolute-") else self.check, self.fingerprint


def match(findings: Sequence[Finding], known: Sequence[Known], records: frozenset[str]) -> dict[int, int]:
    """Pairs indexes of findings with indexes of known ones. Each is used once, so a move is old and a copy is new."""
    passes: list[Callable[[Known], Hashable]] = [
        lambda entry: (entry.path, entry.subject),
        lambda entry: entry.subject,
        # A record keeps its findings when its title is reworded.
        lambda entry: (entry.path, entry.check) if entry.path in records and entry.check != "invalid" else None,
    ]
    pairs: dict[int, int] = {}
    entries = [Known.of(finding) for finding in findings]
    for key_of in passes:
        used, waiting = set(pairs.values()), defaultdict(list)
        for index in reversed(range(len(known))):
            if index not in used and (key := key_of(known[index])) is not None:
                waiting[key].append(index)
        for index, entry in enumerate(entries):
            if index not in pairs and (candidates := waiting.get(key_of(entry))):
                pairs[index] = candidates.pop()
    return pairs
