"""One model for every format of decision record. It depends on no other file and on no date, so it can be cached."""

import datetime
from typing import Literal, NamedTuple

from hygiene.documents.dates import DayOrder
from hygiene.documents.span import Problem
from hygiene.leases.model import Lease

Status = Literal["active", "proposed", "retired", "rejected"]
# A record with one of these binds nobody, so its faults do not matter.
ENDED: tuple[Status, ...] = ("retired", "rejected")
DEFAULT_TYPE = "decision"
INDEX = "index of other records"  # why a file is skipped


class Entry(NamedTuple):
    """Where one decision stands in a log of many."""

    name: str  # no other entry of the log has it, and it survives a move: its own id, else its title's fingerprint
    first_line: int
    last_line: int  # blank lines and a thematic break before the next entry are no part of it
    is_row: bool = False  # of a table; else it is a section

    @property
    def lines(self) -> range:
        return range(self.first_line, self.last_line + 1)


class Claim(NamedTuple):
    """One record's word that it supersedes another."""

    name: str  # a link's target, or an id
    remark: str = ""  # what follows the name: the other's title, or else perhaps the part of it that is meant


class Record(NamedTuple):
    """A decision as its file states it."""

    path: str
    native: bool  # in our format, by its keys; else an ADR
    id: str  # ours: its id; an ADR: its number as written, which is only an alias, else its file's stem
    title: str
    line: int = 1  # of the title
    status: Status | None = None
    date: datetime.date | None = None  # the latest day on which it says that it was decided, updated or reviewed
    leases: tuple[Lease, ...] = ()
    type: str = ""
    decision: str = ""  # what was decided, in a paragraph or so
    reason: str = ""  # and why
    revisit_when: str = ""
    owner: str = ""
    evidence: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    superseded_by: str = ""
    swept_from: str = ""  # the instruction file that held it, if it is a rule that `sweep` moved here
    problems: tuple[Problem, ...] = ()
    day_orders: tuple[DayOrder, ...] = ()  # what its unambiguous dates show of the folder's habit
    needs_day_order: bool = False  # it holds a date such as 03/04/2026, so read it again once the habit is known
    named_date: datetime.date | None = None  # in its file's name, for a record that states no date
    supersedes: tuple[Claim, ...] = ()
    partly_superseded: bool = False  # by its own status, which outranks another record's claim on all of it
    doubts: tuple[Problem, ...] = ()  # what may be a lease, but was not read as one
    entry: Entry | None = None  # set if it shares its file with other decisions
    swept_entry: str = ""  # the name that it had in the log `swept_from`, if it is an entry that `sweep` moved here

    @property
    def address(self) -> str:
        """What tells it from every other record: its path, and in a log also its line."""
        return f"{self.path}:{self.line}" if self.entry else self.path


class RecordFile(NamedTuple):
    """What one file holds: a record, the entries of a log, or nothing."""

    records: tuple[Record, ...] = ()
    skipped: str = ""  # why it holds none
    doubts: tuple[Problem, ...] = ()  # about the file as a whole
