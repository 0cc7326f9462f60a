"""The files of a repository as git holds them, in a commit or in the index."""

import posixpath
from functools import cached_property
from typing import NamedTuple

from hygiene.errors import HygieneError, Unreadable
from hygiene.repo import git
from hygiene.repo.objects import Objects, StoredObject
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
        self._objects = Objects(root)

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
            target = git.as_text(self._objects.content(self._entries[here].blob))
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
        return self._objects.content(self._entries[real].blob, limit)

    @cached_property
    def _folders(self) -> set[str]:
        folders = {""}
        for path in self._entries:
            folder = path.rpartition("/")[0]
            while folder not in folders:
                folders.add(folder)
                folder = folder.rpartition("/")[0]
        return folders


class CommitTree(Tree):
    """An earlier commit, of which only a few files are wanted. Unlike a StoredTree, it is listed only on demand."""

    def __init__(self, objects: Objects, commit_id: str) -> None:
        self.root = objects.root
        self.revision = commit_id
        self._objects = objects

    @cached_property
    def files(self) -> list[str]:
        return git.split_rows(git.ask(self.root, "ls-tree", "-rz", "--full-tree", "--name-only", self.revision))

    def resolve(self, path: str) -> str | None:
        """Return the path in its plain form. git follows its links when it is read."""
        plain = posixpath.normpath(path)
        if plain.partition("/")[0] in ("..", ""):
            return None
        return "" if plain == "." else plain

    def exists(self, path: str) -> bool:
        return self._find(path, 0) is not None

    def is_link(self, path: str) -> bool:
        return False

    def read_bytes(self, path: str, limit: int = MAX_BYTES) -> bytes:
        found = self._find(path, limit)
        if not found or found.kind != "blob":
            raise Unreadable("cannot be opened: No such file or directory")
        if found.content is None:
            raise too_large(limit)
        return found.content

    def _find(self, path: str, limit: int) -> StoredObject | None:
        plain = self.resolve(path)
        return None if plain is None else self._objects.find(f"{self.revision}:{plain}", limit)


def _columns_and_paths(listing: str) -> list[tuple[list[str], str]]:
    rows = (row.partition("\t") for row in git.split_rows(listing))
    return [(columns.split(), path) for columns, _, path in rows]
