"""Remembers what a parser made of a file's bytes. Nothing that depends on the date or on other files comes here."""

import json
import os
from collections.abc import Callable, Iterator
from datetime import date
from functools import cache
from typing import Any

import hygiene
from hygiene.config import Config, GitHubConfig, Override
from hygiene.documents.span import Problem, Span
from hygiene.leases.model import Condition, Lease
from hygiene.records.model import Claim, Entry, Record, RecordFile
from hygiene.references.model import Reference
from hygiene.repo.cache import Cache, digest
from hygiene.rules.model import Absolute, Ignore, InstructionFile, Rule, Temporary

# The named tuples that a parser may return. Stored data can become nothing but these and plain values.
MODELS = (
    Absolute,
    Claim,
    Condition,
    Config,
    Entry,
    GitHubConfig,
    Ignore,
    InstructionFile,
    Lease,
    Override,
    Problem,
    Record,
    RecordFile,
    Reference,
    Rule,
    Span,
    Temporary,
)
_MODELS_BY_NAME: dict[str, Callable[..., object]] = {model.__name__: model for model in MODELS}
_PLAIN_BY_NAME: dict[str, Callable[[Any], object]] = {"tuple": tuple, "dict": dict, "date": date.fromordinal}
# The packages that no parser imports. All other code counts towards the key, so a new package does too.
NOT_PARSERS = (
    "agents",
    "checks",
    "cli",
    "edits",
    "github",
    "recall",
    "reports",
    "setup",
    "sweep",
    "transcripts",
    "trials",
)


class ParseCache:
    """One entry for each slot, which holds only while the parser's inputs and our own code stay the same."""

    def __init__(self, root: str, *, enabled: bool = True, read_only: bool = False) -> None:
        self.storage = Cache(root) if enabled else None
        self.read_only = read_only

    def get(self, slot: str, inputs: tuple[str | bytes, ...]) -> Any:
        """The value that was put for these inputs, or None."""
        if not self.storage:
            return None
        payload = self.storage.get(slot, digest(code_digest(), *inputs))
        return _DECODER.decode(payload.decode()) if payload else None

    def put(self, slot: str, inputs: tuple[str | bytes, ...], value: object) -> None:
        """Store a value. Raises TypeError if it holds a type that could not be read back."""
        if self.storage and not self.read_only:
            payload = json.dumps(_flatten(value), separators=(",", ":"))
            self.storage.put(slot, digest(code_digest(), *inputs), payload.encode())


def _flatten(value: Any) -> Any:
    """The value as JSON data, in which each object has one key: the name of a type."""
    if value is None or isinstance(value, str | int | float):
        return value
    kind = type(value)
    if kind is tuple or kind in MODELS:
        return {kind.__name__: [_flatten(part) for part in value]}
    if kind is dict:
        return {"dict": [[_flatten(key), _flatten(part)] for key, part in value.items()]}
    if kind is date:
        return {"date": value.toordinal()}
    raise TypeError(f"cannot cache a {kind.__name__}; a new model belongs in {__name__}.MODELS")


def _rebuild(pairs: list[tuple[str, Any]]) -> object:
    name, parts = pairs[0]
    if name in _MODELS_BY_NAME:
        return _MODELS_BY_NAME[name](*parts)
    return _PLAIN_BY_NAME[name](parts)


_DECODER = json.JSONDecoder(object_pairs_hook=_rebuild)


@cache
def code_digest() -> str:
    """A digest of the parsers' code and data, as installs from two commits can carry one version number.

    It is of the files' contents, so two installs of the same code share their entries.
    """
    return digest_of_folder(os.path.dirname(hygiene.__file__), skip=NOT_PARSERS)


@cache
def digest_of_folder(folder: str, skip: tuple[str, ...] = ()) -> str:
    """A digest of the code and data in one of our packages."""
    return digest(*_contents(folder, skip))


def _contents(folder: str, skip: tuple[str, ...] = ()) -> Iterator[bytes]:
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.is_file():
            with open(entry.path, "rb", buffering=0) as file:
                yield file.read()
        elif entry.is_dir() and entry.name not in ("__pycache__", *skip):
            yield from _contents(entry.path)
