"""GitHub's REST API through PyGithub, which pages listings, paces writes and retries reads.

A write is sent again only if a rate limit refused it. After any other failure it may have taken effect.
"""

import re
from collections.abc import Callable, Mapping
from time import sleep, time
from typing import Any, NoReturn, TypeVar

from github import Auth, Github, GithubException
from github.GithubObject import NonCompletableGithubObject
from github.PaginatedList import PaginatedList
from urllib3 import Retry

from hygiene import __version__
from hygiene.errors import HygieneError
from hygiene.terminal import one_line
from hygiene.untyped import Table, array, string

T = TypeVar("T")

SECONDS_BETWEEN_WRITES = 1.0
TIMEOUT = 20
PATIENCE = 90  # seconds that one run waits for rate limits, in all
READ_RETRIES = 2
READ_BACKOFF = 1.0
_REPOSITORY = re.compile(r"[\w-][\w.-]*/[\w.-]*[\w-][\w.-]{0,99}", re.ASCII)
_CHECK_THE_ADDRESS = "is GITHUB_API_URL the address of GitHub's API?"
# The permission that a request needs, by the first part of its path.
_PERMISSIONS = {"issues": "issues", "milestones": "issues", "pulls": "pull-requests", "git": "contents"}


class ApiError(HygieneError):
    """A request failed. `status` is None if no answer came."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status

    @property
    def transient(self) -> bool:
        """Whether the connection or the server failed, so that a write may have taken effect all the same."""
        return self.status is None or self.status >= 500

    @property
    def may_pass(self) -> bool:
        """Whether the same request may succeed in a later run, with nothing set otherwise."""
        return self.transient or isinstance(self, RateLimited)


class RateLimited(ApiError):
    """A rate limit lasts longer than we wait."""


class Reply(dict[str, Any]):
    """A JSON object in which a missing field is the server's fault, as when a login page answers for the API."""

    def __missing__(self, name: str) -> NoReturn:
        raise ApiError(f"GitHub's answer has no `{name}`; {_CHECK_THE_ADDRESS}")


class _Listed(NonCompletableGithubObject):
    """An element of a listing, kept as JSON. PyGithub's own classes fetch again for each field that a listing omits."""

    def _initAttributes(self) -> None:
        pass

    def _useAttributes(self, attributes: Any) -> None:
        if not isinstance(attributes, dict):
            raise ApiError(f"a listing holds something other than objects; {_CHECK_THE_ADDRESS}")


