"""Our entries in the agents' hook settings. They are written only when asked for."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from hygiene.repo.agents import AGENTS, HookFile
from hygiene.repo.jsonc_edit import add_to_list, read_settings
from hygiene.setup import config_file, program
from hygiene.setup.files import text_of
from hygiene.setup.model import Diagnosis, Setup, failure, ok, warning
from hygiene.survey.model import Survey
from hygiene.untyped import Table, string, tables

_EVENTS = ("SessionStart", "UserPromptSubmit", "PreToolUse")
_TIMEOUT_SECONDS = 30
_FOR_RECALL = "run `hygiene init --recall`"


class _OurHook(NamedTuple):
    """A hook in the settings that runs hygiene."""

    event: str
    matcher: str
    command: str


def install(setup: Setup) -> None:
    for agent in setup.agents:
        if agent.hooks:
            _add_missing(setup, agent.name, agent.hooks)
    if setup.recall and not setup.survey.config.recall:
        config_file.turn_on_recall(setup)


def examine(survey: Survey) -> Iterator[Diagnosis]:
    in_use = False
    for agent in AGENTS:
        if agent.hooks:
            for diagnosis in _examine_file(survey, agent.name, agent.hooks.path):
                in_use = True
                yield diagnosis
    if in_use:
        return
    if survey.config.recall:
        yield warning("recall is on, but no settings in the repository call hygiene's hook", _FOR_RECALL)
    else:
        yield ok("not in use; `hygiene init --hooks` turns them on")


def _add_missing(setup: Setup, agent: str, file: HookFile) -> None:
    calls = _our_calls(read_settings(setup.draft, file.path), agent)
    if any(call.command == _bare_command(agent) for call in calls):
        text = text_of(setup.draft, file.path)
        setup.draft.write(file.path, text.replace(json.dumps(_bare_command(agent)), json.dumps(_command(agent))))
    missing = _missing_events(calls)
    hooks = [{"type": "command", "command": _command(agent), "timeout": _TIMEOUT_SECONDS}]
    for event in missing:
        matcher = {"matcher": file.reading_tools} if event == "PreToolUse" else {}
        add_to_list(setup.draft, file.path, ("hooks", event), [{**matcher, "hooks": hooks}])
    if setup.recall and "SessionStart" not in missing and not _hears_compaction(calls):
        add_to_list(setup.draft, file.path, ("hooks", "SessionStart"), [{"matcher": "compact", "hooks": hooks}])
    if file.note and file.path in setup.draft.changes:
        setup.notes.append(file.note)


def _examine_file(survey: Survey, agent: str, path: str) -> Iterator[Diagnosis]:
    """The state of one agent's hooks; nothing at all if none of them calls us."""
    settings = read_settings(survey.tree, path)
    calls = _our_calls(settings, agent)
    if not calls:
        return
    if settings.get("disableAllHooks") is True:
        yield failure(f"{path} sets disableAllHooks", "remove that setting")
    if missing := _missing_events(calls):
        yield warning(f"{path} does not call hygiene on {' or '.join(missing)}", "run `hygiene init --hooks`")
    if survey.config.recall and not _hears_compaction(calls):
        yield failure(f"recall is on, but {path} does not call hygiene after a compaction", _FOR_RECALL)
    if any(call.command == _bare_command(agent) for call in calls):
        message = f"the hooks in {path} fail where hygiene is not installed, and Copilot CLI then denies every tool"
        yield warning(message, "run `hygiene init --hooks`")
    if all(call.command in (_command(agent), _bare_command(agent)) for call in calls):
        yield _try_hook(agent, path, survey.tree.root)
    else:
        remedy = f"try it yourself, and make sure that it always exits 0; or use `{_command(agent)}`"
        yield warning(f"{path} has a command of its own, which was not run", remedy)


def _try_hook(agent: str, path: str, root: str) -> Diagnosis:
    event = json.dumps({"hook_event_name": "SessionStart", "source": "startup", "cwd": root})
    return program.probe(["hook", agent], root, event, fails="fails") or ok(
        f"`{_bare_command(agent)}` answers ({path})"
    )


def _command(agent: str) -> str:
    """A line for sh and PowerShell that passes where hygiene is missing. Some agents block a tool on any failure."""
    return f"{_bare_command(agent)}; exit 0"


def _bare_command(agent: str) -> str:
    return f"{program.NAME} hook {agent}"


def _our_calls(settings: Table, agent: str) -> list[_OurHook]:
    calls = [
        _OurHook(event, string(group, "matcher"), string(hook, "command"))
        for event in _EVENTS
        for group in tables(settings, "hooks", event)
        for hook in tables(group, "hooks")
    ]
    return [call for call in calls if program.NAME in call.command and f"hook {agent}" in call.command]


def _missing_events(calls: list[_OurHook]) -> list[str]:
    called = {call.event for call in calls}
    return [event for event in _EVENTS if event not in called]


def _hears_compaction(calls: list[_OurHook]) -> bool:
    matchers = [call.matcher for call in calls if call.event == "SessionStart"]
    return any(matcher in ("", "*", ".*") or "compact" in matcher for matcher in matchers)
