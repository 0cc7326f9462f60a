"""Our issues on GitHub: finding them, trusting them, and taking a step."""

from typing import Any
from urllib.parse import quote

from hygiene.renewals import marker
from hygiene.renewals.api import Api, ApiError, RateLimited
from hygiene.renewals.model import Close, Issue, Open, Step, Update
from hygiene.renewals.runner import field

ACTIONS_BOT = "github-actions[bot]"


def is_pull(raw: dict[str, Any]) -> bool:
    """GitHub lists pull requests among the issues."""
    return raw.get("pull_request") is not None


class Tracker:
    def __init__(self, api: Api, label: str, bot: str = "", *, dry_run: bool = False) -> None:
        self.api = api
        self.label = label
        self.notes: list[str] = []
        self._dry_run = dry_run
        self._login = bot or self._ask_login()  # empty for an installation's token, which may not ask
        self._may_write: dict[str, bool] = {}
        self._written: dict[int, Issue] = {}

    def issues(self) -> list[Issue]:
        """Open and closed, pull requests too. Raises ApiError unless the listing is whole."""
        found = {raw["number"]: raw for raw in self.api.listing("issues", state="all", labels=self.label)}
        for raw in found.values():
            self.trusted(raw)  # may show who we are, and so whose issues to list
        for creator in dict.fromkeys([ACTIONS_BOT, self._login or ACTIONS_BOT]):
            found |= {raw["number"]: raw for raw in self._created_by(creator)}
        listed = {issue.number: issue for issue in map(self.trusted, found.values()) if issue}
        return list((listed | self._written).values())  # a listing may lag behind our writes

    def trusted(self, raw: dict[str, Any]) -> Issue | None:
        """Anyone can paste a marker, so it counts only if we or somebody with write permission did."""
        found, author = marker.find(field(raw, "body")), field(raw, "user", "login")
        if not found or not author or is_pull(raw) != (found.kind in ("answer", "sweep")):
            return None
        if author.endswith("[bot]") and author != ACTIONS_BOT and not self._login:
            self._learn_login(raw["number"], author)
        if author.lower() not in (ACTIONS_BOT, self._login.lower()) and not self.may_write(author):
            return None
        return Issue(raw["number"], raw["state"] == "open", raw["body"], found)

    def may_write(self, login: str) -> bool:
        if login not in self._may_write:
            reply = self.api.find(f"collaborators/{quote(login)}/permission") or {}
            self._may_write[login] = reply.get("permission") in ("admin", "maintain", "write", "push")
        return self._may_write[login]

    def take(self, step: Step) -> int:
        """The number of the issue that the step has changed."""
        number = self._open(step) if isinstance(step, Open) else step.number
        if isinstance(step, Close):
            self._close(step)
        elif isinstance(step, Update):
            fields = {"state": "open"} if step.reopen else {}
            self.api.write("PATCH", f"issues/{number}", body=step.body, **fields)
        if written := marker.find(step.body):
            self._written[number] = Issue(number, not isinstance(step, Close), step.body, written)
        return number

    def comment(self, number: int, text: str) -> None:
        self.api.write("POST", f"issues/{number}/comments", body=text)

    def _open(self, step: Open) -> int:
        fields = {"title": step.title, "body": step.body, "labels": [self.label]}
        # One refused name fails the whole request, so the first choice is also tried name by name.
        for choice in dict.fromkeys(c for names in step.assignees for c in (names, *zip(names[:3]))):
            try:
                raw = self.api.write("POST", "issues", **fields, assignees=choice)
                break
            except ApiError as error:
                if error.status != 422:
                    raise
                self.notes.append(f"GitHub would not assign {', '.join(choice)} for {step.subject}")
        else:
            raw = self.api.write("POST", "issues", **fields)
        self._adopt(raw)
        return int(raw["number"])

    def _close(self, step: Close) -> None:
        path, fields = f"issues/{step.number}", {"body": step.body, "state": "closed"}
        try:
            self.api.write("PATCH", path, **fields, state_reason=step.state_reason)
        except ApiError as error:
            if error.status != 422 or step.state_reason != "duplicate":
                raise
            self.api.write("PATCH", path, **fields, state_reason="not_planned")  # an older Enterprise Server
        try:
            self.comment(step.number, step.reason)
        except ApiError as error:  # a locked issue, say; its body gives the reason too
            self.notes.append(f"#{step.number} was closed without a comment: {error}")

    def _created_by(self, login: str) -> list[dict[str, Any]]:
        try:
            return list(self.api.listing("issues", state="all", creator=login))
        except ApiError as error:
            # A server without Actions has no such account.
            if error.status == 422 and login == ACTIONS_BOT and self._login not in ("", ACTIONS_BOT):
                return []
            raise

    def _ask_login(self) -> str:
        try:
            return str(self.api.get("/user")["login"])
        except ApiError as error:
            if error.status not in (403, 404) or isinstance(error, RateLimited):
                raise
            return ""

    def _learn_login(self, number: int, author: str) -> None:
        """Only a write shows who an App's token is, and a reaction is the least of them."""
        doubt = f"cannot tell whether this token is {author}'s, who opened #{number}; set `bot` to the token's login"
        if self._dry_run:
            self.notes.append(doubt)
            return
        try:
            self._adopt(self.api.write("POST", f"issues/{number}/reactions", content="eyes"))
        except ApiError as error:
            if error.status != 404:  # to guess "not ours" would open a duplicate
                raise ApiError(f"{doubt} ({error})", error.status) from None

    def _adopt(self, written: dict[str, Any]) -> None:
        if not self._login:
            self._login = field(written, "user", "login")
            if self._login not in ("", ACTIONS_BOT):
                self.notes.append(f"this token is {self._login}'s: set `bot` to that, or an unlabelled issue is missed")
