"""An ADR in force, or a proposal, with no lease and no decision or review for 365 days.

Age alone does not make a decision wrong, so this is only a notice. A record
that gives no date is as old as its last commit; in a shallow clone that is
unknown, and the record is passed over.

    Date: 2019-03-04
    Status: Accepted

`hygiene renew` adds a last-reviewed date; `hygiene retire` ends the record.
"""

from collections.abc import Iterator

from hygiene.checks.finding import Finding
from hygiene.checks.leased import identity, renew_or_retire, subject
from hygiene.survey.model import Survey


def check(survey: Survey) -> Iterator[Finding]:
    for item in survey.items:
        if item.state == "unreviewed" and item.record:
            if not item.record.date:
                what = "gives no date, and has had no known change since"
            elif item.record.status == "proposed":
                what = "has been a proposal since"
            else:
                what = "has had no review since"
            message = f"{subject(item)} {what} {item.last_touched}"
            yield Finding("record-unreviewed", item.path, item.span, message, identity(item), renew_or_retire(item))
