"""Reads a trial file: its agent, its cases with their checks, and its arms.

Whatever is wrong with one is found here, in `stage` or in `arms`, before the first run.
"""

import datetime
import os
import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Literal
from urllib.parse import urlsplit

from hygiene.addresses import is_web_address
from hygiene.errors import HygieneError, Unreadable, suggestion
from hygiene.repo import git
from hygiene.repo.text import MAX_BYTES, decode
from hygiene.settings import Fields, Node, mapping, read_settings, text
from hygiene.terminal import one_line
from hygiene.trials.run.agent import PRESETS, PROMPT, TrialAgent
from hygiene.trials.run.judging import KINDS, CaseCheck
from hygiene.trials.run.processes import CommandLine
from hygiene.untyped import string

MAX_RUNS = 10_000
MAX_TIMEOUT = 86_400
DEFAULT_TIMEOUT = 600
AS_IS = "as-is"
_AGENT_KEYS = {
    "preset": ("args", "model"),
    "command": (),
    "endpoint": ("model", "key_env", "temperature", "max_tokens", "tools"),
}
_SECRET_HINTS = dict.fromkeys(
    ("key", "api_key", "apikey", "token", "secret", "password"),
    "a key does not belong in a file; name its environment variable in key_env",
)
Action = Literal["without", "reword", "write", "append", "sweep"]


@dataclass(frozen=True)
class TrialCase:
    id: str
    prompt: str
    checks: tuple[CaseCheck, ...]
    held_back: bool = False  # no guideline is drafted from it
    line: int = 0  # in the trial file


@dataclass(frozen=True)
class ArmEdit:
    """One change that an arm makes to its copy of the repository."""

    action: Action
    target: str = ""
    text: str = ""
    line: int = 0  # in the trial file; 0 for the command line


@dataclass(frozen=True)
class Arm:
    """One state of the repository in which every case is run."""

    name: str
    edits: tuple[ArmEdit, ...] = ()
    context: str = ""  # comes with every prompt, as a hook's does


@dataclass(frozen=True)
class Trial:
    """What to run: each case `runs` times in each arm."""

    path: Path
    name: str
    root: Path
    agent: TrialAgent
    cases: tuple[TrialCase, ...]
    arms: tuple[Arm, ...]
    runs: int
    timeout: float
    setup: str = ""
    today: datetime.date | None = None
    rule: str = ""  # the one whose pair of arms took the place of the file's


def load_trial(path: Path) -> Trial:
    """Read a trial file from disk. Raises HygieneError, with the file and the line."""
    if not path.is_file():
        raise HygieneError(f"{path}: {'not a file' if path.exists() else 'no such file'}")
    if path.stat().st_size > MAX_BYTES:
        raise HygieneError(f"{path}: larger than 1 MiB, the limit for a trial file")
    try:
        return read_trial(decode(path.read_bytes()), path)
    except Unreadable as error:
        raise error.within(path) from None


def read_trial(source: str, path: Path) -> Trial:
    """Return the trial that the text of the file at `path` describes. Raises Unreadable."""
    keys = ("name", "agent", "cases", "arms", "runs", "timeout", "setup", "root", "today")
    fields = Fields(read_settings(source), "a trial", keys, hints=_SECRET_HINTS)
    agent = read_agent(fields["agent"])
    cases = tuple(_case(node, number) for number, node in enumerate(fields.each("cases"), 1))
    if not cases:
        raise Unreadable("a trial needs at least one case", fields["cases"].line)
    arms = tuple(map(_arm, fields.each("arms")))
    _refuse_repeats("cases", [case.id for case in cases], fields.each("cases"))
    _refuse_repeats("arms", [arm.name for arm in arms], fields.each("arms"))
    return Trial(
        path=path,
        name=one_line(fields.text("name", path.stem)),
        root=_root(fields, path.resolve().parent),
        agent=agent,
        cases=cases,
        arms=arms or (Arm(AS_IS),),
        runs=fields.whole("runs", 5, 1, MAX_RUNS),
        timeout=fields.number("timeout", DEFAULT_TIMEOUT, 0.1, MAX_TIMEOUT, "a number of seconds"),
        setup=fields.text("setup", ""),
        today=_day(fields["today"]) if "today" in fields else None,
    )


