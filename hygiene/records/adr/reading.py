"""An ADR in whatever layout its team chose, put together from its fields and sections."""

import re
from functools import cached_property

from hygiene.documents import vocabulary
from hygiene.documents.dates import DayOrder, find_dates
from hygiene.documents.frontmatter import FrontMatter
from hygiene.records import names
from hygiene.records.adr.fields import read_fields
from hygiene.records.adr.labels import Field
from hygiene.records.adr.markup import LONGEST_VALUE, plain
from hygiene.records.adr.outline import ARGUMENT, Outline
from hygiene.records.adr.prose import listed, summary
from hygiene.records.adr.standing import declared_end, find_standing
from hygiene.records.adr.status import status_of, title_status
from hygiene.records.adr.successor import find_successor, mentioned_successor
from hygiene.records.adr.timeline import Timeline
from hygiene.records.model import Record, Status


class Adr:
    """One reading of the file, which also knows where each thing stands, for the edits."""

    def __init__(self, path: str, lines: list[str], front: FrontMatter, order: DayOrder | None) -> None:
        self.path, self.front, self.order = path, front, order
        self.outline = Outline(path, lines, front.end)
        self.fields = read_fields(front, self.outline)
        self._adopt_stray_header()
        self.standing = find_standing(self.outline, self.fields)
        # The parts of an argument that it has, as sections or as labelled paragraphs.
        self.meanings = {section.meaning for section in self.outline.sections}
        self.meanings |= {field.meaning for field in self.fields if field.meaning in ARGUMENT and field.form == "line"}

    def _adopt_stray_header(self) -> None:
        """The fields may stand below a subtitle or at the end. Several statuses there belong to options, though."""
        stated = [field for field in self.fields if field.meaning == "status" and status_of(field.value)]
        if len(stated) != 1 or stated[0].zone not in ("body", "links"):
            return
        index, sections = stated[0].line_index, self.outline.sections
        section = self.outline.section_at(index)
        early = not any(other.meaning in ARGUMENT for other in sections if other.heading < section.heading)
        if (
            early
            or section.meaning in ("decision", "links", "status")
            or (section is sections[-1] and section.level < 3)
        ):
            first, last = max(index - 6, section.heading), min(index + 8, section.body.stop)
            self.outline.zones[first:last] = ["head"] * (last - first)
            self.fields = read_fields(self.front, self.outline)

    @cached_property
    def timeline(self) -> Timeline:
        timeline = Timeline(self.outline, self.fields, self.order)
        shown = {written.shows for written in timeline.seen if written.shows}
        # Its own dates show its writer's habit better than the folder's do.
        if len(shown) == 1 and self.order not in shown and any(written.two_ways for written in timeline.seen):
            return Timeline(self.outline, self.fields, shown.pop())
        return timeline

    @cached_property
    def heading(self) -> tuple[str, int]:
        """The title as written, and its line."""
        section, key = self.outline.title(), self.front.get("title")
        if section and "<%" not in section.title and "{{" not in section.title and (section.level == 1 or not key):
            return plain(section.title[:LONGEST_VALUE]), section.heading + 1
        return (key.text[:LONGEST_VALUE], key.line) if key and key.text else ("", 1)

    def own(self, meaning: str) -> list[Field]:
        return [field for field in self.fields if field.meaning == meaning and field.zone in ("head", "foot")]

    def record(self) -> Record:
        heading, line = self.heading
        outline, fields, timeline = self.outline, self.fields, self.timeline
        successor = find_successor(outline, fields)
        status = self._status(successor)
        if status == "retired":
            successor = successor or mentioned_successor(outline, fields, self.standing)
        name = names.stem(self.path)
        in_name = find_dates(re.sub(r"[-_](?=\D)", " ", name)) if re.search(r"20\d\d-?[01]\d", name) else []
        return Record(
            path=self.path,
            native=False,
            id=names.number(self.path, heading) or name,
            title=names.bare_title(heading, self.path),
            line=line,
            status=status,
            date=max(timeline.days, default=None),
            leases=tuple(timeline.leases()),
            decision=summary(outline, fields, "decision"),
            reason=summary(outline, fields, "reason") or summary(outline, fields, "context"),
            revisit_when=summary(outline, fields, "revisit_when") or plain(" ".join(timeline.conditions[:1])),
            owner=self._value("owner"),
            evidence=(*self.front.items("evidence"), *listed(outline, "evidence")),
            tags=tuple(filter(None, (tag.strip("[]`# ") for tag in self._value("tags").split(",")))),
            superseded_by=successor if status == "retired" else "",
            problems=() if status in ("retired", "rejected") else tuple(timeline.problems()),
            day_orders=tuple(written.shows for written in timeline.seen if written.shows),
            needs_day_order=any(written.two_ways for written in timeline.seen),
            named_date=in_name[0].first if in_name else None,
        )

    def _status(self, successor: str) -> Status | None:
        stated = self.standing.word.status if self.standing else None
        if stated in ("retired", "rejected"):
            return stated
        return "retired" if successor else title_status(self.heading[0]) or declared_end(self.outline) or stated

    def _value(self, meaning: str) -> str:
        value = next((plain(field.value).strip("`\"'") for field in self.own(meaning)), "")
        return "" if value and vocabulary.pattern("records.nothing").fullmatch(vocabulary.fold(value)) else value
