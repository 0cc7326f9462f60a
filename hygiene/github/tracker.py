"""Our issues on GitHub: finding them, trusting them, and taking a step."""

from collections.abc import Callable, Iterator
from urllib.parse import quote

from hygiene.github.api import Api, ApiError, RateLimited
from hygiene.github.marker import Issue, find_marker
from hygiene.github.owners import AssigneeChoices, Logins
from hygiene.github.plan import CloseIssue, OpenIssue, SyncStep, UpdateIssue
from hygiene.untyped import Table, string

ACTIONS_BOT = "github-actions[bot]"
_WRITE_PERMISSIONS = ("admin", "maintain", "write", "push")
_MAX_SINGLE_ASSIGNEES = 3


def is_pull(raw: Table) -> bool:
    """Whether an issue from the API is a pull request, which GitHub lists among the issues."""
    return raw.get("pull_request") is not None


def is_bot(login: str) -> bool:
    return login.endswith("[bot]")


class Tracker:
    """One repository's issues. `bot` is the token's login, if the user has named it; `note` takes warnings."""

    def __init__(self, api: Api, label: str, note: Callable[[str], None], *, bot: str, dry_run: bool) -> None:
        self._api = api
        self._label = label
        self._note = note
        self._dry_run = dry_run
        self._login = bot or self._ask_login()
        self._may_write: dict[str, bool] = {}
        self._written: dict[int, Issue] = {}

    def issues(self) -> list[Issue]:
        """Return our issues and pull requests, open and closed. Raises ApiError unless the listing is whole.

        They are listed by label and by author, since a person may remove the label and the token may change hands.
        """
        found = {raw["number"]: raw for raw in self._api.listing("issues", state="all", labels=self._label)}
        for raw in found.values():
            self.trusted(raw)  # may show who we are, and so whose issues to list
        for author in dict.fromkeys([ACTIONS_BOT, self._login or ACTIONS_BOT]):
            found |= {raw["number"]: raw for raw in self._created_by(author)}
        listed = {issue.number: issue for issue in map(self.trusted, found.values()) if issue}
        return list((listed | self._written).values())  # a listing may lag behind our writes

    def trusted(self, raw: Table) -> Issue | None:
        """Return an issue from the API if it is ours.

        Anyone can paste a marker, so it counts only if we or somebody with write permission opened the issue.
        """
        marker = find_marker(string(raw, "body"))
        author = string(raw, "user", "login")
        if not marker or not author or marker.is_for_pull != is_pull(raw):
            return None
        if not self._login and is_bot(author) and author != ACTIONS_BOT:
            self._learn_login(raw["number"], author)
        by_us = author.lower() in (ACTIONS_BOT, self._login.lower())
        if by_us or self.may_write(author):
            return Issue(raw["number"], raw["state"] == "open", raw["body"], marker)
        return None

    def may_write(self, login: str) -> bool:
        """Whether an account has write permission on the repository."""
        if login not in self._may_write:
            reply = self._api.find(f"collaborators/{quote(login)}/permission")
            self._may_write[login] = string(reply, "permission") in _WRITE_PERMISSIONS
        return self._may_write[login]

    def take(self, step: SyncStep) -> int:
        """Take a step, and return the number of its issue."""
        if isinstance(step, OpenIssue):
            number = self._open(step)
        elif isinstance(step, UpdateIssue):
            number = self._update(step)
        else:
            number = self._close(step)
        if marker := find_marker(step.body):
            self._written[number] = Issue(number, not isinstance(step, CloseIssue), step.body, marker)
        return number

    def comment(self, number: int, text: str) -> None:
        self._api.write("POST", f"issues/{number}/comments", body=text)

    def _open(self, step: OpenIssue) -> int:
        for assignees in dict.fromkeys(_assignees_to_try(step.assignees)):
            try:
                return self._create(step, assignees=assignees)
            except ApiError as error:
                if error.status != 422:
                    raise
                self._note(f"GitHub would not assign {', '.join(assignees)} for {step.subject}")
        return self._create(step)

    def _create(self, step: OpenIssue, **more: Logins) -> int:
        created = self._api.write("POST", "issues", title=step.title, body=step.body, labels=[self._label], **more)
        self._take_login_from(created)
        return int(created["number"])

    def _update(self, step: UpdateIssue) -> int:
        state = {"state": "open"} if step.reopen else {}
        self._api.write("PATCH", f"issues/{step.number}", body=step.body, **state)
        return step.number

    def _close(self, step: CloseIssue) -> int:
        path = f"issues/{step.number}"
        try:
            self._api.write("PATCH", path, body=step.body, state="closed", state_reason=step.state_reason)
        except ApiError as error:
            if error.status != 422 or step.state_reason != "duplicate":
                raise
            # An older Enterprise Server does not know that reason.
            self._api.write("PATCH", path, body=step.body, state="closed", state_reason="not_planned")
        try:
            self.comment(step.number, step.reason)
        except ApiError as error:  # a locked issue, say; its body gives the reason too
            self._note(f"#{step.number} was closed without a comment: {error}")
        return step.number

    def _created_by(self, login: str) -> list[Table]:
        try:
            return self._api.listing("issues", state="all", creator=login)
        except ApiError as error:
            # A server without Actions has no such account.
            no_actions_bot = error.status == 422 and login == ACTIONS_BOT
            if no_actions_bot and self._login not in ("", ACTIONS_BOT):
                return []
            raise

    def _ask_login(self) -> str:
        """Return the token's login; empty for the token of a workflow or an App, which may not ask."""
        try:
            return str(self._api.get("/user")["login"])
        except ApiError as error:
            if error.status not in (403, 404) or isinstance(error, RateLimited):
                raise
            return ""

    def _learn_login(self, number: int, author: str) -> None:
        """Find out whose App token this is. Only a write shows that, and a reaction is the least of them."""
        doubt = f"cannot tell whether this token is {author}'s, who opened #{number}; set `bot` to the token's login"
        if self._dry_run:
            self._note(doubt)
            return
        try:
            self._take_login_from(self._api.write("POST", f"issues/{number}/reactions", content="eyes"))
        except ApiError as error:
            if error.status != 404:  # to guess "not ours" would open a duplicate
                raise ApiError(f"{doubt} ({error})", error.status) from None

    def _take_login_from(self, written: Table) -> None:
        """Learn our login, if it is still unknown, from the author of something that we wrote."""
        if self._login:
            return
        self._login = string(written, "user", "login")
        if self._login not in ("", ACTIONS_BOT):
            self._note(f"this token is {self._login}'s: set `bot` to that, or an unlabelled issue is missed")


def _assignees_to_try(choices: AssigneeChoices) -> Iterator[Logins]:
    """Yield each choice whole and then name by name, since one refused name fails the whole request."""
    for choice in choices:
        yield choice
        for login in choice[:_MAX_SINGLE_ASSIGNEES]:
            yield (login,)
