"""YAML as plain data: every scalar stays a string, every value knows its line, and nothing multiplies."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from hygiene.errors import Unreadable

MAX_DEPTH = 20


class Node(NamedTuple):
    value: "str | list[Node] | dict[str, Node]"
    line: int  # of a mapping's value, the line of its key

    def plain(self) -> Any:
        """The same data without the lines."""
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        if isinstance(self.value, list):
            return [node.plain() for node in self.value]
        return self.value


def load(text: str, first_line: int = 1) -> Node:
    """The one document in the text; an empty text is an empty mapping. Raises Unreadable."""
    import yaml

    # Events, not a loader: the C loader overflows its stack on deep input, and both expand aliases.
    events = yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    try:
        documents = [
            _node(next(events), events, first_line, 1) for event in events if isinstance(event, yaml.DocumentStartEvent)
        ]
    except yaml.MarkedYAMLError as error:
        line, column = (error.problem_mark.line, error.problem_mark.column) if error.problem_mark else (0, 0)
        lines = text.rstrip().split("\n")
        line = min(line, len(lines) - 1)
        cause = f"not YAML: {error.problem}{_remedy(lines[line][: column + 1])}"
        raise Unreadable(cause, first_line + line) from None
    except (yaml.YAMLError, UnicodeError):
        raise Unreadable("not YAML: it holds a control character", first_line) from None
    if len(documents) > 1:
        raise Unreadable("holds more than one YAML document", documents[1].line)
    return documents[0] if documents and documents[0].value != "" else Node({}, first_line)


def _remedy(read: str) -> str:
    """For the slips that people really make, judged by the line as far as the parser got."""
    if "\t" in read and not read.strip():
        return "; indent with spaces, not tabs"
    mark = re.search(r"[\s\[,]([*@`%])\S*$", read[-80:])
    return f"; quote a value that starts with {mark[1]}" if mark else ""


def _node(event: Any, events: Iterator[Any], first_line: int, depth: int) -> Node:
    import yaml

    line = first_line + event.start_mark.line
    if isinstance(event, yaml.AliasEvent) or event.tag:
        raise Unreadable("YAML aliases and tags are not read; quote a value that starts with * or !", line)
    if isinstance(event, yaml.ScalarEvent):
        return Node(event.value, line)
    if depth > MAX_DEPTH:
        raise Unreadable(f"YAML nested more than {MAX_DEPTH} deep", line)
    children = []
    while not isinstance(child := next(events), yaml.CollectionEndEvent):
        children.append(_node(child, events, first_line, depth + 1))
    return Node(children if isinstance(event, yaml.SequenceStartEvent) else _mapping(children), line)


def _mapping(children: list[Node]) -> dict[str, Node]:
    mapping: dict[str, Node] = {}
    for key, value in zip(children[::2], children[1::2], strict=True):
        if not isinstance(key.value, str):
            raise Unreadable("a key must be plain text", key.line)
        if key.value in mapping:
            raise Unreadable(f"{key.value} is set twice, first on line {mapping[key.value].line}", key.line)
        mapping[key.value] = Node(value.value, key.line)
    return mapping
