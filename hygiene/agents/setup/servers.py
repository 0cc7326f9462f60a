"""Our MCP entry in each agent's settings."""

import json
import os
import tomllib
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from typing import Any

from hygiene.agents.setup import program
from hygiene.agents.setup.address import mcp_install_command
from hygiene.agents.setup.files import appended, mapping, text_of, word
from hygiene.agents.setup.model import Diagnosis, Setup, failure, ok, warning
from hygiene.errors import HygieneError
from hygiene.repo.agents import AGENTS, agents_in
from hygiene.repo.jsonc_edit import read_settings, set_setting
from hygiene.repo.tree import Tree
from hygiene.survey.model import Survey

# The file, and the key that holds its servers. The other agents have no such file in a repository.
FILES = {
    "claude": (".mcp.json", "mcpServers"),
    "codex": (".codex/config.toml", "mcp_servers"),
    "cursor": (".cursor/mcp.json", "mcpServers"),
    "copilot": (".vscode/mcp.json", "servers"),
    "gemini": (".gemini/settings.json", "mcpServers"),
    "devin": (".devin/mcp_config.json", "mcpServers"),
    "roo": (".roo/mcp.json", "mcpServers"),
    "kiro": (".kiro/settings/mcp.json", "mcpServers"),
    "junie": (".junie/mcp/mcp.json", "mcpServers"),
    "amazonq": (".amazonq/mcp.json", "mcpServers"),
    "continue": (".continue/mcpServers/hygiene.json", "mcpServers"),
}
_ENTRY = {"command": program.NAME, "args": ["mcp"]}
_TABLE = '[mcp_servers.hygiene]\ncommand = "hygiene"\nargs = ["mcp"]\n'
_GREETING = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "doctor", "version": "1"}}


def agents_used(tree: Tree, asked: Iterable[str] = ()) -> list[str]:
    """An MCP file shows an agent too."""
    names = {agent.name for agent in agents_in(tree)} | {name for name, (path, _) in FILES.items() if tree.exists(path)}
    return [agent.name for agent in AGENTS if agent.name in names.union(asked)]


def install(setup: Setup) -> None:
    if not setup.agents:
        setup.notes.append("No file shows which agent you use, so there is no MCP entry; name one with --agent.")
    for name in setup.agents:
        if name not in FILES:
            setup.notes.append(f"{name} keeps its MCP servers outside the repository; add `hygiene mcp` there.")
        elif not setup.draft.resolve(FILES[name][0]):
            setup.notes.append(f"{FILES[name][0]} is a link out of the repository, so it was left alone.")
        elif _entry(setup.draft, name) is None:
            _add(setup, name)
    if FILES.keys() & setup.agents and not find_spec("mcp"):
        setup.notes.append(f"The MCP server needs the `mcp` extra: {mcp_install_command()}")


def examine(survey: Survey) -> Iterator[Diagnosis]:
    names = [name for name in agents_used(survey.tree) if name in FILES]
    if not names:
        yield ok("no agent here keeps MCP servers in the repository")
    standard = []
    for name in names:
        path = FILES[name][0]
        try:
            entry = _entry(survey.tree, name)
        except HygieneError as error:
            yield failure(str(error), "mend the file; until then the agent reads none of it")
            continue
        if entry is None:
            yield warning(f"{path} has no entry for hygiene", "run `hygiene init`")
        elif entry.get("disabled") is True or entry.get("enabled") is False:
            yield warning(f"the entry in {path} is switched off", "switch it on")
        elif entry.items() >= _ENTRY.items():
            standard.append(path)
        else:
            yield _untried(entry, path, survey.tree.root)
    if standard:
        yield _started(", ".join(standard), survey.tree.root)


def _started(paths: str, root: str) -> Diagnosis:
    if not program.locate():
        return program.MISSING
    request = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": _GREETING})
    if why := program.trouble(["mcp"], root, request, "serverInfo"):
        return failure(f"`hygiene mcp` does not start: {why}", f"mend that, for the `hygiene` at {program.locate()}")
    return ok(f"`hygiene mcp` starts and answers ({paths})")


def _untried(entry: dict[str, Any], path: str, root: str) -> Diagnosis:
    command, remedy = word(entry.get("command")), 'set its command to "hygiene" and its args to ["mcp"]'
    if "$" not in command and not (program.locate(command) or os.path.isfile(os.path.join(root, command))):
        return failure(f"the entry in {path} runs {command!r}, which is not there", remedy)
    if command == program.NAME and not (isinstance(entry.get("args"), list) and "mcp" in entry["args"]):
        return failure(f"the entry in {path} does not run `hygiene mcp`", remedy)
    return warning(f"the entry in {path} has a command of its own, which was not run", f"try it yourself, or {remedy}")


def _entry(tree: Tree, name: str) -> dict[str, Any] | None:
    """Ours by its name, or by what it runs."""
    path, key = FILES[name]
    settings = _read_toml(text_of(tree, path), path) if path.endswith(".toml") else read_settings(tree, path)
    servers = mapping(settings.get(key))
    renamed = (entry for entry in map(mapping, servers.values()) if entry.get("command") == program.NAME)
    return mapping(servers["hygiene"]) if "hygiene" in servers else next(renamed, None)


def _add(setup: Setup, name: str) -> None:
    path, key = FILES[name]
    if "whynot" in text_of(setup.draft, path):
        setup.notes.append(f"{path} also starts whynot, whose tools have the same names as ours; remove that entry.")
    if not path.endswith(".toml"):
        set_setting(setup.draft, path, (key, "hygiene"), {"type": "stdio"} | _ENTRY if name == "copilot" else _ENTRY)
        return
    text = appended(text_of(setup.draft, path), _TABLE)
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        entry = 'hygiene = { command = "hygiene", args = ["mcp"] }'
        setup.notes.append(f"{path} has {key} in a form that takes no further table; add `{entry}` to it.")
    else:
        setup.draft.write(path, text)


def _read_toml(text: str, path: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise HygieneError(f"{path}: not TOML: {error}") from None