class Api:
    """Requests about one repository. A path that does not start with / is within it. A failure raises ApiError."""

    def __init__(self, url: str, token: str, repository: str) -> None:
        self.repository = repository
        self._token = token
        self._patience: float = PATIENCE
        # The default policy, GithubRetry, repeats a POST that has taken effect and obeys a Retry-After of any length.
        reads_only = Retry(
            total=READ_RETRIES,
            allowed_methods={"GET"},
            other=0,  # errors of this kind would be retried for any method
            status_forcelist=range(500, 600),
            backoff_factor=READ_BACKOFF,
            respect_retry_after_header=False,
            raise_on_status=False,
        )
        self._requester = Github(
            auth=Auth.Token(token),
            base_url=url,
            retry=reads_only,
            timeout=TIMEOUT,
            user_agent=f"rule-hygiene/{__version__}",
            seconds_between_requests=None,
            seconds_between_writes=SECONDS_BETWEEN_WRITES,
        ).requester

    def get(self, path: str) -> Reply:
        """Return the object at a path."""
        return self._request("GET", path)

    def find(self, path: str) -> Reply | None:
        """Return the object at a path, or None if there is none."""
        try:
            return self.get(path)
        except ApiError as error:
            if error.status != 404:
                raise
            return None

    def write(self, verb: str, path: str, **body: Any) -> Reply:
        """Send a change, and return the object that it made or changed."""
        return self._request(verb, path, body)

    def oldest_first(self, path: str, **filters: str) -> list[Table]:
        """Return a whole listing of issues or pull requests. In this order, what is added meanwhile shifts no page."""
        return self.listing(path, **filters, sort="created", direction="asc")

    def listing(self, path: str, **filters: str) -> list[Table]:
        """Return a whole listing."""
        query = filters | {"per_page": "100"}
        url = self._url(path)
        headers, first_page = self._send("GET", path, lambda: self._requester.requestJsonAndCheck("GET", url, query))
        # PaginatedList would take an empty reply for an empty list, and we would open every issue again.
        if not isinstance(first_page, list):
            raise ApiError(f"GET {path} did not give a list; {_CHECK_THE_ADDRESS}", 200)
        pages = PaginatedList(_Listed, self._requester, firstData=first_page, firstHeaders=headers)
        return self._send("GET", path, lambda: [_as_reply(element.raw_data) for element in pages])

    def _url(self, path: str) -> str:
        return path if path.startswith("/") else f"/repos/{self.repository}/{path}".rstrip("/")

    def _request(self, verb: str, path: str, body: Table | None = None) -> Reply:
        url = self._url(path)
        _, data = self._send(verb, path, lambda: self._requester.requestJsonAndCheck(verb, url, input=body))
        return _as_reply(data) if isinstance(data, dict) else Reply()

    def _send(self, verb: str, path: str, request: Callable[[], T]) -> T:
        """Make a request, waiting out short rate limits, and turn its failure into an ApiError with a remedy."""
        target = f"{verb} {self._url(path)}"
        while True:
            try:
                return request()
            except GithubException as refusal:
                reason = one_line(_reason(refusal.data).replace(self._token, "***"), 300)
                seconds = _rate_limit_wait(refusal.status, refusal.headers or {}, reason)
                if seconds is None:
                    message = f"GitHub answered {target} with {refusal.status} ({reason})"
                    raise ApiError(message + _remedy(verb, path, refusal.status), refusal.status) from None
                self._wait(seconds, refusal.status)
            except (OSError, ValueError, RuntimeError) as fault:  # no connection, half a reply, a stray redirect
                raise ApiError(f"no usable answer from GitHub to {target} ({type(fault).__name__})") from None
            except AssertionError:  # how PyGithub refuses to send the token elsewhere
                raise ApiError(f"the answer to {target} links to another address; {_CHECK_THE_ADDRESS}") from None

    def _wait(self, seconds: float, status: int) -> None:
        if seconds > self._patience:
            raise RateLimited(f"GitHub's rate limit lasts another {seconds:.0f} s", status)
        self._patience -= seconds
        sleep(seconds)


def is_repository_name(text: str) -> bool:
    """Whether a text has the form OWNER/REPO, and so can stand in a request's path."""
    return bool(_REPOSITORY.fullmatch(text[:300]))


def _as_reply(data: Table) -> Reply:
    return Reply({name: _as_reply(value) if isinstance(value, dict) else value for name, value in data.items()})


def _reason(refusal: object) -> str:
    """Return what the body of a refusal says, with each of its details."""
    parts = [string(refusal, "message") or "no reason given"]
    for detail in array(refusal, "errors"):
        if isinstance(detail, dict):
            parts.append(string(detail, "message") or f"{detail.get('field')} {detail.get('code')}")
        else:
            parts.append(str(detail))
    return ": ".join(parts)


def _rate_limit_wait(status: int, headers: Mapping[str, str], reason: str) -> float | None:
    """Return the seconds to wait as GitHub documents it, or None if this is no rate limit."""
    if status not in (403, 429):
        return None
    retry_after = headers.get("retry-after", "")
    if retry_after.isdecimal():
        return max(int(retry_after), 1)
    reset = headers.get("x-ratelimit-reset", "")
    if headers.get("x-ratelimit-remaining") == "0" and reset.isdecimal():
        return max(int(reset) - time(), 0) + 1
    if status == 429 or "rate limit" in reason.lower():
        return 60
    return None


def _remedy(verb: str, path: str, status: int) -> str:
    """Return what to do about a refusal, as the end of a message; empty if we cannot tell."""
    area = _PERMISSIONS.get(path.partition("/")[0])
    access = "read" if verb == "GET" else "write"
    needed = f"`{area}: {access}`" if area else "`contents: read`"
    remedies = {
        401: "; GITHUB_TOKEN is wrong or has expired",
        403: f"; the job needs the permission {needed}",
        404: f"; check the repository's name, and that the job has the permission {needed}",
        410: "; turn on Issues in the repository's settings",
    }
    return remedies.get(status, "")
