"""What the checks on leases share."""

from collections.abc import Iterable, Iterator

from hygiene.checks.finding import Finding
from hygiene.documents.fingerprint import fingerprint
from hygiene.documents.span import Span
from hygiene.survey.model import Item, Survey
from hygiene.terminal import one_line, shell_word


def subject(item: Item) -> str:
    """How a message names the item. A swept rule is named by its id alone, to keep its words out of sight."""
    if item.record and item.record.swept_from:
        return f"rule {item.id}"
    return f'"{one_line(item.title, 60)}"' if item.record else "this rule"


def identity(item: Item) -> str:
    return item.id if item.is_rule else fingerprint(item.title or item.id)


def finding(check: str, item: Item, message: str, *remedies: str) -> Finding:
    """A rule's finding stands on its words, a record's on the line of its lease."""
    span = Span.at(item.verdict.lease.line) if item.record and item.verdict.lease else item.span
    return Finding(check, item.path, span, message, identity(item), remedies, timed=True)


def renew_or_retire(item: Item) -> tuple[str, ...]:
    address = shell_word(item.address)
    ask = (
        [f"it was to be revisited when: {item.record.revisit_when}"] if item.record and item.record.revisit_when else []
    )
    return (*ask, f"if it still holds: hygiene renew {address}", f"if not: hygiene retire {address}")


def expired(check: str, item: Item, survey: Survey, message: str, *remedies: str) -> Finding:
    """Once agents cannot see the item it does no harm, and only waits for a person."""
    if survey.is_swept(item):
        return finding(check, item, f"{message}; swept, and waiting for renew or retire", *remedies)._replace(
            level="notice"
        )
    return finding(check, item, message, *remedies, "until you decide, take it out of agents' sight: hygiene sweep")


def past_expiry(check: str, survey: Survey, items: Iterable[Item]) -> Iterator[Finding]:
    for item in items:
        if item.state == "expired" and not item.verdict.met:
            when = f" on {item.verdict.last_day}" if item.verdict.ended else ""
            yield expired(check, item, survey, f"{subject(item)} expired{when}", *renew_or_retire(item))
