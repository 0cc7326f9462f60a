"""`.hygiene.yaml`: its keys, their defaults, and how each is read.

A key is one field of `Config`, annotated with its type of value and its description. The reader and the JSON schema
both follow from that; `python -m hygiene.config > docs/config.schema.json` writes the schema.
"""

import json
from collections.abc import Callable, Mapping
from typing import Annotated, Any, NamedTuple

from hygiene import settings
from hygiene.catalog import CHECKS, LEVELS
from hygiene.errors import Unreadable, suggestion
from hygiene.settings import Fields, Node

FILE_NAME = ".hygiene.yaml"
DEFAULT_LIFETIMES = {"rejected": 90, "decision": 180, "constraint": 365, "guideline": 90}
MAX_DAYS = 36_500
_NULLS = ("", "~", "null")

Stated = dict[str, Any]  # the keys that one file sets, with their values


class ValueType(NamedTuple):
    """How to read a key's value, given its node and its name, and how to describe it to editors."""

    read: Callable[[Node, str], Any]
    schema: Mapping[str, Any]


def _read_mapping(node: Node, what: str, types: Mapping[str, ValueType]) -> dict[str, Any]:
    """Read each key of a mapping by its type. An empty key, whose entries are commented out, is left out."""
    hints = dict.fromkeys(CHECKS, "put it under levels") if "levels" in types else {}
    nodes = Fields(node, what, list(types), hints=hints, spelling=str).nodes
    return {key: types[key].read(child, key) for key, child in nodes.items() if child.value not in _NULLS}


def _mapping_schema(types: Mapping[str, ValueType]) -> dict[str, Any]:
    properties = {key: value_type.schema for key, value_type in types.items()}
    return {"type": ["object", "null"], "additionalProperties": False, "properties": properties}


def _declared_keys(section: type) -> dict[str, ValueType]:
    """The keys that a class's annotated fields declare."""
    types = {}
    for key, annotation in section.__annotations__.items():
        if hasattr(annotation, "__metadata__"):
            value_type, description = annotation.__metadata__
            types[key] = value_type._replace(schema={"description": description, **value_type.schema})
    return types


def _section(section: type) -> ValueType:
    """The type of a mapping whose keys are the annotated fields of a class."""
    types = _declared_keys(section)
    return ValueType(lambda node, key: _read_mapping(node, key, types), _mapping_schema(types))


def _whole_number(low: int, high: int) -> ValueType:
    schema = {"type": "integer", "minimum": low, "maximum": high}
    return ValueType(lambda node, key: settings.whole_number(node, key, low, high), schema)


def _read_text(node: Node, key: str) -> str:
    return settings.scalar(node, key).strip()


def _read_level(node: Node, check: str) -> str:
    level = _read_text(node, check).lower()
    if level not in LEVELS:
        raise Unreadable(f"{level!r} is no level for {check}; {suggestion(level, LEVELS)}", node.line)
    return level


def _read_levels(node: Node, key: str) -> dict[str, str]:
    return _read_mapping(node, key, dict.fromkeys(CHECKS, _LEVEL))


def _read_lifetimes(node: Node, key: str) -> dict[str, int]:
    return _read_mapping(node, key, _LIFETIME_KEYS)


def _read_extends(node: Node, key: str) -> tuple[str, int]:
    """Read the path of another config, and keep its line for a complaint about that file."""
    path = settings.text(node, key).strip().replace("\\", "/")
    if "://" in path:
        raise Unreadable(f"{key} takes a local file, and fetches nothing; check {path} out first", node.line)
    return path, node.line


def _read_path(node: Node, key: str) -> str:
    path = _read_text(node, key).replace("\\", "/")
    if not path or ".." in path.split("/"):
        raise Unreadable(f"{key} takes paths inside the repository, not {path!r}", node.line)
    if path.startswith("!"):
        raise Unreadable(f"{key} has no negation, so {path!r} would match nothing", node.line)
    return path.removeprefix(".") if path.startswith("./") else path


def _read_paths(node: Node, key: str) -> tuple[str, ...]:
    entries = node.value if isinstance(node.value, list) else [node]
    return tuple(_read_path(entry, key) for entry in entries)


def _read_folders(node: Node, key: str) -> tuple[str, ...]:
    folders = tuple(path.removesuffix("/**").strip("/") or "." for path in _read_paths(node, key))
    for folder in folders:
        if "*" in folder:
            raise Unreadable(f"{key} takes folders, not a pattern such as {folder!r}; name each one", node.line)
    return folders


