"""What several checks share: findings about absolute orders, and about items with a lease."""

from collections.abc import Iterator

from hygiene.checks.finding import Finding
from hygiene.documents.fingerprint import fingerprint
from hygiene.documents.span import Span
from hygiene.rules.model import Kind
from hygiene.survey.items import Item, RecordItem, RuleItem
from hygiene.survey.model import Survey, UncoveredOrder
from hygiene.terminal import one_line, shell_word


def orders_of_kind(survey: Survey, kind: Kind) -> Iterator[UncoveredOrder]:
    return (order for order in survey.uncovered_orders if order.absolute.kind == kind)


def order_finding(order: UncoveredOrder, message: str, *remedies: str) -> Finding:
    """A finding of the check for the order's kind."""
    absolute = order.absolute
    check = f"absolute-{absolute.kind}"
    phrases = tuple(f"phrase: {phrase}" for phrase in absolute.phrase.splitlines())
    return Finding(check, order.path, absolute.span, message, fingerprint(absolute.sentence), remedies, debug=phrases)


def subject(item: Item) -> str:
    """How a message names the item. A swept rule is named by its id alone, to keep its words out of sight."""
    if isinstance(item, RuleItem):
        return "this rule"
    if item.is_swept_rule:
        return f"rule {item.id}"
    return f'"{one_line(item.title, 60)}"'


def item_fingerprint(item: Item) -> str:
    """The fingerprint of a finding about the item. A rule keeps it when it is swept."""
    return item.id if item.counts_as_rule else fingerprint(item.title or item.id)


def renew_or_retire(item: Item) -> tuple[str, ...]:
    """The remedies for an item that a person has to decide on."""
    address = shell_word(item.address)
    remedies = (f"if it still holds: hygiene renew {address}", f"if not: hygiene retire {address}")
    if isinstance(item, RecordItem) and item.record.revisit_when:
        return (f"it was to be revisited when: {item.record.revisit_when}", *remedies)
    return remedies


def lease_finding(check: str, item: Item, message: str, *remedies: str, level: str = "") -> Finding:
    """A finding about the end of a lease. A rule's stands on its words, and a record's on the line of its lease."""
    lease = item.verdict.lease
    span = Span.at(lease.line) if isinstance(item, RecordItem) and lease else item.span
    return Finding(check, item.path, span, message, item_fingerprint(item), remedies, level, timed=True)


def expiry_finding(check: str, item: Item, survey: Survey, message: str, *remedies: str) -> Finding:
    """A finding about an expired item. Once agents cannot see the item it does no harm, so that is a notice."""
    if survey.is_swept(item):
        message = f"{message}; swept, and waiting for renew or retire"
        return lease_finding(check, item, message, *remedies, level="notice")
    sweep = "until you decide, take it out of agents' sight: hygiene sweep"
    return lease_finding(check, item, message, *remedies, sweep)


def expired_by_date(check: str, survey: Survey, items: Iterator[Item]) -> Iterator[Finding]:
    """A finding for each of the items that has expired, unless it was a condition that ended it."""
    for item in items:
        if item.state == "expired" and not item.verdict.met:
            yield expiry_finding(check, item, survey, _how_it_expired(item), *renew_or_retire(item))


def _how_it_expired(item: Item) -> str:
    """The message for an expired item. A swept rule stays expired even if what ended it has been undone."""
    if item.verdict.ended:
        return f"{subject(item)} expired on {item.verdict.last_day}"
    if item.verdict.unmet and not item.verdict.unknown:
        condition, evidence = item.verdict.unmet[0]
        return f'{subject(item)} may be needed again, as "{condition}" is no longer true: {evidence}'
    return f"{subject(item)} expired"
