"""Finds our issues on GitHub, after whatever people have done to them."""

from collections.abc import Callable, Mapping

from hygiene.github.api import Api, ApiError, is_repository_name
from hygiene.github.identity import ACTIONS_BOT, Identity
from hygiene.github.marker import Issue, Marker, find_marker
from hygiene.untyped import Table, array, string

# From an issue's title, its body and whether it is open: the marker that it has lost, if that can be told.
MarkerGuess = Callable[[str, str, bool], Marker | None]


def is_pull(raw: Table) -> bool:
    """Whether an issue from the API is a pull request, which GitHub lists among the issues."""
    return raw.get("pull_request") is not None


class Finder:
    def __init__(self, api: Api, identity: Identity, label: str) -> None:
        self._api = api
        self._identity = identity
        self._label = label
        self._names = {api.repository.lower(): True}  # whether each means this repository

    def issues(self, guess: MarkerGuess) -> list[Issue]:
        """Return our issues and pull requests, open and closed. Raises ApiError unless the listing is whole.

        They are listed by label and by author, since a person may remove the label and the token may change hands.
        """
        found = {raw["number"]: raw for raw in self._api.oldest_first("issues", state="all", labels=self._label)}
        for raw in found.values():
            self.marked(raw)  # may show who we are, and so whose issues to list
        for author in dict.fromkeys([ACTIONS_BOT, self._identity.login or ACTIONS_BOT]):
            found |= {raw["number"]: raw for raw in self._created_by(author)}
        ours = (self.marked(raw) or self._unmarked(raw, guess) for raw in found.values())
        return [issue for issue in ours if issue]

    def marked(self, raw: Table) -> Issue | None:
        """Return an issue from the API if its marker says that it is ours, and we can believe that."""
        marker = find_marker(string(raw, "body"))
        if not marker or marker.is_for_pull != is_pull(raw):
            return None
        self._identity.learn_if_app(raw["number"], string(raw, "user", "login"))
        if self._is_trusted(raw) and self._is_this_repository(marker.repository):
            return _as_issue(raw, marker)
        return None

    def by_number(self, markers: Mapping[int, Marker]) -> list[Issue]:
        """Return the issues that we opened with these markers. One that is no longer here comes back as gone."""
        return [self._fetch(number, marker) for number, marker in markers.items()]

    def _unmarked(self, raw: Table, guess: MarkerGuess) -> Issue | None:
        """Return an issue from the API if it has lost its marker, and its words show that it is ours."""
        body = string(raw, "body")
        if is_pull(raw) or find_marker(body):
            return None
        marker = guess(string(raw, "title"), body, raw["state"] == "open")
        return _as_issue(raw, marker) if marker and self._is_trusted(raw) else None

    def _fetch(self, number: int, marker: Marker) -> Issue:
        gone = Issue(number, open=False, body="", marker=marker, gone=True)
        try:
            raw = self._api.get(f"issues/{number}")
        except ApiError as error:
            if error.status not in (404, 410):
                raise
            return gone
        # After a transfer, GitHub redirects to the issue's new home.
        home = "/".join(string(raw, "repository_url").split("/")[-2:])
        if not self._is_this_repository(home):
            return gone
        return _as_issue(raw, find_marker(string(raw, "body")) or marker)

    def _is_trusted(self, raw: Table) -> bool:
        """Whether an issue is ours or a maintainer's, for anyone can paste a marker.

        A past token's owner may have left. The label then vouches for the issue, as it takes a role to set one. It does
        not vouch for a closing, which any author can do.
        """
        author, closer = string(raw, "user", "login"), string(raw, "closed_by", "login")
        if not author:
            return False
        if self._identity.is_us(author):
            return True
        closed_by_author = raw["state"] != "open" and closer in ("", author)
        if self._label.lower() in _labels_of(raw) and not closed_by_author:
            return True
        return self._identity.may_write(author)

    def _is_this_repository(self, name: str) -> bool:
        """Whether OWNER/REPO is this repository's name, or was before a renaming. A marker may name none."""
        if not name:
            return True
        if name.lower() not in self._names:
            found = self._api.find(f"/repos/{name}") if is_repository_name(name) else None
            self._names[name.lower()] = string(found, "full_name").lower() == self._api.repository.lower()
        return self._names[name.lower()]

    def _created_by(self, login: str) -> list[Table]:
        try:
            return self._api.oldest_first("issues", state="all", creator=login)
        except ApiError as error:
            # A server without Actions has no such account.
            no_actions_bot = error.status == 422 and login == ACTIONS_BOT
            if no_actions_bot and self._identity.login not in ("", ACTIONS_BOT):
                return []
            raise


def _labels_of(raw: Table) -> list[str]:
    """Return an issue's labels in lower case. The API gives each as an object or as its name."""
    names = [label if isinstance(label, str) else string(label, "name") for label in array(raw, "labels")]
    return [name.lower() for name in names]


def _as_issue(raw: Table, marker: Marker) -> Issue:
    assignees = tuple(filter(None, (string(user, "login") for user in array(raw, "assignees"))))
    created = string(raw, "created_at")[:10]
    return Issue(raw["number"], raw["state"] == "open", string(raw, "body"), marker, created, assignees)
