"""The results file: a line of JSON for the design, then one for each run as it finishes.

Files of one trial can be read together or simply joined, which is all that merging shards takes.
"""

import json
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import MISSING, asdict, fields, replace
from pathlib import Path
from types import UnionType
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from hygiene.errors import HygieneError
from hygiene.terminal import counted
from hygiene.trials.model import MAX_COUNT, Design, Results, Run
from hygiene.trials.secrets import Secrets

VERSION = 1
MARK = "hygiene_trial"
MAX_TEXT = 4000
_HINTS: dict[type, dict[str, Any]] = {}
T = TypeVar("T")


def default_path(trial_file: Path, part: str = "") -> Path:
    return trial_file.with_name(".".join(filter(None, [trial_file.stem, "results", part, "jsonl"])))


def verification_path(trial_file: Path, design: Design) -> Path:
    """Named after all that is tried, so that the same command resumes and any change starts afresh."""
    return default_path(trial_file, f"verify-{design.fingerprint[:8]}")


def is_aside(path: Path) -> bool:
    """A guideline's runs lie beside those of its trial, and are no part of them."""
    return ".results.verify-" in path.name


def saved_paths(trial_file: Path) -> list[Path]:
    """The results, and the shards of results, that lie where `trial run` puts them."""
    name = re.compile(re.escape(trial_file.stem) + r"\.results(\.\d+-of-\d+)?\.jsonl")
    return sorted(path for path in trial_file.parent.iterdir() if name.fullmatch(path.name))


def is_results(text: str) -> bool:
    return f'"{MARK}"' in text and MARK in next((value for _, value in _objects(text) if value), {})


def holds_results(path: Path) -> bool:
    if ".json" not in path.suffix:
        return False
    with path.open("rb") as file:
        return file.read(20).startswith(b'{"%b"' % MARK.encode())


def read_results(texts: Iterable[tuple[Path, str]]) -> Results:
    """One trial from any number of files. A run's first result stands, and replaces an error."""
    designs: list[tuple[Path, Design]] = []
    runs: dict[tuple[str, str, int], Run] = {}
    warnings = []
    for path, text in texts:
        torn = 0
        for line, value in _objects(text):
            if value is None:
                torn += 1
            elif MARK in value:
                designs.append((path, _design(value, f"{path}:{line}")))
            else:
                run = _build(Run, value, f"{path}:{line}")
                if run.key not in runs or runs[run.key].outcome == "error":
                    runs[run.key] = run
        if torn:
            warnings.append(f"{path}: passed over {counted(torn, 'unreadable line')}")
    first_path, first = designs[0]
    for path, design in designs:
        if design.fingerprint != first.fingerprint:
            raise HygieneError(f"{path} and {first_path} are of different trials, or of one that changed in between")
    merged = replace(first, runs=max(design.runs for _, design in designs), day=max(d.day for _, d in designs))
    return Results(merged, list(runs.values()), tuple(warnings))


def _objects(text: str) -> Iterator[tuple[int, dict[str, Any] | None]]:
    for number, line in enumerate(text.split("\n"), 1):
        if line := line.strip().lstrip("\ufeff"):
            try:
                value = json.loads(line)
            except (ValueError, RecursionError):
                value = None
            yield number, value if isinstance(value, dict) else None


def _design(value: dict[str, Any], place: str) -> Design:
    if value[MARK] != VERSION:
        raise HygieneError(f"{place}: results of format {value[MARK]!r}; this hygiene reads format {VERSION}")
    return _build(Design, value, place)


def _build(kind: type[T], value: object, place: str) -> T:
    try:
        built: T = _typed(kind, value, kind.__name__.lower())
    except (TypeError, RecursionError) as error:
        raise HygieneError(f"{place}: not a result of hygiene trial: {error}") from None
    return built


def _typed(kind: Any, value: Any, name: str) -> Any:
    """JSON as the type that our models declare. Unknown keys are a later version's. Raises TypeError."""
    origin, parts = get_origin(kind), get_args(kind)
    if kind is Any or (origin is Literal and value in parts) or (origin is UnionType and value is None):
        return value
    if origin is UnionType:
        return _typed(parts[0], value, name)
    if origin is tuple and isinstance(value, list):
        return tuple(_typed(parts[0], item, name) for item in value)
    if origin is dict and isinstance(value, dict):
        return {key: _typed(parts[1], item, name) for key, item in value.items()}
    if hasattr(kind, "__dataclass_fields__") and isinstance(value, dict):
        hints = _HINTS.get(kind) or _HINTS.setdefault(kind, get_type_hints(kind))
        for field in fields(kind):
            if field.name not in value and field.default is field.default_factory is MISSING:
                raise TypeError(f"{name} has no {field.name}")
        return kind(**{key: _typed(hints[key], item, key) for key, item in value.items() if key in hints})
    is_count = type(value) is int and abs(value) < MAX_COUNT
    if (is_count and kind in (int, float)) or (type(value) is kind and kind is not int):
        return value
    raise TypeError(f"{name} cannot be {json.dumps(value)[:40]}")


class Journal:
    """Appends to a results file. Keys from the environment are blanked, wherever an agent repeated them."""

    def __init__(self, path: Path, key_env: str) -> None:
        self.path = path
        self.secrets = Secrets(key_env)

    def begin(self, design: Design, trial_file: Path) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        design = replace(design, agent=self._clean(design.agent), trial_file=_relative(trial_file, self.path.parent))
        self._append({MARK: VERSION} | asdict(design))

    def add(self, run: Run) -> Run:
        """Returns the run as it was stored."""
        stored = self._clean(json.loads(json.dumps(asdict(run), default=str)))
        stored |= {"arm": run.arm, "case": run.case, "outcome": run.outcome}
        self._append(stored)
        return _build(Run, stored, str(self.path))

    def _clean(self, value: Any, in_arguments: bool = False) -> Any:
        """In a call's arguments, the names are the agent's words too."""
        if isinstance(value, dict):
            return {
                self._clean(key) if in_arguments else key: self._clean(item, in_arguments or key == "arguments")
                for key, item in value.items()
            }
        if isinstance(value, list):
            return [self._clean(item, in_arguments) for item in value]
        return self.secrets.blanked(value)[:MAX_TEXT] if isinstance(value, str) else value

    def _append(self, value: dict[str, Any]) -> None:
        with self.path.open("a+b") as file:
            file.seek(max(0, file.tell() - 1))
            torn = file.read(1) not in (b"", b"\n")
            file.write(b"\n" * torn + json.dumps(value).encode() + b"\n")
            file.flush()
            os.fsync(file.fileno())


def _relative(path: Path, folder: Path) -> str:
    try:
        return Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()
    except ValueError:  # on another drive
        return path.resolve().as_posix()
