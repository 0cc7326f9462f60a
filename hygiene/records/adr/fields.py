"""An ADR's labelled values, wherever teams put them: front matter, lines, bullets, tables and sections."""

from collections.abc import Iterator

from hygiene.documents.frontmatter import FrontMatter
from hygiene.records.adr.labels import Field, field_meaning, line_fields, with_value
from hygiene.records.adr.outline import Outline
from hygiene.records.adr.tables import is_rule, table_fields

_LONGEST_LINE = 2000


def read_fields(front: FrontMatter, outline: Outline) -> list[Field]:
    return [*_front_fields(front), *_body_fields(outline)]


def _front_fields(front: FrontMatter) -> Iterator[Field]:
    for entry in front.entries:
        meaning, language = field_meaning(entry.key)
        if language:
            yield Field(meaning, language, entry.key, entry.text, entry.line - 1, entry.start, entry.end, "key", "head")


def _body_fields(outline: Outline) -> Iterator[Field]:
    lines = [line if len(line) <= _LONGEST_LINE else "" for line in outline.lines]
    headings = {section.heading for section in outline.sections}
    after_table = 0
    for index, line in enumerate(lines):
        if not line or index < after_table:
            continue
        zone = outline.zones[index]
        if "|" in line and (line.lstrip("> \t").startswith("|") or is_rule(lines, index + 1)):
            after_table = next((n for n in range(index, len(lines)) if "|" not in lines[n]), len(lines))
            yield from table_fields(lines, range(index, after_table), zone)
        elif zone != "body" or len(line) < 40 or ":" in line[:60] or "：" in line[:60]:
            for field in line_fields(line, index, zone):
                yield with_value(field, lines, headings)


def lines_below(outline: Outline, field: Field) -> range:
    """The rest of the section that a label heads, or else of its paragraph."""
    section = outline.section_at(field.line_index)
    below = range(field.line_index + 1, min(section.body.stop, field.line_index + 40))
    if section.meaning == field.meaning:
        return below
    return range(below.start, next((index for index in below if not outline.lines[index].strip()), below.stop))
