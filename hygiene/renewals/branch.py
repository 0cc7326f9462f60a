"""A branch of ours and its pull request. Commits go through the API, so the checkout needs no credentials."""

import base64
import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import quote

from hygiene.errors import HygieneError
from hygiene.renewals import runner
from hygiene.renewals.api import Api, ApiError
from hygiene.repo import git

Files = Mapping[str, bytes | None]  # None deletes
_MAX_MERGES = 5


class Overtaken(HygieneError):
    """Another run has moved the branch since we looked."""


class Base(NamedTuple):
    sha: str
    tree: str


class Remote:
    """The repository on GitHub that the checkout came from."""

    def __init__(self, api: Api, root: str) -> None:
        self.api = api
        self.root = root
        self.url = f"{runner.server_url()}/{api.repository}"
        self.head = git.ask(root, "rev-parse", "--verify", "HEAD")

    @cached_property
    def default_branch(self) -> str:
        named = runner.default_branch(self.api.repository) or runner.field(self.api.find(""), "default_branch")
        return named or git.ask(self.root, "symbolic-ref", "--short", "HEAD") or "main"

    @cached_property
    def base(self) -> Base:
        """The commit that our edits were made to: on a later one, they could undo somebody's work."""
        if not (commit := self.head and self.api.find(f"git/commits/{self.head}")):
            tip = self.api.get(f"git/ref/heads/{quote(self.default_branch)}")["object"]["sha"]
            commit = self.api.find(f"git/commits/{tip}") or {"sha": tip, "tree": {"sha": tip}}
        return Base(commit["sha"], commit["tree"]["sha"])

    def holds_head_of(self, pull: dict[str, Any]) -> bool:
        """False for a pull request from a fork, deleted or not."""
        fork = pull["head"].get("repo", {"full_name": self.api.repository})
        return runner.field(fork, "full_name").lower() == self.api.repository.lower()

    def as_stored(self, files: Files) -> list[tuple[str, str, bytes | None]]:
        """(path, mode, content), without the line ends that git adds to a checkout on Windows."""
        listing = git.ask(self.root, "--literal-pathspecs", "ls-files", "-sz", "--eol", "--", *files) or ""
        rows = {row.split("\t", 2)[2]: row.split()[:5] for row in listing.split("\0")[:-1]}
        stored = []
        for path, data in sorted(files.items()):
            mode, *facts = rows.get(path, ["100644"])
            converted = data and facts[2:] == ["i/lf", "w/crlf"]
            stored.append((path, mode, data.replace(b"\r\n", b"\n") if data and converted else data))
        return stored


