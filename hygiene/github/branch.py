"""A branch of ours and its pull request. Commits go through the API, so the checkout needs no credentials."""

import base64
import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple
from urllib.parse import quote

from hygiene.errors import HygieneError
from hygiene.github import runner
from hygiene.github.api import Api, ApiError
from hygiene.repo import git
from hygiene.untyped import Table, array, string

FileChanges = Mapping[str, bytes | None]  # the new content by path; None deletes

# git cannot hold `hygiene/...` beside a branch named `hygiene`; the second folder is for that case.
FOLDER, SPARE_FOLDER = "hygiene", "hygiene-bot"
_MAX_MERGES = 5
_NEW_FILE = git.TrackedFile(mode="100644", crlf_added=False)


class Overtaken(HygieneError):
    """Another run has moved the branch since we looked."""


class BaseCommit(NamedTuple):
    sha: str
    tree: str


class Remote:
    """The repository on GitHub that the checkout came from."""

    def __init__(self, api: Api, root: str) -> None:
        self.api = api
        self.url = f"{runner.server_url()}/{api.repository}"
        self.head = git.commit_id(root)
        self._root = root

    @cached_property
    def default_branch(self) -> str:
        """As the event names it, else as the API does, else the branch that is checked out."""
        named = runner.default_branch(self.api.repository) or string(self.api.find(""), "default_branch")
        return named or git.current_branch(self._root) or "main"

    @cached_property
    def base(self) -> BaseCommit:
        """The commit to build on: the checkout's, since on a later one our edits could undo somebody's work.

        If GitHub does not have that commit, it is the tip of the default branch.
        """
        commit = self.api.find(f"git/commits/{self.head}") if self.head else None
        if not commit:
            tip = self.api.get(f"git/ref/heads/{quote(self.default_branch)}")["object"]["sha"]
            commit = self.api.get(f"git/commits/{tip}")
        return BaseCommit(commit["sha"], commit["tree"]["sha"])

    def is_from_our_branch(self, pull: Table) -> bool:
        """Whether a pull request's branch has a name of ours and is in this repository, not in a fork."""
        home = pull["head"].get("repo", {"full_name": self.api.repository})
        is_here = string(home, "full_name").lower() == self.api.repository.lower()
        return is_here and pull["head"]["ref"].startswith((f"{FOLDER}/", f"{SPARE_FOLDER}/"))

    def tip_of(self, branch: str) -> str:
        """Return a branch's last commit; empty if there is no such branch."""
        return string(self.api.find(f"git/ref/heads/{branch}"), "object", "sha")

    def our_branch(self, purpose: str) -> tuple[str, str]:
        """Return the name of our branch for something, such as `sweep`, and its last commit if it exists."""
        usual, spare = f"{FOLDER}/{purpose}", f"{SPARE_FOLDER}/{purpose}"
        for name in (usual, spare):
            if tip := self.tip_of(name):
                return name, tip
        return spare if self.tip_of(FOLDER) else usual, ""

    def create_tree(self, files: FileChanges) -> str:
        """Store the base's tree with these files changed, and return its sha."""
        tracked = git.tracked_files(self._root, files)
        entries = [self._tree_entry(path, files[path], tracked.get(path, _NEW_FILE)) for path in sorted(files)]
        return str(self.api.write("POST", "git/trees", base_tree=self.base.tree, tree=entries)["sha"])

    def _tree_entry(self, path: str, content: bytes | None, tracked: git.TrackedFile) -> Table:
        entry: Table = {"path": path, "mode": tracked.mode, "type": "blob"}
        if content is None:
            return entry | {"sha": None}
        if tracked.crlf_added:
            content = content.replace(b"\r\n", b"\n")
        try:
            return entry | {"content": content.decode()}
        except UnicodeDecodeError:  # a tree takes only UTF-8 inline
            blob = self.api.write("POST", "git/blobs", content=base64.b64encode(content).decode(), encoding="base64")
            return entry | {"sha": blob["sha"]}


