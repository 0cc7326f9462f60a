"""A table of decisions, and each of its rows as the small ADR that it stands for."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from hygiene.languages import vocabulary
from hygiene.languages.folding import fold, squash
from hygiene.records.adr.fields import cells, is_table_rule
from hygiene.records.adr.labels import LEASES, VALUED, label_meaning
from hygiene.records.adr.values import plain

_BREAK = re.compile(r"<br ?/?>")
_EMPTY = "-"


class Table(NamedTuple):
    """A Markdown table, by the labels of its columns."""

    labels: tuple[str, ...]
    rows: range  # the indexes of the lines below its header

    @property
    def meanings(self) -> set[str]:
        return {label_meaning(label) for label in self.labels}

    @property
    def has_leases(self) -> bool:
        return not self.meanings.isdisjoint(LEASES)

    @property
    def id_column(self) -> int | None:
        is_id = vocabulary.pattern("records.ids").fullmatch
        found = (column for column, label in enumerate(self.labels) if label in "#№" or is_id(fold(label).strip(". #")))
        return next((column for column in found if self.labels[column]), None)

    @property
    def named_subject(self) -> int | None:
        """The column whose label says that it holds what a row is about."""
        squashed = [squash(label) for label in self.labels]
        subjects = map(squash, vocabulary.phrases("records.subjects"))
        return next((squashed.index(subject) for subject in subjects if subject in squashed), None)

    @property
    def subject_column(self) -> int:
        """The column that gives a row its title: the named one, else the first that holds no id, date or status."""
        if self.named_subject is not None:
            return self.named_subject
        plain_columns = (column for column, label in enumerate(self.labels) if label_meaning(label) not in VALUED)
        return next((column for column in plain_columns if column != self.id_column), 0)

    def holds_decisions(self) -> bool:
        """Whether each row is a decision, and not an option, a field of one decision or a line of a schema."""
        if len(self.labels) < 2:
            return False
        if self.has_leases:
            return not self.meanings.issubset(VALUED) and (len(self.labels) > 2 or self.named_subject is not None)
        if "decision" in self.meanings:
            return len(self.labels) > 2 or "" not in self.meanings
        has_stamp = not self.meanings.isdisjoint(("date", "status"))
        return self.named_subject is not None and has_stamp and len(self.labels) > 2


def find_tables(lines: list[str], indexes: range) -> Iterator[Table]:
    """The tables among these visible lines."""
    for index in indexes:
        if "|" in lines[index] and index + 1 in indexes and is_table_rule(lines, index + 1):
            labels = tuple(plain(lines[index][start:end]).strip("_`") for start, end in cells(lines[index]))
            yield Table(labels, _body(lines, range(index + 2, indexes.stop), len(labels)))


def _body(lines: list[str], below: range, width: int) -> range:
    """The rows of a table. Those that were appended after a blank line count too, as they do for an agent."""
    stop = below.start
    for index in below:
        line = lines[index]
        goes_on = index == stop or (line.startswith("|") and len(cells(line)) == width)
        if "|" in line and goes_on and not is_table_rule(lines, index + 1):
            stop = index + 1
        elif line.strip():
            break
    return range(below.start, stop)


class _Piece(NamedTuple):
    """A cell, or the part of one between two line breaks."""

    prefix: str  # what stands before it in the ADR
    start: int
    end: int


class Row:
    """One row. As an ADR it is a title and a list of fields, and an edit of that ADR can be written back into it."""

    def __init__(self, table: Table, line: str) -> None:
        self.table = table
        self.line = line
        self._cells = cells(line)[: len(table.labels)]

    def cell(self, column: int | None) -> str:
        """A cell's text up to any line break."""
        if column is None or column >= len(self._cells):
            return ""
        start, end = self._cells[column]
        return _BREAK.split(self.line[start:end])[0].strip()

    @property
    def subject(self) -> str:
        return re.sub(r"<!--.*?-->", "", self.cell(self.table.subject_column)).strip()

    def plain_cells(self) -> list[str]:
        """The cells that hold neither an id nor a field that we know."""
        unknown = (column for column, label in enumerate(self.table.labels) if not label_meaning(label))
        columns = sorted({self.table.subject_column, *unknown} - {self.table.id_column})
        return [self.subject if column == self.table.subject_column else self.cell(column) for column in columns]

    def as_adr(self) -> list[str]:
        fields = [piece.prefix + (self.line[piece.start : piece.end] or _EMPTY) for piece in self._pieces()]
        return ["# Entry", *fields]

    def rewritten(self, edited: list[str]) -> str:
        """The row's line after an edit of its ADR. A field that has no column joins the subject, after a line break."""
        pieces = self._pieces()
        old, new = self.as_adr()[1:], [line for line in edited[1:] if line.strip()]
        changes: list[tuple[int, int, str]] = []
        added: list[str] = []
        unchanged = set(old) & set(new)
        old_keys, new_keys = ([_identity(line, unchanged) for line in lines] for lines in (old, new))
        matcher = SequenceMatcher(None, old_keys, new_keys, autojunk=False)
        for kind, old_start, old_stop, new_start, new_stop in matcher.get_opcodes():
            if kind != "equal":
                changes += [self._removal(piece) for piece in pieces[old_start:old_stop]]
                added += [line.removeprefix("- ") for line in new[new_start:new_stop]]
                continue
            for index, line in enumerate(new[new_start:new_stop], old_start):
                if line != old[index]:
                    changes.append((pieces[index].start, pieces[index].end, line.removeprefix(pieces[index].prefix)))
        if added:
            _, end = self._cells[self.table.subject_column]
            changes.append((end, end, "".join(f"<br>{field}" for field in added)))
        return _spliced(self.line, changes)

    def _removal(self, piece: _Piece) -> tuple[int, int, str]:
        """The change that empties a cell, or takes a further line out of it."""
        line_break = re.search(r"<br ?/?>\s*$", self.line[: piece.start])
        return (line_break.start(), piece.end, "") if line_break else (piece.start, piece.end, _EMPTY)

    def _pieces(self) -> list[_Piece]:
        pieces = []
        for label, (start, end) in zip(self.table.labels, self._cells, strict=False):
            prefix = f"- {label.replace(':', '') if any(map(str.isalpha, label)) else 'Column'}: "
            for line_break in _BREAK.finditer(self.line, start, end):
                pieces.append(_Piece(prefix, start, line_break.start()))
                prefix, start = "- ", line_break.end()
            pieces.append(_Piece(prefix, start, end))
        return pieces


def _identity(line: str, unchanged: set[str]) -> str:
    """What a field is known by across an edit: all of its line, or its label if its value has changed."""
    return line if line in unchanged else line.partition(":")[0]


def _spliced(line: str, changes: list[tuple[int, int, str]]) -> str:
    for start, end, text in sorted(changes, reverse=True):
        line = line[:start] + re.sub(r"(?<!\\)\|", r"\\|", text) + line[end:]
    return line
