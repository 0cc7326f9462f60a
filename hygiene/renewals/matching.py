"""Which decision an issue is about, after whatever has happened to its file."""

import posixpath
from collections import defaultdict
from collections.abc import Sequence

from hygiene.renewals.marker import Marker
from hygiene.renewals.model import Decision, Facts, Issue


def match(facts: Facts, issues: Sequence[Issue]) -> dict[int, Decision]:
    """By issue number. An issue whose decision cannot be found is left out."""
    by_key = {decision.key: decision for decision in facts.decisions}
    by_path = {decision.item.path: decision for decision in facts.decisions if decision.item.record}
    claimed = {issue.marker.key for issue in issues if issue.open}
    alike: dict[str, list[Decision]] = defaultdict(list)
    for decision in facts.decisions:
        if decision.key not in claimed:
            alike[decision.likeness].append(decision)
            if decision.item.record:
                alike[posixpath.basename(decision.item.path)].append(decision)

    def find(marker: Marker) -> Decision | None:
        if marker.key in by_key:
            return by_key[marker.key]
        if not marker.is_rule and (moved := by_path.get(path_now(facts, marker))):
            return moved
        if not marker.is_rule and path_now(facts, marker) in facts.unreadable:
            return None
        # A rule has gained an id, or a shallow clone hides a rename.
        same_words = alike[marker.likeness]
        same_name = [] if marker.is_rule else alike[posixpath.basename(marker.path)]
        same_lease = [[each for each in group if each.lease == marker.lease] for group in (same_words, same_name)]
        return next((group[0] for group in (*same_lease, same_words) if len(group) == 1), None)

    return {issue.number: found for issue in issues if (found := find(issue.marker))}


def path_now(facts: Facts, marker: Marker) -> str:
    return facts.renamed.get(marker.path, marker.path)


def may_be_unreadable(facts: Facts, marker: Marker) -> bool:
    """Whether a decision that cannot be found may only be in a file that cannot be read."""
    if marker.is_rule:
        return path_now(facts, marker) in facts.unreadable
    return posixpath.basename(path_now(facts, marker)) in map(posixpath.basename, facts.unreadable)
