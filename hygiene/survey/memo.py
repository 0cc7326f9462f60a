"""Remembers what a reader made of a file's bytes. Nothing that depends on the date or on other files comes here."""

import json
import os
from collections.abc import Callable
from datetime import date
from functools import cache
from typing import Any, TypeVar

import hygiene
from hygiene import config
from hygiene.documents import span
from hygiene.leases import model as lease_model
from hygiene.records import model as record_model
from hygiene.repo.cache import Cache, digest
from hygiene.rules import model as rule_model

T = TypeVar("T")
_READERS = (
    "config.py",
    "config_reader.py",
    "plainyaml.py",
    "repo",
    "documents",
    "leases",
    "rules",
    "records",
    "survey",
)
# The only things that stored data can become.
_PLAIN: dict[str, Callable[[Any], object]] = {"tuple": tuple, "dict": dict, "date": date.fromordinal}
_MODELS: dict[str, Callable[..., object]] = {
    name: kind
    for module in (config, span, lease_model, record_model, rule_model)
    for name, kind in vars(module).items()
    if isinstance(kind, type) and issubclass(kind, tuple)
}


class Memo:
    def __init__(self, root: str, *, enabled: bool = True, keeps: bool = True) -> None:
        self.cache = Cache(root) if enabled else None
        self.keeps = keeps

    def recall(self, slot: str, inputs: tuple[str | bytes, ...], read: Callable[[], T]) -> T:
        """What `read` gives, which must depend on `slot` and `inputs` alone."""
        if not self.cache:
            return read()
        key = digest(_code_version(), *inputs)
        value: T
        if payload := self.cache.get(slot, key):
            value = _DECODER.decode(payload.decode())
            return value
        value = read()
        if self.keeps:
            self.cache.put(slot, key, json.dumps(_flatten(value), separators=(",", ":")).encode())
        return value


def _flatten(value: Any) -> Any:
    if isinstance(value, tuple):
        return {type(value).__name__: [part if isinstance(part, str | int) else _flatten(part) for part in value]}
    if isinstance(value, dict):
        return {"dict": [[key, _flatten(part)] for key, part in value.items()]}
    return {"date": value.toordinal()} if isinstance(value, date) else value


def _rebuild(pairs: list[tuple[str, Any]]) -> object:
    name, parts = pairs[0]
    return _MODELS[name](*parts) if name in _MODELS else _PLAIN[name](parts)


_DECODER = json.JSONDecoder(object_pairs_hook=_rebuild)


@cache
def _code_version() -> str:
    """Installs from two commits can carry one version number, so the readers' own files count too."""
    package = os.path.dirname(hygiene.__file__)
    stamps, pending = [hygiene.__version__], [entry for entry in os.scandir(package) if entry.name in _READERS]
    while pending:
        entry = pending.pop()
        if not entry.is_dir():
            status = entry.stat()
            stamps.append(f"{entry.name} {status.st_size} {status.st_mtime_ns}")
        elif entry.name != "__pycache__":
            pending += os.scandir(entry.path)
    return digest(*sorted(stamps))
