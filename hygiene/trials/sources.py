"""Runs from wherever they lie: our results, tau-bench's file, or agents' logs."""

import json
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from hygiene.errors import HygieneError
from hygiene.terminal import one_line
from hygiene.transcripts.model import Transcript
from hygiene.transcripts.read import MAX_BYTES, NotALog, from_messages, parse_log
from hygiene.trials import store
from hygiene.trials.judging import Check, judge
from hygiene.trials.model import MAX_COUNT, Call, Design, Outcome, Results, Run

IMPORTED = "imported"
MAX_DEPTH = 30  # of a call's arguments
TRIAL_SUFFIXES = (".yaml", ".yml")
_OUTCOME_FOLDERS: dict[str, Outcome] = {"pass": "pass", "passed": "pass", "fail": "fail", "failed": "fail"}


def run_of(transcript: Transcript, run: Run, folder: str = "") -> Run:
    """The run, with what the transcript says that it did. `folder` is its copy."""
    calls = tuple(
        Call(block.tool, _tidied(dict(block.arguments), folder), block.text, block.failed) for block in transcript.calls
    )
    tokens = sum(transcript.usage) if transcript.usage and max(map(abs, transcript.usage)) < MAX_COUNT // 2 else None
    prompt = run.prompt or next((block.text for block in transcript.blocks if block.kind == "user"), "")
    return replace(run, prompt=prompt, answer=transcript.answer, calls=calls, tokens=tokens)


def _tidied(value: Any, folder: str, depth: int = MAX_DEPTH) -> Any:
    """Each copy has another path, which would make the same call look different in every run."""
    if not depth and isinstance(value, dict | list):
        return "..."
    if isinstance(value, dict):
        return {key: _tidied(item, folder, depth - 1) for key, item in value.items()}
    if isinstance(value, list):
        return [_tidied(item, folder, depth - 1) for item in value]
    return value.replace(folder, ".") if folder and isinstance(value, str) else value


def load_results(sources: Sequence[str], checks: tuple[Check, ...] = ()) -> Results:
    """Each source is a file, a folder or a trial file, and may be written ARM=PATH. `checks` judge logs."""
    ours, imported = [], []
    warnings: list[str] = []
    for arm, path, named in _files(sources):
        text = read_text(path)
        if store.is_results(text):
            ours.append((arm, path, text))
            continue
        try:
            imported += _benchmark(text, path, arm or path.stem) or [
                _log(text, path, arm or IMPORTED, checks, warnings)
            ]
        except NotALog as error:
            if named:
                raise HygieneError(f"{error}, nor results of hygiene trial or tau-bench") from None
            warnings.append(f"{path}: passed over, since it holds no runs")
    if ours and (imported or checks or any(arm for arm, _, _ in ours)):
        raise HygieneError(f"{ours[0][1]} has its own arms and checks; report on it without logs, ARM= or --check")
    if ours:
        results = store.read_results((path, text) for _, path, text in ours)
        if trial_file := results.design.trial_file:
            design = replace(results.design, trial_file=os.path.normpath(ours[0][1].parent / trial_file))
            results = replace(results, design=design)
        return replace(results, warnings=(*warnings, *results.warnings))
    if not imported:
        raise HygieneError(f"no runs in {', '.join(sources)}")
    return Results(Design(Path(sources[0]).stem if len(sources) == 1 else IMPORTED), _numbered(imported), (*warnings,))


def read_text(path: Path) -> str:
    if path.stat().st_size > MAX_BYTES:
        raise HygieneError(f"{path}: larger than 1 GiB, the limit for a file of runs")
    data = path.read_bytes()
    return data.decode(json.detect_encoding(data), "replace").replace("\r", "\n" * (b"\n" not in data))


def _files(sources: Sequence[str]) -> Iterator[tuple[str, Path, bool]]:
    """Each file once: the arm that it was given, and whether it was named outright."""
    seen = set()
    for source in sources:
        arm, _, rest = ("", "", source) if os.path.exists(source) or "=" not in source else source.partition("=")
        if not os.path.exists(path := Path(rest)) or not rest:
            raise HygieneError(f"{rest or repr(source)}: no such file")
        if path.is_dir():
            found = sorted(file for file in path.rglob("*.json*") if file.is_file() and not store.is_aside(file))
        elif path.suffix.lower() not in TRIAL_SUFFIXES:
            found = [path]
        elif not (found := store.saved_paths(path)):
            raise HygieneError(f"{path} has no results beside it; run hygiene trial run {path}")
        for file in found:
            if (key := (arm, file.resolve())) not in seen:
                seen.add(key)
                yield arm, file, not path.is_dir()


