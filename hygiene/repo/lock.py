"""One writer at a time in a checkout. The system holds the lock, so a killed process leaves none behind."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from hygiene.errors import HygieneError

MAX_WAIT_SECONDS = 60


@contextmanager
def locked(root: str) -> Iterator[None]:
    handle = _open(root)
    try:
        deadline = time.monotonic() + MAX_WAIT_SECONDS
        while not _take(handle):
            if time.monotonic() > deadline:
                raise HygieneError(f"another hygiene has been editing {root} for a minute; try again when it is done")
            time.sleep(0.02)
        yield
    finally:
        os.close(handle)


if sys.platform == "win32":
    import msvcrt
    from tempfile import gettempdir

    from hygiene.repo.cache import digest

    def _open(root: str) -> int:
        """Windows cannot lock a folder, so a file outside the checkout stands for it."""
        name = f"rule-hygiene-{digest(os.path.normcase(root))}.lock"
        return os.open(os.path.join(gettempdir(), name), os.O_RDWR | os.O_CREAT)

    def _take(handle: int) -> bool:
        try:
            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
        except OSError:
            return False
        return True

else:
    import fcntl

    def _open(root: str) -> int:
        return os.open(root, os.O_RDONLY)

    def _take(handle: int) -> bool:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            # Some network file systems cannot lock a folder. A draft still refuses a file that changed under it.
            return not isinstance(error, BlockingIOError)
        return True
