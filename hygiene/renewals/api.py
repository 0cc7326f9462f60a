"""GitHub's REST API through PyGithub: paced, and never repeating a write that may have happened."""

import re
from collections.abc import Iterator
from time import sleep, time
from typing import Any, NoReturn
from urllib.parse import parse_qsl, urlsplit

from hygiene import __version__
from hygiene.errors import HygieneError
from hygiene.terminal import one_line

SECONDS_BETWEEN_WRITES = 1.0
TIMEOUT = 20
PATIENCE = 90  # seconds that one run waits for rate limits, in all
READ_ATTEMPTS = 3
_PERMISSIONS = {"issues": "issues", "pulls": "pull-requests", "git": "contents", "contents": "contents"}


class ApiError(HygieneError):
    """`status` is None if no answer came; then, as after a 5xx, a write may have taken effect."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status

    @property
    def passing(self) -> bool:
        return self.status is None or self.status >= 500


class RateLimited(ApiError):
    """The limit lasts longer than we wait."""


class Reply(dict[str, Any]):
    """A JSON object in which a missing field is the server's fault, as when a login page answers for the API."""

    def __missing__(self, name: str) -> NoReturn:
        raise ApiError(f"GitHub's answer has no `{name}`; is GITHUB_API_URL the address of its API?")


class Api:
    """A path that does not start with / is within the repository.

    Replies stay plain JSON, because PyGithub's objects fetch themselves again for each field that a listing omits.
    """

    def __init__(self, url: str, token: str, repository: str) -> None:
        from github import Auth, Github

        self.repository = repository
        self._token = token
        self._patience: float = PATIENCE
        # PyGithub's own retries would repeat a POST that has taken effect.
        self._requester = Github(
            auth=Auth.Token(token),
            base_url=url,
            retry=None,
            timeout=TIMEOUT,
            user_agent=f"rule-hygiene/{__version__}",
            seconds_between_requests=None,
            seconds_between_writes=SECONDS_BETWEEN_WRITES,
        ).requester

    def get(self, path: str, **query: str) -> Any:
        return self._request("GET", path, query)[1]

    def find(self, path: str, **query: str) -> Any:
        """As `get`, but None for what is not there."""
        try:
            return self.get(path, **query)
        except ApiError as error:
            if error.status != 404:
                raise
            return None

    def write(self, verb: str, path: str, **body: Any) -> Any:
        return self._request(verb, path, {}, body)[1]

    def listing(self, path: str, **query: str) -> Iterator[dict[str, Any]]:
        """Oldest first, so that what is added meanwhile shifts no page."""
        query |= {"per_page": "100", "sort": "created", "direction": "asc"}
        while True:
            headers, page = self._request("GET", path, query)
            if not isinstance(page, list):
                raise ApiError(f"GET {path} did not give a list; is GITHUB_API_URL the address of GitHub's API?")
            yield from page
            if not (link := re.search(r'<([^<>]*)>;\s*rel="next"', headers.get("link", ""))):
                return
            query |= dict(parse_qsl(urlsplit(link[1]).query))

    def _request(self, verb: str, path: str, query: dict[str, str], body: Any = None) -> tuple[dict[str, Any], Any]:
        from github import GithubException

        url = path if path.startswith("/") else f"/repos/{self.repository}/{path}".rstrip("/")
        failures = 0
        while True:
            try:
                headers, data = self._requester.requestJsonAndCheck(verb, url, dict(query), input=body)
                return headers, _as_reply(data) if isinstance(data, dict | list) else Reply()
            except GithubException as refusal:
                said = self._words(refusal.data)
                if (wait := _rate_limit_wait(refusal.status, refusal.headers or {}, said)) is not None:
                    self._wait(wait, refusal.status)
                    continue
                message = f"GitHub answered {verb} {url} with {refusal.status} ({said})"
                error = ApiError(message + _remedy(verb, path, refusal.status), refusal.status)
            except (OSError, ValueError, RuntimeError) as fault:  # no connection, half a reply, a stray redirect
                error = ApiError(f"no usable answer from GitHub to {verb} {url} ({type(fault).__name__})")
            failures += 1
            if verb != "GET" or not error.passing or failures == READ_ATTEMPTS:
                raise error
            sleep(failures)

    def _wait(self, seconds: float, status: int) -> None:
        if seconds > self._patience:
            raise RateLimited(f"GitHub's rate limit lasts another {seconds:.0f} s", status)
        self._patience -= seconds
        sleep(seconds)

    def _words(self, data: Any) -> str:
        if not isinstance(data, dict):
            return "no reason given"
        details = [
            error.get("message") or f"{error.get('field')} {error.get('code')}" if isinstance(error, dict) else error
            for error in data.get("errors") or ()
        ]
        words = ": ".join(map(str, [data.get("message") or "no reason given", *details]))
        # A test server's token may be one letter, which is also part of ordinary words.
        edge = r"\b" if self._token.isalnum() and len(self._token) < 8 else ""
        return one_line(re.sub(edge + re.escape(self._token) + edge, "***", words), 300)


def _as_reply(data: Any) -> Any:
    if isinstance(data, dict):
        return Reply({name: _as_reply(value) for name, value in data.items()})
    return list(map(_as_reply, data)) if isinstance(data, list) else data


def _rate_limit_wait(status: int, headers: dict[str, str], said: str) -> float | None:
    """Seconds to wait as GitHub documents it, or None if this is no rate limit."""
    if status not in (403, 429):
        return None
    if (after := headers.get("retry-after", "")).isdecimal():
        return max(int(after), 1)
    if headers.get("x-ratelimit-remaining") == "0" and (reset := headers.get("x-ratelimit-reset", "")).isdecimal():
        return max(int(reset) - time(), 0) + 1
    return 60 if status == 429 or "rate limit" in said.lower() else None


def _remedy(verb: str, path: str, status: int) -> str:
    area = _PERMISSIONS.get(path.partition("/")[0])
    needed = f"`{area}: {'read' if verb == 'GET' else 'write'}`" if area else "`contents: read`"
    return {
        401: "; GITHUB_TOKEN is wrong or has expired",
        403: f"; the job needs the permission {needed}",
        404: f"; check the repository's name, and that the job has the permission {needed}",
        410: "; turn on Issues in the repository's settings",
    }.get(status, "")
