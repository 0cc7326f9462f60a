"""An accepted or proposed ADR that has no lease, and was last decided or reviewed over a year ago.

Age alone does not make a decision wrong, so this is only a notice.
`unreviewed_after` in the config sets the age. A record with no date is as old
as its last commit; in a shallow clone that is unknown, so it is skipped.

    Date: 2019-03-04
    Status: Accepted

`hygiene renew` adds a last-reviewed date; `hygiene retire` ends the record.
"""

from collections.abc import Iterator

from hygiene.checks.common import item_fingerprint, renew_or_retire, subject
from hygiene.checks.finding import Finding
from hygiene.records.model import Record
from hygiene.survey.model import Survey


def check(survey: Survey) -> Iterator[Finding]:
    for item in survey.record_items:
        if item.state == "unreviewed":
            message = f"{subject(item)} {_neglect(item.record)} {item.last_touched}"
            remedies = renew_or_retire(item)
            yield Finding("record-unreviewed", item.path, item.span, message, item_fingerprint(item), remedies)


def _neglect(record: Record) -> str:
    """The words of the message that lead up to the date."""
    if not record.date:
        return "gives no date, and has had no known change since"
    if record.status == "proposed":
        return "has been a proposal since"
    return "has had no review since"
