"""What a run leaves behind, whether we ran it or imported it."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from hygiene.terminal import one_line
from hygiene.transcripts.shell import script_of
from hygiene.trials.commands import ShellJob, jobs_in

# An error is the harness's: a crash, a timeout, a refused request. An imported log is unjudged until a check is given.
Outcome = Literal["pass", "fail", "error", "unjudged"]
MAX_COUNT = 2**53  # a float holds any count below this


@dataclass(frozen=True)
class Call:
    """A tool call and its result."""

    name: str
    arguments: dict[str, Any] = field(default_factory=dict)
    result: str = ""
    failed: bool = False

    @cached_property
    def jobs(self) -> list[ShellJob]:
        """What it does, if it runs a shell script. An editor's `command`, such as "view", is no script."""
        script = script_of(self.arguments)
        return jobs_in(script) if script and "path" not in self.arguments else []

    def with_only(self, key: str) -> "Call":
        return Call(self.name, {key: self.arguments[key]} if key in self.arguments else {})

    def __str__(self) -> str:
        shown = ", ".join(f"{key}={json.dumps(value, ensure_ascii=False)}" for key, value in self.arguments.items())
        return f"{self.name}({one_line(shown, 80)})"


@dataclass(frozen=True)
class Miss:
    """A check that a run did not meet."""

    kind: str
    target: str
    detail: str


@dataclass(frozen=True)
class Run:
    """One attempt at one case in one arm."""

    arm: str
    case: str
    number: int
    outcome: Outcome
    prompt: str = ""
    answer: str = ""
    calls: tuple[Call, ...] = ()
    misses: tuple[Miss, ...] = ()
    expected: tuple[Call, ...] = ()  # the calls that a benchmark wanted
    error: str = ""
    tokens: int | None = None
    seconds: float = 0.0
    idle_checks: tuple[str, ...] = ()  # the globs of checks that it met only because no such file was there

    @property
    def key(self) -> tuple[str, str, int]:
        return self.arm, self.case, self.number

    @property
    def passed(self) -> bool:
        return self.outcome == "pass"

    @property
    def judged(self) -> bool:
        return self.outcome in ("pass", "fail")

    @property
    def path(self) -> tuple[str, ...]:
        """The names of the tools that it called, in order."""
        return tuple(call.name for call in self.calls)


@dataclass(frozen=True)
class Design:
    """What a trial set out to run. Runs belong together only if their designs have one fingerprint."""

    name: str
    fingerprint: str = ""
    day: str = ""
    agent: str = ""
    trial_file: str = ""  # from the folder of the results
    rule: str = ""  # what --rule named, from the root
    arms: tuple[str, ...] = ()  # the baseline first
    changes: dict[str, str] = field(default_factory=dict)  # what each arm changes, in words
    warnings: tuple[str, ...] = ()  # what may make the arms differ less than they should
    added_tokens: dict[str, int] = field(default_factory=dict)  # by each arm, to the repository's instructions
    cases: tuple[str, ...] = ()
    held_back: tuple[str, ...] = ()
    runs: int = 0  # of each case in each arm


@dataclass(frozen=True)
class Results:
    design: Design
    runs: list[Run]
    warnings: tuple[str, ...] = ()
