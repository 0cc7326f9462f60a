"""An ADR in whatever layout its team chose, put together from its fields and sections."""

from functools import cached_property

from hygiene.documents.dates import DayOrder
from hygiene.documents.frontmatter import FrontMatter
from hygiene.languages import vocabulary
from hygiene.languages.folding import fold
from hygiene.records import names
from hygiene.records.adr.fields import Field, read_fields
from hygiene.records.adr.labels import ARGUMENT
from hygiene.records.adr.outline import Outline, Section
from hygiene.records.adr.prose import bullets, summary
from hygiene.records.adr.status import find_status_field, read_status, status_word
from hygiene.records.adr.timeline import Timeline
from hygiene.records.adr.values import LONGEST_VALUE, plain
from hygiene.records.model import ENDED, Record

# How many lines on each side of a status may be of the same header.
_HEADER_ABOVE = 6
_HEADER_BELOW = 7


class Adr:
    """One reading of a file, which also knows where each thing stands, for the edits."""

    def __init__(self, path: str, lines: list[str], front: FrontMatter, order: DayOrder | None) -> None:
        """`order` is the habit of the record's folder, if that is known. Raises Unreadable past a limit."""
        self.path = path
        self.front = front
        self.order = order
        self.outline = Outline(path, lines, front.end)
        self.fields = read_fields(front, self.outline)
        header = _stray_header(self.outline, self.fields)
        if header:
            self.outline.set_zone(header.start, header.stop, "head")
            self.fields = read_fields(front, self.outline)
        self.status_field = find_status_field(self.outline, self.fields)
        self.title, self.title_line = _title(self.outline.title, front)

    @cached_property
    def parts(self) -> set[str]:
        """The parts of an argument that it has, as sections or as labelled paragraphs."""
        meanings = {section.meaning for section in self.outline.sections}
        meanings |= {field.meaning for field in self.fields if field.form == "line"}
        return meanings.intersection(ARGUMENT)

    @cached_property
    def timeline(self) -> Timeline:
        """Its dates. If they show their writer's order of day and month, that outranks the folder's."""
        timeline = Timeline(self.outline, self.fields, self.order)
        shown = {found.order for found in timeline.dates_seen if found.order}
        needs_order = any(found.ambiguous for found in timeline.dates_seen)
        if needs_order and len(shown) == 1 and self.order not in shown:
            return Timeline(self.outline, self.fields, shown.pop())
        return timeline

    def own_fields(self, meaning: str) -> list[Field]:
        """The fields of this meaning in the record's head or foot."""
        return [field for field in self.fields if field.meaning == meaning and field.zone in ("head", "foot")]

    def record(self) -> Record:
        timeline = self.timeline
        status, successor = read_status(self.outline, self.fields, self.status_field, self.title)
        condition = plain(timeline.conditions[0]) if timeline.conditions else ""
        return Record(
            path=self.path,
            native=False,
            id=names.number(self.path, self.title) or names.stem(self.path),
            title=names.bare_title(self.title, self.path),
            line=self.title_line,
            status=status,
            date=max(timeline.days, default=None),
            leases=tuple(timeline.leases()),
            decision=self._summary("decision"),
            reason=self._summary("reason") or self._summary("context"),
            revisit_when=self._summary("revisit_when") or condition,
            owner=self._value("owner"),
            evidence=(*self.front.items("evidence"), *bullets(self.outline, "evidence")),
            tags=self._tags(),
            superseded_by=successor,
            problems=() if status in ENDED else (*self.outline.problems, *timeline.problems()),
            day_orders=tuple(found.order for found in timeline.dates_seen if found.order),
            needs_day_order=any(found.ambiguous for found in timeline.dates_seen),
            named_date=names.date_in_name(self.path),
        )

    def _summary(self, meaning: str) -> str:
        return summary(self.outline, self.fields, meaning)

    def _value(self, meaning: str) -> str:
        """The plain text of its first field with this meaning, or "" for a value such as "n/a"."""
        fields = self.own_fields(meaning)
        if not fields:
            return ""
        value = plain(fields[0].value).strip("`\"'")
        return "" if vocabulary.pattern("records.nothing").fullmatch(fold(value)) else value

    def _tags(self) -> tuple[str, ...]:
        tags = (tag.strip("[]`# ") for tag in self._value("tags").split(","))
        return tuple(tag for tag in tags if tag)


def _stray_header(outline: Outline, fields: list[Field]) -> range | None:
    """The lines around a status that stands below a subtitle or at the end. Several statuses there are of options."""
    statuses = [field for field in fields if field.meaning == "status" and status_word(field.value)]
    if len(statuses) != 1 or statuses[0].zone not in ("body", "links"):
        return None
    index = statuses[0].line_index
    section = outline.section_at(index)
    is_early = not outline.argues_before(section.heading)
    is_last = section is outline.sections[-1] and section.level <= 2
    if not (is_early or is_last or section.meaning in ("decision", "links", "status")):
        return None
    return range(max(index - _HEADER_ABOVE, section.heading), min(index + _HEADER_BELOW + 1, section.body.stop))


def _title(heading: Section | None, front: FrontMatter) -> tuple[str, int]:
    """The title as written, and its line. A key outranks a lesser heading, and one that a site's template fills in."""
    key = front.get("title")
    if heading and (heading.level == 1 or not key):
        is_filled_in = "<%" in heading.title or "{{" in heading.title
        if not is_filled_in:
            return plain(heading.title[:LONGEST_VALUE]), heading.heading + 1
    if key and key.text:
        return key.text[:LONGEST_VALUE], key.line
    return "", 1
