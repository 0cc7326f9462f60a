"""Finds and reads a repository's files."""

import os
import posixpath
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from typing import TypeVar

from hygiene import clock
from hygiene.config import FILE_NAME, Config
from hygiene.documents.span import Problem
from hygiene.errors import HygieneError, Unreadable
from hygiene.records.locate import candidates, is_expected
from hygiene.records.model import DayOrder, Record
from hygiene.repo import discovery
from hygiene.repo.globs import compile_glob
from hygiene.repo.text import decode
from hygiene.repo.tree import Tree, WorkingTree
from hygiene.rules.model import Ignore, InstructionFile
from hygiene.survey.copies import drop_copies
from hygiene.survey.memo import Memo
from hygiene.survey.model import ClosedResolver, Survey
from hygiene.survey.workers import read_each

T = TypeVar("T")
MAX_IMPORT_HOPS = 4


def survey(
    start: str | os.PathLike[str] = ".",
    today: date | None = None,
    *,
    cache: bool = True,
    closed: ClosedResolver | None = None,
) -> Survey:
    """The repository around a path, as it is on disk now. `closed` answers conditions about GitHub's issues."""
    tree = WorkingTree.around(start)
    memo = Memo(tree.root, enabled=cache)
    return fill(Survey(tree, load_config(tree, memo), today or clock.today(), closed), memo)


def resurvey(before: Survey, tree: Tree) -> Survey:
    """Another state of the same repository, such as a draft, under the same config and on the same day."""
    return fill(Survey(tree, before.config, before.today, before.closed), Memo(tree.root, keeps=False))


def load_config(tree: Tree, memo: Memo) -> Config:
    if not tree.exists(FILE_NAME):
        if tree.exists(".hygiene.yml"):
            raise HygieneError(f".hygiene.yml is not read; rename it to {FILE_NAME}")
        return Config()
    try:
        data = tree.read_bytes(FILE_NAME)
        return memo.recall("config", (data,), lambda: _read_config(data))
    except Unreadable as error:
        raise error.within(FILE_NAME) from None


def _read_config(data: bytes) -> Config:
    from hygiene.config_reader import parse_config

    return parse_config(decode(data))


def fill(empty: Survey, memo: Memo, named: Sequence[str] = (), among: list[str] | None = None) -> Survey:
    """Read what discovery finds, `among` some paths if given, and the `named` files wherever they lie."""
    tree, config, empty.cache = empty.tree, empty.config, memo.cache
    paths = tree.files if among is None else among
    loader = _Loader(empty, memo)
    instructions = loader.admit(discovery.instruction_paths(tree, paths, config))
    by_name = set(filter(discovery.is_instruction_file, instructions))
    loader.read_records(
        [path for path in loader.admit(candidates(paths, config.record_folders)) if path not in by_name]
    )
    for path in named:
        if not (real := loader.follow(path)):
            continue
        empty.skipped.pop(real, None)
        if real not in loader.records and real not in instructions and not discovery.is_instruction_file(path):
            loader.read_records([real], named=True)
        instructions.append(real)
    loader.read_instructions(instructions)
    empty.records = [loader.records[path] for path in sorted(loader.records)]
    empty.files, empty.copies = drop_copies([loader.files[path] for path in sorted(loader.files)], empty.records)
    _add_notes(empty, paths)
    empty.problems |= {record.path: record.problems for record in empty.records if record.problems}
    empty.problems |= {file.path: file.problems for file in empty.files if file.problems}
    empty.ignores |= {file.path: file.ignores for file in empty.files if file.ignores}
    return empty


def _add_notes(survey: Survey, paths: list[str]) -> None:
    moved = {record.id for record in survey.records if record.swept_from}
    for copy in (copy for copy in survey.copies if copy.rule.key in moved):
        survey.note(f"{copy.path} still holds rule {copy.rule.key}, which has ended; regenerate with {copy.generator}")
    for folder in survey.config.record_folders:
        if not survey.tree.exists(folder):
            survey.note(f"{FILE_NAME} lists {folder} under record_folders, but there is no such folder")
    for pattern in survey.config.include:
        if not any(map(compile_glob(pattern).match, paths)):
            survey.note(f"{FILE_NAME} lists {pattern} under include, but nothing matches it")