_TEXT = ValueType(_read_text, {"type": "string"})
_EXTENDS = ValueType(_read_extends, _TEXT.schema)
_FLAG = ValueType(settings.flag, {"type": "boolean"})
_DAYS = _whole_number(1, MAX_DAYS)
_PATHS = ValueType(_read_paths, {"type": ["array", "string", "null"], "items": {"type": "string"}})
_FOLDERS = ValueType(_read_folders, _PATHS.schema)
_LEVEL = ValueType(_read_level, {"enum": [*LEVELS, False]})  # YAML 1.1 reads a bare `off` as false
_LEVELS = ValueType(_read_levels, {"$ref": "#/$defs/levels"})
_LIFETIME_KEYS = dict.fromkeys(DEFAULT_LIFETIMES, _DAYS)
_LIFETIMES = ValueType(_read_lifetimes, _mapping_schema(_LIFETIME_KEYS))


class Override(NamedTuple):
    paths: Annotated[tuple[str, ...], _PATHS, "The files that the entry is for."]
    levels: Annotated[Mapping[str, str], _LEVELS, "The level of each check in those files."]


def _read_overrides(node: Node, key: str) -> tuple[Override, ...]:
    if not isinstance(node.value, list):
        raise Unreadable(f"{key} takes a list, each entry with `paths` and `levels`", node.line)
    overrides = []
    for entry in node.value:
        fields = _read_mapping(entry, "an override", _declared_keys(Override))
        if len(fields) < len(Override._fields):
            raise Unreadable("an override needs both `paths` and `levels`", entry.line)
        overrides.append(Override(**fields))
    return tuple(overrides)


_OVERRIDES = ValueType(
    _read_overrides,
    {"type": ["array", "null"], "items": {**_section(Override).schema, "required": list(Override._fields)}},
)


class GitHubConfig(NamedTuple):
    assignee: Annotated[str, _TEXT, "Who gets a renewal issue that has no owner."] = ""
    label: Annotated[str, _TEXT, "The label of renewal issues."] = "hygiene"
    max_open_issues: Annotated[int, _whole_number(0, 1000), "How many renewal issues may be open at once."] = 10
    digest_size: Annotated[int, _whole_number(1, 1000), "How many unreviewed items the digest lists at once."] = 5
    pull_request_template: Annotated[str, _TEXT, "The template for the body of a renewal's pull request."] = ""


class Config(NamedTuple):
    levels: Annotated[Mapping[str, str], _LEVELS, "Levels that replace the checks' defaults."] = {}
    overrides: Annotated[tuple[Override, ...], _OVERRIDES, "Levels for some paths; the last match wins."] = ()
    include: Annotated[tuple[str, ...], _PATHS, "Further Markdown to read as instruction files."] = ()
    exclude: Annotated[tuple[str, ...], _PATHS, "Instruction files and records to skip."] = ()
    record_folders: Annotated[tuple[str, ...], _FOLDERS, "Further folders of records."] = ()
    lifetimes: Annotated[Mapping[str, int], _LIFETIMES, "Days that a record of each type lasts."] = DEFAULT_LIFETIMES
    unreviewed_after: Annotated[int, _DAYS, "Days after which an ADR with no lease is unreviewed."] = 365
    temporary_after: Annotated[int, _DAYS, "Days after which the digest lists a temporary statement."] = 180
    github: Annotated[GitHubConfig, _section(GitHubConfig), "Renewal issues and pull requests."] = GitHubConfig()
    recall: Annotated[bool, _FLAG, "Whether the agents' hooks bring back what a compaction dropped."] = False
    extends: Annotated[str, _EXTENDS, "A local config whose settings this one overrides, relative to this file."] = ""
    sources: Mapping[str, tuple[str, ...]] = {}  # the keys that each file sets, the overriding file first

    def file_of(self, key: str) -> str:
        """Return the file that a key's value comes from."""
        return next((name for name, keys in self.sources.items() if key in keys), FILE_NAME)


def parse_stated(text: str) -> Stated:
    """Read the keys that one file sets, and refuse those that we do not know. Raises Unreadable."""
    return _read_mapping(settings.read_settings(text), "the config", _declared_keys(Config))


def combine(files: Mapping[str, Stated]) -> Config:
    """Make one config of files, each of which overrides those after it: a mapping key by key, any other value whole."""
    values: Stated = {"lifetimes": DEFAULT_LIFETIMES}
    for stated in reversed(list(files.values())):
        for key, value in stated.items():
            values[key] = values.get(key, {}) | value if isinstance(value, dict) else value
    values["github"] = GitHubConfig(**values.get("github", {}))
    values["extends"], _ = values.get("extends", ("", 0))
    return Config(**values, sources={name: tuple(stated) for name, stated in files.items()})


def parse_config(text: str) -> Config:
    """Read the text of a config by itself, without what it extends. Raises Unreadable."""
    return combine({FILE_NAME: parse_stated(text)})._replace(sources={})


def json_schema() -> dict[str, Any]:
    """The config's JSON schema, for editors."""
    levels = {
        "type": ["object", "null"],
        "propertyNames": {"enum": list(CHECKS)},
        "additionalProperties": _LEVEL.schema,
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": FILE_NAME,
        **_section(Config).schema,
        "$defs": {"levels": levels},
    }


if __name__ == "__main__":
    print(json.dumps(json_schema(), indent=2))
