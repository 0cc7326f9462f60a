"""Fields in a table: a label beside its value, or at the top of its column."""

import re
from collections.abc import Iterator

from hygiene.records.adr.labels import TABLE_RULE, Field, field_meaning, with_value
from hygiene.records.adr.outline import VALUED, Zone

_CELL = re.compile(r"(?:^[\s>]*+\|?|\|)([ \t]*+)((?:\\\||`[^`]{0,300}`|[^|])*+)")


def is_rule(lines: list[str], index: int) -> bool:
    """Whether this is the line below a table's header."""
    return index < len(lines) and "|" in lines[index] and bool(TABLE_RULE.match(lines[index]))


def cells(line: str) -> list[tuple[int, int]]:
    """Where the text of each cell of a row stands."""
    found = []
    for cell in _CELL.finditer(line.rstrip().removesuffix("|")):
        text = cell[2].rstrip()
        start = cell.start(2) if text else min(cell.start(1) + 1, cell.end())
        found.append((start, start + len(text)))
    return found


def table_fields(lines: list[str], rows: range, zone: Zone) -> Iterator[Field]:
    columns: list[str] = []
    for index in rows:
        if TABLE_RULE.match(lines[index]):
            continue
        places = cells(lines[index])
        texts = [lines[index][start:end] for start, end in places]
        if is_rule(lines, index + 1) and not _is_pair(texts):
            if zone == "body" and len(texts) > 2:
                return  # a comparison of options or releases
            columns = texts if any(field_meaning(text)[0] in VALUED for text in texts) else []
        elif columns and field_meaning(texts[0])[0] not in VALUED:
            for label, value, (start, end) in zip(columns, texts, places, strict=False):
                meaning, language = field_meaning(label)
                if language:
                    yield Field(meaning, language, label, value, index, start, end, "column", zone)
        else:
            yield from _pairs(lines, index, places, zone)


def _pairs(lines: list[str], index: int, places: list[tuple[int, int]], zone: Zone) -> Iterator[Field]:
    line = lines[index]
    for cell in range(0, len(places), 2):
        label = line[slice(*places[cell])]
        meaning, language = field_meaning(label)
        if language and cell + 1 < len(places):
            start, end = places[cell + 1]
            yield Field(meaning, language, label, line[start:end], index, start, end, "row", zone)
        elif language:  # AsciiDoc and HTML may give each cell a line
            yield with_value(Field(meaning, language, label, "", index, len(line), len(line), "row", zone), lines, ())


def _is_pair(texts: list[str]) -> bool:
    """Whether a table's first row is a label and its value, rather than the labels of its columns."""
    return len(texts) in (2, 4) and any(
        field_meaning(label)[0] in VALUED
        and (field_meaning(re.split(r" [(\[]| by ", value)[0])[0] == "event" or any(map(str.isdigit, value)))
        for label, value in zip(texts[::2], texts[1::2], strict=True)
    )
