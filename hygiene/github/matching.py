"""Which decision an issue is about, after whatever has happened to its file."""

import posixpath
from collections.abc import Sequence

from hygiene.github.decisions import Decision, Facts
from hygiene.github.marker import Issue, Marker


def match_issues(facts: Facts, issues: Sequence[Issue]) -> dict[int, Decision]:
    """Return each issue's decision, by the issue's number. An issue whose decision cannot be found is left out."""
    finder = _DecisionFinder(facts, claimed_keys={issue.marker.key for issue in issues if issue.open})
    matched = {}
    for issue in issues:
        if decision := finder.find(issue.marker):
            matched[issue.number] = decision
    return matched


def may_be_unreadable(facts: Facts, marker: Marker) -> bool:
    """Whether a decision that cannot be found may only be in a file that cannot be read."""
    path = facts.path_now(marker)
    if marker.is_about_rule:
        return path in facts.unreadable
    # A record may have moved to another folder where history does not show it.
    return posixpath.basename(path) in map(posixpath.basename, facts.unreadable)


class _DecisionFinder:
    """Finds a marker's decision by its key, else by its file, else by likeness."""

    def __init__(self, facts: Facts, claimed_keys: set[str]) -> None:
        self._facts = facts
        self._by_key = {decision.key: decision for decision in facts.decisions}
        self._records_by_path = {decision.item.path: decision for decision in facts.decisions if decision.record}
        self._by_words: dict[str, list[Decision]] = {}
        self._by_file_name: dict[str, list[Decision]] = {}
        for decision in facts.decisions:
            if decision.key in claimed_keys:
                continue  # it has an open issue, and mere likeness must not give it another's
            self._by_words.setdefault(decision.likeness, []).append(decision)
            if decision.record:
                self._by_file_name.setdefault(posixpath.basename(decision.item.path), []).append(decision)

    def find(self, marker: Marker) -> Decision | None:
        if marker.key in self._by_key:
            return self._by_key[marker.key]
        if not marker.is_about_rule:
            path = self._facts.path_now(marker)
            if path in self._records_by_path:
                return self._records_by_path[path]
            if path in self._facts.unreadable:
                return None
        return self._only_lookalike(marker)

    def _only_lookalike(self, marker: Marker) -> Decision | None:
        """Return the one decision that resembles the marker's, as when a rule gains an id or a rename is hidden."""
        same_words = self._by_words.get(marker.likeness, [])
        same_file_name = [] if marker.is_about_rule else self._by_file_name.get(posixpath.basename(marker.path), [])
        closest_first = (
            [decision for decision in same_words if decision.lease == marker.lease],
            [decision for decision in same_file_name if decision.lease == marker.lease],
            same_words,
        )
        return next((candidates[0] for candidates in closest_first if len(candidates) == 1), None)