def read_agent(node: Node) -> TrialAgent:
    """Read a preset's name, a command, or a mapping that describes either of those or an endpoint."""
    if not isinstance(node.value, dict):
        name = string(node.value).strip().lower()
        return TrialAgent(preset=name) if name in PRESETS else TrialAgent(command=_command(node))
    fields = Fields(node, "agent", [*_AGENT_KEYS, "args", *_AGENT_KEYS["endpoint"]], hints=_SECRET_HINTS)
    kinds = [kind for kind in _AGENT_KEYS if kind in fields]
    if len(kinds) != 1:
        raise Unreadable("agent takes exactly one of preset, command and endpoint", node.line)
    kind = kinds[0]
    _refuse_other_keys(fields, kind, _AGENT_KEYS[kind])
    if kind == "command":
        return TrialAgent(command=_command(fields["command"]))
    return _preset_agent(fields) if kind == "preset" else _endpoint_agent(fields)


def _preset_agent(fields: Fields) -> TrialAgent:
    preset = fields.text("preset").strip().lower()
    if preset not in PRESETS:
        raise Unreadable(f"no preset {preset}; {suggestion(preset, list(PRESETS))}", fields["preset"].line)
    args = _words(fields["args"], "args") if "args" in fields else ()
    return TrialAgent(preset, args, model=fields.text("model", ""))


def _endpoint_agent(fields: Fields) -> TrialAgent:
    key_env = fields.text("key_env", "").strip()
    if key_env and not key_env.isidentifier():
        raise Unreadable("key_env is the name of an environment variable, not the key", fields["key_env"].line)
    return TrialAgent(
        endpoint=read_address(fields["endpoint"]),
        model=fields.text("model"),
        key_env=key_env,
        temperature=fields.number("temperature", 1, 0, 2) if "temperature" in fields else None,
        max_tokens=fields.whole("max_tokens", 1, 1, 10**6) if "max_tokens" in fields else None,
        tools=fields.flag("tools"),
    )


def _command(node: Node) -> CommandLine:
    # A prompt never passes through a shell, so a line that takes one is split here.
    if isinstance(node.value, str) and PROMPT not in node.value:
        return text(node, "command")
    return _words(node, "command")


def _words(node: Node, what: str) -> tuple[str, ...]:
    """Read a list of words, or a line to be split into them."""
    if isinstance(node.value, list) and node.value:
        # Unquoted, {prompt} is a mapping to YAML.
        return tuple(PROMPT if word.plain() == {"prompt": ""} else text(word, what) for word in node.value)
    line = text(node, what)
    if os.name == "nt":
        line = line.replace("\\", "/")
    try:
        return tuple(shlex.split(line))
    except ValueError as error:
        raise Unreadable(f"cannot split {what} into words: {error}", node.line) from None


def read_address(node: Node) -> str:
    """Read an endpoint's address, which must hold no key."""
    address = text(node, "endpoint").strip()
    if not is_web_address(address):
        raise Unreadable("endpoint must be an address such as http://127.0.0.1:8000/v1", node.line)
    parts = urlsplit(address)
    if parts.username or parts.password or "key=" in parts.query.lower():
        raise Unreadable("a key does not belong in the endpoint; name its environment variable in key_env", node.line)
    return address


def _case(node: Node, number: int) -> TrialCase:
    fields = Fields(node, "a case", ("id", "prompt", "checks", "held_back"))
    prompt = fields.text("prompt").strip()
    checks = tuple(map(read_check, fields.each("checks")))
    if not checks:
        raise Unreadable("a case needs at least one check, or no run of it could fail", node.line)
    return TrialCase(one_line(fields.text("id", str(number))), prompt, checks, fields.flag("held_back"), node.line)


