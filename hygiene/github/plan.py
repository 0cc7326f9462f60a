"""Plans a sync: decisions and issues in, steps out.

It changes nothing. The same input gives the same steps, and once they are taken it gives none.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date

from hygiene.github.body import new_body, rewritten, with_notice
from hygiene.github.decisions import Decision, Facts
from hygiene.github.marker import Issue, of_kind, short_hash
from hygiene.github.matching import match_issues, may_be_unreadable
from hygiene.github.pages.digest import unsure_digest_page
from hygiene.github.pages.parts import Page
from hygiene.github.pages.writer import Pages
from hygiene.github.reminder import is_reminder_due, reminder_for
from hygiene.github.steps import CloseIssue, OpenIssue, RemindIssue, SyncStep, UpdateIssue
from hygiene.reports.escape import code
from hygiene.survey.items import RecordItem

_DIGEST = "the digest"


class Planner:
    """Plans for one repository on one day, with no more than `max_open` renewal issues open."""

    def __init__(self, pages: Pages, repository: str, today: date, max_open: int) -> None:
        self._pages = pages
        self._repository = repository
        self._today = today
        self._max_open = max_open

    def plan(self, facts: Facts, issues: Sequence[Issue]) -> list[SyncStep]:
        """Return the steps that bring the issues into line with the facts.

        Closing comes first, so that the limit holds even if the run is cut short.
        """
        renewals = of_kind("renewal", issues)
        matched = match_issues(facts, renewals)
        issues_by_key: defaultdict[str, list[Issue]] = defaultdict(list)
        for issue in renewals:
            decision = matched.get(issue.number)
            issues_by_key[decision.key if decision else issue.marker.key].append(issue)

        upkeep: list[SyncStep] = []
        for open_issues in filter(None, map(_open_ones, issues_by_key.values())):
            upkeep += self._upkeep(open_issues, matched.get(open_issues[0].number), facts)
        closing = [step for step in upkeep if isinstance(step, CloseIssue)]
        updating = [step for step in upkeep if not isinstance(step, CloseIssue)]

        still_open = len(_open_ones(renewals)) - len(closing)
        room = max(self._max_open - still_open, 0)
        unasked = [each for each in facts.decisions if _must_ask(each, issues_by_key[each.key])]
        asking = [self._ask(decision, issues_by_key[decision.key]) for decision in unasked[:room]]
        return [*closing, *updating, *asking, *self._digest_steps(of_kind("digest", issues), unasked[room:], facts)]

    def _upkeep(self, open_issues: Sequence[Issue], decision: Decision | None, facts: Facts) -> Iterator[SyncStep]:
        """Yield the steps for one decision's issues: keep the first up to date or close it, and close the others."""
        first, *duplicates = open_issues
        subject = decision.item.path if decision else first.marker.path
        yield from _close_duplicates(duplicates, first, subject)
        if decision and decision.needs_issue:
            yield from self._refresh(first, subject, self._pages.renewal(decision))
        else:
            yield from _close_if_settled(first, decision, subject, facts)

    def _ask(self, decision: Decision, earlier: Sequence[Issue]) -> SyncStep:
        """Return the step that reopens our issue about this lease, as after a revert, or else opens a new one."""
        page = self._pages.renewal(decision)
        for issue in earlier:
            if issue.marker.lease == decision.lease and issue.marker.settled != "duplicate":
                return self._reopen(issue, decision.item.path, page)
        return self._open(decision.item.path, page)

    def _digest_steps(self, digests: list[Issue], overflow: list[Decision], facts: Facts) -> Iterator[SyncStep]:
        """Yield the steps that keep one digest open for as long as anything waits in it."""
        page = self._pages.digest(overflow, [decision for decision in facts.decisions if decision.unreviewed])
        if not _open_ones(digests):
            if page:
                yield from self._open_digest(digests, page)
            return
        current, *duplicates = _open_ones(digests)
        yield from _close_duplicates(duplicates, current, _DIGEST)
        if page:
            yield from self._refresh(current, _DIGEST, page)
        elif facts.unreadable:
            yield from self._refresh(current, _DIGEST, unsure_digest_page(facts.unreadable))
        elif not current.marker.settled:
            yield _close(current, _DIGEST, "completed", "Nothing is waiting here any more.")

    def _open_digest(self, closed: Sequence[Issue], page: Page) -> Iterator[SyncStep]:
        """Yield the step that opens or reopens the digest. One that a person closed waits for something new."""
        earlier = [issue for issue in closed if issue.marker.settled != "duplicate"]
        if not earlier:
            yield self._open(_DIGEST, page)
            return
        last = earlier[-1]
        new_questions = page.marker.covered - last.marker.covered
        if (last.marker.settled or new_questions) and not page.is_provisional:
            yield self._open(_DIGEST, page) if last.gone else self._reopen(last, _DIGEST, page)

    def _open(self, subject: str, page: Page) -> OpenIssue:
        marker = page.marker._replace(repository=self._repository, asked=str(self._today))
        return OpenIssue(subject, page.title, new_body(page.text, marker), page.assignees)

    def _reopen(self, issue: Issue, subject: str, page: Page) -> UpdateIssue:
        marker = page.marker._replace(
            repository=self._repository, asked=str(self._today), reminded=issue.marker.reminded
        )
        return UpdateIssue(subject, issue.number, rewritten(issue, page.text, marker), reopen=True)

    def _refresh(self, issue: Issue, subject: str, page: Page) -> Iterator[SyncStep]:
        """Yield the step that brings an open issue's page up to date, with its reminder if that is due."""
        if page.is_provisional:
            return
        asked = issue.marker.asked or issue.created or str(self._today)
        marker = page.marker._replace(repository=self._repository, asked=asked, reminded=issue.marker.reminded)
        if is_reminder_due(marker, self._today):
            body = rewritten(issue, page.text, marker._replace(reminded=str(self._today)))
            yield RemindIssue(subject, issue.number, body, reminder_for(issue, page.suggested))
        elif marker != issue.marker._replace(lines=""):
            yield UpdateIssue(subject, issue.number, rewritten(issue, page.text, marker))


