"""Loads runs from wherever they lie: our results, tau-bench's file, or agents' logs."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from hygiene.errors import HygieneError
from hygiene.repo.text import decode_output
from hygiene.terminal import one_line
from hygiene.transcripts.model import Transcript
from hygiene.transcripts.read import MAX_BYTES, NotALog, from_messages, parse_log, with_line_feeds
from hygiene.trials import store
from hygiene.trials.model import MAX_COUNT, Call, Design, Outcome, Results, Run
from hygiene.trials.run.judging import CaseCheck, judge
from hygiene.untyped import tables, value_at

IMPORTED = "imported"
MAX_DEPTH = 30  # of a call's arguments
TRIAL_SUFFIXES = (".yaml", ".yml")
_REWARD_SLACK = 1e-6
_NOT_SPACE = re.compile(r"[^ \t\n\r]")
_OUTCOME_FOLDERS: dict[str, Outcome] = {"pass": "pass", "passed": "pass", "fail": "fail", "failed": "fail"}


class _RunsFile(NamedTuple):
    arm: str  # as given in ARM=PATH, else empty
    path: Path
    named: bool  # else it was found in a folder


def run_of(transcript: Transcript, run: Run, folder: str = "") -> Run:
    """Return the run with what the transcript says that it did. `folder` is the path of its copy."""
    calls = tuple(
        Call(block.tool, _tidied(dict(block.arguments), folder), block.text, block.failed) for block in transcript.calls
    )
    usage = transcript.usage
    tokens = sum(usage) if usage and max(map(abs, usage)) < MAX_COUNT // 2 else None
    prompt = run.prompt or next((block.text for block in transcript.blocks if block.kind == "user"), "")
    return replace(run, prompt=prompt, answer=transcript.answer, calls=calls, tokens=tokens)


def _tidied(value: Any, folder: str, depth: int = MAX_DEPTH) -> Any:
    """Return arguments with `.` for the copy's path, which would make one call look different in every run."""
    if not depth and isinstance(value, dict | list):
        return "..."
    if isinstance(value, dict):
        return {key: _tidied(item, folder, depth - 1) for key, item in value.items()}
    if isinstance(value, list):
        return [_tidied(item, folder, depth - 1) for item in value]
    return value.replace(folder, ".") if folder and isinstance(value, str) else value


def load_results(sources: Sequence[str], checks: tuple[CaseCheck, ...] = ()) -> Results:
    """Load the runs in some files, folders or trial files, each maybe written ARM=PATH. `checks` judge logs."""
    ours: list[tuple[_RunsFile, str]] = []
    imported: list[Run] = []
    warnings: list[str] = []
    for file in _files(sources):
        text = read_text(file.path)
        if store.is_results(text):
            ours.append((file, text))
        else:
            imported += _import_runs(file, text, checks, warnings)
    if ours:
        if imported or checks or any(file.arm for file, _ in ours):
            first = ours[0][0].path
            raise HygieneError(f"{first} has its own arms and checks; report on it without logs, ARM= or --check")
        return _own_results([(file.path, text) for file, text in ours], warnings)
    if not imported:
        raise HygieneError(f"no runs in {', '.join(sources)}")
    name = Path(sources[0]).stem if len(sources) == 1 else IMPORTED
    return Results(Design(name), _numbered(imported), tuple(warnings))


def read_text(path: Path) -> str:
    """Return the text of a file of runs, which may have been cut off anywhere."""
    if path.stat().st_size > MAX_BYTES:
        raise HygieneError(f"{path}: larger than 1 GiB, the limit for a file of runs")
    return with_line_feeds(decode_output(path.read_bytes()))


def _own_results(texts: list[tuple[Path, str]], warnings: list[str]) -> Results:
    """Merge our own results, with the trial file's path counted from the current folder."""
    results = store.read_results(texts)
    design = results.design
    if design.trial_file:
        folder = texts[0][0].parent
        design = replace(design, trial_file=os.path.normpath(folder / design.trial_file))
    return Results(design, results.runs, (*warnings, *results.warnings))


def _import_runs(file: _RunsFile, text: str, checks: tuple[CaseCheck, ...], warnings: list[str]) -> list[Run]:
    try:
        runs = _benchmark(text, file.path, file.arm or file.path.stem)
        return runs or [_log(text, file.path, file.arm or IMPORTED, checks, warnings)]
    except NotALog as error:
        if file.named:
            raise HygieneError(f"{error}, nor results of hygiene trial or tau-bench") from None
        warnings.append(f"{file.path}: passed over, since it holds no runs")
        return []


