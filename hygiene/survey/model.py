"""A repository's rules and records, and the state of each on one day."""

import posixpath
from collections.abc import Callable, Container
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from hygiene.config import Config
from hygiene.documents.span import Problem, Span
from hygiene.leases.model import Answer, Condition, Lease
from hygiene.leases.verdict import Verdict, judge
from hygiene.records.model import Record
from hygiene.repo.cache import Cache
from hygiene.repo.history import History
from hygiene.repo.tree import Tree
from hygiene.rules.model import Absolute, Ignore, InstructionFile, Rule

if TYPE_CHECKING:
    from hygiene.repo.hiding import Hidden
    from hygiene.repo.manifests.lookup import Manifests

State = Literal["live", "expiring", "due", "unreviewed", "expired", "inactive", "invalid"]
SERVED = ("live", "expiring", "due", "unreviewed")
ClosedResolver = Callable[[Condition], Answer]


class Item(NamedTuple):
    """A record, or a rule with a lease."""

    key: str  # copies of one rule share it, and so does the record that a swept rule became
    id: str
    path: str
    span: Span
    title: str
    leases: tuple[Lease, ...]
    state: State
    verdict: Verdict
    record: Record | None = None
    rule: Rule | None = None
    last_touched: date | None = None  # of a record: its own date, else, if it has no lease, its last commit

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def is_rule(self) -> bool:
        """A swept rule is still a rule, though a record holds it."""
        return self.key.startswith("rule:")

    @property
    def served(self) -> bool:
        return self.state in SERVED

    @property
    def address(self) -> str:
        """What to type after `hygiene renew`."""
        return self.path if self.record else f"{self.path}:{self.line}"


class Copy(NamedTuple):
    """A rule that a generator wrote into another file, and that is reported at its source instead."""

    path: str
    rule: Rule
    source: str
    generator: str


class Survey:
    def __init__(self, tree: Tree, config: Config, today: date, closed: ClosedResolver | None = None) -> None:
        self.tree = tree
        self.config = config
        self.today = today
        self.closed = closed
        self.history = History(tree)
        self.cache: Cache | None = None  # for what a commit fixes for good, never for a verdict
        self.whole = self  # of a narrowed survey, the one that it came from
        self.files: list[InstructionFile] = []
        self.records: list[Record] = []
        self.copies: list[Copy] = []
        self.problems: dict[str, tuple[Problem, ...]] = {}  # by path, unreadable files included
        self.ignores: dict[str, tuple[Ignore, ...]] = {}
        self.skipped: dict[str, str] = {}  # path: why
        self.notes: list[str] = []  # what could not be checked, for the end of a report

    def narrowed(self, paths: Container[str]) -> "Survey":
        """The same survey, of some files only."""
        part = Survey(self.tree, self.config, self.today)
        vars(part).update({name: value for name, value in vars(self).items() if name not in ("items", "unleased")})
        part.files = [file for file in self.files if file.path in paths]
        part.records = [record for record in self.records if record.path in paths]
        part.copies = [copied for copied in self.copies if copied.path in paths]
        part.problems = {path: problems for path, problems in self.problems.items() if path in paths}
        part.skipped = {path: why for path, why in self.skipped.items() if path in paths}
        return part

    def judge(self, leases: tuple[Lease, ...], path: str) -> Verdict:
        """Today's verdict on leases that stand in a file."""

        def ask(condition: Condition) -> Answer:
            if condition.kind == "closed" and self.closed:
                return self.closed(condition)
            from hygiene.leases.conditions import answer

            return answer(condition, self.manifests, path)

        return judge(leases, self.today, ask)

    @cached_property
    def items(self) -> list[Item]:
        """Records, then leased rules, each in the order of their paths."""
        undated = [record.path for record in self.records if _in_play(record) and not (record.date or record.leases)]
        committed = self.history.last_changed(undated)
        if undated and self.history.shallow:
            self.note("shallow clone: the age of records that give no date is unknown")
        records = [
            self._record_item(record, record.date or committed.get(record.path) or record.named_date)
            for record in self.records
        ]
        rules = [(file.path, rule) for file in self.files for rule in file.rules if rule.leases or rule.lease_spans]
        return records + [self.rule_item(path, rule) for path, rule in rules]

    @cached_property
    def unleased(self) -> list[tuple[str, Rule, Absolute]]:
        """Each absolute order that no lease covers, with its file, of the kind that it is in this repository."""
        return [
            (file.path, rule, self._in_context(absolute, file.path))
            for file in self.files
            for rule in file.rules
            if not rule.covered
            for absolute in rule.absolutes
        ]

    def _in_context(self, absolute: Absolute, path: str) -> Absolute:
        if absolute.kind != "convention" or not absolute.names:
            return absolute
        from hygiene.survey.technologies import with_technology

        return with_technology(absolute, self.manifests, path)

    @cached_property
    def manifests(self) -> "Manifests":
        from hygiene.repo.manifests.lookup import Manifests

        return Manifests(self.tree) if self.whole is self else self.whole.manifests

    def is_swept(self, item: Item) -> bool:
        """Whether an expired item is out of agents' sight."""
        return bool(item.record and (item.record.swept_from or item.path in self._hidden))

    @cached_property
    def _hidden(self) -> "Hidden":
        from hygiene.repo.hiding import Hidden

        return Hidden(self.tree)

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def _record_item(self, record: Record, touched: date | None) -> Item:
        verdict = self.judge(record.leases, record.swept_from or record.path) if _in_play(record) else Verdict()
        state: State = verdict.state
        if record.problems:
            state = "invalid"
        elif not _in_play(record):
            state = "inactive"
        elif record.swept_from:
            state = "expired"  # even if its condition has turned false again: only a person renews
        elif not record.leases and touched and (self.today - touched).days > self.config.unreviewed_after:
            state = "unreviewed"
        span = Span.at(record.line)
        return Item(
            _key(record),
            record.id,
            record.path,
            span,
            record.title,
            record.leases,
            state,
            verdict,
            record,
            None,
            touched,
        )

    def rule_item(self, path: str, rule: Rule) -> Item:
        verdict = self.judge(rule.leases, path)
        state: State = "invalid" if len(rule.leases) < len(rule.lease_spans) else verdict.state
        return Item(f"rule:{rule.key}", rule.key, path, rule.span, rule.text, rule.leases, state, verdict, rule=rule)


def _in_play(record: Record) -> bool:
    """A proposal in our format waits for a person; an ADR that is only proposed is read by agents all the same."""
    return record.status not in ("retired", "rejected") and not (record.native and record.status == "proposed")


def _key(record: Record) -> str:
    if record.swept_from:
        return f"rule:{record.id}"
    return f"record:{posixpath.dirname(record.path)}/{record.id}" if record.native else f"adr:{record.path}"
