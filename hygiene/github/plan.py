"""Plans a sync: decisions and issues in, steps out.

It is pure. The same input gives the same steps, and once they are taken it gives none.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from hygiene.github.decisions import Decision, Facts
from hygiene.github.marker import Issue, of_kind, short_hash, stamped
from hygiene.github.matching import match_issues, may_be_unreadable
from hygiene.github.owners import AssigneeChoices
from hygiene.github.pages import MAX_BODY, IssuePage, Pages
from hygiene.reports.escape import code

_DIGEST = "the digest"


class OpenIssue(NamedTuple):
    subject: str  # what the log calls it: a path, or the digest
    title: str
    body: str
    assignees: AssigneeChoices


class UpdateIssue(NamedTuple):
    subject: str
    number: int
    body: str
    reopen: bool = False


class CloseIssue(NamedTuple):
    subject: str
    number: int
    body: str
    state_reason: str  # GitHub's word: completed, not_planned or duplicate
    reason: str


SyncStep = OpenIssue | UpdateIssue | CloseIssue


def plan(facts: Facts, issues: Sequence[Issue], pages: Pages, max_open: int) -> list[SyncStep]:
    """Return the steps that bring the issues into line with the facts.

    Closing comes first, so that no more than `max_open` renewal issues are open even if the run is cut short.
    """
    renewals = of_kind("renewal", issues)
    matched = match_issues(facts, renewals)
    issues_by_key = _group_by_decision(renewals, matched)

    upkeep = [step for group in issues_by_key.values() for step in _upkeep(group, matched, facts, pages)]
    closing = [step for step in upkeep if isinstance(step, CloseIssue)]
    updating = [step for step in upkeep if not isinstance(step, CloseIssue)]

    still_open = len(_open_ones(renewals)) - len(closing)
    room = max(max_open - still_open, 0)
    unasked = [each for each in facts.decisions if _must_ask(each, issues_by_key[each.key])]
    asking = [_ask(decision, issues_by_key[decision.key], pages) for decision in unasked[:room]]

    return [*closing, *updating, *asking, *_digest_steps(of_kind("digest", issues), unasked[room:], facts, pages)]


def _group_by_decision(renewals: Sequence[Issue], matched: Mapping[int, Decision]) -> defaultdict[str, list[Issue]]:
    groups: defaultdict[str, list[Issue]] = defaultdict(list)
    for issue in renewals:
        decision = matched.get(issue.number)
        groups[decision.key if decision else issue.marker.key].append(issue)
    return groups


def _open_ones(issues: Sequence[Issue]) -> list[Issue]:
    return [issue for issue in issues if issue.open]


def _upkeep(group: Sequence[Issue], matched: Mapping[int, Decision], facts: Facts, pages: Pages) -> Iterator[SyncStep]:
    """Yield the steps for one decision's open issues: keep the first up to date or close it, and close the others."""
    if not _open_ones(group):
        return
    first, *duplicates = _open_ones(group)
    decision = matched.get(first.number)
    subject = decision.item.path if decision else first.marker.path
    yield from _close_duplicates(duplicates, first, subject)
    if decision and decision.needs_issue:
        yield from _refresh(first, subject, pages.renewal(decision))
    else:
        yield from _close_if_settled(first, decision, subject, facts)


def _close_if_settled(issue: Issue, decision: Decision | None, subject: str, facts: Facts) -> Iterator[SyncStep]:
    """Yield the step that closes an issue whose decision is gone or needs no answer, if we are sure of that."""
    marker = issue.marker
    if marker.settled:
        return  # we closed it, and a person has reopened it
    found_in_its_file = decision is not None and decision.item.path == facts.path_now(marker)
    if may_be_unreadable(facts, marker) and not found_in_its_file:
        return  # a copy elsewhere says nothing about the file that cannot be read
    if decision is None:
        otherwise = ", lost its lease, or was reworded without an id" if marker.is_about_rule else ""
        yield _close(issue, subject, "not_planned", f"This was deleted from {code(marker.path)}{otherwise}.")
    elif reason := _why_settled(issue, decision):
        yield _close(issue, subject, "completed", reason)


