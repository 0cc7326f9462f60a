"""Evidence on a record: who cites it, and what has become of the paths that it names."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cached_property

from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.records import RecordIndex
from hygiene.checks.stale.removed_paths import RemovedPath, RemovedPaths
from hygiene.documents.markdown import parse
from hygiene.errors import Unreadable
from hygiene.records.model import Record
from hygiene.references.model import PATH_KINDS, Reference
from hygiene.references.reader import find_references
from hygiene.repo.past import when
from hygiene.reports.case.model import Evidence, Location, Suggestion
from hygiene.reports.case.origin import describe_commit
from hygiene.survey.items import RecordItem
from hygiene.survey.model import Survey
from hygiene.terminal import counted, one_line

MAX_GONE = 4
MAX_CITATIONS = 5
MAX_LATER_RECORDS = 3


class RecordEvidence:
    """Reads all of a survey's records once, on first use."""

    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._index = RecordIndex(survey.records)
        self._references_by_path: dict[str, list[Reference]] = {}

    def of(self, item: RecordItem) -> Iterator[Evidence]:
        if citations := self.citations(item):
            times = "once" if len(citations) == 1 else f"{len(citations)} times"
            yield Evidence(f"Instructions cite it {times}", tuple(citations[:MAX_CITATIONS]))
        else:
            yield Evidence("No instruction file cites it")
        yield from self._on_paths(item)
        for record in self._later_records(item)[:MAX_LATER_RECORDS]:
            text = f'A later record cites it: `{record.id}`, "{one_line(record.title, 120)}" ({record.date})'
            yield Evidence(text, (Location(record.path, record.line),))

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

    def _on_paths(self, item: RecordItem) -> Iterator[Evidence]:
        gone = self.gone(item)
        for path, removed in list(gone.items())[:MAX_GONE]:
            commit = describe_commit(self._survey, removed.deletion.id)
            subject = f': "{one_line(commit.subject, 120)}"' if commit else ""
            yield Evidence(f"It names `{path}`, removed {when(removed.deletion.id, removed.deletion.day)}{subject}")
        left = len([path for path in self._paths_in(item.record) if self._is_left(path)])
        if gone:
            text = f"{len(gone)} of the {counted(len(gone) + left, 'path')} that it names"
            text += " is gone" if len(gone) == 1 else " are gone"
            if len(gone) > left:
                yield Evidence(text, points_to=Suggestion("retire", text))
            else:
                caveat = ", unless a later record overrules it" if self._later_records(item) else ""
                yield Evidence(text, points_to=Suggestion("renew", f"no more than half of its paths are gone{caveat}"))
        elif left:
            yield Evidence("Nothing that it names has been deleted since")

    def _is_left(self, path: str) -> bool:
        removed = self._removed.get(path)
        return bool(removed.moved_to) if removed else self._survey.tree.exists(path)

    def _later_records(self, item: RecordItem) -> list[Record]:
        """Return the records in force that cite a record and are younger, the youngest first."""
        since = item.last_touched or date.max
        citing = self._citing_records.get(item.address, [])
        later = [record for record in citing if record.status == "active" and (record.date or date.min) > since]
        return sorted(later, key=lambda record: (record.date, record.id), reverse=True)

    @cached_property
    def _citations(self) -> dict[str, list[Location]]:
        cited: defaultdict[str, list[Location]] = defaultdict(list)
        for file in self._survey.files:
            for record, line in dict.fromkeys(self._cited_by(file.path, file.references)):
                cited[record.address].append(Location(file.path, line))
        return dict(cited)

    @cached_property
    def _citing_records(self) -> dict[str, list[Record]]:
        citing: defaultdict[str, list[Record]] = defaultdict(list)
        for record in self._survey.records:
            for address in {cited.address for cited, _ in self._cited_by(record.path, self._references_in(record))}:
                citing[address].append(record)
        return dict(citing)

    def _cited_by(self, path: str, references: Iterable[Reference]) -> Iterator[tuple[Record, int]]:
        """Yield each record that a file's references mean, with the line that cites it."""
        for reference in references:
            if reference.kind in ("record", *PATH_KINDS):
                for record in self._index.meant_by(Citation(path, reference)):
                    yield record, reference.span.line

    @cached_property
    def _removed(self) -> dict[str, RemovedPath]:
        """What became of each path that any record names, and that the repository had but has no more."""
        named = {path for record in self._survey.records for path in self._paths_in(record)}
        missing = {path for path in named if not self._survey.tree.exists(path)}
        if not missing:
            return {}
        removed = RemovedPaths(self._survey.history, set(map(posixpath.basename, missing)), [])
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
            try:
                references = list(find_references(parse(self._survey.tree.read(record.path))))
            except Unreadable:
                references = []
            self._references_by_path[record.path] = references
        in_file = self._references_by_path[record.path]
        if not record.entry:
            return in_file
        return [reference for reference in in_file if reference.span.line in record.entry.lines]


def _from_the_root(reference: Reference, folder: str) -> str:
    is_relative = reference.kind == "link" or reference.target.startswith("../")
    return posixpath.normpath(posixpath.join(folder if is_relative else "", reference.target)).lstrip("/")
