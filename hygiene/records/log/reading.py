"""Says whether a file is a decision log, and reads each of its entries as a record."""

import posixpath
import re
from collections import Counter
from collections.abc import Sequence

from hygiene.documents.dates import DayOrder
from hygiene.documents.frontmatter import read_front_matter
from hygiene.documents.span import Problem
from hygiene.languages import vocabulary
from hygiene.languages.folding import fold
from hygiene.records import locate, names
from hygiene.records.adr.labels import LEASES
from hygiene.records.adr.reading import Adr
from hygiene.records.adr.values import LINK, dates_in, plain
from hygiene.records.log.entries import FoundEntry, LogLayout
from hygiene.records.model import ENDED, INDEX, Entry, Record, RecordFile
from hygiene.terminal import one_line

_PAGE = re.compile(r"(?!\w+://)[^#]+\.(?:md|mdx|rst|adoc)(?:#.*)?")
_MOST_FOLDERS_ABOVE = 2
_MOST_LINES_OF_PREFACE = 5
_LONGEST_TITLE = 70
# A list item, a table's row, or a line that opens with a date, bold type or a label.
_ITEM = re.compile(r"\s*(?:[-*+] |\||\d|\*\*|\w[\w ]{0,20}: )")
_UNDIVIDED = "a decision log whose entries cannot be told apart"
_LEFT_WHOLE = f"{_UNDIVIDED}, so it is left whole and unchecked; give each a heading with an id or a date"


def find_entries(whole: Adr, folders: Sequence[str]) -> list[FoundEntry]:
    """The entries of a log; none if the file is no log. The less its name says, the more its entries must."""
    layout = LogLayout(whole)
    entries = layout.entries()
    if locate.has_waiver_name(whole.path) and not names.is_numbered(whole.path):
        return entries if any(not entry.parts.isdisjoint(LEASES) for entry in entries) else []
    if _is_one_decision(layout, entries):
        return []
    if is_called_log(whole, folders):
        if _is_near_root(whole.path):
            return entries or layout.plain_sections()
        return entries if any(_is_stamped(entry) or _has_id_or_decision(entry) for entry in entries) else []
    if locate.has_log_name(whole.path) or _is_front_page(whole.path, folders):
        return [entry for entry in entries if _stands_out(entry)]
    return entries if _are_adrs_in_one_file(layout, entries) else []


def is_called_log(whole: Adr, folders: Sequence[str]) -> bool:
    """Whether a file's name, place and title say that it holds many decisions."""
    is_titled = bool(vocabulary.pattern("records.logs").search(re.sub("[-_]", " ", fold(whole.title))))
    if locate.place(whole.path, folders) == "records":
        is_general = not names.is_numbered(whole.path) and not names.is_folder_page(whole.path)
        return is_general and is_titled and (locate.has_log_name(whole.path) or not _has_own_status(whole))
    heading = whole.outline.title
    has_title = bool(whole.front.text("title")) or (heading is not None and heading.level == 1)
    # "adrs.md" is as often a guide to writing them.
    is_named = locate.has_log_name(whole.path) and names.stem(whole.path).lower() not in ("adr", "adrs")
    return is_named and (is_titled or not has_title or _is_near_root(whole.path))


def _has_own_status(whole: Adr) -> bool:
    """Whether the file states a status for all of it, and not merely under the heading of some entry."""
    if whole.status_field is None:
        return False
    section = whole.outline.section_at(whole.status_field.field.line_index)
    return section.level <= 1 or (section.level == 2 and bool(section.meaning))


def _is_near_root(path: str) -> bool:
    """Whether a file is among a repository's own papers. Deeper, "decisions.md" may be a manual's page on a feature."""
    return path.count("/") <= _MOST_FOLDERS_ABOVE


def _is_front_page(path: str, folders: Sequence[str]) -> bool:
    """Whether it is the README of a folder of records, and not that of one record's own folder."""
    return names.is_folder_page(path) and locate.place(path, folders) == "records" and not names.is_numbered(path)


def _stands_out(entry: FoundEntry) -> bool:
    """Whether an entry is a decision even on a page that may as well be a guide."""
    if entry.is_told:
        return bool(entry.heading.id) or _is_stamped(entry)
    has_text = not entry.row and len(entry.lines) > 1
    return has_text and bool(entry.heading.id or entry.heading.day) and not entry.heading.is_only_a_day


def _is_stamped(entry: FoundEntry) -> bool:
    return bool(entry.heading.day) or not entry.parts.isdisjoint(("date", "status", *LEASES))


def _has_id_or_decision(entry: FoundEntry) -> bool:
    return bool(entry.heading.id) or "decision" in entry.parts


def _is_one_decision(layout: LogLayout, entries: list[FoundEntry]) -> bool:
    """Whether the file argues one decision, so that its numbered sections are only that decision's points."""
    parts = layout.own_parts
    is_argued = "decision" in parts and not parts.isdisjoint(("context", "consequences"))
    return is_argued and not any("status" in entry.parts and entry.heading.id for entry in entries)


def _are_adrs_in_one_file(layout: LogLayout, entries: list[FoundEntry]) -> bool:
    """Whether a file that nothing calls a log holds several whole decisions, and is none itself."""
    if not layout.own_parts.isdisjoint(("status", "context", "consequences")):
        return False
    sections = [entry for entry in entries if not entry.row]
    whole = [entry for entry in sections if "status" in entry.parts and (entry.heading.id or "decision" in entry.parts)]
    return len(whole) >= 2 and 2 * len(whole) > len(entries)


