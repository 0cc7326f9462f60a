"""The part of a block that matters most, when the whole does not fit."""

from collections.abc import Mapping

GAP = "[...]"
_REACH = 0.9  # the share of a matching line's weight that passes to the next line
_WIDTH = 200  # longer lines are split, so that a block of one line can be shortened too


def pieces_of(text: str) -> list[str]:
    """What an excerpt keeps or leaves whole."""
    return [line[at : at + _WIDTH] for line in text.splitlines(keepends=True) for at in range(0, len(line), _WIDTH)]


def excerpt(text: str, weights: Mapping[str, float], characters: int) -> str:
    """Its first line, then the lines nearest to the request's terms; failing those, its beginning and its end."""
    pieces = pieces_of(text)
    heaviest = list(weights.items())[:16]
    pull = [sum(weight for term, weight in heaviest if term in piece) for piece in map(str.lower, pieces)]
    pull[0], pull[-1] = pull[0] + 0.01, pull[-1] + 0.01
    for at in range(1, len(pull)):
        pull[at] = max(pull[at], pull[at - 1] * _REACH)
    # What follows a name, such as a function's body, says more than what precedes it.
    for at in range(len(pull) - 2, -1, -1):
        pull[at] = max(pull[at], pull[at + 1] * _REACH**3)
    kept: set[int] = set()
    room = characters - len(GAP) - 2
    for at in [0, *sorted(range(1, len(pieces)), key=lambda at: -pull[at])]:
        cost = len(pieces[at]) + (0 if at - 1 in kept or at + 1 in kept else len(GAP) + 2)
        if cost > room and at:
            break
        if cost <= room:
            kept.add(at)
            room -= cost
    parts: list[str] = []
    for at, piece in enumerate(pieces):
        if at in kept:
            parts.append(piece)
        elif not parts or at - 1 in kept:
            parts.append(f"{GAP}\n" if not parts or parts[-1].endswith("\n") else f" {GAP} ")
    return "".join(parts).rstrip()
