"""Writes the pages for one commit of a repository, and addresses them."""

from collections.abc import Sequence

from hygiene.checks.finding import Finding
from hygiene.github.decisions import Decision
from hygiene.github.owners import Assignees, Logins, assignee_choices, logins
from hygiene.github.pages.digest import Waiting, digest_page, most_consequential_first
from hygiene.github.pages.parts import Page, Permalinks
from hygiene.github.pages.renewal import renewal_page
from hygiene.repo.codeowners import CodeOwners
from hygiene.reports.case.gather import Cases


class Pages:
    """`stale` are the findings that the digest is to list."""

    def __init__(self, cases: Cases, links: Permalinks, codeowners: CodeOwners, stale: Sequence[Finding]) -> None:
        self._cases = cases
        self._links = links
        self._codeowners = codeowners
        self._stale = stale
        self._config = cases.survey.config.github

    def renewal(self, decision: Decision) -> Page:
        """Return the issue that asks about one decision."""
        page = renewal_page(decision, self._cases.of(decision.item), self._links)
        choices = assignee_choices(*self._owners_of(decision), logins(self._config.assignee))
        return page._replace(assignees=Assignees(choices, self._commit_of(decision)))

    def digest(self, ended: Sequence[Decision], old: Sequence[Decision]) -> Page | None:
        """Return the digest; None if it would be empty. By default it goes to whoever would get its first entry."""
        if not (ended or old or self._stale):
            return None
        asked = most_consequential_first(old, self._cases)[: self._config.digest_size]
        page = digest_page(Waiting(ended, asked, len(old) - len(asked), self._stale), self._cases, self._links)
        default = logins(self._config.assignee)
        if first := next(iter([*ended, *asked]), None):
            assignees = Assignees(assignee_choices(default, *self._owners_of(first)), self._commit_of(first))
        else:
            assignees = Assignees(assignee_choices(default, self._owners_of_file(self._stale[0].path)))
        return page._replace(assignees=assignees)

    def _owners_of(self, decision: Decision) -> list[Logins]:
        record = decision.record
        if not record:
            return [self._owners_of_file(decision.item.path)]
        return [logins(record.owner), self._owners_of_file(record.swept_from or record.path)]

    def _owners_of_file(self, path: str) -> Logins:
        return logins(" ".join(self._codeowners.of(path)))

    def _commit_of(self, decision: Decision) -> str:
        origin = self._cases.of(decision.item).origin
        return origin.commit if origin else ""
