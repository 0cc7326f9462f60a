"""Typed values out of a trial file's YAML. Each complaint carries its line."""

import math
from collections.abc import Sequence
from pathlib import PurePosixPath, PureWindowsPath

from hygiene.errors import Unreadable, suggestion
from hygiene.plainyaml import Node

_SECRET_KEYS = ("key", "api_key", "apikey", "token", "secret", "password")
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Fields:
    """A mapping whose keys are known."""

    def __init__(self, node: Node, what: str, known: Sequence[str]) -> None:
        self.what = what
        self.line = node.line
        self.nodes: dict[str, Node] = {}
        for written, child in mapping(node, what).items():
            key = written.strip().lower().replace("-", "_")
            if key in _SECRET_KEYS:
                raise Unreadable(
                    "a key does not belong in a file; name its environment variable in key_env", child.line
                )
            if key not in known:
                raise Unreadable(f"unknown key {written} in {what}; {suggestion(key, list(known))}", child.line)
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
        return default if default is not None and key not in self else text(self[key], key)

    def each(self, key: str) -> list[Node]:
        """A list, or one value that stands for a list of one."""
        if key not in self:
            return []
        node = self[key]
        return node.value if isinstance(node.value, list) else [node] if node.value else []

    def flag(self, key: str) -> bool:
        word = self.text(key, "false").strip().lower()
        if word not in _FLAGS:
            raise Unreadable(f"{key} is true or false, not {word}", self[key].line)
        return _FLAGS[word]

    def number(self, key: str, default: float, low: float, high: float, kind: str = "a number") -> float:
        try:
            value = float(self.text(key, str(default)))
        except ValueError:
            value = math.nan
        if not low <= value <= high or (kind == "a whole number" and not value.is_integer()):
            raise Unreadable(f"{key} takes {kind} from {low:,} to {high:,}, not {self.text(key)}", self[key].line)
        return value

    def whole(self, key: str, default: int, low: int, high: int) -> int:
        return int(self.number(key, default, low, high, "a whole number"))


def mapping(node: Node, what: str) -> dict[str, Node]:
    if not isinstance(node.value, dict):
        raise Unreadable(f"{what} must be made of `key: value` lines", node.line)
    return node.value


def text(node: Node, what: str) -> str:
    if not isinstance(node.value, str):
        raise Unreadable(f"{what} must be text; quote it if it holds a colon or starts with a bracket", node.line)
    if not node.value.strip():
        raise Unreadable(f"{what} is empty", node.line)
    if "\0" in node.value:
        raise Unreadable(f"{what} holds a NUL character", node.line)
    return node.value


def inner_path(path: str, line: int) -> str:
    """A path that cannot leave the copy, with / between its parts."""
    inner = PurePosixPath(path.strip().replace("\\", "/"))
    if inner.is_absolute() or PureWindowsPath(path).drive or not inner.parts or {"..", ".git"} & set(inner.parts):
        raise Unreadable(f"{path} must be a path among the repository's files, from its root", line)
    return str(inner)
