"""Evidence from the records that came after one and cite it, above all those that say they change it."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from hygiene.documents.blocks import Block, Document
from hygiene.documents.span import Span
from hygiene.languages import vocabulary
from hygiene.languages.folding import fold
from hygiene.records.model import Record
from hygiene.references.model import Reference
from hygiene.reports.case.model import Exhibit, Location
from hygiene.terminal import shortened

MAX_LATER_RECORDS = 3
_QUOTED_WIDTH = 160
# A verb and what it governs: at most "supersedes the choice of engine in ADR-7", and never past a full stop.
_OBJECT = re.compile(r"(?:\S*[^\s.;]\s+){0,6}\S+")
_VERBS = ("labels.supersedes", "records.amends")


class CrossReference(NamedTuple):
    """A place where one record cites another."""

    record: Record  # that cites
    line: int
    change: str  # its words from the verb on, if it says there that it amends or supersedes the other


def mention_in(record: Record, document: Document, reference: Reference) -> CrossReference:
    """Return a record's reference to another as a mention."""
    line = reference.span.line
    block = next((block for block in document.blocks if block.line <= line <= block.last_line), None)
    return CrossReference(record, line, _change_stated(block, reference.span) if block else "")


def _change_stated(block: Block, citation: Span) -> str:
    """Return a block's words from "amends" or the like, if that verb governs the citation."""
    folded = fold(block.inline.text)
    verbs = [verb for key in _VERBS for verb in vocabulary.pattern(key).finditer(folded)]
    for verb in verbs:
        is_field = folded[verb.end() :].startswith(":")
        words = _rest_of_line(block, verb.start()) if is_field else block.inline.text[verb.start() :]
        governed = _OBJECT.match(words)
        span = block.span(verb.start(), verb.start() + (governed.end() if governed else 0))
        word_before = "".join(folded[: verb.start()].split()[-1:])
        is_denied = vocabulary.pattern("records.unreal").fullmatch(word_before)
        if not is_denied and (span.line, span.column) <= citation[:2] < (span.end_line, span.end_column):
            return shortened(words, _QUOTED_WIDTH)
    return ""


def _rest_of_line(block: Block, start: int) -> str:
    """Return a block's plain words from an offset to the end of that line of its file."""
    text = block.inline.text
    line = block.span(start, start + 1).line
    on_later_lines = (index for index in range(start, len(text)) if block.span(index, index + 1).line > line)
    return text[start : next(on_later_lines, None)].rstrip()


def later_mentions(mentions: Sequence[CrossReference], since: date | None) -> list[CrossReference]:
    """Return the most telling mention by each record in force that is younger, the oldest record first."""
    by_record: dict[Record, CrossReference] = {}
    for mention in sorted(mentions, key=lambda mention: (bool(mention.change), len(mention.change))):
        day = mention.record.date
        # What changes a record is younger than it, even on the same day.
        is_later = bool(since and day and (day >= since if mention.change else day > since))
        if is_later and mention.record.status == "active":
            by_record[mention.record] = mention
    return sorted(by_record.values(), key=lambda mention: (mention.record.date, mention.record.id))


def evidence_on_later_records(mentions: Sequence[CrossReference]) -> Iterator[Exhibit]:
    """Yield what later records say that they change; or, if none does, the youngest that cite it."""
    changing = [mention for mention in mentions if mention.change]
    for record, line, change in changing[-MAX_LATER_RECORDS:]:
        yield Exhibit(f'{_named(record)} says "{change}"', (Location(record.path, line),))
    if not changing:
        for record, line, _ in mentions[-MAX_LATER_RECORDS:]:
            yield Exhibit(f"{_named(record)} cites it", (Location(record.path, line),))


def _named(record: Record) -> str:
    return f"The later record `{record.id}` ({record.date}, {shortened(record.title, 80)})"
