"""Reads the results of tau-bench and tau2-bench as runs."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from hygiene.errors import HygieneError
from hygiene.transcripts.read import NotALog, from_messages
from hygiene.trials.from_log import run_of
from hygiene.trials.model import Call, Run
from hygiene.untyped import Table, array, string, table, tables, value_at

_REWARD_SLACK = 1e-6
_NOT_SPACE = re.compile(r"[^ \t\n\r]")


def benchmark_runs(text: str, path: Path, arm: str) -> list[Run]:
    """Read a file of either benchmark's runs; nothing if the text is something else."""
    if not text.lstrip().startswith(("[", "{")) or '"task_id"' not in text or '"reward' not in text:
        return []
    entries: list[Any] = []
    try:
        for value in _json_values(text):
            entries += value if isinstance(value, list) else _simulations(value) or [value]
    except json.JSONDecodeError as error:
        if entries and not _is_entry(entries[0]):
            return []
        raise HygieneError(f"{path}:{error.lineno}: not JSON, or cut short: {error.msg}") from None
    except (ValueError, RecursionError):
        raise HygieneError(f"{path}: JSON that is nested too deep or holds too long a number") from None
    if not any(map(_is_entry, entries)):
        return []
    # tau2-bench can also keep each simulation in a file of its own.
    entries = [_as_tau_entry(entry, {}) if "reward_info" in table(entry) else entry for entry in entries]
    return [_benchmark_run(entry, arm, f"{path}: run {number}") for number, entry in enumerate(entries, 1)]


def _json_values(text: str) -> Iterator[object]:
    """Yield JSON values that follow one another. Unlike a log's, none may be damaged."""
    decoder, position = json.JSONDecoder(), 0
    while start := _NOT_SPACE.search(text, position):
        value, position = decoder.raw_decode(text, start.start())
        yield value


def _simulations(results: object) -> list[Table]:
    """Return the simulations in tau2-bench's results, each in the shape of an entry of tau-bench."""
    tasks = {str(task.get("id")): task for task in tables(results, "tasks")}
    return [_as_tau_entry(run, tasks.get(str(run.get("task_id")), {})) for run in tables(results, "simulations")]


def _as_tau_entry(simulation: Table, task: Table) -> Table:
    entry = {"task_id": simulation.get("task_id"), "trial": simulation.get("trial") or 0}
    reward = value_at(simulation, "reward_info", "reward")
    ending = string(simulation, "termination_reason")
    if reward is None or ending == "infrastructure_error":  # tau2-bench leaves these out of its rates too
        return entry | {"reward": 0, "info": {"error": f"it has no reward, and ended with {ending or 'no reason'}"}}
    checked = [table(check, "action") for check in tables(simulation, "reward_info", "action_checks")]
    actions = filter(_is_the_agents, tables(task, "evaluation_criteria", "actions") or checked)
    expected = [{"name": action.get("name"), "kwargs": action.get("arguments")} for action in actions]
    return entry | {"reward": reward, "traj": list(_chat_messages(simulation)), "info": {"task": {"actions": expected}}}


def _chat_messages(simulation: Table) -> Iterator[Table]:
    """Yield a simulation's messages as chat messages. The simulated user has tools too, whose calls are left out."""
    for message in tables(simulation, "messages"):
        if message.get("role") == "tool":
            for result in filter(_is_the_agents, tables(message, "tool_messages") or [message]):
                yield result | {"tool_call_id": result.get("id"), "is_error": result.get("error")}
        else:
            calls = array(message, "tool_calls") if message.get("role") == "assistant" else []
            yield {"role": message.get("role"), "content": message.get("content"), "tool_calls": calls}


def _is_the_agents(call: Table) -> bool:
    return call.get("requestor") != "user"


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
