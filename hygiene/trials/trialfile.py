"""Reading a trial file. Whatever is wrong with it is found here, in `stage` or in `arms`, before the first run."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from hygiene import plainyaml
from hygiene.errors import HygieneError, Unreadable
from hygiene.plainyaml import Node
from hygiene.repo import git
from hygiene.repo.text import MAX_BYTES, decode
from hygiene.terminal import one_line
from hygiene.trials.agent import Agent, read_agent
from hygiene.trials.fields import Fields, inner_path, mapping, text
from hygiene.trials.judging import Check, read_check

MAX_RUNS = 10_000
MAX_TIMEOUT = 86_400
DEFAULT_TIMEOUT = 600
AS_IS = "as-is"
Action = Literal["without", "reword", "write", "append", "sweep"]


@dataclass(frozen=True)
class Case:
    id: str
    prompt: str
    checks: tuple[Check, ...]
    held_back: bool = False  # no guideline is drafted from it
    line: int = 0  # in the trial file


@dataclass(frozen=True)
class Edit:
    action: Action
    target: str = ""
    text: str = ""
    line: int = 0  # in the trial file; 0 for the command line


@dataclass(frozen=True)
class Arm:
    name: str
    edits: tuple[Edit, ...] = ()
    context: str = ""  # comes with every prompt, as a hook's does


@dataclass(frozen=True)
class Trial:
    path: Path
    name: str
    root: Path
    agent: Agent
    cases: tuple[Case, ...]
    arms: tuple[Arm, ...]
    runs: int
    timeout: float
    setup: str = ""
    today: datetime.date | None = None
    rule: str = ""  # the one whose pair of arms took the place of the file's


def load_trial(path: Path) -> Trial:
    if not path.is_file():
        raise HygieneError(f"{path}: {'not a file' if path.exists() else 'no such file'}")
    if path.stat().st_size > MAX_BYTES:
        raise HygieneError(f"{path}: larger than 1 MiB, the limit for a trial file")
    try:
        return read_trial(decode(path.read_bytes()), path)
    except Unreadable as error:
        raise error.within(path) from None


def read_trial(source: str, path: Path) -> Trial:
    """Raises Unreadable."""
    keys = ("name", "agent", "cases", "arms", "runs", "timeout", "setup", "root", "today")
    fields = Fields(plainyaml.load(source), "a trial", keys)
    agent = read_agent(fields["agent"])
    cases = tuple(_case(node, number) for number, node in enumerate(fields.each("cases"), 1))
    if not cases:
        raise Unreadable("a trial needs at least one case", fields["cases"].line)
    arms = tuple(map(_arm, fields.each("arms")))
    _refuse_repeats("cases", [case.id for case in cases], fields.each("cases"))
    _refuse_repeats("arms", [arm.name for arm in arms], fields.each("arms"))
    return Trial(
        path,
        one_line(fields.text("name", path.stem)),
        _root(fields, path.resolve().parent),
        agent,
        cases,
        arms or (Arm(AS_IS),),
        fields.whole("runs", 5, 1, MAX_RUNS),
        fields.number("timeout", DEFAULT_TIMEOUT, 0.1, MAX_TIMEOUT, "a number of seconds"),
        fields.text("setup", ""),
        _day(fields["today"]) if "today" in fields else None,
    )


def on_rule(trial: Trial, rule: str) -> Trial:
    """The trial with a pair of arms. Without comes first, so that a difference is what the rule does."""
    return replace(trial, arms=(Arm("without", (Edit("without", rule),)), Arm("with")), rule=rule)


def _case(node: Node, number: int) -> Case:
    fields = Fields(node, "a case", ("id", "prompt", "checks", "held_back"))
    prompt = fields.text("prompt").strip()
    if not (checks := tuple(map(read_check, fields.each("checks")))):
        raise Unreadable("a case needs at least one check, or no run of it could fail", node.line)
    return Case(one_line(fields.text("id", str(number))), prompt, checks, fields.flag("held_back"), node.line)


def _arm(node: Node) -> Arm:
    if isinstance(node.value, str):
        return Arm(one_line(text(node, "an arm")))
    fields = Fields(node, "an arm", ("name", "without", "reword", "write", "append", "sweep"))
    edits = [Edit("without", text(target, "without"), line=target.line) for target in fields.each("without")]
    if "without" in fields and not edits:
        raise Unreadable("without is empty", fields["without"].line)
    for action in ("reword", "write", "append"):
        for target, words in (mapping(fields[action], action) if action in fields else {}).items():
            place = target if action == "reword" else inner_path(target, words.line)
            edits.append(Edit(action, place, text(words, f"the text for {target}"), words.line))
    if fields.flag("sweep"):
        edits.append(Edit("sweep", line=fields["sweep"].line))
    return Arm(one_line(fields.text("name")), tuple(edits))


def _refuse_repeats(what: str, names: Sequence[str], nodes: Sequence[Node]) -> None:
    lines: dict[str, int] = {}
    for name, node in zip(names, nodes, strict=True):
        if name in lines:
            raise Unreadable(f"two {what} are called {name}, the first on line {lines[name]}", node.line)
        lines[name] = node.line


def _root(fields: Fields, folder: Path) -> Path:
    if "root" not in fields:
        return Path(git.ask(folder, "rev-parse", "--show-toplevel") or folder).resolve()
    if not (root := (folder / fields.text("root").strip()).resolve()).is_dir():
        raise Unreadable(f"root {fields.text('root')} is not a folder", fields["root"].line)
    return root


def _day(node: Node) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text(node, "today").strip())
    except ValueError:
        raise Unreadable(f"today takes a day as YYYY-MM-DD, not {node.value}", node.line) from None
