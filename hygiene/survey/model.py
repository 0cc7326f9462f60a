"""A repository's rules and records, and the state of each on one day."""

import posixpath
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from hygiene.config import Config
from hygiene.documents.span import Problem, Span
from hygiene.leases.model import Answer, Condition, Lease
from hygiene.leases.verdict import Verdict, judge
from hygiene.records.model import Record
from hygiene.records.succession import find_successors
from hygiene.repo.cache import Cache
from hygiene.repo.history import History
from hygiene.repo.tree import Tree
from hygiene.rules.model import Absolute, Ignore, InstructionFile, Rule
from hygiene.survey.copies import Copy
from hygiene.survey.dependencies import DirectDependencies
from hygiene.survey.items import Item, RecordItem, RuleItem, State, entry_key, rule_key
from hygiene.survey.technologies import in_context

if TYPE_CHECKING:
    from hygiene.leases.conditions import Conditions
    from hygiene.manifests.lookup import Manifests
    from hygiene.repo.hiding import Hidden

ClosedResolver = Callable[[Condition], Answer]


class UncoveredOrder(NamedTuple):
    """An absolute order that no lease covers."""

    path: str
    rule: Rule
    absolute: Absolute  # of the kind that it is in this repository


@dataclass(frozen=True, eq=False, repr=False)
class Survey:
    """What `load` read from one tree. All that follows from it is worked out on first use."""

    tree: Tree
    config: Config
    today: date
    closed: ClosedResolver | None = None  # answers conditions about GitHub's issues
    cache: Cache | None = None  # for what a commit fixes for good, never for a verdict
    files: tuple[InstructionFile, ...] = ()
    records: tuple[Record, ...] = ()
    copies: tuple[Copy, ...] = ()
    problems: Mapping[str, tuple[Problem, ...]] = field(default_factory=dict)  # by path, unreadable files included
    ignores: Mapping[str, tuple[Ignore, ...]] = field(default_factory=dict)  # by path
    skipped: Mapping[str, str] = field(default_factory=dict)  # why, by path
    withheld: frozenset[str] = frozenset()  # swept records that our own denial keeps this process from reading
    loading_notes: tuple[str, ...] = ()
    narrowed_from: "Survey | None" = None

    @property
    def whole(self) -> "Survey":
        """The survey of the whole repository: this one, unless it was narrowed."""
        return self.narrowed_from or self

    def narrowed(self, paths: Container[str]) -> "Survey":
        """The same survey, of some files only."""
        return replace(
            self,
            narrowed_from=self.whole,
            files=tuple(file for file in self.files if file.path in paths),
            records=tuple(record for record in self.records if record.path in paths),
            copies=tuple(copy for copy in self.copies if copy.path in paths),
            problems={path: problems for path, problems in self.problems.items() if path in paths},
            skipped={path: why for path, why in self.skipped.items() if path in paths},
        )

    @cached_property
    def history(self) -> History:
        return self.narrowed_from.history if self.narrowed_from else History(self.tree, self.cache)

    @cached_property
    def manifests(self) -> "Manifests":
        from hygiene.manifests.lookup import Manifests

        return self.narrowed_from.manifests if self.narrowed_from else Manifests(self.tree)

    @property
    def notes(self) -> list[str]:
        """What could not be read or dated, for the end of a report."""
        notes = list(self.loading_notes)
        if self._undated_paths and self.history.shallow:
            notes.append("shallow clone: the age of records that give no date is unknown")
        return notes

    @cached_property
    def items(self) -> tuple[Item, ...]:
        """Records, then leased rules."""
        return (*self.record_items, *self.rule_items)

    @cached_property
    def record_items(self) -> tuple[RecordItem, ...]:
        """Every record, swept rules included, in the order of their paths."""
        committed = self.history.last_changed(self._undated_paths)
        return tuple(self._record_item(record, committed.get(record.path)) for record in self.records)

    @cached_property
    def successors(self) -> Mapping[str, Record]:
        """For each record that calls itself in force though another supersedes it, by its address, that other one."""
        if self.narrowed_from:
            return self.narrowed_from.successors
        return find_successors(self.records)

    @cached_property
    def rule_items(self) -> tuple[RuleItem, ...]:
        """Every rule with a lease, readable or not, in the order of their paths."""
        return tuple(
            self.rule_item(file.path, rule)
            for file in self.files
            for rule in file.rules
            if rule.leases or rule.lease_spans
        )

    @cached_property
    def uncovered_orders(self) -> tuple[UncoveredOrder, ...]:
        dependencies = DirectDependencies(self.tree, self.cache, lambda: self.manifests)
        orders = tuple(
            UncoveredOrder(file.path, rule, in_context(absolute, dependencies, file.path))
            for file in self.files
            for rule in file.rules
            if not rule.covered
            for absolute in rule.absolutes
        )
        dependencies.save()
        return orders

    def is_swept(self, item: Item) -> bool:
        """Whether an item has been taken out of agents' sight: moved out of its file, or listed in the ignore files."""
        if isinstance(item, RuleItem) or item.is_entry:
            return False
        return item.is_swept_rule or item.path in self._hidden

    def judge(self, leases: tuple[Lease, ...], path: str) -> Verdict:
        """Today's verdict on leases that stand in a file."""

        def ask(condition: Condition) -> Answer:
            if condition.kind == "closed" and self.closed:
                return self.closed(condition)
            return self.whole._conditions.answer(condition, path)

        return judge(leases, self.today, ask)

    @cached_property
    def _conditions(self) -> "Conditions":
        from hygiene.leases.conditions import Conditions

        return Conditions(self.manifests, self.history)

    def rule_item(self, path: str, rule: Rule) -> RuleItem:
        """The item for any rule in a file, with a lease or without."""
        verdict = self.judge(rule.leases, path)
        has_unreadable_lease = len(rule.leases) < len(rule.lease_spans)
        return RuleItem(
            key=rule_key(rule.key),
            id=rule.key,
            path=path,
            span=rule.span,
            title=rule.with_lead_in,
            leases=rule.leases,
            state="invalid" if has_unreadable_lease else verdict.state,
            verdict=verdict,
            rule=rule,
        )

    def _record_item(self, record: Record, committed: date | None) -> RecordItem:
        successor = self.successors.get(record.address)
        is_judged = _is_active(record) and not successor
        verdict = self.judge(record.leases, record.swept_from or record.path) if is_judged else Verdict()
        touched = record.date or committed or record.named_date
        return RecordItem(
            key=_record_key(record),
            id=record.id,
            path=record.path,
            span=Span.at(record.line),
            title=record.title,
            leases=record.leases,
            state=self._record_state(record, verdict, touched),
            verdict=verdict,
            record=record,
            last_touched=touched,
            successor=successor,
        )

    def _record_state(self, record: Record, verdict: Verdict, touched: date | None) -> State:
        if record.problems:
            return "invalid"
        if not _is_active(record) or record.address in self.successors:
            return "inactive"
        if record.swept_from:
            return "expired"  # even if its condition has turned false again: only a person renews
        if not record.leases and touched and (self.today - touched).days > self.config.unreviewed_after:
            return "unreviewed"
        return verdict.state

    @cached_property
    def _undated_paths(self) -> list[str]:
        """The paths of the records whose age only history can tell."""
        return [record.path for record in self.records if _is_active(record) and not (record.date or record.leases)]

    @cached_property
    def _hidden(self) -> "Hidden":
        from hygiene.repo.hiding import Hidden

        return Hidden(self.tree)


def _is_active(record: Record) -> bool:
    """Whether agents follow a record. A proposal in our format waits for a person; a proposed ADR is read anyway."""
    if record.status == "proposed":
        return not record.native
    return record.status not in ("retired", "rejected")


def _record_key(record: Record) -> str:
    if record.entry:
        return entry_key(record.path, record.entry.name)
    if record.swept_entry:
        return entry_key(record.swept_from, record.swept_entry)
    if record.swept_from:
        return rule_key(record.id)
    if record.native:
        return f"record:{posixpath.dirname(record.path)}/{record.id}"
    return f"adr:{record.path}"
