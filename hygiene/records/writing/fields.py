"""Changes a field of an ADR, or adds one that looks like its neighbours."""

import re
from datetime import date
from functools import cached_property

from hygiene.documents.dates import DayOrder
from hygiene.documents.frontmatter import FrontMatter, indent_of, read_front_matter, remove_key, set_key
from hygiene.languages.loader import ENGLISH, Language, language
from hygiene.records.adr.fields import Field, cells, is_table_rule
from hygiene.records.adr.labels import ARGUMENT, label_meaning
from hygiene.records.adr.outline import Outline
from hygiene.records.adr.reading import Adr
from hygiene.records.adr.values import ISO_DATE, has_letters, without_remark
from hygiene.records.writing.spelling import spell_like

_UNFILLED = re.compile(r"(?i)\W*+(tb[dac]|n/a|none|yyyy\W*mm\W*dd)?\W*")
# A new field of these meanings adds to one that is there, so it must not take that one's key.
_MAY_REPEAT = ("supersedes", "revisit_when", "expires_when")
_BAR_BETWEEN_FIELDS = re.compile(r" [|·•｜] ")
_LINE_BREAK = re.compile(r"(?:  |\\| \+|<br ?/?>)$")


class AdrText:
    """An ADR's text together with its reading. An edit gives a new one, so the two never disagree."""

    def __init__(self, path: str, text: str, order: DayOrder | None, dated: date | None = None) -> None:
        self.path = path
        self.text = text
        self.order = order
        self.dated = dated

    @cached_property
    def adr(self) -> Adr:
        lines = self.text.split("\n")
        return Adr(self.path, lines, read_front_matter(lines), self.order, self.dated)

    @cached_property
    def language(self) -> Language:
        """The language of its labels; or of its status, where the labels are shared with English as "Date" is."""
        fields = [field for field in self.adr.fields if field.zone == "head" and field.meaning in ("status", "date")]
        used = [field.language for field in fields]
        if not fields:
            used = [field.language for field in self.adr.fields if field.meaning in ARGUMENT]
        if self.adr.status_field and not any(field.form == "key" for field in fields):
            used.append(self.adr.status_field.word.language)
        return next((found for found in used if found.code != ENGLISH), language(ENGLISH))

    @property
    def writes_keys(self) -> bool:
        """Whether a new field would be a key of the front matter, in which Markdown has no place."""
        models = _fields_to_imitate(self.adr)
        return models[0].form == "key" if models else bool(self.adr.front.end and not self.adr.outline.title)

    def with_text(self, text: str) -> "AdrText":
        return AdrText(self.path, text, self.order, self.dated)

    def spell(self, day: date, like: str = "") -> str:
        """The day, spelt like the given date or else like the record's own."""
        model = like or next((field.value[:80] for field in self.adr.own_fields("date")), "")
        return spell_like(model, day, self.language, self.adr.timeline.order)

    def remark(self, key: str, text: str) -> str:
        """A remark such as " (reason – ...)", or "" for no text. `key` lists its label in the language's file."""
        text = _harmless(text)
        return f" ({word_for(key, self.language).lower()} – {text})" if text else ""

    def with_value(self, field: Field, value: str, remark: str) -> "AdrText":
        """This ADR with a new value in one field. A remark that an earlier edit left goes with the old value."""
        value = without_remark(value)
        if field.form == "key":
            return self.with_text(_with_key(self.text, field.label, value, remark))
        lines = self.text.split("\n")
        lines[field.line_index] = _line_with_value(lines[field.line_index], field, value, remark)
        return self.with_text("\n".join(lines))

    def with_field(self, meaning: str, value: str, remark: str) -> "AdrText":
        """This ADR with the value in a field of this meaning that was left unfilled, else in a new one."""
        for field in self.adr.own_fields(meaning):
            has_colon = re.search("[:：]", self.adr.outline.lines[field.line_index])
            if (field.form in ("key", "row") or has_colon) and _UNFILLED.fullmatch(field.value):
                return self.with_value(field, value, remark)
        label = word_for(f"labels.{meaning}", self.language)
        return self.with_text(_with_new_field(self.adr, self.text, label, value, remark))

    def without_field(self, field: Field) -> "AdrText":
        """This ADR without a field; or with no value in it, if it shares its line or has a heading."""
        if field.form == "key":
            return self.with_text(remove_key(self.text, field.label))
        lines = self.text.split("\n")
        line = lines[field.line_index]
        is_alone = not has_letters(line[: field.start].replace(field.label, "") + line[field.end :])
        if field.form not in ("line", "row") or not is_alone or is_table_rule(lines, field.line_index + 1):
            return self.with_value(field, "none", "")
        del lines[field.line_index]
        return self.with_text("\n".join(lines))


