"""Parses many files: from the cache where it can, and in worker processes where many are left."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from hygiene.documents.dates import DayOrder
from hygiene.documents.span import Problem
from hygiene.errors import Unreadable
from hygiene.records.model import Record, RecordFile
from hygiene.repo.text import decode
from hygiene.repo.tree import Tree
from hygiene.rules.model import Ignore, InstructionFile
from hygiene.survey.parse_cache import ParseCache

T = TypeVar("T")
Parser = Callable[[str, str], T]  # of a file's path and its text
ParsedRecord = tuple[RecordFile, tuple[Ignore, ...]]

# Less is parsed in about the time that workers take to start.
MIN_FILES_FOR_WORKERS = 64
MIN_BYTES_FOR_WORKERS = 150_000
MAX_WORKERS = 8


class FileParser:
    """Parses the files of one tree. A file that cannot be read comes back as a Problem."""

    def __init__(self, tree: Tree, cache: ParseCache, *, parallel: bool) -> None:
        self.tree = tree
        self.cache = cache
        self.parallel = parallel

    def instructions(self, paths: Sequence[str]) -> dict[str, InstructionFile | Problem]:
        return self._parse(paths, _parse_instructions, slot="instructions")

    def records(
        self,
        paths: Sequence[str],
        lifetimes: Mapping[str, int],
        folders: tuple[str, ...],
        order: DayOrder | None,
        named: bool,
    ) -> dict[str, ParsedRecord | Problem]:
        """Each file's records, with its `ignore` comments."""
        parser = partial(_parse_record, lifetimes=lifetimes, folders=folders, order=order, named=named)
        return self._parse(paths, parser, slot=f"record {order} {named}", settings=repr((lifetimes, folders)))

    def _parse(self, paths: Sequence[str], parser: Parser[T], slot: str, settings: str = "") -> dict[str, T | Problem]:
        """Parse files, in order. Between them, `slot` and `settings` spell all else that the parser depends on."""
        results: dict[str, T | Problem] = {}
        uncached: dict[str, bytes] = {}
        for path in paths:
            try:
                data = self.tree.read_bytes(path)
            except Unreadable as error:
                results[path] = Problem(error.line, error.cause)
                continue
            if cached := self.cache.get(f"{slot} {path}", (data, settings)):
                results[path] = cached
            else:
                uncached[path] = data

        for path, result in zip(uncached, parse_each(parser, uncached, parallel=self.parallel), strict=True):
            self.cache.put(f"{slot} {path}", (uncached[path], settings), result)
            results[path] = result
        return {path: results[path] for path in paths}


def parse_each(parser: Parser[T], files: Mapping[str, bytes], *, parallel: bool) -> list[T | Problem]:
    """Parse files, in order. If workers cannot start, or one of them dies, the files are parsed here instead."""
    attempt = partial(_attempt, parser)
    is_much = len(files) >= MIN_FILES_FOR_WORKERS or sum(map(len, files.values())) >= MIN_BYTES_FOR_WORKERS
    if parallel and is_much and len(files) > 1:
        from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

        try:
            with ProcessPoolExecutor(min(os.cpu_count() or 1, MAX_WORKERS), initializer=_end_with_parent) as pool:
                return list(pool.map(attempt, files, files.values(), chunksize=2))
        except (BrokenExecutor, NotImplementedError, OSError):
            pass
    return list(map(attempt, files, files.values()))


def _end_with_parent() -> None:
    """Make this worker exit when its parent is killed, rather than wait for work for ever."""
    from multiprocessing import parent_process
    from threading import Thread

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    Thread(target=watch, daemon=True).start()


def _attempt(parser: Parser[T], path: str, data: bytes) -> T | Problem:
    try:
        return parser(path, decode(data))
    except Unreadable as error:
        return Problem(error.line, error.cause)


# The readers are imported late, as a run that finds everything in the cache needs none of them.
def _parse_instructions(path: str, text: str) -> InstructionFile:
    from hygiene.rules.reader import read_instructions

    return read_instructions(path, text)


def _parse_record(
    path: str, text: str, *, lifetimes: Mapping[str, int], folders: tuple[str, ...], order: DayOrder | None, named: bool
) -> ParsedRecord:
    from hygiene.records.reader import read_records

    found = read_records(path, text, lifetimes, order, named, folders)
    if not found.records or "hygiene" not in text:
        return found, ()
    return found, _ignores(found.records, text)


def _ignores(records: Sequence[Record], text: str) -> tuple[Ignore, ...]:
    """The ignore comments of a file of records. One inside an entry holds for that entry, any other for the file."""
    from hygiene.rules.directives import whole_file_ignores

    lines = text.split("\n")
    ignores = []
    for entry in (record.entry for record in records if record.entry):
        own = slice(entry.first_line - 1, entry.last_line)
        ignores += [
            Ignore(found.check, entry.first_line, entry.last_line)
            for found in whole_file_ignores("\n".join(lines[own]))
        ]
        lines[own] = [""] * len(entry.lines)
    return (*ignores, *whole_file_ignores("\n".join(lines)))
