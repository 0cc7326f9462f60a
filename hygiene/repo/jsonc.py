"""Reads JSON as editors' settings are written, with comments and trailing commas, and keeps where each value stands."""

import json
import re
from typing import Any, NamedTuple

from hygiene.errors import Unreadable

MAX_DEPTH = 100
_GAP = re.compile(r"(?:\s++|//[^\n]*+|/\*.*?\*/)*+", re.DOTALL)
_SCALAR = re.compile(r'"(?:[^"\\\n]|\\.)*+"|[\w.+-]++')


class JsonNode(NamedTuple):
    """A value and its offsets in the text."""

    value: Any
    start: int  # of its key, in an object
    value_start: int
    end: int
    key: str = ""
    children: tuple["JsonNode", ...] = ()
    comma: int | None = None  # where the comma after it stands


def parse(text: str) -> JsonNode:
    """The one value in a text. Raises Unreadable."""
    root = _value(text, _after_gap(text, 0), 0)
    rest = _after_gap(text, root.end)
    if rest < len(text):
        raise _expected("nothing more", text, rest)
    return root


def _value(text: str, start: int, depth: int) -> JsonNode:
    if text.startswith(("{", "["), start):
        return _container(text, start, depth + 1)
    scalar = _SCALAR.match(text, start)
    source = scalar[0] if scalar else ""
    try:
        return JsonNode(json.loads(source), start, start, start + len(source))
    except ValueError:
        raise _expected("a value", text, start) from None


def _container(text: str, start: int, depth: int) -> JsonNode:
    """The object or the list that opens at `start`."""
    if depth > MAX_DEPTH:
        raise _expected(f"at most {MAX_DEPTH} levels", text, start)
    is_object = text[start] == "{"
    closer, read_child = ("}", _member) if is_object else ("]", _value)
    children = []
    at = _after_gap(text, start + 1)
    while not text.startswith(closer, at):
        child = read_child(text, at, depth)
        at = _after_gap(text, child.end)
        if text.startswith(",", at):
            child = child._replace(comma=at)
            at = _after_gap(text, at + 1)
        elif not text.startswith(closer, at):
            raise _expected(f"a comma or {closer}", text, at)
        children.append(child)
    value = {child.key: child.value for child in children} if is_object else [child.value for child in children]
    return JsonNode(value, start, start, at + 1, children=tuple(children))


def _member(text: str, start: int, depth: int) -> JsonNode:
    """The key of an object that opens at `start`, with its value."""
    if not text.startswith('"', start):
        raise _expected("a key in double quotes", text, start)
    key = _value(text, start, depth)
    colon = _after_gap(text, key.end)
    if not text.startswith(":", colon):
        raise _expected("a colon", text, colon)
    return _value(text, _after_gap(text, colon + 1), depth)._replace(start=start, key=key.value)


def _after_gap(text: str, at: int) -> int:
    """The offset past any white space and comments."""
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _expected(what: str, text: str, at: int) -> Unreadable:
    return Unreadable(f"not JSON: expected {what}; fix the file and try again", text.count("\n", 0, at) + 1)