def word_for(key: str, preferred: Language) -> str:
    """The phrase that our edits write for this key: in the preferred language if it has one, else in English."""
    phrases = preferred.written(key) or language(ENGLISH).written(key)
    return phrases[0]


def _harmless(text: str) -> str:
    """The text without whatever would end its line or its cell, open markup, or make a field of it."""
    text = re.sub("[|·•｜]", "/", text)
    text = re.sub(r"[:：](?!//)", " -", text)
    text = re.sub(r"[*`{}]|__", "", text.replace("<", "&lt;"))
    printable = "".join(character if character.isprintable() else " " for character in text)
    return " ".join(printable.split())


def _line_with_value(line: str, field: Field, value: str, remark: str) -> str:
    head, old_source, tail = line[: field.start], line[field.start : field.end], line[field.end :]
    if not field.value and not head.endswith((" ", "：")):
        head += " "
    elif field.form == "line" and head.endswith(f"{field.label} ") and not value[:1].isdigit():
        head = head.removesuffix(" ") + ": "  # only before a date is a label known without its colon
    source = _with_hidden_parts(value, field.value, old_source)
    return head + _fitted(source + remark, field.end - field.start, tail)


def _with_hidden_parts(new: str, old: str, old_source: str) -> str:
    """The new value, with the comments and tags that the old one's source has outside the change.

    The reader saw spaces in their place.
    """
    same_start = _shared_start(new, old)
    same_end = _shared_start(new[same_start:][::-1], old[same_start:][::-1])
    changed = new[same_start : len(new) - same_end]
    return old_source[:same_start] + changed + old_source[len(old_source) - same_end :]


def _shared_start(one: str, other: str) -> int:
    """How many characters at the start of two texts are the same."""
    shortest = min(len(one), len(other))
    return next((index for index in range(shortest) if one[index] != other[index]), shortest)


def _fitted(value: str, old_width: int, tail: str) -> str:
    """The value and the rest of its line, with a table's next bar kept in its column if there is room."""
    rest = tail.lstrip(" ")
    padding = len(tail) - len(rest)
    if rest.startswith("|") and padding > 1:
        return f"{value} ".ljust(old_width + padding) + rest
    return value + tail


def _with_key(text: str, key: str, value: str, remark: str) -> str:
    """The text with this value in its front matter. Other tools read it, so the remark goes into a comment."""
    typed_value = date.fromisoformat(value) if ISO_DATE.fullmatch(value) else value
    lines = set_key(text, key, typed_value).split("\n")
    entry = read_front_matter(lines).get(key)
    if entry:
        line = lines[entry.line - 1]
        comment = without_remark(line[entry.end :]).rstrip(" #")
        if remark and not comment:
            comment = "  #"
        lines[entry.line - 1] = line[: entry.end] + comment + remark
    return "\n".join(lines)


def _with_new_field(adr: Adr, text: str, label: str, value: str, remark: str) -> str:
    """The text with a new field beside the record's date or status, else right below its title."""
    lines = text.split("\n")
    key = _key_like_others(label, adr.front)
    is_key_free = not adr.front.text(key) or label_meaning(label) not in _MAY_REPEAT
    for model in _fields_to_imitate(adr):
        if model.form == "key":
            if is_key_free:
                return _with_key(text, key, value, remark)
            continue
        edited = _with_field_like(model, lines, adr.outline, label, value + remark)
        if edited:
            return "\n".join(edited)
    if adr.front.end and not adr.outline.title and is_key_free:
        return _with_key(text, key, value, remark)
    return "\n".join(_with_field_below_title(lines, adr, label, value + remark))


