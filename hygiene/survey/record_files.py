"""Reads the files that may hold records, and settles what depends on the files around each."""

import os
import posixpath
from collections import defaultdict
from collections.abc import Iterator

from hygiene.config import Config
from hygiene.documents.dates import DayOrder
from hygiene.documents.span import Problem
from hygiene.leases.model import Lease
from hygiene.records.indexes import RecordFiles
from hygiene.records.locate import is_expected
from hygiene.records.model import INDEX, Record, RecordFile
from hygiene.repo.tree import Tree
from hygiene.rules.model import Ignore, InstructionFile
from hygiene.survey.parsing import FileParser


class RecordLoader:
    """Gathers records, and what is to be said of the files that gave none. Everything is kept by path."""

    def __init__(self, tree: Tree, config: Config, parser: FileParser) -> None:
        self.tree = tree
        self.config = config
        self.parser = parser
        self.files: dict[str, RecordFile] = {}
        self.problems: dict[str, tuple[Problem, ...]] = {}  # of the files that could not be read at all
        self.ignores: dict[str, tuple[Ignore, ...]] = {}
        self.withheld: list[str] = []

    def read(self, paths: list[str], *, named: bool = False) -> None:
        """Read files. One with a date such as 03/04/2026 is read again, if its folder writes dates in one order."""
        self._read_in_order(paths, None, named)
        orders_by_folder: dict[str, set[DayOrder]] = defaultdict(set)
        for record in self.records():
            orders_by_folder[posixpath.dirname(record.path)].update(record.day_orders)
        for path in paths:
            orders = list(orders_by_folder[posixpath.dirname(path)])
            if len(orders) == 1 and any(record.needs_day_order for record in self.records_in(path)):
                self._read_in_order([path], orders[0], named)
        self._drop_indexes(paths)

    def records(self) -> tuple[Record, ...]:
        return tuple(record for path in sorted(self.files) for record in self.files[path].records)

    def records_in(self, path: str) -> tuple[Record, ...]:
        return self.files[path].records if path in self.files else ()

    def is_log(self, path: str) -> bool:
        return any(record.entry for record in self.records_in(path))

    def skipped(self) -> dict[str, str]:
        """Why each file that was expected to hold a record gave none."""
        folders = self.config.record_folders
        reasons = {
            path: file.skipped for path, file in self.files.items() if file.skipped and is_expected(path, folders)
        }
        return reasons | dict.fromkeys(self.withheld, "swept, and this process may not read it")

    def notes(self) -> Iterator[str]:
        for path, file in sorted(self.files.items()):
            doubts = (*file.doubts, *(doubt for record in file.records for doubt in record.doubts))
            yield from (f"{path}:{line}: {cause}" for line, cause in doubts)
        if self.withheld:
            yield "some swept records cannot be read from here, as in an agent's sandbox, and were not checked"

    def leave_leases_to_rules(self, file: InstructionFile) -> None:
        """In a log that agents load as instructions, leave its lease comments and its deadlines to its rules."""
        comment_lines = {span.line for rule in file.rules for span in rule.lease_spans}
        deadlines = {(lease.kind, lease.line) for rule in file.rules for lease in rule.leases}

        def is_a_rules(lease: Lease) -> bool:
            return lease.in_prose or lease.line in comment_lines or (lease.kind, lease.line) in deadlines

        records = []
        for record in self.records_in(file.path):
            own = (lease for lease in record.leases if not is_a_rules(lease))
            records.append(record._replace(leases=tuple(own)))
        self.files[file.path] = self.files[file.path]._replace(records=tuple(records))

    def _read_in_order(self, paths: list[str], order: DayOrder | None, named: bool) -> None:
        folders = self.config.record_folders
        for path, parsed in self.parser.records(paths, self.config.lifetimes, folders, order, named).items():
            if not isinstance(parsed, Problem):
                self.files[path], self.ignores[path] = parsed
            elif self._is_withheld(path):
                self.withheld.append(path)
            elif is_expected(path, folders):  # any other page was only guessed to be a record
                self.problems[path] = (parsed,)

    def _is_withheld(self, path: str) -> bool:
        """Whether it is our own denial that keeps a file from us: an agent's sandbox applies that to every process."""
        from hygiene.repo.hiding import Hidden

        on_disk = os.path.join(self.tree.root, path)
        is_readable = os.path.isfile(on_disk) and os.access(on_disk, os.R_OK)
        return not is_readable and path in Hidden(self.tree)

    def _drop_indexes(self, paths: list[str]) -> None:
        """Take out the entries of a log that only stand for records in other files."""
        logs = list(filter(self.is_log, paths))
        if not logs:
            return
        others = RecordFiles(self.records())
        for path in logs:
            own = others.unlisted(self.records_in(path))
            self.files[path] = self.files[path]._replace(records=tuple(own)) if own else RecordFile(skipped=INDEX)
