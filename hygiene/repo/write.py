"""The one way to change a checkout: plan under its lock, then replace each file atomically."""

import errno
import os
import re
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from tempfile import gettempdir
from typing import Protocol, TypeVar

from filelock import FileLock, Timeout

from hygiene.errors import HygieneError
from hygiene.repo.cache import digest
from hygiene.repo.draft import Draft
from hygiene.repo.tree import WorkingTree

MAX_WAIT_SECONDS = 60
_TEMPORARY_FILE = re.compile(r"(?:^|/)\.[^/]{1,40}\.[0-9a-f]{12}\.hygiene\.tmp$")


class HasDraft(Protocol):
    @property
    def draft(self) -> Draft: ...


Planned = TypeVar("Planned", bound=Draft | HasDraft)


def apply(start: str | os.PathLike[str], plan: Callable[[WorkingTree], Planned]) -> Planned:
    """Write the draft that `plan` makes of the checkout around `start`, and return what `plan` returned.

    `plan` runs under the lock and must do its reading there, so that two writers neither share an id nor undo each
    other. It returns a draft, or anything that holds one. If it raises, nothing is written.
    """
    tree = WorkingTree.around(start)
    with _locked(tree.root):
        try:
            planned = plan(tree)
            _write(planned if isinstance(planned, Draft) else planned.draft)
        finally:
            _remove_leftovers(tree)
    return planned


@contextmanager
def _locked(root: str) -> Iterator[None]:
    """Wait for our turn in a checkout. The system holds the lock, so a killed process blocks nobody."""
    # Everyone who shares the checkout must be able to open the file.
    lock = FileLock(_lock_path(root), timeout=MAX_WAIT_SECONDS, mode=0o666)
    try:
        lock.acquire()
    except Timeout:
        raise HygieneError(f"another hygiene has been editing {root} for a minute; try again when it is done") from None
    except OSError as error:
        raise HygieneError(f"cannot lock {lock.lock_file}: {error.strerror}") from None
    try:
        yield
    finally:
        lock.release()


def _lock_path(root: str) -> str:
    """The file that stands for a checkout. It stays behind, so it is never among the repository's own files."""
    git_folder = os.path.join(root, ".git")
    if os.path.isdir(git_folder) and os.access(git_folder, os.W_OK):
        return os.path.join(git_folder, "hygiene-edits")
    return os.path.join(gettempdir(), f"rule-hygiene-{digest(os.path.normcase(root))}.lock")


def _write(draft: Draft) -> None:
    """Put a draft on disk: new files first, the rest in the order of writing, so moved text is always in a file."""
    # An editor takes no lock.
    for path in draft.changes:
        if draft.is_outdated(path):
            raise HygieneError(f"{path} changed while it was being edited; nothing was written, so try again")
    new = [path for path in draft.changes if draft.is_new(path)]
    existing = [path for path in draft.changes if not draft.is_new(path)]
    for path in new + existing:
        target, data = os.path.join(draft.root, path), draft.changes[path]
        try:
            if data is None:
                os.unlink(target)
            else:
                _write_atomically(target, data, new=draft.is_new(path))
        except OSError as error:
            raise HygieneError(f"cannot write {target}: {error.strerror}") from None


def _write_atomically(path: str, data: bytes, *, new: bool) -> None:
    """Create a file, or replace it and keep its mode. A reader sees the old or the new one, whenever we are killed."""
    folder, name = os.path.split(path)
    temporary = os.path.join(folder, f".{name[:40]}.{os.urandom(6).hex()}.hygiene.tmp")
    os.makedirs(folder, exist_ok=True)
    try:
        with open(temporary, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if new:
            if data.startswith(b"#!"):  # git runs a hook only if it is executable
                os.chmod(temporary, 0o755)
            _create_from(temporary, path)
        else:
            os.chmod(temporary, stat.S_IMODE(os.stat(path).st_mode))
            os.replace(temporary, path)
    finally:
        with suppress(OSError):
            os.unlink(temporary)


def _create_from(temporary: str, path: str) -> None:
    """Give a finished file its name. Raises FileExistsError instead of replacing one that has appeared meanwhile."""
    try:
        os.link(temporary, path)
    except OSError:
        if os.path.lexists(path):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), path) from None
        # exFAT and some shared folders have no hard links.
        os.replace(temporary, path)


def _remove_leftovers(tree: WorkingTree) -> None:
    """Delete the temporary files of killed writes. One may hold a rule's words where no ignore file covers them."""
    for path in tree.files:
        if path.endswith(".tmp") and _TEMPORARY_FILE.search(path):
            with suppress(OSError):
                os.unlink(tree.absolute(path))