class Branch:
    """As it was on GitHub when this object was made."""

    def __init__(self, remote: Remote, name: str) -> None:
        self.remote, self.api, self.name = remote, remote.api, name
        self.tip = self._current_tip()
        pulls = self._pulls() if self.tip else []
        self.pull = next((pull for pull in pulls if pull["state"] == "open"), None)
        # What is left over from a merged or refused pull request counts for nothing.
        spent = not self.pull and any(pull["head"].get("sha") == self.tip for pull in pulls)
        self._message = self._our_message(self.tip) if self.tip and not spent else ""

    @property
    def taken_over(self) -> bool:
        """Whether a person has committed to it, so that pushing would lose their work."""
        return self._message is None

    @property
    def compare_url(self) -> str:
        return f"{self.remote.url}/compare/{quote(self.remote.default_branch)}...{self.name}?expand=1"

    def trailers(self, name: str) -> list[str]:
        return re.findall(rf"^Hygiene-{name}: (\S+)$", self._message or "", re.MULTILINE)

    def push(self, files: Files, message: str, trailers: list[tuple[str, str]]) -> None:
        """Make the branch the base with these files changed. Raises Overtaken."""
        base = self.remote.base
        lines = [f"Hygiene-{name}: {value}" for name, value in [*trailers, ("Base", base.sha)]]
        message = "\n".join([message, "", *lines])
        if message == (self._message or "").strip():
            return
        stored = self.remote.as_stored(files)
        try:
            tree = self.api.write("POST", "git/trees", base_tree=base.tree, tree=[self._entry(*row) for row in stored])
        except ApiError as error:
            if error.status != 404:
                raise
            self._push_file_by_file(stored, message)
            return
        # Adding to our own tip needs no force, and then GitHub refuses the slower of two runs.
        parent = self.tip if self.tip and self.trailers("Base") == [base.sha] else base.sha
        commit = self.api.write("POST", "git/commits", message=message, tree=tree["sha"], parents=[parent])
        self._move(commit["sha"], force=parent != self.tip)

    def offer(self, title: str, body: str) -> int | None:
        """The number of the pull request, opened or brought up to date; None if Actions may not open one."""
        if not self.pull:
            try:
                fields = {"head": self.name, "base": self.remote.default_branch}
                return int(self.api.write("POST", "pulls", title=title, body=body, **fields)["number"])
            except ApiError as error:
                if "not permitted to create" in str(error):
                    return None
                # It may have been opened all the same, or by another run.
                opened = (
                    [p for p in self._pulls() if p["state"] == "open"] if error.passing or error.status == 422 else []
                )
                if not opened:
                    raise
                self.pull = opened[0]
        if (self.pull.get("title"), self.pull.get("body")) != (title, body):
            self.api.write("PATCH", f"pulls/{self.pull['number']}", title=title, body=body)
        return int(self.pull["number"])

    def _current_tip(self) -> str:
        return runner.field(self.api.find(f"git/ref/heads/{self.name}"), "object", "sha")

    def _pulls(self) -> list[dict[str, Any]]:
        owner = self.api.repository.partition("/")[0]
        listed = self.api.listing("pulls", state="all", head=f"{owner}:{self.name}")
        return [pull for pull in listed if pull["head"]["ref"] == self.name]

    def _our_message(self, sha: str) -> str | None:
        """Of our last commit, looking past the merges that "Update branch" makes."""
        for _ in range(_MAX_MERGES):
            commit = self.api.find(f"git/commits/{sha}")
            if not (message := runner.field(commit, "message")) or sha == self.remote.base.sha:
                return ""
            if "\nHygiene-Base: " in message:
                return message
            if len(commit.get("parents", ())) < 2:
                break
            sha = commit["parents"][0]["sha"]
        return None

    def _entry(self, path: str, mode: str, data: bytes | None) -> dict[str, Any]:
        entry = {"path": path, "mode": mode, "type": "blob"}
        if data is None:
            return entry | {"sha": None}
        try:
            return entry | {"content": data.decode()}
        except UnicodeDecodeError:
            blob = self.api.write("POST", "git/blobs", content=base64.b64encode(data).decode(), encoding="base64")
            return entry | {"sha": blob["sha"]}

    def _move(self, sha: str, *, force: bool) -> None:
        if force and self.tip and self._current_tip() != self.tip:
            raise Overtaken(f"another run has just moved {self.name}")
        try:
            if self.tip:
                self.api.write("PATCH", f"git/refs/heads/{self.name}", sha=sha, force=force)
            else:
                self.api.write("POST", "git/refs", ref=f"refs/heads/{self.name}", sha=sha)
        except ApiError as error:
            if error.passing or error.status in (409, 422):
                raise Overtaken(str(error)) from None
            raise

    def _push_file_by_file(self, stored: list[tuple[str, str, bytes | None]], message: str) -> None:
        """For a server that has the contents API but not the git database."""
        self._move(self.remote.base.sha, force=True)
        for path, _, data in stored:
            address = f"contents/{quote(path)}"
            old = self.api.find(address, ref=self.name)
            fields = {"message": message, "branch": self.name} | ({"sha": old["sha"]} if old else {})
            if data is None:
                self.api.write("DELETE", address, **fields)
            else:
                self.api.write("PUT", address, content=base64.b64encode(data).decode(), **fields)
