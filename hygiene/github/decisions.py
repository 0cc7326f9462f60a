"""From a survey to the decisions that people are asked about."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from hygiene.checks.rule_temporary import TemporaryStatement, temporary_statements
from hygiene.github.marker import Issue, Marker, short_hash
from hygiene.leases.model import Condition, Lease
from hygiene.records.model import Record
from hygiene.reports.case.model import IssueLookup
from hygiene.rules.model import Rule
from hygiene.survey.items import Item, RecordItem, RuleItem
from hygiene.survey.model import Survey
from hygiene.sweep.record import swept_rule

_STATES_BY_URGENCY = ("expired", "due", "expiring", "invalid", "unreviewed", "live", "inactive")
# One word, which cannot be taken for the length or the end of a lease.
_HANDLE = re.compile(r"(?!\d+d$|\d{4}-\d\d-\d\d$)[\w./-]{1,200}")


class Decision(NamedTuple):
    """A record, a leased rule or a temporary statement; of a rule's copies, the one most in need of an answer."""

    item: Item
    handle: str = ""  # one word that names it in a comment
    swept_rule: Rule | None = None  # read back from its record, whose title is only an id
    statement: TemporaryStatement | None = None  # set if it has no lease, and calls itself temporary

    @property
    def key(self) -> str:
        return self.item.key

    @property
    def record(self) -> Record | None:
        return self.item.record if isinstance(self.item, RecordItem) else None

    @property
    def rule(self) -> Rule | None:
        return self.item.rule if isinstance(self.item, RuleItem) else self.swept_rule

    @property
    def title(self) -> str:
        return self.swept_rule.with_lead_in if self.swept_rule else self.item.title

    @property
    def needs_issue(self) -> bool:
        """Whether its lease has ended or soon will, so that it deserves an issue of its own."""
        return self.item.state in ("expiring", "due", "expired")

    @property
    def unreviewed(self) -> bool:
        """Whether it is merely old, so that the digest asks about it."""
        return self.item.state == "unreviewed"

    @property
    def last_touched(self) -> date | None:
        if isinstance(self.item, RecordItem):
            return self.item.last_touched
        return self.statement.written if self.statement else None

    @property
    def since(self) -> date | None:
        """The day from which it waits for an answer: its lease's last day, or else its own date."""
        if self.needs_issue and not self.item.verdict.met:
            return self.item.verdict.last_day
        return self.last_touched

    @property
    def likeness(self) -> str:
        """A hash of its words."""
        return short_hash(self.rule.fingerprint if self.rule else self.title)

    @property
    def lease(self) -> str:
        """A hash of its lease, or of its date if it has none."""
        lease = self.item.verdict.lease
        return short_hash(lease.terms() if lease else self.last_touched)

    @property
    def question(self) -> str:
        """A hash of this decision under this lease. An ADR goes by its words: its key changes with its file's name."""
        is_adr_file = self.key == f"adr:{self.item.path}"
        return short_hash(self.likeness if is_adr_file else self.key, self.lease)


class Facts(NamedTuple):
    """What the checkout says today."""

    decisions: list[Decision]  # oldest first, and last those whose lease has not yet ended
    unreadable: frozenset[str] = frozenset()  # paths that may hold a decision which we cannot see
    renamed: Mapping[str, str] = {}  # for a path in a marker that is gone, its path now

    def path_now(self, marker: Marker) -> str:
        return self.renamed.get(marker.path, marker.path)


def facts_of(survey: Survey, decisions: list[Decision], issues: Iterable[Issue]) -> Facts:
    """Return the decisions, and what became of the files of the issues whose decision is not among them."""
    keys = {decision.key for decision in decisions}
    orphans = [issue.marker for issue in issues if issue.marker.path and issue.marker.key not in keys]

    gone = {marker.path for marker in orphans if not survey.tree.exists(marker.path)}
    renamed = {}
    for path in gone:
        if new_path := survey.history.renamed_to(path):
            renamed[path] = new_path
    unreadable = {*survey.problems, *_present_but_unread(survey, orphans, renamed)}
    return Facts(decisions, frozenset(unreadable), renamed)


def swept_rule_of(survey: Survey, item: Item) -> Rule | None:
    """Return the rule that a swept rule's record holds; None for any other item, or if it cannot be read."""
    return swept_rule(survey.tree, item.path) if item.is_swept_rule and item.counts_as_rule else None


def decisions_of(survey: Survey, look_up: IssueLookup) -> list[Decision]:
    """Return every decision, whether or not it waits for an answer, in the order in which they get an issue."""
    candidates = [Decision(item) for item in survey.items]
    candidates += [_temporary(survey, statement, look_up) for statement in temporary_statements(survey)]
    by_key: dict[str, Decision] = {}
    for decision in sorted(candidates, key=lambda decision: _STATES_BY_URGENCY.index(decision.item.state)):
        by_key.setdefault(decision.key, decision)
    id_counts = Counter(decision.item.id for decision in by_key.values())

    decisions = []
    for decision in by_key.values():
        item = decision.item
        handle = _handle(item, id_is_unique=id_counts[item.id] == 1)
        rule = swept_rule_of(survey, item) if decision.needs_issue else None
        decisions.append(decision._replace(handle=handle, swept_rule=rule))
    return sorted(decisions, key=_place_in_queue)


def _temporary(survey: Survey, statement: TemporaryStatement, look_up: IssueLookup) -> Decision:
    """Return a temporary statement as a decision: due once its linked issue has closed, else old after a time."""
    item = survey.rule_item(statement.path, statement.rule)
    if item.leases:  # a deadline in its words
        return Decision(item)
    if _waits_for_issue(statement, look_up):
        review = Lease("review", item.line, conditions=(Condition("closed", statement.temporary.issue),))
        verdict = survey.judge((review,), item.path)
        item = replace(item, leases=(review,), verdict=verdict, state=verdict.state)
    is_old = statement.written and (survey.today - statement.written).days > survey.config.temporary_after
    if is_old and item.state == "live":
        item = replace(item, state="unreviewed")
    return Decision(item, statement=statement)


def _waits_for_issue(statement: TemporaryStatement, look_up: IssueLookup) -> bool:
    """Whether a statement links what will end it. A pull request that was merged before it only explains it."""
    if not statement.temporary.issue:
        return False
    merged_on = look_up(statement.temporary.issue).merged_on
    return not (merged_on and statement.written and merged_on < statement.written.isoformat())


def _place_in_queue(decision: Decision) -> tuple[bool, date, str, str]:
    return decision.item.state == "expiring", decision.since or date.max, decision.item.path, decision.key


def _handle(item: Item, *, id_is_unique: bool) -> str:
    """Return the word by which a comment names an item: its id, else a record's path, else a hash."""
    if id_is_unique and _HANDLE.fullmatch(item.id):
        return item.id
    if isinstance(item, RecordItem) and not item.is_entry and _HANDLE.fullmatch(item.path):
        return item.path
    return short_hash(item.key)


def _present_but_unread(survey: Survey, orphans: Iterable[Marker], renamed: Mapping[str, str]) -> set[str]:
    """Return the markers' files that still exist but are not read, and so must not count as deleted.

    A record may be garbled past recognition. A rule's file is in doubt only while some file is unreadable, since that
    may be the one that imports it.
    """
    doubtful = [marker for marker in orphans if survey.problems or not marker.is_about_rule]
    paths = {renamed.get(marker.path, marker.path) for marker in doubtful}
    read = {record.path for record in survey.records} | {file.path for file in survey.files}
    return {path for path in paths - read if survey.tree.exists(path)}
