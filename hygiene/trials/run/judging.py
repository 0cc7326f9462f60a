"""Judges a run by the checks of its case: on its answer, its tool calls, the files that it left, or a command."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from hygiene.terminal import one_line
from hygiene.trials.model import Miss, Run
from hygiene.trials.run.processes import NOT_FOUND, HarnessFailure, Workspace, read_capped

# Each kind, and the one further key that it takes.
KINDS = {
    "answer_contains": "",
    "answer_lacks": "",
    "answer_matches": "",
    "calls": "with",
    "never_calls": "with",
    "file_exists": "",
    "file_missing": "",
    "file_contains": "text",
    "file_lacks": "text",
    "command": "exit",
}
ON_CALLS = ("calls", "never_calls")


@dataclass(frozen=True)
class CaseCheck:
    kind: str
    target: str
    detail: str = ""  # the value of its further key

    @property
    def needs_copy(self) -> bool:
        return self.kind.startswith(("file", "command"))


def judge(run: Run, checks: tuple[CaseCheck, ...], workspace: Workspace | None = None) -> Run:
    """Return the run with its outcome. Without its workspace, only its answer and its calls can be checked."""
    misses = []
    idle = idle_checks(checks, workspace.folder) if workspace else ()
    # A command may change files, so it comes after the checks that look at them.
    for check in sorted(checks, key=lambda check: check.kind == "command"):
        detail = _miss(check, run, workspace)
        if detail:
            misses.append(Miss(check.kind, check.target, detail))
    return replace(run, outcome="fail" if misses else "pass", misses=tuple(misses), idle_checks=idle)


def idle_checks(checks: tuple[CaseCheck, ...], folder: Path) -> tuple[str, ...]:
    """Return the globs of the `file_lacks` checks that match no file in a folder, and so pass whatever was done."""
    globs = dict.fromkeys(check.target for check in checks if check.kind == "file_lacks")
    return tuple(glob for glob in globs if not any(path.is_file() for path in _matches(folder, glob)))


def _miss(check: CaseCheck, run: Run, workspace: Workspace | None) -> str:
    """Say how a run missed a check; empty if it met it."""
    if workspace and check.kind == "command":
        return _command_miss(check, workspace)
    if workspace and check.needs_copy:
        return _files_miss(check, workspace.folder)
    if check.kind in ON_CALLS:
        return _calls_miss(check, run)
    return _answer_miss(check, run.answer)


def _holds(text: str, words: str) -> bool:
    return one_line(words).casefold() in one_line(text).casefold()


def _answer_miss(check: CaseCheck, answer: str) -> str:
    if check.kind == "answer_matches":
        return "" if re.search(check.target, answer) else f"the answer does not match {check.target}"
    if check.kind == "answer_contains":
        return "" if _holds(answer, check.target) else f'the answer lacks "{check.target}"'
    return f'the answer contains "{check.target}"' if _holds(answer, check.target) else ""


def _calls_miss(check: CaseCheck, run: Run) -> str:
    for step, call in enumerate(run.calls, 1):
        if check.target.casefold() in ("*", call.name.casefold()) and _holds(_words(call.arguments), check.detail):
            return f"step {step} calls {call}, which a check forbids" if check.kind == "never_calls" else ""
    wanted = f'{check.target} with "{check.detail}"' if check.detail else check.target
    return f"it never calls {wanted}" if check.kind == "calls" else ""


def _words(value: object) -> str:
    """Return the values in a call's arguments, so that a command given as a list reads as it would be typed."""
    if isinstance(value, dict | list):
        return " ".join(map(_words, value.values() if isinstance(value, dict) else value))
    return str(value)


def _files_miss(check: CaseCheck, folder: Path) -> str:
    found = sorted(_matches(folder, check.target))
    if check.kind in ("file_contains", "file_lacks"):
        found = [path for path in found if path.is_file() and _holds(read_capped(path), check.detail)]
    holding = f' holding "{check.detail}"' if check.detail else ""
    if check.kind in ("file_exists", "file_contains"):
        return "" if found else f"it left no {check.target}{holding}"
    return f"it left {found[0].relative_to(folder).as_posix()}{holding}" if found else ""


def _matches(folder: Path, pattern: str) -> Iterator[Path]:
    """Yield the paths in a copy that a name or a glob matches, outside .git."""
    if (folder / pattern).exists():  # a name such as app/[id].tsx is no pattern
        yield folder / pattern
        return
    # pathlib takes ** only as a whole part, and before Python 3.13 finds no files with it at the end.
    parts = [part if part == "**" else re.sub(r"\*+", "*", part) for part in pattern.split("/")]
    for path in folder.glob("/".join([*parts, "*"] if parts[-1] == "**" else parts)):
        if path.relative_to(folder).parts[0] != ".git":
            yield path


def _command_miss(check: CaseCheck, workspace: Workspace) -> str:
    done = workspace.run(check.target, "a check's command")
    if done.code == int(check.detail):
        return ""
    # A missing ./script may be the agent's omission; a missing pytest is not.
    if done.code == NOT_FOUND and "/" not in check.target.split()[0]:
        raise HarnessFailure(f"a check's command cannot be run: {done.complaint}")
    return done.explain(f"`{one_line(check.target, 80)}` exits {done.code}, not {check.detail}")
