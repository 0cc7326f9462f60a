"""Spreads slow reading over the cores. Whatever a worker fails to deliver is read here instead."""

import os
import sys
import time
from collections.abc import Callable, Sequence
from typing import BinaryIO, NoReturn, TypeVar

T = TypeVar("T")
MAX_WORKERS = 8
# Handing a result back costs about as much as taking it from the cache, so only parsing is worth a worker.
SLOW_SECONDS = 0.0008
WORTH_SECONDS = 0.1
_SAMPLE = 3


def read_each(read: Callable[[str], T], paths: Sequence[str]) -> list[T]:
    """`read` of each path, in order. It must change nothing in this process that matters afterwards."""
    results: list[T] = []
    times = [0.0] * _SAMPLE
    for index, path in enumerate(paths):
        # The least of several, as the first few also pay for imports.
        each = min(times[-_SAMPLE:])
        if each >= SLOW_SECONDS and each * (len(paths) - index) >= WORTH_SECONDS and (count := _workers()) > 1:
            return results + _in_workers(read, paths[index:], count)
        start = time.process_time()
        results.append(read(path))
        times.append(time.process_time() - start)
    return results


def _workers() -> int:
    """Forking is safe on Linux in a process with one thread; elsewhere a worker would have to import all anew."""
    threading = sys.modules.get("threading")
    if sys.platform != "linux" or (threading and threading.active_count() > 1):
        return 1
    return min(len(os.sched_getaffinity(0)), MAX_WORKERS)


def _in_workers(read: Callable[[str], T], paths: Sequence[str], count: int) -> list[T]:
    import pickle
    import signal

    children: list[tuple[int, BinaryIO]] = []
    try:
        for share in range(1, count):
            try:
                children.append(_fork(read, paths[share::count]))
            except OSError:
                break
        done = {path: read(path) for path in paths[::count]}
        for _, pipe in children:
            try:
                done |= pickle.load(pipe)
            except (EOFError, pickle.UnpicklingError):
                continue
    finally:
        for child, pipe in children:
            pipe.close()
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
    return [done[path] if path in done else read(path) for path in paths]


def _fork(read: Callable[[str], T], paths: Sequence[str]) -> tuple[int, BinaryIO]:
    reader, writer = os.pipe()
    with open(writer, "wb") as output:
        pipe = open(reader, "rb")  # noqa: SIM115
        if not (child := os.fork()):
            _work(read, paths, pipe, output)
    return child, pipe


def _work(read: Callable[[str], T], paths: Sequence[str], other_end: BinaryIO, output: BinaryIO) -> NoReturn:
    import pickle

    try:
        other_end.close()  # or a parent that was killed would leave us writing for ever
        pickle.dump({path: read(path) for path in paths}, output)
        output.flush()
    finally:
        os._exit(0)
