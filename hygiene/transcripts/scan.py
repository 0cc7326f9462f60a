"""Finds the JSON values in a log, each with its line: one a line, or in a list that may be spread over many."""

import json
import re
from collections import Counter
from collections.abc import Iterator

_DECODER = json.JSONDecoder(strict=False)
_GAP = re.compile(r"[\s,\ufeff\0]*")
_COLON = re.compile(r"\s*:\s*")
_LIST_KEYS = ("messages", "traj")
Located = tuple[int, object]


def values(text: str, flaws: Counter[str]) -> Iterator[Located]:
    """Yield each record with its line. Damage is counted in `flaws`, and costs only its own line."""
    if _is_spread(text) and (found := _spread_values(text, flaws)):
        yield from found
        return
    for number, line in enumerate(text.split("\n"), 1):
        found = []
        try:
            if _scan(line, found) > 1:
                flaws["missing line break"] += 1
        except (ValueError, RecursionError):
            flaws["unreadable line"] += 1
        yield from ((number, value) for _, value in found)


def _is_spread(text: str) -> bool:
    """Whether the first line opens a value that later lines continue."""
    first = text.lstrip().partition("\n")[0].rstrip()
    return first.startswith(("[", "{")) and first.endswith(("[", "{", ","))


def _spread_values(text: str, flaws: Counter[str]) -> list[Located]:
    """Return the records of JSON that is spread over many lines, up to any damage."""
    found: list[Located] = []
    try:
        _scan(text, found)
    except (ValueError, RecursionError) as error:
        if not found:
            return []
        rest = text[error.pos :] if isinstance(error, json.JSONDecodeError) else ""
        flaws["unreadable line"] += rest.strip().count("\n") + 1
    located, line, previous = [], 1, 0
    for offset, value in found:
        line += text.count("\n", previous, offset)
        previous = offset
        located.append((line, value))
    return located


def _scan(text: str, found: list[Located]) -> int:
    """Add each record and its offset to `found`, and return the number of outer values.

    Raises ValueError at damage, and `found` keeps the records before it.
    """
    count, position = 0, _skip(text, 0)
    while position < len(text):
        scan_next = _scan_list if text[position] == "[" else _scan_value
        position = _skip(text, scan_next(text, position, found))
        count += 1
    return count


def _scan_value(text: str, start: int, found: list[Located]) -> int:
    """Add one record, or the messages that it wraps. Return the offset after it."""
    try:
        value, end = _DECODER.raw_decode(text, start)
    except ValueError:
        _scan_wrapper(text, start, found)
        raise
    if isinstance(value, dict) and "type" not in value and any(isinstance(value.get(k), list) for k in _LIST_KEYS):
        _scan_wrapper(text, start, found)
        if "usage" in value:
            found.append((end - 1, {"usage": value["usage"]}))
    else:
        found.append((start, value))
    return end


def _scan_list(text: str, start: int, found: list[Located]) -> int:
    position = _skip(text, start + 1)
    while not text.startswith("]", position):
        value, end = _DECODER.raw_decode(text, position)
        found.append((position, value))
        position = _skip(text, end)
    return position + 1


def _scan_wrapper(text: str, start: int, found: list[Located]) -> None:
    """Add the list of messages that an object wraps. Raises ValueError if it has none."""
    position = start + 1
    while True:
        key, end = _DECODER.raw_decode(text, _skip(text, position))
        position = _skip(text, end, _COLON)
        if key in _LIST_KEYS and text.startswith("[", position):
            _scan_list(text, position, found)
            return
        position = _DECODER.raw_decode(text, position)[1]


def _skip(text: str, position: int, gap: re.Pattern[str] = _GAP) -> int:
    match = gap.match(text, position)
    return match.end() if match else position
