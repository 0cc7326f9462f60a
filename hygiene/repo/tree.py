"""A tree is the files of a repository in one state. The working tree is that state on disk."""

import os
import stat
from abc import ABC, abstractmethod
from functools import cached_property

from hygiene.errors import HygieneError, Unreadable
from hygiene.repo import git
from hygiene.repo.text import MAX_BYTES, decode

# Not worth a walk when there is no git to say what is ignored.
_NEVER_WALKED = {".git", ".hg", ".svn", "node_modules", ".venv", "site-packages", "__pycache__", ".tox"}


class Tree(ABC):
    """One state of a repository. Paths are relative to the root, with `/`."""

    root: str
    revision = "HEAD"  # whose history is this tree's
    compared_with: "Tree | None" = None  # the base of --diff or --staged, which is evidence where history is missing

    @property
    @abstractmethod
    def files(self) -> list[str]:
        """Tracked files, and untracked ones that git does not ignore. One deleted but still in the index is listed."""

    @abstractmethod
    def resolve(self, path: str) -> str | None:
        """Return the path with every link followed; None if that leads out of the root."""

    @abstractmethod
    def exists(self, path: str) -> bool:
        """Return whether a file or a folder is there, inside the root."""

    @abstractmethod
    def read_bytes(self, path: str, limit: int = MAX_BYTES) -> bytes:
        """Return a file's content. Raises Unreadable."""

    def is_link(self, path: str) -> bool:
        return os.path.islink(os.path.join(self.root, path))

    def read(self, path: str, limit: int = MAX_BYTES) -> str:
        """Return a file's text, with \\n for every line end. Raises Unreadable."""
        return decode(self.read_bytes(path, limit))

    def read_or_empty(self, path: str) -> str:
        """Return a file's text, or "" if it is missing or cannot be read."""
        try:
            return self.read(path)
        except Unreadable:
            return ""

    @cached_property
    def file_set(self) -> frozenset[str]:
        return frozenset(self.files)

    @cached_property
    def in_git(self) -> bool:
        return os.path.lexists(os.path.join(self.root, ".git"))


def too_large(limit: int) -> Unreadable:
    return Unreadable(f"larger than the limit of {limit / MAX_BYTES:g} MiB")


def typed_path(typed: str | os.PathLike[str]) -> str:
    """Return a path from a command line, which must exist. Windows' backslashes are understood everywhere."""
    for path in (os.fspath(typed), os.fspath(typed).replace("\\", "/")):
        if os.path.lexists(path):
            return path
    raise HygieneError(f"no such file or folder: {os.fspath(typed)}")


class WorkingTree(Tree):
    """The files on disk, in a git repository or in a plain folder."""

    def __init__(self, root: str | os.PathLike[str]) -> None:
        self.root = os.path.realpath(root)
        self._root_prefix = os.path.join(self.root, "")
        self.named_outside: set[str] = set()  # files beyond the root that the user named outright
        self._resolved: dict[str, str | None] = {"": ""}
        self._plain_folders: dict[str, bool] = {}

    @classmethod
    def around(cls, path: str | os.PathLike[str]) -> "WorkingTree":
        """Return the tree of the repository that holds a path, else that of the path's own folder."""
        path = typed_path(path)
        if not os.path.isdir(path):
            path = os.path.dirname(path) or "."
        start = folder = os.path.realpath(path)
        while not os.path.lexists(os.path.join(folder, ".git")):
            folder, name = os.path.split(folder)
            if not name:
                return cls(start)
        return cls(folder)

    def absolute(self, path: str) -> str:
        return self._root_prefix + path.replace("/", os.sep)

    def relative(self, typed: str | os.PathLike[str]) -> str:
        """Return a path that the user typed, counted from the root. A link at its end is not followed."""
        folder, name = os.path.split(os.path.abspath(typed))
        full = os.path.realpath(typed) if os.path.isdir(typed) else os.path.join(os.path.realpath(folder), name)
        try:
            return os.path.relpath(full, self.root).replace(os.sep, "/")
        except ValueError:
            raise HygieneError(f"{os.fspath(typed)} is on another drive than {self.root}") from None

    @cached_property
    def files(self) -> list[str]:
        listed = git.listed_files(self.root) if self.in_git else None
        return sorted(self._walk()) if listed is None else listed

    def _walk(self) -> list[str]:
        """List the files without git's help."""
        found, pending = [], [""]
        while pending:
            folder = pending.pop()
            try:
                entries = list(os.scandir(self.absolute(folder)))
            except OSError:
                continue
            if folder and any(entry.name == ".git" for entry in entries):
                continue  # a worktree, a submodule or somebody else's repository
            for entry in entries:
                if not entry.is_dir(follow_symlinks=False):
                    found.append(folder + entry.name)
                elif entry.name not in _NEVER_WALKED:
                    pending.append(f"{folder}{entry.name}/")
        return found

    def resolve(self, path: str) -> str | None:
        if path in self.named_outside:
            return path
        if path not in self._resolved:
            self._resolved[path] = self._follow_links(path)
        return self._resolved[path]

    def _follow_links(self, path: str) -> str | None:
        if "\0" in path:
            return None
        folder, _, name = path.rpartition("/")
        # The files of a folder share the work of following its links.
        if self._is_plain_folder(folder) and name not in ("", ".", "..") and not self.is_link(path):
            return path
        real = os.path.realpath(self.absolute(path))
        if not (real + os.sep).startswith(self._root_prefix):
            return None
        return real[len(self._root_prefix) :].replace(os.sep, "/")

    def _is_plain_folder(self, folder: str) -> bool:
        """Return whether a folder's path is its real one, with no link or `..` on the way."""
        if folder not in self._plain_folders:
            self._plain_folders[folder] = os.path.realpath(self.absolute(folder)) == self.absolute(folder)
        return self._plain_folders[folder]

    def exists(self, path: str) -> bool:
        # Following links is the costly part, and most paths that are asked about are not there at all.
        if ".." not in path and not os.path.exists(self.absolute(path)):
            return False
        real = self.resolve(path)
        return real is not None and os.path.exists(self.absolute(real))

    def read_bytes(self, path: str, limit: int = MAX_BYTES) -> bytes:
        real = self.resolve(path)
        if real is None:
            raise Unreadable("a link that leads out of the repository")
        try:
            status = os.stat(self.absolute(real))
            # Opening a FIFO would block.
            if not stat.S_ISREG(status.st_mode):
                raise Unreadable("not a regular file")
            if status.st_size > limit:
                raise too_large(limit)
            with open(self.absolute(real), "rb") as file:
                return file.read()
        except OSError as error:
            raise Unreadable(f"cannot be opened: {error.strerror}") from None
