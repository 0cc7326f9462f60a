"""Remembers how swept lines ended, for a file in which not all lines end alike.

A place has a letter for each line, in three words parted by commas: the line above with the blank ones after it, the
text's own lines, and the blank ones below.
"""

from collections.abc import Iterator

from hygiene.sweep.shape import is_blank

_LETTERS = {"\n": "n", "\r\n": "w", "\r": "r"}
_ENDS = {letter: end for end, letter in _LETTERS.items()}


def remember_line_ends(lines: list[str], ends: list[str], cut: range, own_text: str) -> str:
    """The ends of a cut's lines and of those around it; empty if the file's are all alike."""
    if len(set(ends)) <= 1:
        return ""
    above, below = _around(lines, cut)
    letters = {number: _LETTERS[end] for number, end in enumerate(ends, 1)}
    parts = (above, _kept_lines(lines, cut, own_text), below)
    return ",".join("".join(letters.get(number, "-") for number in numbers) for numbers in parts)


def line_ends_at(lines: list[str], own: range, remembered: str) -> dict[int, str]:
    """The ends to give the lines of a text that is back, by number. A part whose length has changed gets none."""
    above, below = _around(lines, own)
    ends: dict[int, str] = {}
    for numbers, letters in zip((above, own, below), remembered.split(","), strict=False):
        if len(numbers) == len(letters):
            ends |= {number: _ENDS[letter] for number, letter in zip(numbers, letters, strict=True) if letter in _ENDS}
    return ends


def _around(lines: list[str], own: range) -> tuple[range, range]:
    first, stop = own.start - 1, own.stop
    while first >= 1 and is_blank(lines[first - 1]):
        first -= 1
    while stop <= len(lines) and is_blank(lines[stop - 1]):
        stop += 1
    return range(max(first, 1), own.start), range(own.stop, stop)


def _kept_lines(lines: list[str], cut: range, own_text: str) -> Iterator[int]:
    """The numbers of a text's lines. It lacks those of the rules inside it that have records of their own."""
    numbers = iter(cut)
    for line in own_text.split("\n"):
        yield next((number for number in numbers if lines[number - 1] == line), 0)
