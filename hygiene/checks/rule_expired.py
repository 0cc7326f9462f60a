"""A rule that is past its expiry date.

Agents follow a rule for as long as they can see it, whatever its date says.

    - Never upgrade Django. <!-- hygiene: until 2026-03-01 -->

Run `hygiene renew` if the reason still holds, or `hygiene retire`. `hygiene
sweep` takes the rule out of its file meanwhile, and this becomes a notice.
"""

from collections.abc import Iterator

from hygiene.checks.common import expired_by_date
from hygiene.checks.finding import Finding
from hygiene.survey.model import Survey


def check(survey: Survey) -> Iterator[Finding]:
    rules = (item for item in survey.items if item.counts_as_rule)
    return expired_by_date("rule-expired", survey, rules)
