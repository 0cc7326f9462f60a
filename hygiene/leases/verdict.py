"""Whether leases have ended on a day."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import Literal, NamedTuple

from hygiene.leases.model import Answer, Condition, Lease

NOTICE_DAYS = 14


class Verdict(NamedTuple):
    state: Literal["live", "expiring", "due", "expired"] = "live"
    lease: Lease | None = None  # the one that decided the state; of a live item, the next to end
    met: Condition | None = None  # set when a condition, not the calendar, ended it
    evidence: str = ""
    unknown: tuple[tuple[Condition, str], ...] = ()  # with the reason for each

    @property
    def ended(self) -> bool:
        return self.state in ("due", "expired")

    @property
    def last_day(self) -> date | None:
        return self.lease.last_day if self.lease else None


def judge(leases: Sequence[Lease], today: date, ask: Callable[[Condition], Answer]) -> Verdict:
    """A lease holds through its last day, an unknown condition ends nothing, and an expiry outranks a review."""
    answers = {condition: ask(condition) for lease in leases for condition in lease.conditions}
    unknown = tuple((condition, answer.evidence) for condition, answer in answers.items() if answer.truth is None)
    soonest_first = sorted(leases, key=lambda lease: (lease.last_day or date.max, lease.kind == "permanent"))
    for lease in sorted(soonest_first, key=lambda lease: lease.kind != "expiry"):
        met = next((condition for condition in lease.conditions if answers[condition].truth), None)
        if met or (lease.last_day and lease.last_day < today):
            evidence = answers[met].evidence if met else ""
            return Verdict("expired" if lease.kind == "expiry" else "due", lease, met, evidence, unknown)
    if not leases:
        return Verdict()
    lease = soonest_first[0]
    near = lease.last_day is not None and (lease.last_day - today).days <= NOTICE_DAYS
    return Verdict("expiring" if near else "live", lease, unknown=unknown)
