"""A native record with no condition for revisiting it.

Whoever is asked to renew the record needs to know what would change the
decision. Name a circumstance, in words or as a condition that a program can
test:

    revisit_when: two people on the team have shipped TypeScript
    until: exists services/*/tsconfig.json
"""

from collections.abc import Iterator

from hygiene.checks.common import item_fingerprint, subject
from hygiene.checks.finding import Finding
from hygiene.survey.model import Survey


def check(survey: Survey) -> Iterator[Finding]:
    for item in survey.record_items:
        record = item.record
        has_condition = record.revisit_when or any(lease.conditions for lease in record.leases)
        if record.native and item.served and not has_condition:
            message = f"{subject(item)} does not say what would reopen it"
            remedy = "add `revisit_when:` with a circumstance that can change, or `until:` with a condition"
            yield Finding("record-open-ended", item.path, item.span, message, item_fingerprint(item), (remedy,))
