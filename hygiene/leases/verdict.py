"""Whether leases have ended on a day."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import Literal, NamedTuple

from hygiene.leases.model import Answer, Condition, Lease

NOTICE_DAYS = 14


class Verdict(NamedTuple):
    """What the leases of one item come to on one day."""

    state: Literal["live", "expiring", "due", "expired"] = "live"
    lease: Lease | None = None  # the one that decided the state; of a live item, the next to end
    met: Condition | None = None  # set when a condition, not the calendar, ended it
    evidence: str = ""
    unknown: tuple[tuple[Condition, str], ...] = ()  # with the reason for each
    unmet: tuple[tuple[Condition, str], ...] = ()  # the false conditions, with the evidence for each

    @property
    def ended(self) -> bool:
        return self.state in ("due", "expired")

    @property
    def untestable(self) -> list[tuple[Condition, str]]:
        """The unknown conditions that are a fault: all but `closed`, which waits for `hygiene github sync`."""
        return [(condition, why) for condition, why in self.unknown if condition.kind != "closed"]

    @property
    def last_day(self) -> date | None:
        return self.lease.last_day if self.lease else None


def judge(leases: Sequence[Lease], today: date, ask: Callable[[Condition], Answer]) -> Verdict:
    """Return whether an item's leases have ended, and which of them decides that.

    A lease holds through its last day, an unknown condition ends nothing, and an expiry outranks a review.
    """
    if not leases:
        return Verdict()
    answers = {condition: ask(condition) for lease in leases for condition in lease.conditions}
    unknown = tuple((condition, answer.evidence) for condition, answer in answers.items() if answer.truth is None)
    unmet = tuple((condition, answer.evidence) for condition, answer in answers.items() if answer.truth is False)
    soonest_first = sorted(leases, key=lambda lease: (lease.last_day or date.max, lease.kind == "permanent"))
    expiries_first = sorted(soonest_first, key=lambda lease: lease.kind != "expiry")
    for lease in expiries_first:
        if ended := _ending(lease, today, answers):
            return ended._replace(unknown=unknown, unmet=unmet)
    next_to_end = soonest_first[0]
    is_near = next_to_end.last_day is not None and (next_to_end.last_day - today).days <= NOTICE_DAYS
    return Verdict("expiring" if is_near else "live", next_to_end, unknown=unknown, unmet=unmet)


def _ending(lease: Lease, today: date, answers: dict[Condition, Answer]) -> Verdict | None:
    """Return the verdict on a lease that has ended; None if it still holds."""
    ended = Verdict("expired" if lease.kind == "expiry" else "due", lease)
    for condition in lease.conditions:
        if answers[condition].truth:
            return ended._replace(met=condition, evidence=answers[condition].evidence)
    if lease.last_day and lease.last_day < today:
        return ended
    return None