def _fields_to_imitate(adr: Adr) -> list[Field]:
    """The fields of the record's head that a new one could look like, best first."""
    head = [field for field in adr.fields if field.zone == "head" and field.form in ("key", "line", "row")]
    of_dates = [field for field in head if field.meaning in ("date", "updated", "reviewed", "event")]
    dated = [field for field in of_dates if re.search(r"\d{4}", field.value)]
    others = [field for field in head if field.meaning in ("date", "status") and field.value]
    return [*reversed(dated), *others]


def _key_like_others(label: str, front: FrontMatter) -> str:
    """A label as a key: last_reviewed, lastReviewed or last-reviewed."""
    keys = "".join(entry.key for entry in front.entries)
    first, *rest = label.lower().split()
    if "_" in keys:
        return "_".join([first, *rest])
    if "-" not in keys and re.search("[a-z][A-Z]", keys):
        return first + "".join(word.capitalize() for word in rest)
    return "-".join([first, *rest])


def _with_field_below_title(lines: list[str], adr: Adr, label: str, value: str) -> list[str]:
    title = adr.outline.title
    index = title.body.start if title else adr.front.end
    if title and title.level == 1 and adr.outline.syntax == "adoc":
        attribute = label.lower().replace(" ", "-")
        new_lines = [f":{attribute}: {value}"]
    else:
        new_lines = [_labelled_like_argument(lines, adr, label) + value]
        if index < len(lines) and lines[index]:
            new_lines.append("")
    return lines[:index] + new_lines + lines[index:]


def _labelled_like_argument(lines: list[str], adr: Adr, label: str) -> str:
    """The label and its colon, in bold type if a line such as "**Decision:** ..." has that."""
    for model in adr.fields:
        if model.meaning in ARGUMENT and model.form == "line" and model.value:
            _, marks, joint = _label_style(model, lines[model.line_index])
            return f"{marks}{label}{joint}"
    return f"{label}: "


def _with_field_like(model: Field, lines: list[str], outline: Outline, label: str, value: str) -> list[str] | None:
    """The lines with a new field after the model, in its style. None if that style cannot be copied."""
    index = model.line_index
    line = lines[index]
    if model.label.islower():
        label = label.lower()
    if model.form == "row":
        if len(cells(line)) != 2 or outline.syntax == "rst" or "<t" in line:
            return None
        return _inserted_after(lines, index, _row_like(model, line, label, value))
    if outline.is_heading(index):
        return None
    lead, marks, joint = _label_style(model, line)
    field = f"{marks}{label}{joint}{value}"
    bar = _BAR_BETWEEN_FIELDS.search(line)
    if bar:  # the fields share one line
        end = len(line.rstrip())
        return [*lines[:index], line[:end] + bar[0] + field + line[end:], *lines[index + 1 :]]
    line_break = _LINE_BREAK.search(line)
    return _inserted_after(lines, index, lead + field + (line_break[0] if line_break else ""))


def _label_style(model: Field, line: str) -> tuple[str, str, str]:
    """The text around a field's label. In `- **Date:** 2026`, the lead is `- `, the marks `**` and the joint `:** `."""
    before = line[: model.label_start]
    lead = before.rstrip("*_:`")
    marks = before.removeprefix(lead)
    joint = line[model.label_start + len(model.label) : model.start]
    if not joint.strip():
        joint = ": "
    indent = re.sub(r"[^\s>].*", "", before)
    closes_after_value = joint.count("*") < marks.count("*") or "<" in lead or "[" in lead
    if closes_after_value:
        return indent, "", ": "
    if has_letters(lead):  # another field stands before it
        return indent, marks, joint
    return lead, marks, joint


def _row_like(model: Field, line: str, label: str, value: str) -> str:
    """A table's row of two cells, with another label and value."""
    if ":" in model.label:
        label += ":"
    if model.label.startswith("**"):
        label = f"**{label}**"
    row = line[: model.start] + _fitted(value, model.end - model.start, line[model.end :])
    start, end = cells(line)[0]
    return row[:start] + _fitted(label, end - start, row[end:])


def _inserted_after(lines: list[str], index: int, new_line: str) -> list[str]:
    """The lines with a new one after this one, and after a table's rule or the indented lines that belong to it."""
    after = index + 1
    if is_table_rule(lines, after):
        after += 1
    while after < len(lines) and lines[after].strip() and indent_of(lines[after]) > indent_of(lines[index]):
        after += 1
    return [*lines[:after], new_line, *lines[after:]]