def without_entries(whole: Adr) -> RecordFile:
    """What to say of a file that is called a log, and in which no entry was found."""
    lines = LogLayout(whole).content()
    links = [line for line in lines if any(_PAGE.fullmatch(link["target"] or "") for link in LINK.finditer(line))]
    items = [line for line in lines if _ITEM.match(line)]
    if links and 2 * len(links) >= len(items or lines):
        return RecordFile(skipped=INDEX)
    if len(items) < 2 and len(lines) <= _MOST_LINES_OF_PREFACE:
        return RecordFile(skipped="a decision log with no entries")
    return RecordFile(skipped=_UNDIVIDED, doubts=(Problem(whole.title_line, _LEFT_WHOLE),))


def lists_a_page(entry: FoundEntry, lines: list[str]) -> bool:
    """Whether an entry only points at a record in another file: its title is a link, or it links to its own number."""
    if entry.row:
        title = entry.row.cell(entry.row.table.id_column) + " " + entry.row.subject
    else:
        title = lines[entry.lines.start]
    titles = [link for link in LINK.finditer(title) if _PAGE.fullmatch(link["target"] or "")]
    own_words = (entry.heading.id, entry.heading.number, entry.heading.title)
    if any(plain(link["label"]) in own_words or entry.heading.title in plain(link["label"]) for link in titles):
        return True
    number = re.sub(r"^\D*0*", "", entry.heading.id or entry.heading.number)
    texts = (_before_succession(lines[index]) for index in entry.lines)
    targets = (link["target"] or "" for text in texts for link in LINK.finditer(text))
    pages = (target.partition("#")[0] for target in targets if _PAGE.fullmatch(target))
    return bool(number) and any(names.number(posixpath.basename(page), "").lstrip("0") == number for page in pages)


def _before_succession(line: str) -> str:
    """The line up to any "superseded by" or "supersedes", after which a link is to another record."""
    phrases = (vocabulary.pattern(key).search(fold(line)) for key in ("labels.superseded_by", "labels.supersedes"))
    return line[: min((phrase.start() for phrase in phrases if phrase), default=None)]


def entry_lines(entry: FoundEntry, lines: list[str]) -> list[str]:
    """An entry as the lines of an ADR."""
    return entry.row.as_adr() if entry.row else lines[entry.lines.start : entry.lines.stop]


def read_entries(whole: Adr, entries: list[FoundEntry]) -> list[Record]:
    """A record for each entry. Raises Unreadable past a limit."""
    numbers = Counter(entry.heading.number for entry in entries)
    ids = Counter(entry.heading.id for entry in entries)
    records = []
    for entry in entries:
        heading = entry.heading
        number = heading.number if numbers[heading.number] == 1 else ""
        # Two entries with one id are a slip, which `record-conflict` reports. More share a tag, such as a milestone.
        own_id = heading.id if ids[heading.id] <= 2 else ""
        record = _read_entry(whole.path, entry, whole.lines, whole.order)
        records.append(record._replace(id=own_id or number or entry.name))
    return records


def dates_outside(whole: Adr, entries: list[FoundEntry]) -> tuple[Problem, ...]:
    """A doubt for each review or expiry that the log gives itself, since only its entries have leases."""
    covered = {index for entry in entries for index in entry.lines}
    # Below the title "Decisions", an ADR's reader sees an argument and no head.
    labelled = (
        field
        for field in whole.fields
        if field.meaning in LEASES
        and (field.zone in ("head", "foot") or whole.outline.section_at(field.line_index).level <= 1)
    )
    outside = [field for field in labelled if field.line_index not in covered and field.form != "column"]
    cause = "this date belongs to no entry of the log, and is not checked; give it to the entries that it is for"
    return tuple(Problem(field.line_index + 1, cause) for field in outside if dates_in(field.value, whole.order))


def _read_entry(path: str, entry: FoundEntry, log: list[str], order: DayOrder | None) -> Record:
    lines = entry_lines(entry, log)
    adr = Adr(path, lines, read_front_matter([""]), order, dated=entry.heading.day)
    record = adr.record()

    def in_log(line: int) -> int:
        return entry.lines.start + (1 if entry.row else line)

    def placed(problems: tuple[Problem, ...]) -> tuple[Problem, ...]:
        return tuple(Problem(in_log(line), cause) for line, cause in problems)

    status = "retired" if entry.heading.is_struck and record.status not in ENDED else record.status
    decision = _decision_of(entry, adr, record)
    return record._replace(
        title=_title_of(entry, decision),
        line=in_log(record.line),
        status=status,
        date=record.date or entry.group_day,
        leases=tuple(lease._replace(line=in_log(lease.line)) for lease in record.leases),
        decision=decision,
        problems=() if status in ENDED else placed(record.problems),
        doubts=() if status in ENDED else placed(record.doubts),
        named_date=None,
        entry=Entry(entry.name, entry.lines.start + 1, entry.lines.stop, is_row=entry.row is not None),
    )


def _title_of(entry: FoundEntry, decision: str) -> str:
    """The heading's words; or the decision's first, if the heading is only an id or a day."""
    heading = entry.heading
    if decision and not entry.row and (heading.title == heading.id or heading.is_only_a_day):
        return one_line(decision.lstrip("-* "), _LONGEST_TITLE)
    return heading.title


def _decision_of(entry: FoundEntry, adr: Adr, record: Record) -> str:
    """What was decided. An entry need not label it: then it is the row's other cells, or the section's first words."""
    if entry.row:
        others = [plain(cell) for cell in entry.row.plain_cells() if cell != entry.row.subject]
        return "; ".join(filter(None, dict.fromkeys((record.decision, *others))))
    return record.decision or adr.opening()
