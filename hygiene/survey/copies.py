"""A rule that a generator copies into each agent's file is reported once, at its source."""

from collections.abc import Sequence
from typing import NamedTuple

from hygiene.records.model import Record
from hygiene.repo.discovery import generator_of
from hygiene.rules.model import InstructionFile, Rule


class Copy(NamedTuple):
    """A rule that a generator wrote into another file."""

    path: str
    rule: Rule
    source: str
    generator: str


def drop_copies(
    files: Sequence[InstructionFile], records: Sequence[Record]
) -> tuple[tuple[InstructionFile, ...], tuple[Copy, ...]]:
    """The files without what was copied into them, and the copied rules."""
    sources = _Sources(files, records)
    if not sources.generators:
        return tuple(files), ()
    kept: list[InstructionFile] = []
    copies: list[Copy] = []
    for file in files:
        copied = sources.copies_in(file)
        kept.append(_own_part(file, copied, sources))
        copies += copied
    return tuple(kept), tuple(copies)


class _Sources:
    """What the generators' source files hold."""

    def __init__(self, files: Sequence[InstructionFile], records: Sequence[Record]) -> None:
        self.generators: dict[str, str] = {}  # by the source's path
        self._folders: dict[str, str] = {}  # that the generator writes under, by the source's path
        # By that folder too, as a package's source explains no copy outside the package.
        self._originals: dict[tuple[str, ...], str] = {}
        for file in files:
            if generator := generator_of(file.path):
                self._folders[file.path], self.generators[file.path] = generator
        self._innermost_first = sorted(set(self._folders.values()), reverse=True)

        # A rule that was swept or retired from its source is still a copy elsewhere, until the generator runs again.
        for record in records:
            if record.swept_from in self.generators:
                self._add(record.swept_from, record.id)
        for file in files:
            if file.path in self.generators:
                self._add_file(file)

    def source_of(self, path: str, *identity: str) -> str | None:
        """The source that a rule or a reference in a file was copied from, if any."""
        if path in self.generators:
            return None
        for folder in self._innermost_first:
            if path.startswith(folder) and (folder, *identity) in self._originals:
                return self._originals[folder, *identity]
        return None

    def copies_in(self, file: InstructionFile) -> list[Copy]:
        copies = []
        for rule in file.rules:
            source = self.source_of(file.path, rule.fingerprint) or self.source_of(file.path, rule.key)
            if source:
                copies.append(Copy(file.path, rule, source, self.generators[source]))
        return copies

    def _add_file(self, source: InstructionFile) -> None:
        for rule in source.rules:
            self._add(source.path, rule.fingerprint)
            self._add(source.path, rule.key)
        for reference in source.references:
            self._add(source.path, reference.kind, reference.target)

    def _add(self, source: str, *identity: str) -> None:
        self._originals[self._folders[source], *identity] = source


def _own_part(file: InstructionFile, copies: list[Copy], sources: _Sources) -> InstructionFile:
    """The file without its copied rules, the problems in their leases, and its copied references."""
    copied_rules = {copy.rule for copy in copies}
    copied_lease_lines = {span.line for rule in copied_rules for span in rule.lease_spans}
    return file._replace(
        rules=tuple(rule for rule in file.rules if rule not in copied_rules),
        references=tuple(ref for ref in file.references if not sources.source_of(file.path, ref.kind, ref.target)),
        problems=tuple(problem for problem in file.problems if problem.line not in copied_lease_lines),
    )
