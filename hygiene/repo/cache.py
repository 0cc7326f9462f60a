"""Plain data kept between runs, outside the working tree. Whatever goes wrong with it is only a miss."""

import hashlib
import os
import sys
import time
from contextlib import suppress

_UNUSED_SECONDS = 30 * 24 * 3600


def cache_folder() -> str:
    """Return the folder for all that we keep, which may not exist yet."""
    if chosen := os.environ.get("HYGIENE_CACHE_DIR"):
        return chosen
    usual = {"darwin": "~/Library/Caches", "win32": os.environ.get("LOCALAPPDATA", "~")}.get(sys.platform, "~/.cache")
    return os.path.join(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser(usual), "rule-hygiene")


def digest(*parts: str | bytes) -> str:
    """Return a short hash of some parts, which also depends on where each ends."""
    summed = hashlib.blake2b(digest_size=16)
    for part in parts:
        data = part if isinstance(part, bytes) else part.encode("utf-8", "surrogatepass")
        summed.update(b"%d:" % len(data) + data)
    return summed.hexdigest()


def _open_privately(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


class Cache:
    """One repository's entries. Each slot is a file, so parallel runs seldom share a write and nothing piles up."""

    def __init__(self, root: str) -> None:
        self.folder = os.path.join(cache_folder(), "parsed", digest(root))

    def get(self, slot: str, key: str) -> bytes | None:
        """Return what a slot holds, if it was stored under the same key."""
        try:
            with open(os.path.join(self.folder, digest(slot)), "rb") as file:
                seal, _, payload = file.read().partition(b"\n")
        except OSError:
            return None
        # The seal covers both: another key or a damaged payload are alike a miss.
        return payload if seal == digest(key, payload).encode() else None

    def put(self, slot: str, key: str, payload: bytes) -> None:
        """Replace what a slot holds."""
        with suppress(OSError):
            if not os.path.isdir(self.folder):
                self._create()
            # No rename is needed: a torn or interleaved write breaks the seal.
            with open(os.path.join(self.folder, digest(slot)), "wb", opener=_open_privately) as file:
                file.write(digest(key, payload).encode() + b"\n" + payload)

    def _create(self) -> None:
        """Make this repository's folder, and delete those of others that have gained no file for a month."""
        from shutil import rmtree

        parent = os.path.dirname(self.folder)
        os.makedirs(cache_folder(), 0o700, exist_ok=True)
        os.makedirs(self.folder, 0o700, exist_ok=True)
        for entry in list(os.scandir(parent)):
            if entry.stat().st_mtime < time.time() - _UNUSED_SECONDS:
                rmtree(entry.path, ignore_errors=True)
