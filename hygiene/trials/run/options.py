"""What the command line changes in a trial: its agent, its size, its day, or the rule that it is about."""

import os
import re
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from hygiene import clock
from hygiene.errors import HygieneError, Unreadable
from hygiene.settings import Node
from hygiene.trials.run.agent import TrialAgent
from hygiene.trials.run.judging import CaseCheck
from hygiene.trials.run.trialfile import Arm, ArmEdit, Trial, read_address, read_agent, read_check

_LINE_NUMBERS = re.compile(r"(:\d+)+$")


@dataclass(frozen=True)
class RunOptions:
    """Whatever is None stays as the trial file has it."""

    agent: str | None = None
    endpoint: str | None = None
    model: str | None = None
    key_env: str | None = None
    runs: int | None = None
    timeout: int | None = None
    today: str | None = None  # as typed
    jobs: int = 1
    dry_run: bool = False

    def adjust(self, trial: Trial) -> Trial:
        agent = self.adjust_agent(trial.agent)
        return replace(trial, agent=agent, runs=self.runs or trial.runs, timeout=self.timeout or trial.timeout)

    def adjust_agent(self, agent: TrialAgent) -> TrialAgent:
        """Return the agent after these options. Raises HygieneError if they do not go with it."""
        try:
            agent = self._choose_agent(agent)
        except Unreadable as error:
            raise HygieneError(error.cause) from None
        agent = replace(agent, model=self.model or agent.model, key_env=self.key_env or agent.key_env)
        if agent.endpoint and not agent.model:
            raise HygieneError("--endpoint needs --model")
        stray_model = self.model and agent.command
        stray_key = self.key_env and not agent.endpoint
        if stray_model or stray_key:
            raise HygieneError("--model goes with a preset or an endpoint, and --key-env with an endpoint")
        return agent

    def day_of(self, trial: Trial) -> date:
        """Return the day that the runs are told it is: --today, else the file's, else the clock's."""
        return trial.today if trial.today and not self.today else clock.today(self.today)

    def _choose_agent(self, agent: TrialAgent) -> TrialAgent:
        if self.agent:
            return read_agent(Node(self.agent, 1))
        if not self.endpoint:
            return agent
        settings = agent if agent.endpoint else TrialAgent()
        # The file's key was meant for the file's endpoint.
        return replace(settings, endpoint=read_address(Node(self.endpoint, 1)), key_env="")


def on_rule(trial: Trial, rule: str) -> Trial:
    """Return the trial with a pair of arms. Without comes first, so that a difference is what the rule does."""
    return replace(trial, arms=(Arm("without", (ArmEdit("without", rule),)), Arm("with")), rule=rule)


def rule_from_root(typed: str, root: Path) -> str:
    """Return what --rule names. A path that counts from the current folder comes back counted from the root."""
    if not typed.strip():
        raise HygieneError("--rule is empty; it takes PATH:LINE, a record's id or a file")
    name = without_line(typed)
    if not os.path.isfile(name):
        return typed
    path = Path(name).resolve()
    return path.relative_to(root).as_posix() + typed[len(name) :] if path.is_relative_to(root) else typed


def without_line(address: str) -> str:
    """Return the path in PATH:LINE or PATH:LINE:COLUMN."""
    return _LINE_NUMBERS.sub("", address)


def check_for_logs(option: str) -> CaseCheck:
    """Read the KIND=VALUE of --check."""
    kind, _, value = option.partition("=")
    if CaseCheck(kind, value).needs_copy:
        raise HygieneError(f"--check {kind}: a log holds no files; check its answer or its calls")
    try:
        return read_check(Node({kind: Node(value, 1)}, 1))
    except Unreadable as error:
        raise HygieneError(f"--check takes KIND=VALUE: {error.cause}") from None
