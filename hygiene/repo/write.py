"""Atomic writes: a reader sees the old file or the new one, whenever we are killed."""

import errno
import os
import re
import stat
from collections.abc import Iterable
from contextlib import suppress

from hygiene.errors import HygieneError


def write_atomically(path: str | os.PathLike[str], data: bytes, *, exclusive: bool = False) -> None:
    """Replace a file, keeping its mode. With `exclusive`, raise FileExistsError instead of replacing one."""
    folder, name = os.path.split(os.path.abspath(path))
    draft = os.path.join(folder, f".{name[:40]}.{os.urandom(6).hex()}.hygiene.tmp")
    try:
        os.makedirs(folder, exist_ok=True)
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if exclusive:
            _create(draft, path)
        else:
            with suppress(FileNotFoundError):
                os.chmod(draft, stat.S_IMODE(os.stat(path).st_mode))
            os.replace(draft, path)
    except OSError as error:
        if exclusive and isinstance(error, FileExistsError) and os.path.lexists(path):
            raise
        raise HygieneError(f"cannot write {os.fspath(path)}: {error.strerror}") from None
    finally:
        with suppress(OSError):
            os.unlink(draft)


def _create(draft: str, path: str | os.PathLike[str]) -> None:
    try:
        os.link(draft, path)
    except OSError:
        # exFAT and some shared folders have no hard links.
        if os.path.lexists(path):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), os.fspath(path)) from None
        os.replace(draft, path)


def remove_leftovers(root: str, paths: Iterable[str]) -> None:
    """Of writes that were killed. One may hold a rule's words where no ignore file covers them."""
    for path in paths:
        if path.endswith(".tmp") and re.search(r"(?:^|/)\.[^/]{1,40}\.[0-9a-f]{12}\.hygiene\.tmp$", path):
            with suppress(OSError):
                os.unlink(os.path.join(root, path))