def read_check(node: Node) -> CaseCheck:
    """Read one check of a case."""
    fields = Fields(node, "a check", [*KINDS, "with", "text", "exit"])
    kinds = [key for key in fields.nodes if key in KINDS]
    if len(kinds) != 1:
        raise Unreadable(f"each check is a list item with exactly one of {', '.join(KINDS)}", node.line)
    kind, option = kinds[0], KINDS[kinds[0]]
    _refuse_other_keys(fields, kind, [option])
    target, line = fields.text(kind).strip(), fields[kind].line
    if kind == "answer_matches":
        _refuse_bad_pattern(target, line)
    if kind == "command":
        return CaseCheck(kind, target, str(fields.whole("exit", 0, 0, 255)))
    if kind.startswith("file"):
        return CaseCheck(kind, _inner_path(target, line), fields.text(option).strip() if option else "")
    return CaseCheck(kind, target, fields.text("with", ""))


def _arm(node: Node) -> Arm:
    if isinstance(node.value, str):
        return Arm(one_line(text(node, "an arm")))
    fields = Fields(node, "an arm", ("name", "without", "reword", "write", "append", "sweep"))
    edits = [ArmEdit("without", text(target, "without"), line=target.line) for target in fields.each("without")]
    if "without" in fields and not edits:
        raise Unreadable("without is empty", fields["without"].line)
    for action in ("reword", "write", "append"):
        if action in fields:
            edits += _edits_with_text(action, fields[action])
    if fields.flag("sweep"):
        edits.append(ArmEdit("sweep", line=fields["sweep"].line))
    return Arm(one_line(fields.text("name")), tuple(edits))


def _edits_with_text(action: Action, node: Node) -> Iterator[ArmEdit]:
    for target, words in mapping(node, action).items():
        checked_target = target if action == "reword" else _inner_path(target, words.line)
        yield ArmEdit(action, checked_target, text(words, f"the text for {target}"), words.line)


def _inner_path(path: str, line: int) -> str:
    """Return a path with / between its parts. Raises Unreadable if it could leave the copy."""
    inner = PurePosixPath(path.strip().replace("\\", "/"))
    is_absolute = inner.is_absolute() or PureWindowsPath(path).drive
    if is_absolute or not inner.parts or {"..", ".git"} & set(inner.parts):
        raise Unreadable(f"{path} must be a path among the repository's files, from its root", line)
    return str(inner)


def _refuse_other_keys(fields: Fields, kind: str, options: Sequence[str]) -> None:
    for key, node in fields.nodes.items():
        if key != kind and key not in options:
            raise Unreadable(f"{key} does not go with {kind}", node.line)


def _refuse_bad_pattern(pattern: str, line: int) -> None:
    try:
        re.compile(pattern)
    except (re.error, OverflowError, RecursionError) as error:
        raise Unreadable(f"not a regular expression: {error}", line) from None


def _refuse_repeats(what: str, names: Sequence[str], nodes: Sequence[Node]) -> None:
    lines: dict[str, int] = {}
    for name, node in zip(names, nodes, strict=True):
        if name in lines:
            raise Unreadable(f"two {what} are called {name}, the first on line {lines[name]}", node.line)
        lines[name] = node.line


def _root(fields: Fields, folder: Path) -> Path:
    if "root" not in fields:
        return Path(git.top_level(folder) or folder).resolve()
    root = (folder / fields.text("root").strip()).resolve()
    if not root.is_dir():
        raise Unreadable(f"root {fields.text('root')} is not a folder", fields["root"].line)
    return root


def _day(node: Node) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text(node, "today").strip())
    except ValueError:
        raise Unreadable(f"today takes a day as YYYY-MM-DD, not {node.value}", node.line) from None