def _files(sources: Sequence[str]) -> Iterator[_RunsFile]:
    """Yield the files that the sources stand for, each once for each arm."""
    seen = set()
    for source in sources:
        arm, path = _split_source(source)
        for file in _files_at(path):
            key = arm, file.resolve()
            if key not in seen:
                seen.add(key)
                yield _RunsFile(arm, file, named=not path.is_dir())


def _split_source(source: str) -> tuple[str, Path]:
    """Split ARM=PATH. A path that exists is never split."""
    arm, path = "", source
    if "=" in source and not os.path.exists(source):
        arm, _, path = source.partition("=")
    if not path or not os.path.exists(Path(path)):
        raise HygieneError(f"{path or repr(source)}: no such file")
    return arm, Path(path)


def _files_at(path: Path) -> list[Path]:
    """Return the JSON files in a folder, the results beside a trial file, or else the file itself."""
    if path.is_dir():
        return sorted(file for file in path.rglob("*.json*") if file.is_file() and not store.is_verification(file))
    if path.suffix.lower() not in TRIAL_SUFFIXES:
        return [path]
    saved = store.saved_paths(path)
    if not saved:
        raise HygieneError(f"{path} has no results beside it; run hygiene trial run {path}")
    return saved


def _numbered(runs: list[Run]) -> list[Run]:
    """Number runs anew if any two share a key: logs have no numbers, and two files may use the same ones."""
    if len({run.key for run in runs}) == len(runs):
        return runs
    counts: Counter[tuple[str, str]] = Counter()
    numbered = []
    for run in runs:
        counts[run.arm, run.case] += 1
        numbered.append(replace(run, number=counts[run.arm, run.case]))
    return numbered


def _log(text: str, path: Path, arm: str, checks: tuple[CaseCheck, ...], warnings: list[str]) -> Run:
    """Read a log as a run. Logs with the same first request are of one case; one with none goes by its folder."""
    transcript = parse_log(text, str(path))
    if transcript.warning:
        warnings.append(f"{path}: {transcript.warning}")
    folder = path.resolve().parent
    outcome = _OUTCOME_FOLDERS.get(folder.name.lower(), "unjudged")
    run = run_of(transcript, Run(arm, "", 1, outcome))
    case_folder = folder if outcome == "unjudged" else folder.parent
    run = replace(run, case=one_line(run.prompt) or case_folder.name)
    if transcript.error:
        return replace(run, outcome="error", error=transcript.error)
    return judge(run, checks) if checks else run


def _benchmark(text: str, path: Path, arm: str) -> list[Run]:
    """Read tau-bench's array of runs; nothing if the text is something else."""
    if not text.lstrip().startswith(("[", "{")) or '"task_id"' not in text or '"reward"' not in text:
        return []
    entries: list[Any] = []
    try:
        for value in _json_values(text):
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


def _json_values(text: str) -> Iterator[object]:
    """Yield JSON values that follow one another. Unlike a log's, none may be damaged."""
    decoder, position = json.JSONDecoder(), 0
    while start := _NOT_SPACE.search(text, position):
        value, position = decoder.raw_decode(text, start.start())
        yield value


def _benchmark_run(entry: Any, arm: str, where: str) -> Run:
    if not _is_entry(entry) or not isinstance(entry["task_id"], str | int):
        raise HygieneError(f"{where} has no task_id")
    try:
        reward, number = float(entry["reward"]), int(entry.get("trial", 0))
    except (KeyError, TypeError, ValueError, OverflowError):
        raise HygieneError(f"{where} needs a number as its reward, and as its trial") from None
    messages = entry.get("traj", [])
    if not 0 <= reward <= 1 + _REWARD_SLACK or not isinstance(messages, list):
        raise HygieneError(f"{where} needs a reward from 0 to 1, and a list of messages as its traj")
    run = Run(arm, str(entry["task_id"]), number, "pass" if reward >= 1 - _REWARD_SLACK else "fail")
    # tau-bench gives a crash of its own a reward of 0.
    error = value_at(entry, "info", "error")
    if error and not messages:
        return replace(run, outcome="error", error=str(error))
    try:
        return run_of(from_messages(messages), replace(run, expected=_expected_calls(entry)))
    except NotALog:
        raise HygieneError(f"{where} has a traj that is not a list of chat messages") from None


def _expected_calls(entry: object) -> tuple[Call, ...]:
    return tuple(
        Call(action["name"], action["kwargs"])
        for action in tables(entry, "info", "task", "actions")
        if isinstance(action.get("name"), str) and isinstance(action.get("kwargs"), dict)
    )


def _is_entry(value: object) -> bool:
    return isinstance(value, dict) and "task_id" in value
