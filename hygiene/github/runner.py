"""What a GitHub Actions runner tells a step through its variables: the repository, the token, the event, the inputs."""

import os
import re
from pathlib import Path

from hygiene.addresses import is_web_address
from hygiene.errors import HygieneError, Unreadable, suggestion
from hygiene.github.api import Api, is_repository_name
from hygiene.repo.text import decode
from hygiene.untyped import Table, load_json, string

_TOKEN = re.compile(r"[!-~]+")


def connect(repository: str | None = None) -> Api:
    """Return the API of a repository, by default the workflow's own. Raises HygieneError for a bad variable."""
    repository = repository or os.environ.get("GITHUB_REPOSITORY", "")
    if not repository:
        raise HygieneError("set GITHUB_REPOSITORY to OWNER/REPO")
    if not is_repository_name(repository):
        raise HygieneError(f"set GITHUB_REPOSITORY to OWNER/REPO, not {repository!r}")
    if not token():
        raise HygieneError("set GITHUB_TOKEN to a token for the repository")
    if not _TOKEN.fullmatch(token()):
        raise HygieneError("GITHUB_TOKEN holds a space or another character that no token has")
    return Api(_address("GITHUB_API_URL", "https://api.github.com"), token(), repository)


def token() -> str:
    return (os.environ.get("GITHUB_TOKEN") or os.environ.get("GH_TOKEN") or "").strip()


def server_url() -> str:
    """Return the address of GitHub's pages. If it is not set, an Enterprise Server's follows from that of its API."""
    host, enterprise, _ = os.environ.get("GITHUB_API_URL", "").partition("/api/v3")
    return _address("GITHUB_SERVER_URL", host if enterprise else "https://github.com")


def event_name() -> str:
    return os.environ.get("GITHUB_EVENT_NAME", "")


def event() -> Table:
    """Return the payload of the event that started the workflow; empty outside Actions."""
    path = os.environ.get("GITHUB_EVENT_PATH")
    if not path:
        return {}
    try:
        return load_json(decode(Path(path).read_bytes()))
    except Unreadable as error:
        raise HygieneError(f"GITHUB_EVENT_PATH holds no event: {error.within(path)}") from None


def default_branch(repository: str) -> str:
    """Return a repository's default branch as the event names it; empty if the event is about another repository."""
    payload = event()
    own = string(payload, "repository", "full_name") or os.environ.get("GITHUB_REPOSITORY", "")
    if own.lower() != repository.lower():
        return ""
    return string(payload, "repository", "default_branch")


def other_ref(repository: str) -> str | None:
    """Return the ref that the workflow runs on, if it is known not to be the repository's default branch."""
    default = default_branch(repository)
    ref = os.environ.get("GITHUB_REF")
    return ref if default and ref != f"refs/heads/{default}" else None


def text_input(name: str) -> str:
    """Return one of the Action's inputs, which `action.yml` passes as a variable."""
    variable = "INPUT_" + name.upper().replace("-", "_")
    return os.environ.get(variable, "").strip()


def choice_input(name: str, *choices: str) -> str:
    """Return an input that must be one of the choices. The first is the default."""
    value = text_input(name).lower() or choices[0]
    if value not in choices:
        raise HygieneError(f"the input {name} cannot be {value!r}; {suggestion(value, choices)}")
    return value


def boolean_input(name: str) -> bool:
    return choice_input(name, "false", "true") == "true"


def _address(variable: str, default: str) -> str:
    url = (os.environ.get(variable) or default).strip().rstrip("/")
    if not is_web_address(url):
        raise HygieneError(f"{variable} must be an http or https address")
    return url
