"""A record that is relied on, though it is retired or has expired."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from hygiene.checks.finding import Finding
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.wording import Wording, Wordings
from hygiene.records.model import Record
from hygiene.survey.items import RecordItem
from hygiene.survey.model import Survey
from hygiene.terminal import one_line, shell_word


def check_records(survey: Survey, citations: list[Citation], wordings: Wordings) -> Iterator[Finding]:
    """Yield one finding for each passage that relies on a record that has ended."""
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
        has_ended = all(meant.status == "retired" or meant.path in expired for meant in records)
        if not has_ended or (passage, record) in reported:
            continue
        successor = index.successor_of(record)
        if successor in cited_in_passage[passage] or not _is_relied_on(citation, wordings.of(citation)):
            continue
        reported.add((passage, record))
        if record.path in expired:
            yield _expired_finding(citation, expired[record.path], survey)
        else:
            yield _retired_finding(citation, record, successor)


def _passage(citation: Citation) -> tuple[str, int]:
    return citation.path, citation.reference.first_line


def _expired_items(survey: Survey, records: Iterable[Record]) -> dict[str, RecordItem]:
    """Return, by path, the items of those records that have expired."""
    # Only one with a lease can have expired; judging the others would ask git for their age.
    leased = {record.path for record in records if record.leases}
    if not leased:
        return {}
    return {item.path: item for item in survey.whole.narrowed(leased).record_items if item.state == "expired"}


def _is_relied_on(citation: Citation, wording: Wording) -> bool:
    """Return whether a record is cited as being in force, and not in a diagram, as an example or as history."""
    if citation.reference.kind == "entry" or wording.is_example() or wording.is_history():
        return False
    return not (wording.in_sentence("gone") or wording.in_sentence("ended") or wording.above("history"))


def _retired_finding(citation: Citation, record: Record, successor: Record | None) -> Finding:
    instead = successor.path if successor else one_line(record.superseded_by, 80)
    if instead:
        status, remedy = f"superseded by {instead}", f"check the rule against {instead}, and cite that"
    else:
        status, remedy = "retired", "drop the rule if it ended with the record"
    message = f"this relies on {record.path}, which is {status}"
    return citation.finding(message, remedy, 'to cite it as history, say so: "formerly ..."')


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
        self._by_path = {record.path: record for record in records}
        self._by_name: dict[str, list[Record]] = {}
        self._by_number: dict[str, list[Record]] = {}
        for record in records:
            self._by_name.setdefault(posixpath.basename(record.path), []).append(record)
            if number := _number(record.id):
                self._by_number.setdefault(number, []).append(record)

    def meant_by(self, citation: Citation) -> list[Record]:
        """Return every record that a citation could mean."""
        if citation.reference.kind == "record":
            return self._cited_by_number(citation)
        return self._cited_by_path(citation)

    def successor_of(self, record: Record) -> Record | None:
        """Return the record that supersedes another, which names it by a link or by its number in the same folder."""
        folder = posixpath.dirname(record.path)
        if linked := self._by_path.get(posixpath.normpath(posixpath.join(folder, record.superseded_by))):
            return linked
        numbered = self._by_number.get(_number(record.superseded_by), [])
        return next((other for other in numbered if posixpath.dirname(other.path) == folder), None)

    def _cited_by_number(self, citation: Citation) -> list[Record]:
        numbered = self._by_number.get(_number(citation.reference.detail), [])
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


def _number(text: str) -> str:
    """Return the number in an id such as ADR-0007, without its zeros; "" if the text is anything else."""
    match = re.fullmatch(r"(?i:adr)?[-_ #]*0*(\d{1,9})", text)
    return match[1] if match else ""
