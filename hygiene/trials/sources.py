"""Loads runs from wherever they lie: our results, a benchmark's file, or agents' logs."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from hygiene.errors import HygieneError
from hygiene.repo.text import decode_output
from hygiene.terminal import one_line
from hygiene.transcripts.read import NotALog, log_bytes, parse_log, with_line_feeds
from hygiene.trials import store
from hygiene.trials.benchmarks import benchmark_runs
from hygiene.trials.from_log import run_of
from hygiene.trials.model import Design, Outcome, Results, Run
from hygiene.trials.run.judging import CaseCheck, judge

IMPORTED = "imported"
TRIAL_SUFFIXES = (".yaml", ".yml")
_OUTCOME_FOLDERS: dict[str, Outcome] = {"pass": "pass", "passed": "pass", "fail": "fail", "failed": "fail"}


class _RunsFile(NamedTuple):
    arm: str  # as given in ARM=PATH, else empty
    path: Path
    named: bool  # else it was found in a folder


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
    return with_line_feeds(decode_output(log_bytes(path)))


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
        runs = benchmark_runs(text, file.path, file.arm or file.path.stem)
        return runs or [_log(text, file.path, file.arm or IMPORTED, checks, warnings)]
    except NotALog as error:
        if file.named:
            raise HygieneError(f"{error}, nor results of hygiene trial, tau-bench or tau2-bench") from None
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
