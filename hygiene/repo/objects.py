"""Reads what git stores, through one `git cat-file` that serves every request."""

import os
import subprocess
import weakref
from typing import NamedTuple

from hygiene.errors import Unreadable
from hygiene.repo import git
from hygiene.repo.text import MAX_BYTES
from hygiene.repo.tree import too_large

# After these, git prints some bytes that say where a symbolic link leads.
_BROKEN_LINKS = (b"symlink", b"dangling", b"loop", b"notdir")
# git ends when it is asked for what a partial clone lacks. Starting it again and again would only cost time.
_MAX_RESTARTS = 20


class StoredObject(NamedTuple):
    kind: str  # "blob" for a file and "tree" for a folder
    content: bytes | None  # None if it is larger than the limit


class Objects:
    def __init__(self, root: str) -> None:
        self.root = root
        self.refusals = 0  # how often git lacked something that it should hold, as in a partial clone
        self._process: subprocess.Popen[bytes] | None = None

    def content(self, name: str, limit: int = MAX_BYTES) -> bytes:
        """Return a file's content, given its id or COMMIT:PATH. Raises Unreadable."""
        found = self.find(name, limit)
        if not found or found.kind != "blob":
            raise Unreadable("git does not hold its content; is this a partial clone?")
        if found.content is None:
            raise too_large(limit)
        return found.content

    def find(self, name: str, limit: int = MAX_BYTES) -> StoredObject | None:
        """Return the object of a name, with links followed; None if git holds none."""
        if "\n" in name or "\0" in name or self.refusals > _MAX_RESTARTS:
            return None
        header = self._request(name)
        if not header:
            self.refusals += 1
            self._process = None
            return None
        if not header[-1].isdigit():
            return None
        content = self._reply(int(header[-1]), limit)
        return None if header[0] in _BROKEN_LINKS else StoredObject(header[1].decode(), content)

    def _request(self, name: str) -> list[bytes]:
        """Ask for an object, and return the words of the reply's first line; none if git has ended."""
        if not self._process:
            self._process = git.start(self.root, "cat-file", "--batch", "--follow-symlinks")
            weakref.finalize(self, _end, self._process, os.getpid())
        assert self._process.stdin and self._process.stdout
        try:
            self._process.stdin.write(name.encode("utf-8", "surrogateescape") + b"\n")
            self._process.stdin.flush()
        except BrokenPipeError:
            return []
        return self._process.stdout.readline().split()

    def _reply(self, size: int, limit: int) -> bytes | None:
        assert self._process and self._process.stdout
        replies = self._process.stdout
        if size <= limit:
            return replies.read(size + 1)[:-1]
        # The content and its newline stand before the next reply, so they must be read all the same.
        for unread in range(size + 1, 0, -MAX_BYTES):
            replies.read(min(unread, MAX_BYTES))
        return None


def _end(process: "subprocess.Popen[bytes]", owner: int) -> None:
    """End a git that one process started. A forked copy shares its pipes, and would wait for ever for them to close."""
    if os.getpid() == owner:
        process.kill()
        process.communicate()
