"""A record that is past its expiry date.

A native record expires by default, after its type's lifetime. An ADR expires
only if it says so:

    - Status: accepted
    - Expires: 2026-09-01

Run `hygiene renew` if the decision still holds, or `hygiene retire`. `hygiene
sweep` hides the file from agents meanwhile, and this becomes a notice.
"""

from collections.abc import Iterator

from hygiene.checks.common import expired_by_date
from hygiene.checks.finding import Finding
from hygiene.survey.model import Survey


def check(survey: Survey) -> Iterator[Finding]:
    records = (item for item in survey.items if not item.counts_as_rule)
    return expired_by_date("record-expired", survey, records)
