"""How long a person asks for."""

from datetime import date, timedelta
from typing import NamedTuple

from hygiene.config import MAX_DAYS
from hygiene.errors import HygieneError, Unreadable
from hygiene.leases.grammar import parse_terms
from hygiene.leases.model import Condition, Lease, LeaseKind


class Term(NamedTuple):
    """What is not asked for stays as it is."""

    last_day: date | None = None
    conditions: tuple[Condition, ...] | None = None
    permanent: bool = False
    expiry: bool = False  # make it one, if it is not

    def applied(self, lease: Lease, usual: date) -> Lease:
        """`usual` is the day for a dated lease when none is asked for; it never shortens one."""
        if self.permanent or (lease.kind == "permanent" and self == Term()):
            return Lease("permanent", lease.line)
        kind: LeaseKind = "expiry" if self.expiry or lease.kind == "expiry" else "review"
        conditions = lease.conditions if self.conditions is None else self.conditions
        if kind == "expiry" and any(condition.kind == "closed" for condition in conditions):
            raise HygieneError("closed cannot be tested offline, so it can only end a review, and this is an expiry")
        last_day = self.last_day
        if not last_day and (lease.last_day or not conditions):
            last_day = max(usual, lease.last_day or usual)
        return Lease(kind, lease.line, last_day, conditions)


def asked_term(today: date, days: int | None, until: str, permanent: bool = False, expiry: bool = False) -> Term:
    """`until` is a day, conditions, or both. Raises HygieneError."""
    if permanent and (days is not None or until or expiry):
        raise HygieneError("a permanent lease has no end; leave out the days, the date and --expiry")
    last_day, conditions = None, None
    if until.strip().lower() == "never":
        raise HygieneError("for a lease with no end, give `renew --permanent` or `add --expires never`")
    if until:
        try:
            lease = parse_terms(until, "review", 1)
        except Unreadable as error:
            raise HygieneError(error.cause) from None
        last_day, conditions = lease.last_day, lease.conditions or None
    if days is not None:
        if last_day:
            raise HygieneError("give days or a date, not both")
        if not 1 <= days <= MAX_DAYS:
            raise HygieneError(f"a lease lasts from 1 to {MAX_DAYS} days, not {days}")
        last_day = after(today, days)
    if last_day and last_day < today:
        raise HygieneError(f"{last_day} is in the past; today is {today}")
    return Term(last_day, conditions, permanent, expiry)


def after(day: date, days: int) -> date:
    return day + min(timedelta(days), date.max - day)
