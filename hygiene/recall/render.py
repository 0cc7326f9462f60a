"""Renders a block as text that an agent can read: whole, or as the excerpt that matters most to a request."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import takewhile
from typing import Any

from hygiene.transcripts.model import LogBlock
from hygiene.transcripts.secrets import without_credentials
from hygiene.untyped import tables

_COLOUR = re.compile(r"\x1b\[[0-9;]{0,40}[mK]")
_REPLACEMENT_KEYS = (("old_string", "new_string"), ("oldText", "newText"), ("old_str", "new_str"))

GAP = "[...]"
_REACH = 0.9  # the share of a matching line's weight that passes to the next line
_TERMS_SOUGHT = 16
_END_WEIGHT = 0.01  # of a block's first and last piece, so that they are kept if nothing matches
_LABEL = re.compile(r"\w+:|<<<< old|====|>>>> new")
_LEAST_CONTENT = 40  # characters
_PIECE_WIDTH = 200  # longer lines are split, so that a block of one line can be shortened too


def render_block(block: LogBlock) -> str:
    """Return a block's text, without a terminal's colours and line ends, and without credentials."""
    text = _render_call(block) if block.kind == "tool" else block.text
    return without_credentials(_COLOUR.sub("", text).replace("\r\n", "\n"))


def _render_call(block: LogBlock) -> str:
    arguments = dict(block.arguments)
    changes = [_as_change(old, new) for old, new in replacements(arguments)]
    if changes:
        for key in ("edits", *(key for pair in _REPLACEMENT_KEYS for key in pair)):
            arguments.pop(key, None)
    lines = [_render_arguments(block.tool or "tool", arguments), *changes]
    if block.failed:
        lines += ["failed:", block.text]
    elif block.text:
        lines += ["result:", block.text]
    return "\n".join(lines)


def _render_arguments(tool: str, arguments: Mapping[str, Any]) -> str:
    """Put the tool and its short arguments on the first line, and each argument of several lines below."""
    head, bodies = [tool], []
    for key, value in arguments.items():
        text = _as_text(value)
        if "\n" in text:
            bodies.append(f"{key}:\n{text}")
        else:
            head.append(f"{key}={text}")
    return "\n".join([" ".join(head), *bodies])


def replacements(arguments: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Yield the old and the new text of each edit in a call."""
    for edit in (arguments, *tables(arguments.get("edits"))):
        for old, new in _REPLACEMENT_KEYS:
            if isinstance(edit.get(old), str) and isinstance(edit.get(new), str):
                yield edit[old], edit[new]


def _as_text(value: object) -> str:
    if isinstance(value, list) and value and all(isinstance(word, str) for word in value):
        return " ".join(value)
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)


def _as_change(old: str, new: str) -> str:
    """Render an edit as old against new. The lines that both sides begin and end with are given once."""
    before, after = old.split("\n"), new.split("\n")
    head = _common_start(before, after)
    before, after = before[len(head) :], after[len(head) :]
    tail = _common_start(before[::-1], after[::-1])[::-1]
    before, after = before[: len(before) - len(tail)], after[: len(after) - len(tail)]
    return "\n".join([*head, "<<<< old", *before, "====", *after, ">>>> new", *tail])


def _common_start(one: list[str], other: list[str]) -> list[str]:
    return [line for line, _ in takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))]


def pieces_of(text: str) -> list[str]:
    """Split a text into the pieces that an excerpt keeps or drops whole: its lines, with long ones cut up."""
    lines = text.splitlines(keepends=True)
    return [line[at : at + _PIECE_WIDTH] for line in lines for at in range(0, len(line), _PIECE_WIDTH)]


def excerpt(text: str, weights: Mapping[str, float], characters: int) -> str:
    """Shorten a text to its first line and those nearest to the weighted terms; failing those, to its two ends."""
    pieces = pieces_of(text)
    kept = _best_pieces(pieces, _piece_weights(pieces, weights), characters)
    parts: list[str] = []
    for at, piece in enumerate(pieces):
        if at in kept:
            parts.append(piece)
        elif at == 0 or at - 1 in kept:
            starts_a_line = not parts or parts[-1].endswith("\n")
            parts.append(f"{GAP}\n" if starts_a_line else f" {GAP} ")
    return "".join(parts).rstrip()


def ending(text: str, characters: int) -> str:
    """Shorten a text to its end, where a question stands."""
    end = text[-(characters - len(GAP) - 1) :]
    whole_lines = end.partition("\n")[2]
    return f"{GAP}\n{whole_lines or end}"


def shows_content(call_excerpt: str) -> bool:
    """Whether an excerpt of a tool call holds more than the call itself, its labels and gap marks."""
    lines = [line.strip() for line in call_excerpt.replace(GAP, "").split("\n")[1:]]
    return sum(len(line) for line in lines if not _LABEL.fullmatch(line)) >= _LEAST_CONTENT


def _piece_weights(pieces: list[str], term_weights: Mapping[str, float]) -> list[float]:
    """Weigh each piece by the terms in it, and let that weight fade out over its neighbours."""
    heaviest = list(term_weights.items())[:_TERMS_SOUGHT]
    weights = [sum(weight for term, weight in heaviest if term in piece) for piece in map(str.lower, pieces)]
    for end in {0, len(pieces) - 1}:
        weights[end] += _END_WEIGHT
    for at in range(1, len(weights)):
        weights[at] = max(weights[at], weights[at - 1] * _REACH)
    # What follows a name, such as a function's body, says more than what precedes it.
    for at in reversed(range(len(weights) - 1)):
        weights[at] = max(weights[at], weights[at + 1] * _REACH**3)
    return weights


def _best_pieces(pieces: list[str], weights: list[float], characters: int) -> set[int]:
    """Return the places of the first piece and of the heaviest others that fit, with the gap marks between them."""
    gap_length = len(GAP) + 2
    room = characters - gap_length
    kept: set[int] = set()
    for at in [0, *sorted(range(1, len(pieces)), key=lambda at: -weights[at])]:
        has_neighbour = at - 1 in kept or at + 1 in kept
        cost = len(pieces[at]) + (0 if has_neighbour else gap_length)
        if cost <= room:
            kept.add(at)
            room -= cost
        elif at > 0:
            break
    return kept
