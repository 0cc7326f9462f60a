"""A record that is relied on, though it is retired or has expired."""

import posixpath
import re
from collections.abc import Iterator

from hygiene.checks.finding import Finding
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.wording import Wordings
from hygiene.records.model import Record
from hygiene.survey.model import Item, Survey
from hygiene.terminal import one_line, shell_word


def check_records(survey: Survey, citations: list[Citation], wordings: Wordings) -> Iterator[Finding]:
    index = _Index(survey.whole.records)
    cited = {citation: records for citation in citations if (records := index.meant_by(citation))}
    # Only one with a lease can have expired; judging the others would ask git for their age.
    leased = {record.path for records in cited.values() for record in records if record.leases}
    items = survey.whole.narrowed(leased).items if leased else []
    expired = {item.path: item for item in items if item.state == "expired"}
    passages: dict[tuple[str, int], set[Record]] = {}
    for citation, records in cited.items():
        passages.setdefault((citation.path, citation.reference.first_line), set()).update(records)
    told = set()
    for citation, records in cited.items():
        record, passage = records[0], (citation.path, citation.reference.first_line)
        # Folders repeat numbers, so a number is stale only if all that it could mean are.
        if (passage, record) in told or not all(one.status == "retired" or one.path in expired for one in records):
            continue
        successor, wording = index.successor_of(record), wordings.of(citation)
        as_history = wording.in_sentence("gone") or wording.in_sentence("ended") or wording.above("history")
        if as_history or wording.is_history() or successor in passages[passage]:
            continue
        if citation.reference.kind != "entry" and not wording.is_example():
            told.add((passage, record))
            yield (
                _expired(citation, expired[record.path], survey)
                if record.path in expired
                else _retired(citation, record, successor)
            )


def _retired(citation: Citation, record: Record, successor: Record | None) -> Finding:
    instead = successor.path if successor else one_line(record.superseded_by, 80)
    message = f"this relies on {record.path}, which is {f'superseded by {instead}' if instead else 'retired'}"
    remedy = (
        f"check the rule against {instead}, and cite that" if instead else "drop the rule if it ended with the record"
    )
    return citation.finding(message, remedy, 'to cite it as history, say so: "formerly ..."')


def _expired(citation: Citation, item: Item, survey: Survey) -> Finding:
    """It repeats only what the citation says, since a record's title and file name are to stay out of sight."""
    when = f"expired on {item.verdict.last_day}" if item.verdict.ended and not item.verdict.met else "has ended"
    finding = citation.finding(
        f"this relies on {citation.reference.target}, which {when}",
        f"if the record still holds: hygiene renew {shell_word(item.id)}",
        "if not, drop the rule or cite what took its place",
    )
    return finding._replace(timed=True, level="notice" if survey.is_swept(item) else "")


class _Index:
    def __init__(self, records: list[Record]) -> None:
        self.by_path = {record.path: record for record in records}
        self.by_name: dict[str, list[Record]] = {}
        self.by_number: dict[str, list[Record]] = {}
        for record in records:
            self.by_name.setdefault(posixpath.basename(record.path), []).append(record)
            if number := _number(record.id):
                self.by_number.setdefault(number, []).append(record)

    def meant_by(self, citation: Citation) -> list[Record]:
        kind, target, _, number, *_ = citation.reference
        if kind == "record":
            numbered = self.by_number.get(_number(number), [])
            # "ADR-7" means a record of ours only where the repository keeps no ADRs.
            plain_adrs = target.upper().startswith("ADR") and any(not one.native for one in self.by_path.values())
            return [record for record in numbered if not (plain_adrs and record.native)]
        named = self.by_name.get(target.rpartition("/")[2], [])
        exact = [self.by_path[place] for place in citation.places() if place in self.by_path] if named else []
        return exact[:1] or [record for record in named if f"/{record.path}".endswith(f"/{citation.tail()}")]

    def successor_of(self, record: Record) -> Record | None:
        folder = posixpath.dirname(record.path)
        linked = self.by_path.get(posixpath.normpath(posixpath.join(folder, record.superseded_by)))
        numbered = self.by_number.get(_number(record.superseded_by), [])
        return linked or next((one for one in numbered if posixpath.dirname(one.path) == folder), None)


def _number(text: str) -> str:
    match = re.fullmatch(r"(?i:adr)?[-_ #]*0*(\d{1,9})", text)
    return match[1] if match else ""
