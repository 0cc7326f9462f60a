"""Two ADRs with the same number, or a superseded ADR whose status still says that it is in force.

Two branches that each add "the next number" merge without a conflict, and a
rule that cites the number then means either record:

    docs/adr/0012-use-a-queue.md
    docs/adr/0012-keep-one-region.md

Give the newer one the next free number.

It is easy to forget to update a superseded record, and an agent that opens it
will follow it:

    0003-send-mail-inline.md    Status: Accepted
    0008-mail-queue.md          Supersedes ADR-0003

hygiene treats such a record as retired. Say so in its file with `hygiene
retire 3 --superseded-by 8`. If only a part of it is replaced, write that in
the newer record: "Supersedes ADR-0003 in part".

This check also reports a swept record that was renewed by hand or on another
branch, and is still in the agents' ignore files. `hygiene sweep` removes it.
"""

from collections import defaultdict
from collections.abc import Iterator

from hygiene.checks.finding import Finding
from hygiene.documents.fingerprint import fingerprint
from hygiene.documents.span import Span
from hygiene.records import names
from hygiene.records.model import Record
from hygiene.records.succession import plain_id, series_of
from hygiene.repo.hiding import Hidden
from hygiene.survey.model import Survey
from hygiene.terminal import one_line, shell_word


def check(survey: Survey) -> Iterator[Finding]:
    yield from _shared_numbers(survey)
    yield from _superseded(survey)
    yield from _hidden_in_force(survey)


def _shared_numbers(survey: Survey) -> Iterator[Finding]:
    """A finding on each record whose number another has, so that either one's change is told of it."""
    by_number: dict[tuple[str, str], list[Record]] = defaultdict(list)
    for record in survey.whole.records:
        if number := _serial_number(record):
            by_number[series_of(record), number].append(record)
    for record in survey.records:
        namesakes = by_number.get((series_of(record), _serial_number(record)), [])
        if other := next((other for other in namesakes if _are_rivals(record, other)), None):
            message = f"number {record.id} also belongs to {other.address}"
            remedy = "give the newer record the next free number, and fix what cites it"
            yield _finding(record, message, f"number {record.id} {record.title}", remedy)


def _serial_number(record: Record) -> str:
    """The number that should be the record's alone, or "". `invalid` looks after the ids of our own format."""
    if record.native:
        return ""
    if record.entry:
        return plain_id(record.id)
    return names.serial_number(record.path)


def _are_rivals(record: Record, other: Record) -> bool:
    """Whether two records with one number are two decisions, and not one with its translation or its appendix."""
    if record.entry:
        return record.address != other.address
    return not names.are_companions(record.path, other.path)


def _superseded(survey: Survey) -> Iterator[Finding]:
    for record in survey.records:
        if successor := survey.successors.get(record.address):
            own_word = "it is still a proposal" if record.status == "proposed" else "its own status does not"
            message = f'{successor.address} says that it supersedes "{one_line(record.title, 60)}", but {own_word}'
            retire = f"hygiene retire {shell_word(record.address)} --superseded-by {shell_word(successor.address)}"
            in_part = f'if only a part is replaced, add "in part" in {successor.path}'
            yield _finding(record, message, f"superseded {record.title}", f"if that is right: {retire}", in_part)


def _hidden_in_force(survey: Survey) -> Iterator[Finding]:
    served = [item.record for item in survey.record_items if item.served]
    if not served:
        return
    hidden = Hidden(survey.tree)
    for record in served:
        if hidden.from_some(record.path):
            message = f'"{one_line(record.title, 60)}" is in force again, but still hidden from agents'
            yield _finding(record, message, f"hidden {record.title}", "take it off the ignore lists: hygiene sweep")


def _finding(record: Record, message: str, identity: str, *remedies: str) -> Finding:
    return Finding("record-conflict", record.path, Span.at(record.line), message, fingerprint(identity), remedies)
