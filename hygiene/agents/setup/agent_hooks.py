"""Our entries in Claude Code's and Codex's hook settings. They are written only when asked for."""

import json
from collections.abc import Iterator
from typing import Any

from hygiene.agents.setup import config_file, program
from hygiene.agents.setup.files import mapping, mappings, word
from hygiene.agents.setup.model import Diagnosis, Setup, failure, ok, warning
from hygiene.repo.jsonc_edit import add_to_list, read_settings
from hygiene.survey.model import Survey

FILES = {"claude": ".claude/settings.json", "codex": ".codex/hooks.json"}
_EVENTS = ("SessionStart", "UserPromptSubmit", "PreToolUse")
_READING_TOOLS = {"claude": "Read|Edit|Grep|Bash|PowerShell", "codex": "Bash"}
_TIMEOUT_SECONDS = 30
_FOR_RECALL = "run `hygiene init --recall`"


def install(setup: Setup) -> None:
    for name in [name for name in setup.agents if name in FILES]:
        present = _groups(read_settings(setup.draft, FILES[name]), name)
        # Not through uvx, whose own failures exit 2 and so would block the agent.
        handler = {"type": "command", "command": _command(name), "timeout": _TIMEOUT_SECONDS}
        for event in [event for event in _EVENTS if not present[event]]:
            matcher = {"matcher": _READING_TOOLS[name]} if event == "PreToolUse" else {}
            add_to_list(setup.draft, FILES[name], ("hooks", event), [{**matcher, "hooks": [handler]}])
        if setup.recall and present["SessionStart"] and not _hears_compaction(present["SessionStart"]):
            group = {"matcher": "compact", "hooks": [handler]}
            add_to_list(setup.draft, FILES[name], ("hooks", "SessionStart"), [group])
    if FILES["codex"] in setup.draft.changes:
        setup.notes.append("Codex runs a project's hooks once you have trusted them, under /hooks.")
    if setup.recall and not setup.survey.config.recall:
        config_file.turn_on_recall(setup)


def examine(survey: Survey) -> Iterator[Diagnosis]:
    found = False
    for name, path in FILES.items():
        settings = read_settings(survey.tree, path)
        present = _groups(settings, name)
        if not any(present.values()):
            continue
        found = True
        if settings.get("disableAllHooks") is True:
            yield failure(f"{path} sets disableAllHooks", "remove that setting")
        if missing := [event for event in _EVENTS if not present[event]]:
            yield warning(f"{path} does not call hygiene on {' or '.join(missing)}", "run `hygiene init --hooks`")
        if survey.config.recall and not _hears_compaction(present["SessionStart"]):
            yield failure(f"recall is on, but {path} does not call hygiene after a compaction", _FOR_RECALL)
        yield _tried(name, {command for groups in present.values() for command in _ours(groups, name)}, survey)
    if not found and survey.config.recall:
        yield warning("recall is on, but no settings in the repository call hygiene's hook", _FOR_RECALL)
    elif not found:
        yield ok("not in use; `hygiene init --hooks` turns them on")


def _tried(name: str, commands: set[str], survey: Survey) -> Diagnosis:
    if commands != {_command(name)}:
        remedy = f"try it yourself, and make sure that it never exits 2; or use `{_command(name)}`"
        return warning(f"{FILES[name]} has a command of its own, which was not run", remedy)
    if not program.locate():
        return program.MISSING
    event = json.dumps({"hook_event_name": "SessionStart", "source": "startup", "cwd": survey.tree.root})
    if why := program.trouble(["hook", name], survey.tree.root, event):
        return failure(f"`{_command(name)}` fails: {why}", f"mend that, for the `hygiene` at {program.locate()}")
    return ok(f"`{_command(name)}` answers ({FILES[name]})")


def _command(name: str) -> str:
    return f"{program.NAME} hook {name}"


def _groups(settings: dict[str, Any], name: str) -> dict[str, list[dict[str, Any]]]:
    """For each event, the groups that call us."""
    events = mapping(settings.get("hooks"))
    return {event: [group for group in mappings(events.get(event)) if _ours([group], name)] for event in _EVENTS}


def _ours(groups: list[dict[str, Any]], name: str) -> list[str]:
    commands = (word(hook.get("command")) for group in groups for hook in mappings(group.get("hooks")))
    return [command for command in commands if program.NAME in command and f"hook {name}" in command]


def _hears_compaction(groups: list[dict[str, Any]]) -> bool:
    matchers = (word(group.get("matcher")) for group in groups)
    return any(matcher in ("", "*", ".*") or "compact" in matcher for matcher in matchers)
