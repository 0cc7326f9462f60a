"""Evidence on a record: who cites it, and what has become of the paths that it names."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.paths.removed import RemovedPath, RemovedPaths
from hygiene.checks.stale.records import RecordIndex
from hygiene.checks.stale.statements import Statements
from hygiene.documents.blocks import Document
from hygiene.documents.markdown import parse
from hygiene.errors import Unreadable
from hygiene.records.model import Record
from hygiene.references.model import PATH_KINDS, Reference
from hygiene.references.reader import find_references
from hygiene.repo.past import when
from hygiene.reports.case.model import Exhibit, Location, Suggestion
from hygiene.reports.case.of_later_records import CrossReference, evidence_on_later_records, later_mentions, mention_in
from hygiene.reports.case.origin import describe_commit
from hygiene.survey.items import RecordItem
from hygiene.survey.model import Survey
from hygiene.terminal import counted, shortened

MAX_GONE = 4
MAX_CITATIONS = 5


class RecordEvidence:
    """Reads all of a survey's records once, on first use."""

    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._index = RecordIndex(survey.records)
        self._documents: dict[str, Document] = {}
        self._references_by_path: dict[str, list[Reference]] = {}

    def of(self, item: RecordItem) -> Iterator[Exhibit]:
        yield from evidence_on_later_records(self._later(item))
        yield from self._on_paths(item)
        if citations := self.citations(item):
            times = {1: "once", 2: "twice"}.get(len(citations), f"{len(citations)} times")
            yield Exhibit(f"Instructions cite it {times}", tuple(citations[:MAX_CITATIONS]))
        else:
            yield Exhibit("No instruction file cites it")

    def changed_by(self, item: RecordItem) -> list[Record]:
        """Return the later records that say they change a record."""
        return [mention.record for mention in self._later(item) if mention.change]

    def citations(self, item: RecordItem) -> list[Location]:
        """Return the places in instruction files that cite a record."""
        return self._citations.get(item.address, [])

    def gone(self, item: RecordItem) -> dict[str, RemovedPath]:
        """Return the paths in a record that were deleted, and not just moved, after it was last touched."""
        gone = {}
        for path in self._paths_in(item.record):
            removed = self._removed.get(path)
            if removed and not removed.moved_to and removed.deletion.day > str(item.last_touched or ""):
                gone[path] = removed
        # A folder speaks for the files that were in it.
        return {path: removed for path, removed in gone.items() if posixpath.dirname(path) not in gone}

    def _later(self, item: RecordItem) -> list[CrossReference]:
        return later_mentions(self._mentions.get(item.address, []), item.last_touched)

    def _on_paths(self, item: RecordItem) -> Iterator[Exhibit]:
        gone = self.gone(item)
        left = len([path for path in self._paths_in(item.record) if self._is_left(path)])
        if not gone:
            if left:
                yield Exhibit("Nothing that it names has been deleted since")
            return
        of_all = f"of the {counted(len(gone) + left, 'path')} that it names"
        text = f"{len(gone)} {of_all} {'is' if len(gone) == 1 else 'are'} gone"
        still_there = f"{left} {of_all} {'is' if left == 1 else 'are'} still there"
        yield Exhibit(
            text, points_to=Suggestion("retire", text) if len(gone) > left else Suggestion("renew", still_there)
        )
        by_commit: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        for path, removed in list(gone.items())[:MAX_GONE]:
            by_commit[removed.deletion.id, removed.deletion.day].append(f"`{path}`")
        for (commit_id, day), paths in by_commit.items():
            commit = describe_commit(self._survey, commit_id)
            subject = f': "{shortened(commit.subject, 120)}"' if commit else ""
            yield Exhibit(f"It names {', '.join(paths)}, removed {when(commit_id, day)}{subject}")

    def _is_left(self, path: str) -> bool:
        removed = self._removed.get(path)
        return bool(removed.moved_to) if removed else self._survey.tree.exists(path)

    @cached_property
    def _citations(self) -> dict[str, list[Location]]:
        cited: defaultdict[str, list[Location]] = defaultdict(list)
        for file in self._survey.files:
            lines = ((record, reference.span.line) for record, reference in self._cited_by(file.path, file.references))
            for record, line in dict.fromkeys(lines):
                cited[record.address].append(Location(file.path, line))
        return dict(cited)

    @cached_property
    def _mentions(self) -> dict[str, list[CrossReference]]:
        """Where other records cite each record, by its address."""
        mentions: defaultdict[str, list[CrossReference]] = defaultdict(list)
        for record in self._survey.records:
            for cited, reference in self._cited_by(record.path, self._references_in(record)):
                if cited.address != record.address:
                    mentions[cited.address].append(mention_in(record, self._document(record.path), reference))
        return dict(mentions)

    def _cited_by(self, path: str, references: Iterable[Reference]) -> Iterator[tuple[Record, Reference]]:
        """Yield each record that a file's references mean, with the reference."""
        for reference in references:
            if reference.kind in ("record", *PATH_KINDS):
                for record in self._index.meant_by(Citation(path, reference)):
                    yield record, reference

    @cached_property
    def _removed(self) -> dict[str, RemovedPath]:
        """What became of each path that any record names, and that the repository had but has no more."""
        named = {path for record in self._survey.records for path in self._paths_in(record)}
        missing = {path for path in named if not self._survey.tree.exists(path)}
        if not missing:
            return {}
        removed = RemovedPaths(Statements(self._survey), set(map(posixpath.basename, missing)))
        return removed.trace({path for path in missing if removed.index.files_at(path)})

    def _paths_in(self, record: Record) -> list[str]:
        """Return the paths that a record names, from the root. Its neighbours are no part of what it is about."""
        folder = posixpath.dirname(record.path)
        references = [reference for reference in self._references_in(record) if reference.kind in ("link", "path")]
        paths = dict.fromkeys(_from_the_root(reference, folder) for reference in references)
        neighbours = {path for path in paths if path.endswith(".md") and posixpath.dirname(path) == folder}
        return [path for path in paths if path not in neighbours and not path.startswith("..")]

    def _references_in(self, record: Record) -> list[Reference]:
        if record.path not in self._references_by_path:
            self._references_by_path[record.path] = list(find_references(self._document(record.path)))
        in_file = self._references_by_path[record.path]
        if not record.entry:
            return in_file
        return [reference for reference in in_file if reference.span.line in record.entry.lines]

    def _document(self, path: str) -> Document:
        if path not in self._documents:
            try:
                self._documents[path] = parse(self._survey.tree.read(path))
            except Unreadable:
                self._documents[path] = parse("")
        return self._documents[path]


def _from_the_root(reference: Reference, folder: str) -> str:
    is_relative = reference.kind == "link" or reference.target.startswith("../")
    return posixpath.normpath(posixpath.join(folder if is_relative else "", reference.target)).lstrip("/")
