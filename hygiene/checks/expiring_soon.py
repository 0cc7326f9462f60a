"""A lease that ends within 14 days.

This notice gives you time to decide before the item fails a check or is hidden
from agents. A lease is still in force on its end date.

    - Never upgrade Django. <!-- hygiene: until 2027-01-02 -->

Run `hygiene renew` or `hygiene retire`, or let it end.
"""

from collections.abc import Iterator

from hygiene.checks.common import lease_finding, renew_or_retire, subject
from hygiene.checks.finding import Finding
from hygiene.survey.model import Survey
from hygiene.terminal import counted


def check(survey: Survey) -> Iterator[Finding]:
    for item in survey.items:
        lease = item.verdict.lease
        if item.state == "expiring" and lease and lease.last_day:
            days = (lease.last_day - survey.today).days
            ends = "expires after" if lease.kind == "expiry" else "is due for review after"
            time_left = f"in {counted(days, 'day')}" if days else "today"
            message = f"{subject(item)} {ends} {lease.last_day} ({time_left})"
            yield lease_finding("expiring-soon", item, message, *renew_or_retire(item))
