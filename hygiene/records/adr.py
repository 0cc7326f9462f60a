"""An ADR in whatever layout its team chose, put together from its fields and sections."""

import re
from collections import Counter
from functools import cached_property

from hygiene.documents import vocabulary
from hygiene.documents.dates import DayOrder, find_dates
from hygiene.documents.frontmatter import FrontMatter
from hygiene.records import names
from hygiene.records.fields import Field, body_fields, front_fields, zones
from hygiene.records.markup import plain
from hygiene.records.model import Record, Status
from hygiene.records.outline import read_outline
from hygiene.records.prose import summary
from hygiene.records.status import find_standing, find_successor, reference, status_of, title_status
from hygiene.records.timeline import Timeline


class Adr:
    """One reading of the file, which also knows where each thing stands, for the edits."""

    def __init__(self, path: str, lines: list[str], front: FrontMatter, order: DayOrder | None) -> None:
        self.path, self.front, self.order = path, front, order
        self.outline = read_outline(path, lines, front.end)
        self.zone_of = zones(self.outline)
        self.fields = [*front_fields(front), *body_fields(self.outline, self.zone_of)]
        self._adopt_stray_header()
        self.standing = find_standing(self.outline, self.fields, self.zone_of)
        self.meanings = {section.meaning for section in self.outline.sections}

    def _adopt_stray_header(self) -> None:
        """The fields may stand below a subtitle or a summary. Several statuses there belong to options, though."""
        stated = [field for field in self.fields if field.meaning == "status" and status_of(field.value)]
        if len(stated) != 1 or stated[0].zone not in ("body", "links"):
            return
        place = next(n for n, section in enumerate(self.outline.sections) if stated[0].line_index < section.body.stop)
        section = self.outline.sections[place]
        early = not any(other.meaning in ("context", "decision") for other in self.outline.sections[:place])
        if (
            early
            or section.meaning in ("decision", "links")
            or (section is self.outline.sections[-1]
            and section.level < 3)
        ):
            first, last = max(stated[0].line_index - 6, section.heading), min(stated[0].line_index + 8, section.body.stop)
            self.zone_of[first:last] = ["head"] * (last - first)
            self.fields = [*front_fields(self.front), *body_fields(self.outline, self.zone_of)]

    @cached_property
    def timeline(self) -> Timeline:
        timeline = Timeline(self.outline, self.fields, self.zone_of, self.order)
        shown = Counter(written.shows for written in timeline.seen if written.shows)
        # Its own dates show its writer's habit better than the folder's do.
        if len(shown) == 1 and self.order not in shown and any(written.two_ways for written in timeline.seen):
            return Timeline(self.outline, self.fields, self.zone_of, next(iter(shown)))
        return timeline

    @cached_property
    def heading(self) -> tuple[str, int]:
        """The title as written, and its line."""
        section, key = self.outline.title(), self.front.get("title")
        if section and "<%" not in section.title and "{{" not in section.title and (section.level == 1 or not key):
            return plain(section.title[:500]), section.heading + 1
        return (key.text, key.line) if key and key.text else ("", 1)

    def own(self, meaning: str) -> list[Field]:
        return [field for field in self.fields if field.meaning == meaning and field.zone in ("head", "foot")]

    def record(self) -> Record:
        heading, line = self.heading
        successor = find_successor(self.outline, self.fields, self.zone_of)
        status = self._status(successor)
        history = status in ("retired", "rejected")
        timeline = self.timeline
        in_name = find_dates(re.sub(r"[-_](?=\D)", " ", names.stem(self.path)))
        return Record(
            path=self.path,
            native=False,
            id=names.number(self.path, heading) or names.stem(self.path),
            title=names.bare_title(heading, self.path),
            line=line,
            status=status,
            date=max(timeline.days, default=None),
            leases=tuple(timeline.leases()),
            decision=summary(self.outline, "decision"),
            reason=summary(self.outline, "reason", "context"),
            revisit_when=self._revisit_when(),
            owner=self._value("owner"),
            evidence=self.front.items("evidence"),
            tags=tuple(filter(None, (tag.strip("[]`# ") for tag in self._value("tags").split(",")))),
            superseded_by=(successor or self._named_successor()) if status == "retired" else "",
            problems=() if history else tuple(problem for _, problem in timeline.faults),
            day_orders=tuple(written.shows for written in timeline.seen if written.shows),
            needs_day_order=any(written.two_ways for written in timeline.seen),
            named_date=in_name[0].first if in_name else None,
        )

    def _status(self, successor: str) -> Status | None:
        stated = self.standing.word.status if self.standing else None
        if stated in ("retired", "rejected"):
            return stated
        return "retired" if successor else title_status(self.heading[0]) or stated

    def _named_successor(self) -> str:
        """Once a record is known to be retired, a looser mention will do."""
        after = [self.outline.lines[self.standing.line_index][self.standing.word.end :]] if self.standing else []
        values = [field.value for field in self.fields if field.meaning in ("superseded_by", "see")]
        for text in [*after, *(field.value for field in self.own("status")), *values]:
            name = reference(text)
            if name and not name.startswith("^") and not re.fullmatch(r"[\d./-]{8,10}|\d{1,3}(?<=^\d)", name):
                return name
        return ""

    def _value(self, meaning: str) -> str:
        value = next((plain(field.value).strip("`\"'") for field in self.own(meaning)), "")
        return "" if vocabulary.pattern("records.nothing").fullmatch(vocabulary.fold(value)) else value

    def _revisit_when(self) -> str:
        beside = (plain(f.value) for f in self.fields if f.meaning == "revisit_when" and f.form != "below" and f.value)
        return (
            next(beside, "") or summary(self.outline, "revisit_when") or plain(" ".join(self.timeline.conditions[:1]))
        )
