"""A lease's condition that cannot be tested here.

Until it can be tested, the condition cannot end the lease. If the lease has no
date either, the rule or record stays in force for ever.

    - Stay on the old router. <!-- hygiene: until dependency reactt >= 19 -->

The message says why: a mistyped name or glob, a range with no lock file, a lock
file that is out of date, or files that are not checked out. Fix that, or add a
date: `... or 2027-06-01`. A `closed` condition is never reported here, since
only `hygiene github sync` tests it.
"""

from collections.abc import Iterator

from hygiene.checks.common import item_fingerprint
from hygiene.checks.finding import Finding
from hygiene.documents.fingerprint import fingerprint
from hygiene.documents.span import Span
from hygiene.leases.model import Condition
from hygiene.survey.items import Item, RuleItem
from hygiene.survey.model import Survey


def check(survey: Survey) -> Iterator[Finding]:
    for item in survey.items:
        # One that has ended anyway is reported for that.
        if not item.verdict.ended:
            for condition, why in item.verdict.untestable:
                yield _finding(item, condition, why)


def _finding(item: Item, condition: Condition, why: str) -> Finding:
    lease = next(lease for lease in item.leases if condition in lease.conditions)
    if lease.last_day:
        remedy = f"until this is fixed, the condition has no effect; the lease still ends on {lease.last_day}"
    else:
        remedy = "fix the cause, or add a date with `or YYYY-MM-DD`: until then the condition has no effect"
    span = item.span if isinstance(item, RuleItem) else Span.at(lease.line)
    identity = fingerprint(f"{item_fingerprint(item)} {condition}")
    return Finding("condition-unknown", item.path, span, f'"{condition}" cannot be tested: {why}', identity, (remedy,))