def _why_settled(issue: Issue, decision: Decision) -> str | None:
    """Return why a decision needs no answer any more, or None if we cannot be sure of that."""
    item = decision.item
    if item.state == "inactive":
        return "This was retired."
    if item.state == "invalid":
        return None
    has_same_lease = any(short_hash(lease.terms()) == issue.marker.lease for lease in item.leases)
    if has_same_lease:
        return None if item.verdict.unknown else "What ended this lease is no longer true."
    terms = item.verdict.lease.terms() if item.verdict.lease else ""
    return f"This was renewed until {code(terms)}." if terms else "This was renewed, and no longer has an end."


def _must_ask(decision: Decision, earlier: Sequence[Issue]) -> bool:
    """Whether a decision needs an issue, has none open, and no person has closed one about this very lease."""
    if not decision.needs_issue or _open_ones(earlier):
        return False
    return not any(issue.marker.lease == decision.lease and not issue.marker.settled for issue in earlier)


def _ask(decision: Decision, earlier: Sequence[Issue], pages: Pages) -> SyncStep:
    """Return the step that reopens our issue about this lease, as after a revert, or else opens a new one."""
    page = pages.renewal(decision)
    for issue in earlier:
        if issue.marker.lease == decision.lease and issue.marker.settled != "duplicate":
            return UpdateIssue(decision.item.path, issue.number, page.body, reopen=True)
    return OpenIssue(decision.item.path, page.title, page.body, decision.assignees)


def _digest_steps(digests: list[Issue], overflow: list[Decision], facts: Facts, pages: Pages) -> Iterator[SyncStep]:
    """Yield the steps that keep one digest open for as long as anything waits in it."""
    unreviewed = [decision for decision in facts.decisions if decision.unreviewed]
    page = pages.digest(overflow, unreviewed) if overflow or unreviewed else None
    if not _open_ones(digests):
        if page:
            yield from _open_digest(digests, page, pages.digest_assignees)
        return
    current, *duplicates = _open_ones(digests)
    yield from _close_duplicates(duplicates, current, _DIGEST)
    if page:
        yield from _refresh(current, _DIGEST, page)
    elif facts.unreadable:
        yield from _refresh(current, _DIGEST, pages.unsure_digest(facts.unreadable))
    elif not current.marker.settled:
        yield _close(current, _DIGEST, "completed", "Nothing is waiting here any more.")


def _open_digest(closed: Sequence[Issue], page: IssuePage, assignees: AssigneeChoices) -> Iterator[SyncStep]:
    """Yield the step that opens or reopens the digest. One that a person closed waits for something new."""
    earlier = [issue for issue in closed if issue.marker.settled != "duplicate"]
    if not earlier:
        yield OpenIssue(_DIGEST, page.title, page.body, assignees)
        return
    last = earlier[-1]
    new_questions = page.marker.covered - last.marker.covered
    if last.marker.settled or new_questions:
        yield UpdateIssue(_DIGEST, last.number, page.body, reopen=True)


def _refresh(issue: Issue, subject: str, page: IssuePage) -> Iterator[SyncStep]:
    if issue.marker != page.marker:
        yield UpdateIssue(subject, issue.number, page.body)


def _close_duplicates(duplicates: Sequence[Issue], original: Issue, subject: str) -> list[CloseIssue]:
    return [_close(issue, subject, "duplicate", f"Duplicate of #{original.number}") for issue in duplicates]


def _close(issue: Issue, subject: str, state_reason: str, reason: str) -> CloseIssue:
    # The reason goes into the body too: the comment is a second request, which may fail.
    text = f"**Closed:** {reason}\n\n{issue.body[:MAX_BODY]}"
    body = stamped(text, issue.marker._replace(settled=state_reason))
    return CloseIssue(subject, issue.number, body, state_reason, reason)
