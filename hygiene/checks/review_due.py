"""A rule or record that is past its review date, or past a deadline in its own prose.

Somebody wanted a second look. Agents still see the item meanwhile.

    - Always use pnpm, not npm. <!-- hygiene: review 2026-04-15 -->
    - Keep the old endpoint until March 2026.

Look at it, then run `hygiene renew` or `hygiene retire`.
"""

from collections.abc import Iterator

from hygiene.checks.common import lease_finding, renew_or_retire, subject
from hygiene.checks.finding import Finding
from hygiene.survey.model import Survey


def check(survey: Survey) -> Iterator[Finding]:
    for item in survey.items:
        lease = item.verdict.lease
        if item.state == "due" and lease and not item.verdict.met:
            ended = "names a deadline that passed on" if lease.in_prose else "was due for review on"
            message = f"{subject(item)} {ended} {lease.last_day}"
            yield lease_finding("review-due", item, message, *renew_or_retire(item))
