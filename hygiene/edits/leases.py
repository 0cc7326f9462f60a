"""The lease that a person asks for, and the comment that gives one to a rule."""

from datetime import date, timedelta
from typing import NamedTuple

from hygiene.checks.finding import Replacement
from hygiene.config import MAX_DAYS
from hygiene.documents.span import Span
from hygiene.edits.terms import Term, parse_term
from hygiene.errors import HygieneError
from hygiene.leases.grammar import Statement
from hygiene.leases.model import Condition, Lease, LeaseKind
from hygiene.rules.model import Rule


class LeaseRequest(NamedTuple):
    """The changes to a lease that a person asks for. What is not asked for stays as it is."""

    last_day: date | None = None
    conditions: tuple[Condition, ...] | None = None
    permanent: bool = False
    expiry: bool = False  # make it one, if it is not

    def applied_to(self, lease: Lease, usual_day: date) -> Lease:
        """The lease as renewed. One that needs a day and is given none gets `usual_day`, unless that shortens it."""
        asks_for_nothing = self == LeaseRequest()
        if self.permanent or (lease.kind == "permanent" and asks_for_nothing):
            return Lease("permanent", lease.line)
        kind: LeaseKind = "expiry" if self.expiry or lease.kind == "expiry" else "review"
        conditions = lease.conditions if self.conditions is None else self.conditions
        if kind == "expiry" and any(condition.kind == "closed" for condition in conditions):
            raise HygieneError("closed cannot be tested offline, so it can only end a review, and this is an expiry")
        return Lease(kind, lease.line, self._last_day(lease, conditions, usual_day), conditions)

    def _last_day(self, lease: Lease, conditions: tuple[Condition, ...], usual_day: date) -> date | None:
        if self.last_day:
            return self.last_day
        if lease.last_day:
            return max(lease.last_day, usual_day)
        return None if conditions else usual_day

    def conditions_text(self) -> str:
        """The conditions as a record's `until` spells them."""
        return " or ".join(map(str, self.conditions or ()))


def parse_request(
    today: date, *, days: int | None = None, until: str = "", permanent: bool = False, expiry: bool = False
) -> LeaseRequest:
    """The request that a command's options make. `until` is a term as people type it. Raises HygieneError."""
    names_an_end = days is not None or until or expiry
    if permanent and names_an_end:
        raise HygieneError("a permanent lease has no end; leave out the days, the date and --expiry")
    last_day, conditions = parse_term(until, today) if until else Term()
    if days is not None:
        if last_day:
            raise HygieneError("give days or a date, not both")
        if not 1 <= days <= MAX_DAYS:
            raise HygieneError(f"a lease lasts from 1 to {MAX_DAYS} days, not {days}")
        last_day = days_after(today, days)
    if last_day and last_day < today:
        raise HygieneError(f"{last_day} is in the past; today is {today}")
    return LeaseRequest(last_day, conditions or None, permanent, expiry)


def days_after(day: date, days: int) -> date:
    """A later day, but none past the end of the calendar."""
    return day + min(timedelta(days), date.max - day)


def first_comment(lines: list[str], rule: Rule, statement: Statement) -> Replacement:
    """The insertion of a lease at the end of a rule's own words; in a table, inside the last cell."""
    line, end = rule.span.end_line, rule.span.end_column - 1
    words = lines[line - 1][:end]
    if rule.block_kind == "row" and words.endswith("|") and not words.endswith("\\|"):
        end = len(words[:-1].rstrip())
    return Replacement(Span(line, end + 1, line, end + 1), f" {statement.comment()}")