class Branch:
    """A branch as it was on GitHub when this object was made. It need not exist yet.

    Our commits end in trailers such as `Hygiene-Base: SHA`, by which we know them and remember what they hold.
    """

    def __init__(self, remote: Remote, purpose: str) -> None:
        self.name, self._tip = remote.our_branch(purpose)
        self._remote = remote
        self._api = remote.api
        pulls = self._pulls() if self._tip else []
        self.pull = _first_open(pulls)
        # What is left over from a merged or refused pull request counts for nothing.
        left_over = not self.pull and any(string(pull, "head", "sha") == self._tip for pull in pulls)
        self._message = self._our_last_message() if self._tip and not left_over else ""

    @property
    def taken_over(self) -> bool:
        """Whether a person has committed to it, so that pushing would lose their work."""
        return self._message is None

    @property
    def compare_url(self) -> str:
        """The page on which a person can open the pull request."""
        return f"{self._remote.url}/compare/{quote(self._remote.default_branch)}...{self.name}?expand=1"

    def trailers(self, name: str) -> list[str]:
        """Return the values of one trailer in our last commit."""
        return re.findall(rf"^Hygiene-{name}: (\S+)$", self._message or "", re.MULTILINE)

    def push(self, files: FileChanges, message: str, trailers: Iterable[tuple[str, str]]) -> None:
        """Make the branch the base with these files changed, unless it already is. Raises Overtaken."""
        base = self._remote.base.sha
        trailer_lines = [f"Hygiene-{name}: {value}" for name, value in [*trailers, ("Base", base)]]
        message = "\n".join([message, "", *trailer_lines])
        if self._message and message == self._message.strip():
            return
        tree = self._remote.create_tree(files)
        # Adding to our own tip needs no force, and then GitHub refuses the slower of two runs.
        parent = self._tip if self.trailers("Base") == [base] else base
        commit = self._api.write("POST", "git/commits", message=message, tree=tree, parents=[parent])
        self._move_to(commit["sha"], force=parent != self._tip)

    def offer(self, title: str, body: str) -> int | None:
        """Open the pull request or bring it up to date. Return its number, or None if Actions may not open one."""
        if not self.pull:
            try:
                return self._open_pull(title, body)
            except ApiError as error:
                if "not permitted to create" in str(error):
                    return None
                if error.transient or error.status == 422:  # it may have been opened all the same, or by another run
                    self.pull = _first_open(self._pulls())
                if not self.pull:
                    raise
        number = int(self.pull["number"])
        if (self.pull.get("title"), self.pull.get("body")) != (title, body):
            self._api.write("PATCH", f"pulls/{number}", title=title, body=body)
        return number

    def _open_pull(self, title: str, body: str) -> int:
        base = self._remote.default_branch
        return int(self._api.write("POST", "pulls", title=title, body=body, head=self.name, base=base)["number"])

    def _pulls(self) -> list[Table]:
        owner = self._api.repository.partition("/")[0]
        listed = self._api.oldest_first("pulls", state="all", head=f"{owner}:{self.name}")
        return [pull for pull in listed if pull["head"]["ref"] == self.name]

    def _our_last_message(self) -> str | None:
        """Return the message of our last commit, looking past the merges that "Update branch" makes.

        It is empty if the branch has no commit of its own, and None if the last one is a person's.
        """
        sha = self._tip
        for _ in range(_MAX_MERGES):
            commit = self._api.find(f"git/commits/{sha}")
            message = string(commit, "message")
            if not message or sha == self._remote.base.sha:
                return ""
            if "\nHygiene-Base: " in message:
                return message
            parents = array(commit, "parents")
            if len(parents) < 2:
                return None
            sha = string(parents[0], "sha")
        return None

    def _move_to(self, sha: str, *, force: bool) -> None:
        if force and self._tip and self._remote.tip_of(self.name) != self._tip:
            raise Overtaken(f"another run has just moved {self.name}")
        try:
            if self._tip:
                self._api.write("PATCH", f"git/refs/heads/{self.name}", sha=sha, force=force)
            else:
                self._api.write("POST", "git/refs", ref=f"refs/heads/{self.name}", sha=sha)
        except ApiError as error:
            if error.transient or error.status in (409, 422):
                raise Overtaken(str(error)) from None
            raise


def _first_open(pulls: Iterable[Table]) -> Table | None:
    return next((pull for pull in pulls if pull["state"] == "open"), None)
