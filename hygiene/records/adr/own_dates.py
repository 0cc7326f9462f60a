"""Which of an ADR's dates are about the record itself, and not about its subject."""

import re

from hygiene.documents.dates import DateMatch
from hygiene.languages.folding import squash
from hygiene.records.adr.fields import Field
from hygiene.records.adr.labels import LEASES, UNSURE
from hygiene.records.adr.outline import Outline
from hygiene.records.adr.unsectioned import argument_lines
from hygiene.records.adr.values import dates_in, has_letters

SHORT_LINE = 40
_CLOSING_LINES = 8
_CONCLUDING = ("decision", "reason", "consequences")
_BULLET = re.compile(r"\s*[-*+] ")


def is_own(field: Field, outline: Outline) -> bool:
    """Whether a field is about the record. Far from its head, "Date" or "Expires" may be about a certificate."""
    if field.zone in ("head", "foot", "history"):
        return True
    if field.form == "column" or squash(field.label) == "update":
        return False
    if field.zone == "links" or field.meaning in ("reviewed", "review_by", "review"):
        return True
    return _signs_off(field, outline)


def _signs_off(field: Field, outline: Outline) -> bool:
    """Whether a field dates the record from its last lines, and not merely the last sub-section."""
    closing = outline.closing
    if field.line_index not in range(max(closing.heading, closing.body.stop - _CLOSING_LINES), closing.body.stop):
        return False
    if field.meaning == "updated":
        return True
    if closing.level > 2:
        return False
    is_bullet = _BULLET.match(outline.lines[field.line_index])
    return field.meaning == "date" or (field.meaning == "expires" and field.form == "line" and not is_bullet)


def is_introduced(field: Field, outline: Outline, fields: list[Field]) -> bool:
    """Whether a field is part of what the prose is showing: it follows "Send this header:", or is in a table of data.

    Beside the record's status or date, it is the record's own all the same.
    """
    if field.form in ("key", "below"):
        return False
    first = last = field.line_index
    while outline.line(first - 1).strip() and not outline.is_heading(first - 1):
        first -= 1
    while outline.line(last + 1).strip() and not outline.is_heading(last + 1):
        last += 1
    if any(other.meaning in ("status", "date") and first <= other.line_index <= last for other in fields):
        return False
    # An expiry may sign off the decision, but not its context or an appendix.
    if field.zone == "body" and outline.section_at(field.line_index).meaning not in _CONCLUDING:
        return True
    if _is_among_data(field, range(first, last + 1), outline, fields):
        return True
    labelled = {other.line_index for other in fields}
    above = [index for index in range(max(first - 2, 0), field.line_index) if outline.lines[index].strip()]
    sentences = [outline.lines[index] for index in above if index not in labelled and not outline.is_heading(index)]
    if field.form == "row" and first > 2 and any(has_letters(line) and "|" not in line for line in sentences):
        return True
    return any(line.rstrip(" *_").endswith((":", "：")) and len(line.split()) > 2 for line in sentences)


def _is_among_data(field: Field, block: range, outline: Outline, fields: list[Field]) -> bool:
    """Whether a field is an item of a list within the argument, and no other item there is a field of the record."""
    items = [index for index in block if _BULLET.match(outline.lines[index])]
    if field.line_index not in items or len(items) < 2 or items[0] not in argument_lines(outline, fields)[1:]:
        return False
    return not any(other.line_index in items and other.meaning not in (*LEASES, UNSURE) for other in fields)


def dated_lines(outline: Outline, labelled_lines: set[int]) -> list[str]:
    """The lines with no label that may date the record: a date alone below the title, and a changelog's entries."""
    below_title = outline.title.body[:4] if outline.title else range(0)
    unlabelled = [outline.lines[index] for index in below_title if index not in labelled_lines]
    return [line for line in unlabelled if _is_only_a_date(line)] + _changelog_entries(outline, labelled_lines)


def _is_only_a_date(line: str) -> bool:
    """Whether the line is a date, perhaps after a version as in an AsciiDoc header."""
    dates = dates_in(line, None) if len(line) < SHORT_LINE else []
    if not dates:
        return False
    rest = line[: dates[0].start] + line[dates[0].end :]
    return bool(re.fullmatch(r"(?:v[\d.]+)?[\W_]*", rest))


def _changelog_entries(outline: Outline, labelled_lines: set[int]) -> list[str]:
    """The changelog's dated headings if it has them, else its lines that have a number and continue no other."""
    lines = outline.lines
    unlabelled = sorted(outline.in_zone("history") - labelled_lines)
    numbered = [index for index in unlabelled if re.search(r"\d", lines[index][:200])]
    headings = [index for index in numbered if outline.is_heading(index) and dates_in(lines[index], None)]
    entries = (lines[index] for index in headings or numbered)
    return [entry for entry in entries if not re.match(r" +\w", entry)]


def dates_the_entry(line: str, found: DateMatch) -> bool:
    """Whether the date opens or ends an entry. One in the middle is more likely that of a release or a plan."""
    words_before = re.findall(r"[^\W\d_]{2,}", line[: found.start])
    return len(words_before) <= 1 or not re.match(r"\s*\w", line[found.end :])
