"""Decisions and issues in, steps out. Pure: the same input gives the same steps, and once they are taken, none."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from hygiene.renewals import marker as markers
from hygiene.renewals.matching import match, may_be_unreadable, path_now
from hygiene.renewals.model import Close, Decision, Facts, Issue, Open, Step, Update
from hygiene.renewals.pages import Page, Pages
from hygiene.reports.escape import code

DIGEST = "the digest"


def plan(facts: Facts, issues: Sequence[Issue], pages: Pages, max_open: int) -> list[Step]:
    """Closing comes first, so that the limit holds even if the run is cut short."""
    issues = sorted(issues)
    renewals = [issue for issue in issues if issue.marker.kind == "renewal"]
    matched = match(facts, renewals)
    threads: dict[str, list[Issue]] = defaultdict(list)
    for issue in renewals:
        threads[matched[issue.number].key if issue.number in matched else issue.marker.key].append(issue)

    steps: list[Step] = []
    for thread in threads.values():
        if first := _first_open(thread):
            decision = matched.get(first.number)
            subject = decision.item.path if decision else first.marker.path
            steps += _twins(thread, first, subject)
            steps += _tend(first, decision, subject, facts, pages)
    steps.sort(key=lambda step: not isinstance(step, Close))

    still_open = sum(issue.open for issue in renewals) - sum(isinstance(step, Close) for step in steps)
    waiting = [each for each in facts.decisions if each.asks and not _already_asked(each, threads[each.key])]
    room = max(max_open - still_open, 0)
    steps += [_ask(decision, threads[decision.key], pages) for decision in waiting[:room]]

    unreviewed = [each for each in facts.decisions if each.item.state == "unreviewed"]
    digests = [issue for issue in issues if issue.marker.kind == "digest"]
    return [*steps, *_digest(waiting[room:], unreviewed, digests, facts, pages)]


def _first_open(thread: Sequence[Issue]) -> Issue | None:
    return next((issue for issue in thread if issue.open), None)


def _twins(thread: Sequence[Issue], first: Issue, subject: str) -> Iterator[Step]:
    for twin in thread:
        if twin.open and twin is not first:
            yield _close(twin, subject, "duplicate", f"Duplicate of #{first.number}")


def _tend(issue: Issue, decision: Decision | None, subject: str, facts: Facts, pages: Pages) -> Iterator[Step]:
    """Bring an open issue up to date, or close it."""
    if decision and decision.asks:
        yield from _refresh(issue, subject, pages.renewal(decision))
    elif issue.marker.settled:
        return  # we closed it, and a person has reopened it
    elif may_be_unreadable(facts, issue.marker) and not (decision and subject == path_now(facts, issue.marker)):
        return  # a copy elsewhere says nothing about the file that cannot be read
    elif decision is None:
        how = ", lost its lease, or was reworded without an id" if issue.marker.is_rule else ""
        yield _close(issue, subject, "not_planned", f"This was deleted from {code(issue.marker.path)}{how}.")
    elif reason := _settlement(issue, decision):
        yield _close(issue, subject, "completed", reason)


def _settlement(issue: Issue, decision: Decision) -> str:
    """Why a decision needs no answer any more; empty if we cannot be sure of that."""
    item = decision.item
    if item.state == "inactive":
        return "This was retired."
    if item.state == "invalid":
        return ""
    if any(markers.short_hash(lease.terms()) == issue.marker.lease for lease in item.leases):
        return "" if item.verdict.unknown else "What ended this lease is no longer true."
    terms = item.verdict.lease.terms() if item.verdict.lease else ""
    return f"This was renewed until {code(terms)}." if terms else "This was renewed, and no longer has an end."


def _already_asked(decision: Decision, thread: Sequence[Issue]) -> bool:
    return any(issue.open or (issue.marker.lease == decision.lease and not issue.marker.settled) for issue in thread)


def _ask(decision: Decision, thread: Sequence[Issue], pages: Pages) -> Step:
    page = pages.renewal(decision)
    for earlier in thread:
        if earlier.marker.lease == decision.lease and earlier.marker.settled != "duplicate":
            return Update(decision.item.path, earlier.number, page.body, reopen=True)
    return Open(decision.item.path, page.title, page.body, decision.assignees)


def _digest(
    overflow: list[Decision], unreviewed: list[Decision], digests: list[Issue], facts: Facts, pages: Pages
) -> Iterator[Step]:
    current = _first_open(digests)
    if current:
        yield from _twins(digests, current, DIGEST)
    if not (overflow or unreviewed):
        if current and facts.unreadable:
            yield from _refresh(current, DIGEST, pages.unsure_digest(facts.unreadable))
        elif current and not current.marker.settled:
            yield _close(current, DIGEST, "completed", "Nothing is waiting here any more.")
        return
    page = pages.digest(overflow, unreviewed)
    last = next((issue for issue in reversed(digests) if issue.marker.settled != "duplicate"), None)
    if current:
        yield from _refresh(current, DIGEST, page)
    elif last is None:
        yield Open(DIGEST, page.title, page.body, pages.digest_assignees)
    elif last.marker.settled or page.marker.covered - last.marker.covered:
        yield Update(DIGEST, last.number, page.body, reopen=True)


def _refresh(issue: Issue, subject: str, page: Page) -> Iterator[Step]:
    if issue.marker != page.marker:
        yield Update(subject, issue.number, page.body)


def _close(issue: Issue, subject: str, state_reason: str, reason: str) -> Close:
    # The reason goes into the body too: the comment is a second request, which may fail.
    body = markers.stamped(
        f"**Closed:** {reason}\n\n{issue.body[:60_000]}", issue.marker._replace(settled=state_reason)
    )
    return Close(subject, issue.number, body, state_reason, reason)
