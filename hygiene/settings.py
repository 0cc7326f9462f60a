"""Reads settings written in YAML, and checks their values. Every complaint is an Unreadable with its line.

In our own files (the config, a trial) every scalar stays a string until its key says what it is, and aliases are
refused, so that a small file cannot expand into a large one.
"""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from hygiene.errors import Unreadable, suggestion

MAX_DEPTH = 20
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Node(NamedTuple):
    """A YAML value and its line. The line of a value in a mapping is that of its key."""

    value: "str | list[Node] | dict[str, Node]"
    line: int

    def plain(self) -> Any:
        """The same data without the lines."""
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        if isinstance(self.value, list):
            return [node.plain() for node in self.value]
        return self.value


def read_settings(source: str) -> Node:
    """Parse one of our own YAML files. An empty one is an empty mapping."""
    import yaml

    # Events, not a loader: the C loader overflows its stack on deep input, and both loaders follow aliases.
    events = yaml.parse(source, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    try:
        documents = [_node(next(events), events, 1) for event in events if isinstance(event, yaml.DocumentStartEvent)]
    except (yaml.YAMLError, UnicodeError) as error:
        raise _not_yaml(error, source) from None
    if len(documents) > 1:
        raise Unreadable("holds more than one YAML document", documents[1].line)
    if not documents or documents[0].value == "":
        return Node({}, 1)
    return documents[0]


def read_foreign_yaml(source: str) -> Any:
    """Parse another tool's YAML file, with every scalar a string.

    Anchors are allowed. An alias shares its anchor's value, so look keys up (see `untyped`), and never walk or print
    the whole.
    """
    import yaml

    try:
        return yaml.load(source, yaml.BaseLoader)
    except yaml.YAMLError as error:
        raise _not_yaml(error, source) from None
    except RecursionError:
        raise Unreadable("not YAML: it is nested too deep") from None


def _not_yaml(error: Exception, source: str) -> Unreadable:
    """Turn the parser's error into ours."""
    import yaml

    if not isinstance(error, yaml.MarkedYAMLError):
        return Unreadable("not YAML: it holds a control character")
    mark = error.problem_mark
    if not mark:
        return Unreadable(f"not YAML: {error.problem}")
    lines = source.rstrip().split("\n")
    index = min(mark.line, len(lines) - 1)
    return Unreadable(f"not YAML: {error.problem}{_advice(lines[index][: mark.column + 1])}", index + 1)


def _advice(parsed: str) -> str:
    """Advice on a common slip, judged by the line as far as the parser got; empty if there is none."""
    if "\t" in parsed and not parsed.strip():
        return "; indent with spaces, not tabs"
    reserved = re.search(r"[\s\[,]([*@`%])\S*$", parsed[-80:])
    return f"; quote a value that starts with {reserved[1]}" if reserved else ""


def _node(event: Any, events: Iterator[Any], depth: int) -> Node:
    """Build the value that starts with `event`, taking its children from `events`."""
    import yaml

    line = event.start_mark.line + 1
    if isinstance(event, yaml.AliasEvent) or event.tag:
        raise Unreadable("YAML aliases and tags are not read; quote a value that starts with * or !", line)
    if isinstance(event, yaml.ScalarEvent):
        return Node(event.value, line)
    if depth > MAX_DEPTH:
        raise Unreadable(f"YAML nested more than {MAX_DEPTH} deep", line)
    children = []
    while not isinstance(child := next(events), yaml.CollectionEndEvent):
        children.append(_node(child, events, depth + 1))
    if isinstance(event, yaml.SequenceStartEvent):
        return Node(children, line)
    return Node(_pair_up(children), line)


def _pair_up(children: list[Node]) -> dict[str, Node]:
    """Make a mapping of keys and values that alternate."""
    pairs: dict[str, Node] = {}
    for key, value in zip(children[::2], children[1::2], strict=True):
        if not isinstance(key.value, str):
            raise Unreadable("a key must be plain text", key.line)
        if key.value in pairs:
            raise Unreadable(f"{key.value} is set twice, first on line {pairs[key.value].line}", key.line)
        pairs[key.value] = Node(value.value, key.line)
    return pairs


def mapping(node: Node, what: str) -> dict[str, Node]:
    """The node as a mapping. `what` names it in a complaint, here and below."""
    if not isinstance(node.value, dict):
        raise Unreadable(f"{what} takes lines of the form `key: value`", node.line)
    return node.value


def each(node: Node) -> list[Node]:
    """The node as a list. A single value stands for a list of one."""
    if isinstance(node.value, list):
        return node.value
    return [node] if node.value else []


def scalar(node: Node, what: str) -> str:
    """The node as a string, which may be empty."""
    if not isinstance(node.value, str):
        advice = "quote it if it holds a colon or starts with a bracket"
        raise Unreadable(f"{what} takes plain text here, not a list or a mapping; {advice}", node.line)
    return node.value


def text(node: Node, what: str) -> str:
    """The node as a string that says something, and that can be passed to a program."""
    value = scalar(node, what)
    if not value.strip():
        raise Unreadable(f"{what} is empty", node.line)
    if "\0" in value:
        raise Unreadable(f"{what} holds a NUL character", node.line)
    return value


def flag(node: Node, what: str) -> bool:
    """The node as true or false."""
    word = scalar(node, what).strip().lower()
    if word not in _FLAGS:
        raise Unreadable(f"{what} takes true or false, not {word!r}", node.line)
    return _FLAGS[word]


def number(node: Node, what: str, low: float, high: float, kind: str = "a number", *, whole: bool = False) -> float:
    """The node as a number from `low` to `high`. `kind` is what a complaint asks for."""
    written = scalar(node, what).strip()
    try:
        value = float(written)
    except ValueError:
        value = math.nan
    if not low <= value <= high or (whole and not value.is_integer()):
        raise Unreadable(f"{what} takes {kind} from {low} to {high}, not {written!r}", node.line)
    return value


def whole_number(node: Node, what: str, low: int, high: int) -> int:
    """The node as a whole number from `low` to `high`."""
    return int(number(node, what, low, high, "a whole number", whole=True))


def loose_key(written: str) -> str:
    """A key without regard to letter case, or to `-` against `_`."""
    return written.strip().lower().replace("-", "_")


class Fields:
    """A mapping whose keys are known, with its values by type.

    `hints` say what to do about particular unknown keys, and `spelling` gives the key that a written one stands for.
    """

    def __init__(
        self,
        node: Node,
        what: str,
        known: Sequence[str],
        *,
        hints: Mapping[str, str] = {},
        spelling: Callable[[str], str] = loose_key,
    ) -> None:
        self.what = what
        self.line = node.line
        self.nodes: dict[str, Node] = {}
        for written, child in mapping(node, what).items():
            key = spelling(written)
            if key not in known:
                remedy = hints.get(key) or suggestion(key, known)
                raise Unreadable(f"unknown key {written!r} in {what}; {remedy}", child.line)
            if key in self.nodes:
                raise Unreadable(f"{key} is set twice, first on line {self.nodes[key].line}", child.line)
            self.nodes[key] = child

    def __contains__(self, key: str) -> bool:
        return key in self.nodes

    def __getitem__(self, key: str) -> Node:
        if key not in self.nodes:
            raise Unreadable(f"{self.what} needs {key}", self.line)
        return self.nodes[key]

    def text(self, key: str, default: str | None = None) -> str:
        """A key's text. Without a default, the key is required."""
        if key not in self and default is not None:
            return default
        return text(self[key], key)

    def each(self, key: str) -> list[Node]:
        return each(self[key]) if key in self else []

    def flag(self, key: str) -> bool:
        return key in self and flag(self[key], key)

    def number(self, key: str, default: float, low: float, high: float, kind: str = "a number") -> float:
        return number(self[key], key, low, high, kind) if key in self else float(default)

    def whole(self, key: str, default: int, low: int, high: int) -> int:
        return whole_number(self[key], key, low, high) if key in self else default
