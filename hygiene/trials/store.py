"""The results file: a line of JSON for the design, then one for each run as it finishes.

Files of one trial can be read together or simply joined, which is all that merging shards takes.
"""

import json
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import MISSING, asdict, fields, is_dataclass, replace
from pathlib import Path
from types import UnionType
from typing import Any, Literal, TypeVar, get_args, get_origin

from hygiene.errors import HygieneError
from hygiene.terminal import counted
from hygiene.transcripts.secrets import Secrets
from hygiene.trials.model import MAX_COUNT, Design, Results, Run

VERSION = 1
MARK = "hygiene_trial"
MAX_TEXT = 4000
T = TypeVar("T")


def default_path(trial_file: Path, part: str = "") -> Path:
    return trial_file.with_name(".".join(filter(None, [trial_file.stem, "results", part, "jsonl"])))


def verification_path(trial_file: Path, design: Design) -> Path:
    """Return where a guideline's runs go. The same command resumes there, and any change starts afresh."""
    return default_path(trial_file, f"verify-{design.fingerprint[:8]}")


def is_verification(path: Path) -> bool:
    """Whether a file holds a guideline's runs, which lie beside those of its trial and are no part of them."""
    return ".results.verify-" in path.name


def saved_paths(trial_file: Path) -> list[Path]:
    """Return the results, and the shards of results, that lie where `trial run` puts them."""
    name = re.compile(re.escape(trial_file.stem) + r"\.results(\.\d+-of-\d+)?\.jsonl")
    return sorted(path for path in trial_file.parent.iterdir() if name.fullmatch(path.name))


def is_results(text: str) -> bool:
    return f'"{MARK}"' in text and MARK in next((value for _, value in _objects(text) if value), {})


def holds_results(path: Path) -> bool:
    """Whether a file is a results file, by its first bytes."""
    if ".json" not in path.suffix:
        return False
    with path.open("rb") as file:
        return file.read(20).startswith(b'{"%b"' % MARK.encode())


def read_results(texts: Iterable[tuple[Path, str]]) -> Results:
    """Merge any number of files into one trial's results. A run's first result stands, and replaces an error."""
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
    return Results(_merge_designs(designs), list(runs.values()), tuple(warnings))


def _merge_designs(designs: list[tuple[Path, Design]]) -> Design:
    first_path, first = designs[0]
    for path, design in designs:
        if design.fingerprint != first.fingerprint:
            raise HygieneError(f"{path} and {first_path} are of different trials, or of one that changed in between")
    return replace(first, runs=max(design.runs for _, design in designs), day=max(design.day for _, design in designs))


def _objects(text: str) -> Iterator[tuple[int, dict[str, Any] | None]]:
    """Yield each line's number and its JSON object, or None if it has none."""
    for number, line in enumerate(text.split("\n"), 1):
        # Files that were joined may each have begun with a byte order mark.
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
    """Convert JSON to a type that our models declare. Raises TypeError, calling the value `name`."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is UnionType:  # always `X | None`
        return None if value is None else _typed(parts[0], value, name)
    if origin is tuple and isinstance(value, list):
        return tuple(_typed(parts[0], item, name) for item in value)
    if origin is dict and isinstance(value, dict):
        return {key: _typed(parts[1], item, name) for key, item in value.items()}
    if is_dataclass(kind) and isinstance(value, dict):
        return _typed_model(kind, value, name)
    if not _fits(kind, value):
        raise TypeError(f"{name} cannot be {json.dumps(value)[:40]}")
    return value


def _typed_model(model: Any, value: dict[str, Any], name: str) -> Any:
    """Build a dataclass from an object. Unknown keys are a later version's, and are passed over."""
    for field in fields(model):
        is_required = field.default is MISSING and field.default_factory is MISSING
        if is_required and field.name not in value:
            raise TypeError(f"{name} has no {field.name}")
    types = {field.name: field.type for field in fields(model)}
    return model(**{key: _typed(types[key], item, key) for key, item in value.items() if key in types})


def _fits(kind: Any, value: object) -> bool:
    """Whether a value that needs no converting is of a type."""
    if kind is Any:
        return True
    if get_origin(kind) is Literal:
        return value in get_args(kind)
    if type(value) is int:
        return kind in (int, float) and abs(value) < MAX_COUNT
    return type(value) is kind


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
        """Append a run, and return it as it was stored."""
        stored = self._clean(json.loads(json.dumps(asdict(run), default=str)))
        stored |= {"arm": run.arm, "case": run.case, "outcome": run.outcome}
        self._append(stored)
        return _build(Run, stored, str(self.path))

    def _clean(self, value: Any, in_arguments: bool = False) -> Any:
        """Blank the secrets in a value and shorten its texts; in a call's arguments, in the keys too."""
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
            if file.read(1) not in (b"", b"\n"):  # a killed run left half a line
                file.write(b"\n")
            file.write(json.dumps(value).encode() + b"\n")
            file.flush()
            os.fsync(file.fileno())


def _relative(path: Path, folder: Path) -> str:
    try:
        return Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()
    except ValueError:  # on another drive
        return path.resolve().as_posix()
