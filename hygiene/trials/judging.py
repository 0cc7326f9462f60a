"""The checks of a case: how they are written, and whether a run met them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from hygiene.errors import Unreadable
from hygiene.plainyaml import Node
from hygiene.terminal import one_line
from hygiene.trials.fields import Fields, inner_path
from hygiene.trials.model import Miss, Run
from hygiene.trials.processes import NOT_FOUND, Failure, Place, read_capped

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
class Check:
    kind: str
    target: str
    detail: str = ""

    @property
    def needs_copy(self) -> bool:
        return self.kind.startswith(("file", "command"))


def read_check(node: Node) -> Check:
    fields = Fields(node, "a check", [*KINDS, "with", "text", "exit"])
    kinds = [key for key in fields.nodes if key in KINDS]
    if len(kinds) != 1:
        raise Unreadable(f"each check is a list item with exactly one of {', '.join(KINDS)}", node.line)
    kind, option = kinds[0], KINDS[kinds[0]]
    for key in fields.nodes.keys() - {kind, option}:
        raise Unreadable(f"{key} does not go with {kind}", fields[key].line)
    target = fields.text(kind).strip()
    if kind == "answer_matches":
        try:
            re.compile(target)
        except (re.error, OverflowError, RecursionError) as error:
            raise Unreadable(f"not a regular expression: {error}", fields[kind].line) from None
    if kind == "command":
        return Check(kind, target, str(fields.whole("exit", 0, 0, 255)))
    if kind.startswith("file"):
        return Check(kind, inner_path(target, fields[kind].line), fields.text(option).strip() if option else "")
    return Check(kind, target, fields.text("with", ""))


def judge(run: Run, checks: tuple[Check, ...], place: Place | None = None) -> Run:
    """The run with its outcome. `place` is its copy, without which only answer and calls can be checked."""
    misses = []
    # A command may change files, so it comes after the checks that look at them.
    for check in sorted(checks, key=lambda check: check.kind == "command"):
        if place and check.needs_copy:
            detail = _command(check, place) if check.kind == "command" else _files(check, place.folder)
        else:
            detail = _calls(check, run) if check.kind in ON_CALLS else _answer(check, run.answer)
        if detail:
            misses.append(Miss(check.kind, check.target, detail))
    return replace(run, outcome="fail" if misses else "pass", misses=tuple(misses))


def _holds(text: str, words: str) -> bool:
    return one_line(words).casefold() in one_line(text).casefold()


def _answer(check: Check, answer: str) -> str:
    if check.kind == "answer_matches":
        return "" if re.search(check.target, answer) else f"the answer does not match {check.target}"
    found = _holds(answer, check.target)
    if found == (check.kind == "answer_contains"):
        return ""
    return f'the answer {"contains" if found else "lacks"} "{check.target}"'


def _calls(check: Check, run: Run) -> str:
    for step, call in enumerate(run.calls, 1):
        if check.target.casefold() in ("*", call.name.casefold()) and _holds(_words(call.arguments), check.detail):
            return f"step {step} calls {call}, which a check forbids" if check.kind == "never_calls" else ""
    wanted = f'{check.target} with "{check.detail}"' if check.detail else check.target
    return f"it never calls {wanted}" if check.kind == "calls" else ""


def _words(value: object) -> str:
    """The values alone, so that a command given as a list of words reads as it would be typed."""
    if isinstance(value, dict | list):
        return " ".join(map(_words, value.values() if isinstance(value, dict) else value))
    return str(value)


def _files(check: Check, folder: Path) -> str:
    found = sorted(_matches(folder, check.target))
    if check.kind in ("file_contains", "file_lacks"):
        found = [path for path in found if path.is_file() and _holds(read_capped(path), check.detail)]
    holding = f' holding "{check.detail}"' if check.detail else ""
    if check.kind in ("file_exists", "file_contains"):
        return "" if found else f"it left no {check.target}{holding}"
    return f"it left {found[0].relative_to(folder).as_posix()}{holding}" if found else ""


def _matches(folder: Path, pattern: str) -> Iterator[Path]:
    if (folder / pattern).exists():  # a name such as app/[id].tsx is no pattern
        yield folder / pattern
        return
    # pathlib takes ** only as a whole part, and before Python 3.13 finds no files with it at the end.
    parts = [part if part == "**" else re.sub(r"\*+", "*", part) for part in pattern.split("/")]
    for path in folder.glob("/".join([*parts, "*"] if parts[-1] == "**" else parts)):
        if path.relative_to(folder).parts[0] != ".git":
            yield path


def _command(check: Check, place: Place) -> str:
    done = place.run(check.target, "a check's command")
    if done.code == int(check.detail):
        return ""
    # A missing ./script may be the agent's omission; a missing pytest is not.
    if done.code == NOT_FOUND and "/" not in check.target.split()[0]:
        raise Failure(f"a check's command cannot be run: {done.complaint}")
    return f"`{one_line(check.target, 80)}` exits {done.code}, not {check.detail}" + done.said(": ")