class _Loader:
    def __init__(self, survey: Survey, memo: Memo) -> None:
        self.survey = survey
        self.tree = survey.tree
        self.memo = memo
        self.files: dict[str, InstructionFile] = {}
        self.records: dict[str, Record] = {}

    def admit(self, paths: Iterable[str]) -> list[str]:
        """The real files behind the paths, each once, without those to skip."""
        admitted: dict[str, None] = {}
        for path in paths:
            real = None if discovery.is_skipped(path, self.survey.config) else self.follow(path)
            if real and (real == path or not discovery.is_skipped(real, self.survey.config)):
                admitted[real] = None
            elif self.tree.exists(path):
                self.survey.skipped[path] = "dependency, worktree, fixture or excluded"
        return list(admitted)

    def follow(self, path: str) -> str | None:
        real = self.tree.resolve(path)
        if real is None:
            self.survey.skipped[path] = "link out of the repository"
            self.survey.note(f"{path} leads out of the repository, and was not read")
        elif self.tree.exists(real):
            return real
        elif self.tree.is_link(path):
            cause = "a link to itself" if self.tree.is_link(real) else f"a link to {real}, which does not exist"
            self.survey.problems[path] = (Problem(1, cause),)
        return None

    def read(self, paths: list[str], slot: str, settings: str, reader: Callable[[str, str], T]) -> dict[str, T]:
        """What the reader makes of each file's path and text. One that cannot be read becomes a problem."""

        def attempt(path: str) -> T | Problem:
            try:
                data = self.tree.read_bytes(path)
                return self.memo.recall(f"{slot} {path}", (data, settings), lambda: reader(path, decode(data)))
            except Unreadable as error:
                return Problem(error.line, error.cause)

        # A stored tree reads through one pipe to git, which workers cannot share.
        results = read_each(attempt, paths) if isinstance(self.tree, WorkingTree) else map(attempt, paths)
        read: dict[str, T] = {}
        for path, result in zip(paths, results, strict=True):
            if isinstance(result, Problem):
                self.survey.problems[path] = (result,)
            else:
                read[path] = result
        return read

    def read_records(self, paths: list[str], *, named: bool = False) -> None:
        self.read_in_order(paths, None, named)
        habits: dict[str, set[DayOrder]] = {}
        for record in self.records.values():
            habits.setdefault(posixpath.dirname(record.path), set()).update(record.day_orders)
        ambiguous = [path for path in paths if path in self.records and self.records[path].needs_day_order]
        for path in ambiguous:
            if len(habit := habits[posixpath.dirname(path)]) == 1:
                self.read_in_order([path], next(iter(habit)), named)

    def read_in_order(self, paths: list[str], order: DayOrder | None, named: bool) -> None:
        lifetimes, folders = self.survey.config.lifetimes, self.survey.config.record_folders

        def reader(path: str, text: str) -> tuple[Record | None, tuple[Ignore, ...]]:
            from hygiene.records.reader import read_record

            record = read_record(path, text, lifetimes, order, named, folders)
            if not (record and "hygiene" in text):
                return record, ()
            from hygiene.rules.directives import whole_file_ignores

            return record, whole_file_ignores(text)

        read = self.read(paths, f"record {order} {named}", repr((lifetimes, folders)), reader)
        for path in paths:
            record, ignores = read.get(path, (None, ()))
            if record:
                self.records[path] = record
                self.survey.ignores[path] = ignores
            elif not is_expected(path, folders):
                self.survey.problems.pop(path, None)  # a numbered page that was only a guess
            elif not named and path not in self.survey.problems:
                self.survey.skipped[path] = "template, index or guide"

    def read_instructions(self, paths: list[str]) -> None:
        def reader(path: str, text: str) -> InstructionFile:
            from hygiene.rules.reader import read_instructions

            return read_instructions(path, text)

        for _ in range(1 + MAX_IMPORT_HOPS):
            fresh = [path for path in dict.fromkeys(paths) if path not in self.files and path not in self.records]
            files = self.read(fresh, "instructions", "", reader)
            self.files |= files
            for path in files:
                self.survey.skipped.pop(path, None)
            imported = (self.locate(target, file) for file in files.values() for target in file.imports)
            paths = self.admit(filter(None, imported))

    def locate(self, target: str, importer: InstructionFile) -> str | None:
        """Claude Code and Gemini count from the importing file, Cursor from the root."""
        for folder in (posixpath.dirname(importer.path), ""):
            path = posixpath.normpath(posixpath.join(folder, target))
            if discovery.is_prose(path) and path in self.tree.file_set:
                return path
        return None
