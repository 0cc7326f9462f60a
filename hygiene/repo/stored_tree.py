"""The files of a repository as git holds them, in a commit or in the index."""

import posixpath
import subprocess
import weakref
from functools import cached_property
from typing import IO

from hygiene.errors import HygieneError, Unreadable
from hygiene.repo import git
from hygiene.repo.text import MAX_BYTES
from hygiene.repo.tree import Tree, too_large

_LINK = "120000"
_MAX_LINKS = 40


class StoredTree(Tree):
    def __init__(self, root: str, entries: dict[str, tuple[str, str]], revision: str = "HEAD") -> None:
        self.root = root
        self.revision = revision
        self._entries = entries  # path: (mode, object)

    @classmethod
    def at(cls, root: str, revision: str) -> "StoredTree":
        rows = _rows(git.run(root, "ls-tree", "-rz", "--full-tree", revision))
        return cls(root, {path: (mode, name) for (mode, _, name), path in rows}, revision)

    @classmethod
    def staged(cls, root: str) -> "StoredTree":
        rows = _rows(git.run(root, "ls-files", "-sz"))
        return cls(root, {path: (mode, name) for (mode, name, _), path in rows})

    @classmethod
    def base(cls, root: str, ref: str | None) -> "StoredTree":
        """Where HEAD left a ref; without one, HEAD itself, which is empty before the first commit."""
        commit = git.ask(root, "rev-parse", "-q", "--verify", "--end-of-options", f"{ref or 'HEAD'}^{{commit}}")
        if commit:
            return cls.at(root, git.ask(root, "merge-base", commit, "HEAD") or commit)
        if ref is not None:
            raise HygieneError(f"git knows no commit {ref!r} here; check the name, or fetch it if the clone is shallow")
        return cls(root, {})

    @cached_property
    def files(self) -> list[str]:
        return list(self._entries)

    @cached_property
    def _folders(self) -> set[str]:
        folders = {""}
        for path in self._entries:
            while (path := path.rpartition("/")[0]) not in folders:
                folders.add(path)
        return folders

    def resolve(self, path: str) -> str | None:
        done: list[str] = []
        pending, links = path.split("/")[::-1], 0
        while pending:
            name = pending.pop()
            if name == "..":
                if not done:
                    return None
                done.pop()
            elif name not in ("", "."):
                mode, blob = self._entries.get("/".join([*done, name]), ("", ""))
                if mode != _LINK:
                    done.append(name)
                    continue
                target, links = self._blob(blob).decode("utf-8", "surrogateescape"), links + 1
                if links > _MAX_LINKS:
                    return path
                if posixpath.isabs(target):
                    return None
                pending += target.split("/")[::-1]
        return "/".join(done)

    def exists(self, path: str) -> bool:
        real = self.resolve(path)
        return (real in self._entries and not self.is_link(real)) or real in self._folders

    def is_link(self, path: str) -> bool:
        return self._entries.get(path, ("", ""))[0] == _LINK

    def read_bytes(self, path: str, limit: int = MAX_BYTES) -> bytes:
        real = self.resolve(path)
        if real not in self._entries:
            raise Unreadable("cannot be opened: No such file or directory")
        return self._blob(self._entries[real][1], limit)

    def _blob(self, name: str, limit: int = MAX_BYTES) -> bytes:
        requests, replies = self._reader
        requests.write(name.encode() + b"\n")
        requests.flush()
        header = replies.readline().split()
        if len(header) != 3:
            raise Unreadable("git does not hold its content; is this a partial clone?")
        size = int(header[2])
        if size > limit:
            for left in range(size + 1, 0, -MAX_BYTES):
                replies.read(min(left, MAX_BYTES))
            raise too_large(limit)
        return replies.read(size + 1)[:-1]

    @cached_property
    def _reader(self) -> tuple[IO[bytes], IO[bytes]]:
        process = git.start(self.root, "cat-file", "--batch")
        weakref.finalize(self, subprocess.Popen.communicate, process)
        assert process.stdin and process.stdout
        return process.stdin, process.stdout


def _rows(listing: bytes) -> list[tuple[list[str], str]]:
    rows = (row.partition("\t") for row in listing.decode("utf-8", "surrogateescape").split("\0")[:-1])
    return [(fields.split(), path) for fields, _, path in rows]
