"""Whose token this is, and whom we trust."""

from collections.abc import Callable
from urllib.parse import quote

from hygiene.github.api import Api, ApiError, RateLimited
from hygiene.untyped import Table, string

ACTIONS_BOT = "github-actions[bot]"
_WRITE_PERMISSIONS = ("admin", "maintain", "write", "push")


def is_bot(login: str) -> bool:
    return login.endswith("[bot]")


class Identity:
    """The accounts of one repository. `bot` is the token's login, if the user has named it; `note` takes warnings."""

    def __init__(self, api: Api, note: Callable[[str], None], *, bot: str, dry_run: bool) -> None:
        self._api = api
        self._note = note
        self._dry_run = dry_run
        self._may_write: dict[str, bool] = {}
        self.login = bot or self._ask_login()  # empty while it is unknown

    def is_us(self, login: str) -> bool:
        return bool(login) and login.lower() in (ACTIONS_BOT, self.login.lower())

    def may_write(self, login: str) -> bool:
        """Whether an account has write permission on the repository."""
        if login not in self._may_write:
            reply = self._api.find(f"collaborators/{quote(login)}/permission")
            self._may_write[login] = string(reply, "permission") in _WRITE_PERMISSIONS
        return self._may_write[login]

    def learn_if_app(self, number: int, author: str) -> None:
        """Find out whether this is the token of the App that opened an issue.

        Only a write shows that, and a reaction is the least of them.
        """
        if self.login or not is_bot(author) or author == ACTIONS_BOT:
            return
        doubt = f"cannot tell whether this token is {author}'s, who opened #{number}; set `bot` to the token's login"
        if self._dry_run:
            self._note(doubt)
            return
        try:
            self.learn_from(self._api.write("POST", f"issues/{number}/reactions", content="eyes"))
        except ApiError as error:
            if error.status != 404:  # to guess "not ours" would open a duplicate
                raise ApiError(f"{doubt} ({error})", error.status) from None

    def learn_from(self, written: Table) -> None:
        """Learn our login, if it is still unknown, from the author of something that we wrote."""
        if self.login:
            return
        self.login = string(written, "user", "login")
        if self.login not in ("", ACTIONS_BOT):
            self._note(f"this token is {self.login}'s: set `bot` to that, or an unlabelled issue is missed")

    def _ask_login(self) -> str:
        """Return the token's login; empty for the token of a workflow or an App, which may not ask."""
        try:
            return str(self._api.get("/user")["login"])
        except ApiError as error:
            if error.status not in (403, 404) or isinstance(error, RateLimited):
                raise
            return ""
