"""Asks GitHub about the issues and pull requests that leases wait for and that rules link."""

from collections.abc import Callable
from urllib.parse import urlsplit

from hygiene.github import runner
from hygiene.github.api import Api, ApiError, is_repository_name
from hygiene.leases.grammar import issue_address
from hygiene.leases.model import Answer, Condition
from hygiene.reports.case.model import LinkedIssue
from hygiene.untyped import Table, string


class Upstream:
    """Asks once about each issue. `note` is told what stays unknown."""

    def __init__(self, api: Api, note: Callable[[str], None]) -> None:
        self._api = api
        self._note = note
        self._issues: dict[str, LinkedIssue] = {}

    def is_closed(self, condition: Condition) -> Answer:
        """Test a `closed` condition. A pull request counts once it is merged."""
        issue = self.look_up(condition.subject)
        if issue.state in ("unknown", "unreachable"):
            return Answer(None, issue.words)
        return Answer(issue.state in ("done", "not planned"), issue.words)

    def look_up(self, written: str) -> LinkedIssue:
        """Return the state of an issue that is written as OWNER/REPO#N, #N or a URL."""
        if written not in self._issues:
            self._issues[written] = self._ask(written)
        return self._issues[written]

    def _ask(self, written: str) -> LinkedIssue:
        address = issue_address(written)
        if not address:
            return self._unknown(written, "it is no issue's address")
        server = urlsplit(runner.server_url())
        # The token is for our own server, where the same name may be another repository.
        if address.host and address.host.removeprefix("www.") not in (server.netloc, server.hostname):
            return self._unknown(written, f"it is not on {server.hostname}")
        repository = address.repository or self._api.repository
        if not is_repository_name(repository):
            return self._unknown(written, "no such repository")
        name = f"{address.repository}#{address.number}"
        try:
            raw = self._api.get(f"/repos/{repository}/issues/{address.number}")
        except ApiError as error:
            unknown = self._unknown(name, str(error.status or error))
            return unknown._replace(state="unreachable") if error.may_pass else unknown
        return _state_of(name, raw)._replace(url=f"{_server_for_links()}/{repository}/issues/{address.number}")

    def _unknown(self, name: str, cause: str) -> LinkedIssue:
        doubt = f"cannot tell whether {name} is closed ({cause})"
        self._note(doubt)
        return LinkedIssue("unknown", doubt)


def _server_for_links() -> str:
    """Return the address under which to link an issue. Through its redirect, github.com adds no backlink there."""
    return "https://redirect.github.com" if runner.server_url() == "https://github.com" else runner.server_url()


def _state_of(name: str, raw: Table) -> LinkedIssue:
    title, day = string(raw, "title"), string(raw, "closed_at")[:10]
    on_day = f" on {day}" if day else ""
    if raw["state"] != "closed":
        return LinkedIssue("open", f"{name} is open", title)
    if merged_at := string(raw, "pull_request", "merged_at"):
        return LinkedIssue("done", f"{name} was merged on {merged_at[:10]}", title, merged_on=merged_at[:10])
    if raw.get("pull_request") is not None:
        return LinkedIssue("unmerged", f"{name} was closed{on_day} without being merged", title)
    if string(raw, "state_reason") == "not_planned":
        return LinkedIssue("not planned", f"{name} was closed as not planned{on_day}", title)
    return LinkedIssue("done", f"{name} was closed{on_day}", title)
