"""A record that is relied on, though it is retired or has expired."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from hygiene.checks.finding import Cause, Finding
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.statements import Statements
from hygiene.checks.stale.wording import Wording
from hygiene.records.model import Record
from hygiene.records.succession import RecordNames, plain_id
from hygiene.survey.items import RecordItem
from hygiene.survey.model import Survey
from hygiene.terminal import one_line, shell_word


def check_records(statements: Statements, citations: list[Citation]) -> Iterator[Finding]:
    """Yield one finding for each passage that relies on a record that has ended."""
    survey = statements.survey
    index = RecordIndex(survey.whole.records)
    cited = {citation: records for citation in citations if (records := index.meant_by(citation))}
    expired = _expired_items(survey, chain.from_iterable(cited.values()))
    cited_in_passage = defaultdict(set)
    for citation, records in cited.items():
        cited_in_passage[_passage(citation)].update(records)

    reported = set()
    for citation, records in cited.items():
        record, passage = records[0], _passage(citation)
        # Folders repeat numbers, so a number is stale only if all that it could mean are.
        has_ended = all(_is_retired(meant, survey) or meant.address in expired for meant in records)
        # A log that agents load names its own entries, and relies on none.
        if not has_ended or record.path == citation.path or (passage, record) in reported:
            continue
        successor = survey.successors.get(record.address) or index.names.meant_by(record, record.superseded_by)
        if successor in cited_in_passage[passage] or not is_relied_on(citation, statements.wording(citation)):
            continue
        reported.add((passage, record))
        if record.address in expired:
            yield _expired_finding(citation, expired[record.address], survey)
        else:
            yield _retired_finding(citation, record, successor)


def _is_retired(record: Record, survey: Survey) -> bool:
    return record.status == "retired" or record.address in survey.successors


def _passage(citation: Citation) -> tuple[str, int]:
    return citation.path, citation.reference.first_line


def _expired_items(survey: Survey, records: Iterable[Record]) -> dict[str, RecordItem]:
    """Return, by address, the items of those records that have expired."""
    # Only one with a lease can have expired; judging the others would ask git for their age.
    leased = {record.path for record in records if record.leases}
    if not leased:
        return {}
    items = survey.whole.narrowed(leased).record_items
    return {item.record.address: item for item in items if item.state == "expired"}


def is_relied_on(citation: Citation, wording: Wording) -> bool:
    """Return whether a record is cited as being in force, and not in a diagram, as an example or as history."""
    if citation.reference.kind == "entry" or wording.is_example() or wording.is_history():
        return False
    return not (wording.in_sentence("gone") or wording.in_sentence("ended") or wording.above("history"))


def _retired_finding(citation: Citation, record: Record, successor: Record | None) -> Finding:
    instead = successor.address if successor else one_line(record.superseded_by, 80)
    if instead:
        status, remedy = f"superseded by {instead}", f"check the rule against {instead}, and cite that"
    else:
        status, remedy = "retired", "drop the rule if it ended with the record"
    message = f"this relies on {record.address}, which is {status}"
    finding = citation.finding(message, remedy, 'to cite it as history, say so: "formerly ..."')
    changed = record if record.status == "retired" or not successor else successor
    return finding._replace(cause=Cause(record.address, changed.path))


def _expired_finding(citation: Citation, item: RecordItem, survey: Survey) -> Finding:
    """Return a finding that repeats only what the citation says: the record's title is to stay out of sight."""
    ended_by_date = item.verdict.ended and not item.verdict.met
    when = f"expired on {item.verdict.last_day}" if ended_by_date else "has ended"
    finding = citation.finding(
        f"this relies on {citation.reference.target}, which {when}",
        f"if the record still holds: hygiene renew {shell_word(item.id)}",
        "if not, drop the rule or cite what took its place",
    )
    return finding._replace(timed=True, level="notice" if survey.is_swept(item) else "")


class RecordIndex:
    """Finds records by path, by file name and by number."""

    def __init__(self, records: Sequence[Record]) -> None:
        self._has_adrs = any(not record.native for record in records)
        self.names = RecordNames(records)
        # To cite a log by its path is to rely on none of its entries in particular.
        self._by_path = {record.path: record for record in records if not record.entry}
        self._by_name: dict[str, list[Record]] = {}
        self._by_number: dict[str, list[Record]] = {}
        for record in records:
            if not record.entry:
                self._by_name.setdefault(posixpath.basename(record.path), []).append(record)
            self._by_number.setdefault(plain_id(record.id), []).append(record)

    def meant_by(self, citation: Citation) -> list[Record]:
        """Return every record that a citation could mean."""
        if citation.reference.kind == "record":
            return self._cited_by_number(citation)
        if citation.reference.kind == "anchor":
            entries = (self.names.at_anchor(log, citation.reference.detail) for log in citation.places())
            return next(filter(None, entries), [])
        return self._cited_by_path(citation)

    def _cited_by_number(self, citation: Citation) -> list[Record]:
        numbered = self._by_number.get(plain_id(citation.reference.detail), [])
        # "ADR-7" means a record in our own format only where the repository keeps no ADRs.
        if self._has_adrs and citation.reference.target.upper().startswith("ADR"):
            return [record for record in numbered if not record.native]
        return numbered

    def _cited_by_path(self, citation: Citation) -> list[Record]:
        namesakes = self._by_name.get(posixpath.basename(citation.reference.target))
        if not namesakes:
            return []
        for place in citation.places():
            if place in self._by_path:
                return [self._by_path[place]]
        return [record for record in namesakes if f"/{record.path}".endswith(f"/{citation.suffix()}")]
