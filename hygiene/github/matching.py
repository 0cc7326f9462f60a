"""Which decision an issue is about, after whatever has happened to its file."""

import posixpath
from collections.abc import Sequence

from hygiene.github.decisions import Decision, Facts
from hygiene.github.marker import Issue, Marker
from hygiene.github.pages.digest import DIGEST_TITLE
from hygiene.github.pages.parts import name_of, status_of
from hygiene.github.pages.renewal import TITLE_PREFIX, renewal_marker
from hygiene.reports.escape import code, plain
from hygiene.survey.items import entry_key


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


def guess_marker(decisions: Sequence[Decision], title: str, body: str, is_open: bool) -> Marker | None:
    """Return the marker that was deleted from an issue, if the title and what is left of the page show whose it was."""
    if title == DIGEST_TITLE and is_open:
        return Marker("digest")
    if not title.startswith(TITLE_PREFIX):
        return None
    name = title.removeprefix(TITLE_PREFIX)
    titled = [decision for decision in decisions if name in _names_of(decision)]
    if len(titled) > 1:
        titled = [decision for decision in titled if code(decision.item.path, 300) in body]
    # A closed issue may be about an earlier lease.
    fitting = (decision for decision in titled if is_open or status_of(decision, ended=True) in body)
    return next(map(renewal_marker, fitting), None)


def _names_of(decision: Decision) -> list[str]:
    """Return what an issue's title may call a decision. The first release cut within a word, and left a lead-in out."""
    return [name_of(decision), plain(decision.rule.text if decision.rule else decision.title, 100)]


class _DecisionFinder:
    """Finds a marker's decision by its key, else by its file, else by likeness."""

    def __init__(self, facts: Facts, claimed_keys: set[str]) -> None:
        self._facts = facts
        self._by_key = {decision.key: decision for decision in facts.decisions}
        whole_files = [decision for decision in facts.decisions if decision.record and not decision.item.is_entry]
        self._records_by_path = {decision.item.path: decision for decision in whole_files}
        self._by_words: dict[str, list[Decision]] = {}
        self._by_file_name: dict[str, list[Decision]] = {}
        for decision in facts.decisions:
            if decision.key in claimed_keys:
                continue  # it has an open issue, and mere likeness must not give it another's
            self._by_words.setdefault(decision.likeness, []).append(decision)
            if decision.record and not decision.item.is_entry:
                self._by_file_name.setdefault(posixpath.basename(decision.item.path), []).append(decision)

    def find(self, marker: Marker) -> Decision | None:
        if marker.is_about_entry:
            return self._find_entry(marker)
        if marker.key in self._by_key:
            return self._by_key[marker.key]
        if not marker.is_about_rule:
            path = self._facts.path_now(marker)
            if path in self._records_by_path:
                return self._records_by_path[path]
            if path in self._facts.unreadable:
                return None
        return self._only_lookalike(marker)

    def _find_entry(self, marker: Marker) -> Decision | None:
        """Return a decision of a log. Its file says nothing of which it is, and its number may have gone to another."""
        name = marker.key.removeprefix(entry_key(marker.path, ""))
        named = self._by_key.get(marker.key) or self._by_key.get(entry_key(self._facts.path_now(marker), name))
        if named and named.likeness == marker.likeness:
            return named
        same_question = (marker.likeness, marker.lease)
        alike = [decision for decision in self._facts.decisions if (decision.likeness, decision.lease) == same_question]
        return alike[0] if len(alike) == 1 else named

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
