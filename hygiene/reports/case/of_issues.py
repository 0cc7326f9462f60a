"""Evidence on the issues and pull requests that an item links or waits for."""

import re
from collections.abc import Iterator

from hygiene.leases.grammar import issue_address
from hygiene.reports.case.model import Exhibit, IssueLookup, LinkedIssue, Suggestion
from hygiene.survey.items import Item, RuleItem
from hygiene.terminal import shortened

MAX_ISSUES = 3
# A bare number is an issue only after a word that says so: "rule #1" is none.
_ISSUE = re.compile(
    r"https?://[\w.:-]+/[\w.-]+/[\w.-]+/(?:issues|pull)/\d+|(?<![\w/.-])[\w.-]+/[\w.-]+#\d+"
    r"|(?:(?<=[Ii]ssue )|(?<=[Bb]ug )|(?<=PR )|(?<=[Ss]ee )|(?<=until ))#\d+"
)


def evidence_on_issues(item: Item, source: str, look_up: IssueLookup | None) -> Iterator[Exhibit]:
    """Yield the state of each issue that an item waits for, and then of those that its source only links."""
    awaited = [
        condition.subject for lease in item.leases for condition in lease.conditions if condition.kind == "closed"
    ]
    if isinstance(item, RuleItem) and item.rule.temporary and item.rule.temporary.issue:
        awaited.append(item.rule.temporary.issue)
    by_address: dict[tuple[str, int], str] = {}
    for written in [*awaited, *_ISSUE.findall(source)]:
        if address := issue_address(written):
            by_address.setdefault((address.repository.lower(), address.number), written)
    for written in list(by_address.values())[:MAX_ISSUES]:
        if not look_up:
            yield Exhibit(f"It links {written}, whose state only `hygiene github sync` looks up")
            continue
        issue = look_up(written)
        if issue.state == "unknown" and written not in awaited:
            continue
        title = f' ("{shortened(issue.title, 100)}")' if issue.title else ""
        answer = _answer_to(item, issue, written) if written in awaited else None
        yield Exhibit(issue.words + title, points_to=answer, is_provisional=issue.state == "unreachable", url=issue.url)


def _answer_to(item: Item, issue: LinkedIssue, written: str) -> Suggestion | None:
    """Return what the state of an issue means for an item that waits for it."""
    if issue.state == "done":
        return Suggestion("retire", issue.words)
    if issue.state == "not planned":
        return Suggestion("keep", issue.words)
    if issue.state == "open" and isinstance(item, RuleItem) and not item.rule.lease_spans:
        return Suggestion("renew", "what it waits for is still open", f"closed {written} or 1y")
    if issue.state == "open":
        return Suggestion("renew", "what it waits for is still open")
    return None
