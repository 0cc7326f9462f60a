"""An ADR in whatever layout its team chose, put together from its fields and sections."""

from datetime import date
from functools import cached_property

from hygiene.documents.dates import DayOrder
from hygiene.documents.frontmatter import FrontMatter
from hygiene.documents.span import Problem
from hygiene.languages.folding import fold
from hygiene.leases.model import Lease
from hygiene.records import names
from hygiene.records.adr.ends import is_nothing
from hygiene.records.adr.fields import Field, read_fields
from hygiene.records.adr.labels import ARGUMENT
from hygiene.records.adr.outline import Outline, Section
from hygiene.records.adr.prose import bullets, opening, revisit_sentence, summary
from hygiene.records.adr.status import find_status_field, is_partly_superseded, read_status, status_word
from hygiene.records.adr.supersedes import read_claims
from hygiene.records.adr.terms import KINDS, CommentTerms, terms_in_comments
from hygiene.records.adr.timeline import Timeline
from hygiene.records.adr.unsectioned import without_options
from hygiene.records.adr.values import LONGEST_VALUE, plain
from hygiene.records.model import ENDED, Record

# How many lines on each side of a status may be of the same header.
_HEADER_ABOVE = 6
_HEADER_BELOW = 7
_SEVERAL = (
    "this holds several decisions that cannot be told apart, so it is left whole and its expiry only asks for a "
    "review; give each decision a heading with an id, such as ADR-1"
)


class Adr:
    """One reading of a file, which also knows where each thing stands, for the edits."""

    def __init__(
        self, path: str, lines: list[str], front: FrontMatter, order: DayOrder | None, dated: date | None = None
    ) -> None:
        """Raises Unreadable past a limit.

        `order` is the habit of the record's folder, if that is known; `dated` is the day in the heading of an entry.
        """
        self.path = path
        self.lines = lines
        self.dated = dated
        self.front = front
        self.order = order
        self.outline = Outline(path, lines, front.end)
        self.fields = read_fields(front, self.outline)
        header = _stray_header(self.outline, self.fields)
        if header:
            self.outline.set_zone(header.start, header.stop, "head")
            self.fields = read_fields(front, self.outline)
        self.fields = without_options(self.outline, self.fields)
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
        timeline = Timeline(self.outline, self.fields, self.order, self.dated)
        shown = {found.order for found in timeline.dates_seen if found.order}
        needs_order = any(found.ambiguous for found in timeline.dates_seen)
        if needs_order and len(shown) == 1 and self.order not in shown:
            return Timeline(self.outline, self.fields, shown.pop(), self.dated)
        return timeline

    @cached_property
    def _comments(self) -> tuple[list[CommentTerms], list[Problem]]:
        return terms_in_comments(self.lines, self.outline)

    @property
    def comments(self) -> list[CommentTerms]:
        """Its lease comments."""
        return self._comments[0]

    def opening(self) -> str:
        """The first words below its title that are no field."""
        labelled = {field.line_index for field in self.fields}
        below_title = self.outline.title.body if self.outline.title else range(0)
        return opening(self.outline, (index for index in below_title if index not in labelled))

    def own_fields(self, meaning: str) -> list[Field]:
        """The fields of this meaning in the record's head or foot."""
        return [field for field in self.fields if field.meaning == meaning and field.zone in ("head", "foot")]

    def record(self) -> Record:
        timeline = self.timeline
        status, successor = read_status(self.outline, self.fields, self.status_field, self.title)
        leases, doubts = self._leases(), timeline.doubts
        if any(lease.kind == "expiry" for lease in leases) and self._holds_several():
            leases = [lease._replace(kind="review") if lease.kind == "expiry" else lease for lease in leases]
            doubts = [*doubts, Problem(leases[0].line, _SEVERAL)]
        problems = (*self.outline.problems, *timeline.problems(), *self._comments[1])
        return Record(
            path=self.path,
            native=False,
            id=names.number(self.path, self.title) or names.stem(self.path),
            title=names.bare_title(self.title, self.path),
            line=self.title_line,
            status=status,
            date=max(timeline.days, default=None),
            leases=tuple(leases),
            decision=self._summary("decision"),
            reason=self._summary("reason") or self._summary("context"),
            revisit_when=self._revisit_when(),
            owner=self._value("owner"),
            evidence=(*self.front.items("evidence"), *bullets(self.outline, "evidence")),
            tags=self._tags(),
            superseded_by=successor,
            problems=() if status in ENDED else problems,
            doubts=() if status in ENDED else tuple(doubts),
            supersedes=read_claims(self.outline, self.fields),
            partly_superseded=is_partly_superseded(self.status_field),
            day_orders=tuple(found.order for found in timeline.dates_seen if found.order),
            needs_day_order=any(found.ambiguous for found in timeline.dates_seen),
            named_date=names.date_in_name(self.path),
        )

    def _leases(self) -> list[Lease]:
        """The leases of its fields and comments. A condition joins the lease of its kind that has a day."""
        in_comments = [terms.lease for terms in self.comments]
        # A comment outranks a sentence, as a label does.
        leases = [lease for lease in self.timeline.leases() if not (lease.in_prose and in_comments)]
        for tested, _ in self.timeline.tested:
            partner = next((lease for lease in leases if lease.kind == tested.kind and not lease.in_prose), None)
            if partner and not tested.last_day:
                leases[leases.index(partner)] = partner._replace(conditions=partner.conditions + tested.conditions)
            else:
                leases.append(tested)
        leases += in_comments
        return [lease for lease in leases if lease.kind != "permanent"] or leases[:1]

    def _holds_several(self) -> bool:
        """Whether the text holds more than one decision, so that no expiry in it can be that of the whole."""
        stated = [field for field in self.fields if field.meaning == "status" and field.form != "key"]
        statuses = {field.line_index: field.zone for field in stated if status_word(field.value)}
        decisions = [section.heading for section in self.outline.sections if section.meaning == "decision"]
        if len({self.outline.title_above(index) for index in (*statuses, *decisions)} - {None}) > 1:
            return True
        if len(statuses) < 2:
            return False
        numbered = [section for section in self.outline.sections if names.has_adr_title(section.title)]
        if len(numbered) > 1:
            return True
        # One record may give its status twice, in a table at the top and in a section.
        in_head = [index for index, zone in statuses.items() if zone == "head"]
        return len(in_head) > len({self.outline.section_at(index) for index in in_head}) or len(in_head) > 2

    def _revisit_when(self) -> str:
        """The circumstance, in words, that should reopen it: from a section, a field or a sentence."""
        tested = {terms.field for terms in self.timeline.tested}
        fields = [field for field in self.fields if field not in tested]
        in_words = summary(self.outline, fields, "revisit_when") or summary(self.outline, fields, "expires_when")
        if any(map(str.isalnum, in_words)) and not is_nothing(fold(in_words)):
            return in_words
        if self.timeline.conditions:
            return summary(self.outline, [], "review") or plain(self.timeline.conditions[0])
        return revisit_sentence(self.outline, {field.line_index for field in self.fields if field.meaning in KINDS})

    def _summary(self, meaning: str) -> str:
        return summary(self.outline, self.fields, meaning)

    def _value(self, meaning: str) -> str:
        """The plain text of its first field with this meaning, or "" for a value such as "n/a"."""
        fields = self.own_fields(meaning)
        if not fields:
            return ""
        value = plain(fields[0].value).strip("`\"'")
        return "" if is_nothing(fold(value)) else value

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
