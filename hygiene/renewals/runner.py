"""What a GitHub Actions runner tells a step through its variables."""

import json
import os
import re
from typing import Any
from urllib.parse import urlsplit

from hygiene.errors import HygieneError, Unreadable
from hygiene.renewals.api import Api
from hygiene.repo.text import decode


def connect(repository: str | None = None) -> Api:
    repository = repository or os.environ.get("GITHUB_REPOSITORY", "")
    if not re.fullmatch(r"[\w-][\w.-]*/[\w.-]*[\w-][\w.-]{0,99}", repository[:300], re.ASCII):
        raise HygieneError(f"set GITHUB_REPOSITORY to OWNER/REPO{f', not {repository!r}' if repository else ''}")
    if not token():
        raise HygieneError("set GITHUB_TOKEN to a token for the repository")
    if not re.fullmatch(r"[!-~]+", token()):
        raise HygieneError("GITHUB_TOKEN holds a space or another character that no token has")
    return Api(_address("GITHUB_API_URL", "https://api.github.com"), token(), repository)


def token() -> str:
    return (os.environ.get("GITHUB_TOKEN") or os.environ.get("GH_TOKEN") or "").strip()


def server_url() -> str:
    """An Enterprise Server's follows from the address of its API."""
    host, enterprise, _ = os.environ.get("GITHUB_API_URL", "").partition("/api/v3")
    return _address("GITHUB_SERVER_URL", host if enterprise else "https://github.com")


def event() -> dict[str, Any]:
    """Empty outside Actions."""
    if not (path := os.environ.get("GITHUB_EVENT_PATH")):
        return {}
    try:
        with open(path, "rb") as file:
            payload = json.loads(decode(file.read()))
    except Unreadable as error:
        raise error.within(path) from None
    except (ValueError, RecursionError) as error:
        raise HygieneError(f"{path}: GITHUB_EVENT_PATH is not JSON: {error}") from None
    if not isinstance(payload, dict):
        raise HygieneError(f"{path}: GITHUB_EVENT_PATH holds no event")
    return payload


def field(payload: Any, *names: str) -> str:
    """A nested text of an event; empty if it is not there."""
    for name in names:
        payload = payload.get(name) if isinstance(payload, dict) else None
    return payload if isinstance(payload, str) else ""


def default_branch(repository: str) -> str:
    """As far as the event says; in a matrix it is about another repository."""
    payload = event()
    own = (field(payload, "repository", "full_name") or os.environ.get("GITHUB_REPOSITORY", "")).lower()
    return field(payload, "repository", "default_branch") if own == repository.lower() else ""


def _address(variable: str, default: str) -> str:
    url = (os.environ.get(variable) or default).strip().rstrip("/")
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return url
    except ValueError:
        pass
    raise HygieneError(f"{variable} must be an http or https address")