def _numbered(runs: list[Run]) -> list[Run]:
    """Logs have no numbers, and two files may use the same ones."""
    if len({run.key for run in runs}) == len(runs):
        return runs
    counts: Counter[tuple[str, str]] = Counter()
    numbered = []
    for run in runs:
        counts[run.arm, run.case] += 1
        numbered.append(replace(run, number=counts[run.arm, run.case]))
    return numbered


def _log(text: str, path: Path, arm: str, checks: tuple[Check, ...], warnings: list[str]) -> Run:
    """Logs that open with the same request are runs of one case; one without a request goes by its folder."""
    transcript = parse_log(text, str(path))
    if transcript.warning:
        warnings.append(f"{path}: {transcript.warning}")
    folder = path.resolve().parent
    outcome = _OUTCOME_FOLDERS.get(folder.name.lower(), "unjudged")
    run = run_of(transcript, Run(arm, "", 1, outcome))
    run = replace(run, case=one_line(run.prompt) or (folder if outcome == "unjudged" else folder.parent).name)
    if transcript.error:
        return replace(run, outcome="error", error=transcript.error)
    return judge(run, checks) if checks else run


def _benchmark(text: str, path: Path, arm: str) -> list[Run]:
    """tau-bench's array of runs; nothing if the text is something else."""
    if not text.lstrip().startswith(("[", "{")) or '"task_id"' not in text or '"reward"' not in text:
        return []
    entries: list[Any] = []
    decoder, position = json.JSONDecoder(), 0
    try:
        while (position := json.decoder.WHITESPACE.match(text, position).end()) < len(text):  # type: ignore[attr-defined]
            value, position = decoder.raw_decode(text, position)
            entries += value if isinstance(value, list) else [value]
    except json.JSONDecodeError as error:
        if entries and not _is_entry(entries[0]):
            return []
        raise HygieneError(f"{path}:{error.lineno}: not JSON, or cut short: {error.msg}") from None
    except (ValueError, RecursionError):
        raise HygieneError(f"{path}: JSON that is nested too deep or holds too long a number") from None
    if not any(map(_is_entry, entries)):
        return []
    return [_benchmark_run(entry, arm, f"{path}: run {number}") for number, entry in enumerate(entries, 1)]


def _is_entry(value: object) -> bool:
    return isinstance(value, dict) and "task_id" in value


def _benchmark_run(entry: Any, arm: str, place: str) -> Run:
    if not _is_entry(entry) or not isinstance(entry["task_id"], str | int):
        raise HygieneError(f"{place} has no task_id")
    try:
        reward, number = float(entry["reward"]), int(entry.get("trial", 0))
    except (KeyError, TypeError, ValueError, OverflowError):
        raise HygieneError(f"{place} needs a number as its reward, and as its trial") from None
    if not 0 <= reward <= 1 + 1e-6 or not isinstance(messages := entry.get("traj", []), list):
        raise HygieneError(f"{place} needs a reward from 0 to 1, and a list of messages as its traj")
    run = Run(arm, str(entry["task_id"]), number, "pass" if reward >= 1 - 1e-6 else "fail")
    # tau-bench gives a crash of its own a reward of 0.
    if (error := _inside(entry, "info", "error")) and not messages:
        return replace(run, outcome="error", error=str(error))
    actions = _inside(entry, "info", "task", "actions")
    expected = tuple(
        Call(action["name"], action["kwargs"])
        for action in (actions if isinstance(actions, list) else [])
        if isinstance(_inside(action, "name"), str) and isinstance(_inside(action, "kwargs"), dict)
    )
    try:
        return run_of(from_messages(messages), replace(run, expected=expected))
    except NotALog:
        raise HygieneError(f"{place} has a traj that is not a list of chat messages") from None


def _inside(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value
