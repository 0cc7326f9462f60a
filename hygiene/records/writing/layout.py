"""Changing a field of an ADR, or adding one that looks like its neighbours."""

import re
from datetime import date

from hygiene.documents import vocabulary
from hygiene.documents.frontmatter import read_front_matter, set_key
from hygiene.documents.vocabulary import Language
from hygiene.records.adr.labels import Field
from hygiene.records.adr.markup import note_start
from hygiene.records.adr.reading import Adr
from hygiene.records.adr.tables import cells, is_rule


def language_of(adr: Adr) -> Language:
    """That of its labels, or of its status where the labels are shared with English, as "Status" and "Date" are."""
    english = vocabulary.languages()[0]
    labelled = [field for field in adr.fields if field.zone == "head" and field.meaning in ("status", "date")]
    spoken = [field.language for field in labelled]
    if adr.standing and not any(field.form == "key" for field in labelled):
        spoken.append(adr.standing.word.language)
    return next((language for language in spoken if language is not english), english)


def word(language: Language, key: str) -> str:
    return (language.written(key) or vocabulary.languages()[0].written(key))[0]


def note(language: Language, key: str, text: str) -> str:
    """A remark that stays on its line and in its cell, and that no reader takes for a field."""
    text = re.sub(r"[:：](?!//)", " -", re.sub("[|·•｜]", "/", text)).replace("<", "&lt;")
    text = " ".join("".join(c if c.isprintable() else " " for c in re.sub(r"[*`{}]|__", "", text)).split())
    return f" ({word(language, key).lower()} – {text})" if text else ""


def write_field(text: str, field: Field, value: str, remark: str) -> str:
    """Give a field a new value. A remark that an earlier edit left goes with the old one."""
    value = value[: note_start(value)]
    if field.form == "key":
        return _write_key(text, field.label, value, remark)
    lines = text.split("\n")
    line = lines[field.line_index]
    head, tail = line[: field.start], line[field.end :]
    if not field.value and not head.endswith((" ", "：")):
        head += " "
    elif field.form == "line" and head.endswith(f"{field.label} ") and not value[:1].isdigit():
        head = head[:-1] + ": "  # only before a date is a label known without its colon
    value = _with_hidden_parts(value, field.value, line[field.start : field.end])
    lines[field.line_index] = head + _fitted(value + remark, field.end - field.start, tail)
    return "\n".join(lines)


def _with_hidden_parts(new: str, old: str, source: str) -> str:
    """The reader saw spaces where the source has comments and tags; those outside the change stay."""
    same_start = _shared_start(new, old)
    same_end = _shared_start(new[same_start:][::-1], old[same_start:][::-1])
    return source[:same_start] + new[same_start : len(new) - same_end] + source[len(source) - same_end :]


def _shared_start(one: str, other: str) -> int:
    shortest = min(len(one), len(other))
    return next((index for index in range(shortest) if one[index] != other[index]), shortest)


def _fitted(value: str, width: int, tail: str) -> str:
    """The value and the rest of its line, with a table's next bar kept in its column if there is room."""
    rest = tail.lstrip(" ")
    spare = len(tail) - len(rest)
    return value.ljust(width + spare - 1) + " " + rest if rest.startswith("|") and spare > 1 else value + tail


def _write_key(text: str, key: str, value: str, remark: str) -> str:
    is_iso = re.fullmatch(r"\d{4}-\d\d-\d\d", value)
    lines = set_key(text, key, date.fromisoformat(value) if is_iso else value).split("\n")
    if entry := read_front_matter(lines).get(key):
        # Other tools read these values, so a remark goes into a comment.
        line = lines[entry.line - 1]
        comment = line[entry.end :][: note_start(line[entry.end :])].rstrip(" #")
        lines[entry.line - 1] = line[: entry.end] + (comment or "  #" * bool(remark)) + remark
    return "\n".join(lines)


def add_field(adr: Adr, text: str, label: str, value: str, remark: str = "") -> str:
    """One new line beside the record's date or status, else right below its title."""
    lines = text.split("\n")
    title = adr.outline.title()
    for model in _models(adr):
        if model.form == "key":
            return _write_key(text, _key(adr, label), value, remark)
        if new := _line_like(lines[model.line_index], model, label, value + remark, adr):
            after = model.line_index + 1 + is_rule(lines, model.line_index + 1)
            while _continues(lines, model.line_index, after):
                after += 1
            lines[model.line_index] = new[0]
            return "\n".join([*lines[:after], *new[1:], *lines[after:]])
    if adr.front.end and not title:
        return _write_key(text, _key(adr, label), value, remark)
    at = title.body.start if title else 0
    attribute = adr.outline.syntax == "adoc" and title and title.level == 1
    new_line = f":{label.lower().replace(' ', '-')}: {value}{remark}" if attribute else f"{label}: {value}{remark}"
    crowded = not attribute and any(lines[at : at + 1])
    return "\n".join([*lines[:at], new_line, *[""] * crowded, *lines[at:]])


def _models(adr: Adr) -> list[Field]:
    """The fields to imitate, best first."""
    own = [field for field in adr.fields if field.zone == "head" and field.form in ("key", "line", "row")]
    dated = [f for f in own if f.meaning in ("date", "updated", "reviewed", "event") and re.search(r"\d{4}", f.value)]
    return [*reversed(dated), *(field for field in own if field.meaning in ("date", "status") and field.value)]


def _key(adr: Adr, label: str) -> str:
    keys = "".join(entry.key for entry in adr.front.entries)
    first, *rest = label.lower().split()
    if "_" not in keys and "-" not in keys and re.search("[a-z][A-Z]", keys):
        return first + "".join(map(str.capitalize, rest))
    return ("_" if "_" in keys else "-").join([first, *rest])


def _continues(lines: list[str], first: int, index: int) -> bool:
    indents = [len(line) - len(line.lstrip()) for line in (lines[first], *lines[index : index + 1]) if line.strip()]
    return len(indents) == 2 and indents[1] > indents[0]


def _line_like(line: str, model: Field, label: str, value: str, adr: Adr) -> list[str]:
    """The model's line, and a new one unless the field joins that line; nothing if the model is no use."""
    label = label.lower() if model.label.islower() else label
    if model.form == "row":
        places = cells(line)
        if len(places) != 2 or adr.outline.syntax == "rst" or "<t" in line:
            return []
        bold = "**" * model.label.startswith("**")
        row = line[: model.start] + _fitted(value, model.end - model.start, line[model.end :])
        start, end = places[0]
        return [line, row[:start] + _fitted(f"{bold}{label}{':' * (':' in model.label)}{bold}", end - start, row[end:])]
    if any(section.heading == model.line_index for section in adr.outline.sections):
        return []
    joint = line[model.label_start + len(model.label) : model.start]
    joint = joint if joint.strip() else ": "
    lead = line[: model.label_start]
    marks = lead[len(lead.rstrip("*_:`")) :]
    if joint.count("*") < marks.count("*") or "<" in lead or "[" in lead:  # the markup closes after the value
        lead, marks, joint = re.sub(r"[^\s>].*", "", lead), "", ": "
    if bar := re.search(r" [|·•｜] ", line):
        end = len(line.rstrip())
        return [f"{line[:end]}{bar[0]}{marks}{label}{joint}{value}{line[end:]}"]
    if any(map(str.isalpha, lead)):
        lead = re.sub(r"[^\s>].*", "", lead) + marks
    line_break = re.search(r"(?:  |\\| \+|<br ?/?>)?$", line[-8:])
    return [line, f"{lead}{label}{joint}{value}{line_break[0] if line_break else ''}"]
