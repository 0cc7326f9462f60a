"""JSON as editors' settings are written, with comments and trailing commas, and where each value stands."""

import json
import re
from typing import Any, NamedTuple

from hygiene.errors import Unreadable

MAX_DEPTH = 100
_GAP = re.compile(r"(?:\s++|//[^\n]*+|/\*.*?\*/)*+", re.DOTALL)
_SCALAR = re.compile(r'"(?:[^"\\\n]|\\.)*+"|[\w.+-]++')


class Node(NamedTuple):
    value: Any
    start: int  # of its key, in an object
    value_start: int
    end: int
    key: str = ""
    children: tuple["Node", ...] = ()
    comma: int | None = None  # where the comma after it stands


def parse(text: str) -> Node:
    """Raises Unreadable."""
    root = _value(text, _skip(text, 0), 0)
    if (rest := _skip(text, root.end)) < len(text):
        raise _fault(text, rest, "nothing more")
    return root


def _value(text: str, start: int, depth: int) -> Node:
    if text.startswith(("{", "["), start):
        return _container(text, start, depth + 1)
    scalar = _SCALAR.match(text, start)
    try:
        return Node(json.loads(scalar[0] if scalar else ""), start, start, scalar.end() if scalar else start)
    except ValueError:
        raise _fault(text, start, "a value") from None


def _container(text: str, start: int, depth: int) -> Node:
    if depth > MAX_DEPTH:
        raise _fault(text, start, f"at most {MAX_DEPTH} levels")
    closer = "}" if text[start] == "{" else "]"
    children, at = [], _skip(text, start + 1)
    while not text.startswith(closer, at):
        child = _member(text, at, depth) if closer == "}" else _value(text, at, depth)
        at = _skip(text, child.end)
        if text.startswith(",", at):
            child, at = child._replace(comma=at), _skip(text, at + 1)
        elif not text.startswith(closer, at):
            raise _fault(text, at, f"a comma or {closer}")
        children.append(child)
    value = {child.key: child.value for child in children} if closer == "}" else [child.value for child in children]
    return Node(value, start, start, at + 1, children=tuple(children))


def _member(text: str, start: int, depth: int) -> Node:
    if not text.startswith('"', start):
        raise _fault(text, start, "a key in double quotes")
    key = _value(text, start, depth)
    colon = _skip(text, key.end)
    if not text.startswith(":", colon):
        raise _fault(text, colon, "a colon")
    return _value(text, _skip(text, colon + 1), depth)._replace(start=start, key=key.value)


def _skip(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _fault(text: str, at: int, expected: str) -> Unreadable:
    return Unreadable(f"not JSON: expected {expected}; mend the file and try again", text.count("\n", 0, at) + 1)
