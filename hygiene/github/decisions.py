"""From a survey to the decisions that people are asked about."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from textwrap import dedent
from typing import NamedTuple

from hygiene.errors import HygieneError
from hygiene.github.marker import Issue, Marker, short_hash
from hygiene.github.owners import AssigneeChoices, CodeOwners, assignee_choices, logins, read_codeowners
from hygiene.records.model import Record
from hygiene.repo import git
from hygiene.rules.model import Rule
from hygiene.rules.reader import rule_on_line
from hygiene.survey.items import Item, RecordItem, RuleItem
from hygiene.survey.model import Survey
from hygiene.sweep.record import read_places

_STATES_BY_URGENCY = ("expired", "due", "expiring", "invalid", "unreviewed", "live", "inactive")
# One word, which cannot be taken for the length or the end of a lease.
_HANDLE = re.compile(r"(?!\d+d$|\d{4}-\d\d-\d\d$)[\w./-]{1,200}")


class Decision(NamedTuple):
    """A record or a leased rule; of a rule's copies, the one most in need of an answer."""

    item: Item
    handle: str = ""  # one word that names it in a comment
    assignees: AssigneeChoices = ()
    swept_rule: Rule | None = None  # read back from its record, whose title is only an id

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
        return self.swept_rule.text if self.swept_rule else self.item.title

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
        return self.item.last_touched if isinstance(self.item, RecordItem) else None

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
        identity = self.likeness if self.key.startswith("adr:") else self.key
        return short_hash(identity, self.lease)


class Facts(NamedTuple):
    """What the checkout says today."""

    decisions: list[Decision]  # oldest first, and last those whose lease has not yet ended
    unreadable: frozenset[str] = frozenset()  # paths that may hold a decision which we cannot see
    renamed: Mapping[str, str] = {}  # for a path in a marker that is gone, its path now
    notes: Sequence[str] = ()

    def path_now(self, marker: Marker) -> str:
        return self.renamed.get(marker.path, marker.path)


def facts_of(survey: Survey, issues: Iterable[Issue]) -> Facts:
    """Return the decisions, and what became of the files of the issues whose decision is not among them."""
    codeowners, notes = read_codeowners(survey.tree)
    decisions = _decisions(survey, codeowners)
    keys = {decision.key for decision in decisions}
    orphans = [issue.marker for issue in issues if issue.marker.path and issue.marker.key not in keys]

    gone = {marker.path for marker in orphans if not survey.tree.exists(marker.path)}
    renamed = {}
    for path in gone:
        if new_path := survey.history.renamed_to(path):
            renamed[path] = new_path
    unreadable = {*survey.problems, *_present_but_unread(survey, orphans, renamed), *_not_checked_out(survey, gone)}
    return Facts(decisions, frozenset(unreadable), renamed, notes)


def swept_rule_of(survey: Survey, item: Item) -> Rule | None:
    """Return the rule that a swept rule's record holds; None for any other item, or if it cannot be read."""
    if not item.is_swept_rule:
        return None
    try:
        places = read_places(survey.tree, item.path)
        return rule_on_line(dedent(places[0].text), 1) if places else None
    except HygieneError:
        return None


def _decisions(survey: Survey, codeowners: CodeOwners) -> list[Decision]:
    by_key: dict[str, Item] = {}
    for item in sorted(survey.items, key=lambda item: _STATES_BY_URGENCY.index(item.state)):
        by_key.setdefault(item.key, item)
    id_counts = Counter(item.id for item in by_key.values())

    decisions = []
    for item in by_key.values():
        decision = Decision(item, _handle(item, id_is_unique=id_counts[item.id] == 1))
        if decision.needs_issue:
            assignees = _assignees(survey, item, codeowners)
            decision = decision._replace(assignees=assignees, swept_rule=swept_rule_of(survey, item))
        decisions.append(decision)
    return sorted(decisions, key=_place_in_queue)


def _place_in_queue(decision: Decision) -> tuple[bool, date, str, str]:
    return decision.item.state == "expiring", decision.since or date.max, decision.item.path, decision.key


def _handle(item: Item, *, id_is_unique: bool) -> str:
    """Return the word by which a comment names an item: its id, else a record's path, else a hash."""
    if id_is_unique and _HANDLE.fullmatch(item.id):
        return item.id
    if isinstance(item, RecordItem) and _HANDLE.fullmatch(item.path):
        return item.path
    return short_hash(item.key)


def _assignees(survey: Survey, item: Item, codeowners: CodeOwners) -> AssigneeChoices:
    default = logins(survey.config.github.assignee)
    if isinstance(item, RuleItem):
        return assignee_choices(codeowners.of(item.path), default)
    home = item.record.swept_from or item.path
    return assignee_choices(logins(item.record.owner), codeowners.of(home), default)


def _present_but_unread(survey: Survey, orphans: Iterable[Marker], renamed: Mapping[str, str]) -> set[str]:
    """Return the markers' files that still exist but are not read, and so must not count as deleted.

    A record may be garbled past recognition. A rule's file is in doubt only while some file is unreadable, since that
    may be the one that imports it.
    """
    doubtful = [marker for marker in orphans if survey.problems or not marker.is_about_rule]
    paths = {renamed.get(marker.path, marker.path) for marker in doubtful}
    read = {record.path for record in survey.records} | {file.path for file in survey.files}
    return {path for path in paths - read if survey.tree.exists(path)}


def _not_checked_out(survey: Survey, gone: set[str]) -> set[str]:
    """Return those of the missing paths that a sparse checkout has only left out."""
    if gone and git.is_sparse(survey.tree.root):
        return gone & survey.tree.file_set
    return set()
