"""Which of an ADR's dates are its own, rather than its subject's, judged by where they stand."""

import re

from hygiene.documents import vocabulary
from hygiene.documents.dates import Written
from hygiene.records.adr.labels import Field
from hygiene.records.adr.markup import dates_in
from hygiene.records.adr.outline import Outline


def is_own(field: Field, outline: Outline) -> bool:
    """Far from the record's head, "Date" or "Expires" may be about a release or a certificate."""
    if field.zone in ("head", "foot", "history"):
        return True
    if field.form == "column" or vocabulary.squash(field.label) == "update":
        return False
    if field.zone == "links" or field.meaning in ("reviewed", "review_by", "review"):
        return True
    closing = outline.closing
    at_the_end = field.line_index in range(max(closing.heading, closing.body.stop - 8), closing.body.stop)
    if field.meaning == "expires":
        return at_the_end and closing.level < 3 and not re.match(r"\s*[-*+] ", outline.lines[field.line_index])
    return at_the_end and (field.meaning == "updated" or (field.meaning == "date" and closing.level < 3))


def dated_lines(outline: Outline, labelled: set[int]) -> list[str]:
    """A date alone below the title, and the entries of a changelog."""
    title = outline.title()
    below_title = [outline.lines[index] for index in (title.body[:4] if title else ()) if index not in labelled]
    alone = [line for line in below_title if _is_only_a_date(line)]
    return alone + (_history(outline, labelled) if "history" in outline.zones else [])


def _is_only_a_date(line: str) -> bool:
    """An AsciiDoc header may put a version before it."""
    dates = dates_in(line, None) if len(line) < 40 else []
    return bool(dates and re.fullmatch(r"(?:v[\d.]+)?[\W_]*", line[: dates[0].start] + line[dates[0].end :]))


def _history(outline: Outline, labelled: set[int]) -> list[str]:
    """The dated headings if it has them, else the lines that do not continue another."""
    indexes = [index for index, zone in enumerate(outline.zones) if zone == "history" and index not in labelled]
    dated = [index for index in indexes if any(map(str.isdigit, outline.lines[index][:200]))]
    headings = [index for index in dated if outline.section_at(index).heading == index]
    chosen = [index for index in headings if dates_in(outline.lines[index], None)] or dated
    return [outline.lines[index] for index in chosen if not re.match(r" +\w", outline.lines[index])]


def dates_the_entry(line: str, written: Written) -> bool:
    """A date in the middle of an entry is more likely that of a release or a plan."""
    opens = len(re.findall(r"[^\W\d_]{2,}", line[: written.start])) <= 1
    return opens or not re.match(r"\s*\w", line[written.end :])
