"""Items: the rules and records that can end, each with its state on one day.

An item's class says where it stands. A `RuleItem` is in an instruction file, and a `RecordItem` is a file of its own
or an entry of a decision log. A swept rule is therefore a `RecordItem`: `sweep` has moved its text into a record. It
keeps the key that it had as a rule, so that its renewal issue follows it, and people are still told of it as a rule.
A swept entry keeps its key in the same way.
"""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from hygiene.documents.span import Span
from hygiene.leases.model import Lease
from hygiene.leases.verdict import Verdict
from hygiene.records.model import Record
from hygiene.rules.model import Rule

State = Literal["live", "expiring", "due", "unreviewed", "expired", "inactive", "invalid"]
_SERVED_STATES = ("live", "expiring", "due", "unreviewed")


@dataclass(frozen=True, kw_only=True)
class _CommonItem:
    key: str  # copies of one rule share it, and so does the record that a swept rule became
    id: str
    path: str
    span: Span
    title: str
    leases: tuple[Lease, ...]
    state: State
    verdict: Verdict  # on its leases alone; `state` also weighs its status, its age and its flaws

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def is_swept_rule(self) -> bool:
        return False

    @property
    def is_entry(self) -> bool:
        """Whether it stands in a log among other decisions, so that hiding its file would hide those too."""
        return False

    @property
    def served(self) -> bool:
        """Whether it is in force and readable, so that search, MCP and the hooks may offer it."""
        return self.state in _SERVED_STATES

    @property
    def must_be_hidden(self) -> bool:
        """Whether agents must not see it: it is past an expiry, or it is a rule that was swept.

        A flaw in its file does not bring it back, and nor does retiring a swept rule. Any other retired record is not
        served, but may be read as history. `Survey.is_swept` tells whether the hiding has been done.
        """
        return self.verdict.state == "expired" or self.is_swept_rule


@dataclass(frozen=True, kw_only=True)
class RuleItem(_CommonItem):
    """A rule in an instruction file."""

    rule: Rule

    @property
    def counts_as_rule(self) -> bool:
        return True

    @property
    def address(self) -> str:
        """What to type after `hygiene renew`."""
        return f"{self.path}:{self.line}"


@dataclass(frozen=True, kw_only=True)
class RecordItem(_CommonItem):
    """A decision record, or the record that holds a swept rule."""

    record: Record
    last_touched: date | None  # its own date; else, if it has no lease, that of its last commit
    successor: Record | None = None  # says that it supersedes this record, whose own status says it is in force

    @property
    def is_swept_rule(self) -> bool:
        """Whether it holds text that `sweep` took out of another file: a rule, or an entry of a log."""
        return bool(self.record.swept_from)

    @property
    def is_entry(self) -> bool:
        return self.record.entry is not None

    @property
    def counts_as_rule(self) -> bool:
        """Whether people know it as a rule, though a record holds it."""
        return self.is_swept_rule and not self.record.swept_entry

    @property
    def address(self) -> str:
        """What to type after `hygiene renew`."""
        return self.record.address


Item = RuleItem | RecordItem


def rule_key(rule_id: str) -> str:
    """The key of the items that stand for a rule, swept or not."""
    return f"rule:{rule_id}"


def entry_key(log: str, name: str) -> str:
    """The key of the item that stands for an entry of the log at this path, swept or not."""
    return f"adr:{log}#{name}"
