"""The files of a repository as git holds them, in a commit or in the index."""

import posixpath
import weakref
from functools import cached_property
from typing import IO, NamedTuple

from hygiene.errors import HygieneError, Unreadable
from hygiene.repo import git
from hygiene.repo.text import MAX_BYTES
from hygiene.repo.tree import Tree, too_large

_LINK_MODE = "120000"
_MAX_LINKS = 40


class _StoredFile(NamedTuple):
    mode: str
    blob: str


class StoredTree(Tree):
    def __init__(self, root: str, entries: dict[str, _StoredFile], revision: str = "HEAD") -> None:
        self.root = root
        self.revision = revision
        self._entries = entries

    @classmethod
    def at(cls, root: str, revision: str) -> "StoredTree":
        """Return the tree of a commit. Raises GitError."""
        rows = _columns_and_paths(git.read(root, "ls-tree", "-rz", "--full-tree", revision))
        return cls(root, {path: _StoredFile(mode, blob) for (mode, _, blob), path in rows}, revision)

    @classmethod
    def staged(cls, root: str) -> "StoredTree":
        """Return the tree that the next commit would have. Raises GitError."""
        rows = _columns_and_paths(git.read(root, "ls-files", "-sz"))
        return cls(root, {path: _StoredFile(mode, blob) for (mode, blob, _), path in rows})

    @classmethod
    def base(cls, root: str, ref: str | None) -> "StoredTree":
        """Return the tree where HEAD left a ref; without a ref, HEAD's own, which is empty before the first commit."""
        commit = git.commit_id(root, ref or "HEAD")
        if commit:
            return cls.at(root, git.merge_base(root, commit, "HEAD") or commit)
        if ref is not None:
            raise HygieneError(f"git knows no commit {ref!r} here; check the name, or fetch it if the clone is shallow")
        return cls(root, {})

    @cached_property
    def files(self) -> list[str]:
        return list(self._entries)

    def resolve(self, path: str) -> str | None:
        resolved: list[str] = []
        pending = path.split("/")[::-1]  # a stack, with the next name on top
        links_followed = 0
        while pending:
            name = pending.pop()
            if name in ("", "."):
                continue
            if name == "..":
                if not resolved:
                    return None
                resolved.pop()
                continue
            here = "/".join([*resolved, name])
            if not self.is_link(here):
                resolved.append(name)
                continue
            links_followed += 1
            if links_followed > _MAX_LINKS:
                return path
            target = git.as_text(self._read_blob(self._entries[here].blob))
            if posixpath.isabs(target):
                return None
            pending += target.split("/")[::-1]
        return "/".join(resolved)

    def exists(self, path: str) -> bool:
        real = self.resolve(path)
        # It is still a link only if the links go round in a circle.
        return (real in self._entries and not self.is_link(real)) or real in self._folders

    def is_link(self, path: str) -> bool:
        return path in self._entries and self._entries[path].mode == _LINK_MODE

    def read_bytes(self, path: str, limit: int = MAX_BYTES) -> bytes:
        real = self.resolve(path)
        if real not in self._entries:
            raise Unreadable("cannot be opened: No such file or directory")
        return self._read_blob(self._entries[real].blob, limit)

    @cached_property
    def _folders(self) -> set[str]:
        folders = {""}
        for path in self._entries:
            folder = path.rpartition("/")[0]
            while folder not in folders:
                folders.add(folder)
                folder = folder.rpartition("/")[0]
        return folders

    def _read_blob(self, blob: str, limit: int = MAX_BYTES) -> bytes:
        requests, replies = self._pipes
        requests.write(blob.encode() + b"\n")
        requests.flush()
        header = replies.readline().split()
        if len(header) != 3:
            raise Unreadable("git does not hold its content; is this a partial clone?")
        size = int(header[2])
        if size > limit:
            # The content and its newline stand before the next reply, so they must be read all the same.
            for unread in range(size + 1, 0, -MAX_BYTES):
                replies.read(min(unread, MAX_BYTES))
            raise too_large(limit)
        return replies.read(size + 1)[:-1]

    @cached_property
    def _pipes(self) -> tuple[IO[bytes], IO[bytes]]:
        """The input and output of one `git cat-file`, which serves every read and ends with the tree."""
        process = git.start(self.root, "cat-file", "--batch")
        weakref.finalize(self, process.communicate)
        assert process.stdin and process.stdout
        return process.stdin, process.stdout


def _columns_and_paths(listing: str) -> list[tuple[list[str], str]]:
    rows = (row.partition("\t") for row in git.split_rows(listing))
    return [(columns.split(), path) for columns, _, path in rows]
