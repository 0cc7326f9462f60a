"""Reads `.hygiene.yaml`, and refuses what it does not know."""

from collections.abc import Callable, Mapping
from typing import Any

from hygiene.config import DEFAULT_LEVELS, DEFAULT_LIFETIMES, LEVELS, MAX_DAYS, Config, GitHubConfig, Override
from hygiene.errors import Unreadable, suggestion
from hygiene.plainyaml import Node, load

Reader = Callable[[str, Node], Any]
_NOTHING = ("", "~", "null")


def parse_config(text: str) -> Config:
    """Raises Unreadable, with the line."""
    readers: dict[str, Reader] = {
        "levels": _levels,
        "overrides": _overrides,
        "include": _paths,
        "exclude": _paths,
        "record_folders": _folders,
        "lifetimes": lambda key, node: DEFAULT_LIFETIMES | _fields(key, node, dict.fromkeys(DEFAULT_LIFETIMES, _days)),
        "unreviewed_after": _days,
        "github": _github,
        "recall": _switch,
    }
    return Config(**_fields("the config", load(text), readers))


def _fields(key: str, node: Node, readers: Mapping[str, Reader]) -> dict[str, Any]:
    if not isinstance(node.value, dict):
        raise Unreadable(f"{key} takes lines of the form `key: value`", node.line)
    for name, child in node.value.items():
        if name not in readers:
            misplaced = name in DEFAULT_LEVELS and "levels" in readers
            remedy = "put it under levels" if misplaced else suggestion(name, list(readers))
            raise Unreadable(f"unknown key {name!r} in {key}; {remedy}", child.line)
    # A key with nothing under it is what remains when its entries are commented out.
    return {name: readers[name](name, child) for name, child in node.value.items() if child.value not in _NOTHING}


def _github(key: str, node: Node) -> GitHubConfig:
    readers: dict[str, Reader] = {
        "assignee": _text,
        "label": _text,
        "max_open_issues": lambda key, node: _number(key, node, 0, 1000),
        "pull_request_template": _text,
    }
    return GitHubConfig(**_fields(key, node, readers))


def _levels(key: str, node: Node) -> dict[str, str]:
    return _fields(key, node, dict.fromkeys(DEFAULT_LEVELS, _level))


def _level(key: str, node: Node) -> str:
    level = _text(key, node).lower()
    if level not in LEVELS:
        raise Unreadable(f"{level!r} is no level for {key}; {suggestion(level, LEVELS)}", node.line)
    return level


def _overrides(key: str, node: Node) -> tuple[Override, ...]:
    if not isinstance(node.value, list):
        raise Unreadable(f"{key} takes a list, each entry with `paths` and `levels`", node.line)
    overrides = []
    for entry in node.value:
        fields = _fields("an override", entry, {"paths": _paths, "levels": _levels})
        if len(fields) < len(Override._fields):
            raise Unreadable("an override needs both `paths` and `levels`", entry.line)
        overrides.append(Override(**fields))
    return tuple(overrides)


def _paths(key: str, node: Node) -> tuple[str, ...]:
    entries = node.value if isinstance(node.value, list) else [node]
    paths = []
    for entry in entries:
        path = _text(key, entry).replace("\\", "/")
        if not path or ".." in path.split("/"):
            raise Unreadable(f"{key} takes paths inside the repository, not {path!r}", entry.line)
        if path.startswith("!"):
            raise Unreadable(f"{key} has no negation, so {path!r} would match nothing", entry.line)
        paths.append(path.removeprefix(".") if path.startswith("./") else path)
    return tuple(paths)


def _folders(key: str, node: Node) -> tuple[str, ...]:
    folders = tuple(path.removesuffix("/**").strip("/") or "." for path in _paths(key, node))
    if pattern := next((folder for folder in folders if "*" in folder), None):
        raise Unreadable(f"{key} takes folders, not a pattern such as {pattern!r}; name each one", node.line)
    return folders


def _switch(key: str, node: Node) -> bool:
    word = _text(key, node).lower()
    if word not in ("true", "yes", "on", "false", "no", "off"):
        raise Unreadable(f"{key} takes true or false, not {word!r}", node.line)
    return word in ("true", "yes", "on")


def _days(key: str, node: Node) -> int:
    return _number(key, node, 1, MAX_DAYS)


def _number(key: str, node: Node, least: int, most: int) -> int:
    value = _text(key, node)
    if not (value.isdecimal() and len(value) < 10 and least <= int(value) <= most):
        raise Unreadable(f"{key} takes a whole number from {least} to {most}, not {value!r}", node.line)
    return int(value)


def _text(key: str, node: Node) -> str:
    if not isinstance(node.value, str):
        raise Unreadable(f"{key} takes plain text here, not a list or a mapping", node.line)
    return node.value.strip()