def _open_ones(issues: Sequence[Issue]) -> list[Issue]:
    return [issue for issue in issues if issue.open]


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
        return "This was superseded." if isinstance(item, RecordItem) and item.successor else "This was retired."
    if item.state == "invalid":
        return None
    has_same_lease = any(short_hash(lease.terms()) == issue.marker.lease for lease in item.leases)
    if has_same_lease:
        return None if item.verdict.unknown else "What ended this lease is no longer true."
    if decision.statement:
        return "This no longer waits for the issue that has closed."
    terms = item.verdict.lease.terms() if item.verdict.lease else ""
    return f"This was renewed until {code(terms)}." if terms else "This was renewed, and no longer has an end."


def _must_ask(decision: Decision, earlier: Sequence[Issue]) -> bool:
    """Whether a decision needs an issue, has none open, and no person has closed one about this very lease."""
    if not decision.needs_issue or _open_ones(earlier):
        return False
    return not any(issue.marker.lease == decision.lease and not issue.marker.settled for issue in earlier)


def _close_duplicates(duplicates: Sequence[Issue], original: Issue, subject: str) -> list[CloseIssue]:
    return [_close(issue, subject, "duplicate", f"Duplicate of #{original.number}") for issue in duplicates]


def _close(issue: Issue, subject: str, state_reason: str, reason: str) -> CloseIssue:
    # The reason goes into the body too: the comment is a second request, which may fail.
    body = with_notice(issue, f"**Closed:** {reason}", issue.marker._replace(settled=state_reason))
    return CloseIssue(subject, issue.number, body, state_reason, reason)
