"""Our MCP server's entry in each agent's settings."""

import json
import os
from collections.abc import Collection, Iterator
from importlib.util import find_spec

from hygiene.errors import HygieneError
from hygiene.repo.agents import AGENTS, Agent, McpFile, agents_in
from hygiene.repo.jsonc_edit import read_settings, set_setting
from hygiene.repo.tree import Tree
from hygiene.setup import program
from hygiene.setup.address import mcp_install_command
from hygiene.setup.files import appended, text_of, toml_table
from hygiene.setup.model import Diagnosis, Setup, failure, ok, warning
from hygiene.survey.model import Survey
from hygiene.untyped import Table, array, string, table

_ENTRY = {"command": program.NAME, "args": ["mcp"]}
_TOML_FIELDS = [f"{key} = {json.dumps(value)}" for key, value in _ENTRY.items()]
_GREETING = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "doctor", "version": "1"}}


def agents_used(tree: Tree, named: Collection[str] = ()) -> list[Agent]:
    """The agents that are named, or that the repository shows a sign of. Here an MCP file is a sign too."""
    names = {*named, *(agent.name for agent in agents_in(tree))}
    served = {agent.mcp.path for agent in AGENTS if agent.mcp and agent.name in names}
    for agent in AGENTS:
        # Several agents may share the file, and then it shows one at most.
        if agent.mcp and agent.mcp.path not in served and tree.exists(agent.mcp.path):
            names.add(agent.name)
            served.add(agent.mcp.path)
    return [agent for agent in AGENTS if agent.name in names]


def install(setup: Setup) -> None:
    if not setup.agents:
        setup.notes.append("No file shows which agent you use, so there is no MCP entry; name one with --agent.")
    for agent in setup.agents:
        if not agent.mcp:
            setup.notes.append(f"{agent.name} gets no MCP entry from a repository; add `hygiene mcp` in its settings.")
        elif not setup.draft.resolve(agent.mcp.path):
            setup.notes.append(f"{agent.mcp.path} is a link out of the repository, so it was left alone.")
        elif _our_entry(setup.draft, agent.mcp) is None:
            _add_entry(setup, agent.mcp)
    if any(agent.mcp for agent in setup.agents) and not find_spec("mcp"):
        setup.notes.append(f"The MCP server needs the `mcp` extra: {mcp_install_command()}")


def examine(survey: Survey) -> Iterator[Diagnosis]:
    files = {agent.mcp.path: agent.mcp for agent in agents_used(survey.tree) if agent.mcp}.values()
    if not files:
        yield ok("no agent here keeps MCP servers in the repository")
    sound = []
    for file in files:
        if fault := _fault_in(survey.tree, file):
            yield fault
        else:
            sound.append(file.path)
    if sound:
        yield _try_server(sound, survey.tree.root)


def _add_entry(setup: Setup, file: McpFile) -> None:
    if "whynot" in text_of(setup.draft, file.path):
        setup.notes.append(
            f"{file.path} also starts whynot, whose tools have the same names as ours; remove that entry."
        )
    if file.path.endswith(".toml"):
        _add_toml_table(setup, file)
    else:
        set_setting(setup.draft, file.path, (file.key, "hygiene"), {**file.extra_fields, **_ENTRY})


def _add_toml_table(setup: Setup, file: McpFile) -> None:
    table = "\n".join([f"[{file.key}.hygiene]", *_TOML_FIELDS, ""])
    text = appended(text_of(setup.draft, file.path), table)
    try:
        toml_table(text, file.path)
    except HygieneError:
        entry = f"hygiene = {{ {', '.join(_TOML_FIELDS)} }}"
        setup.notes.append(f"{file.path} has {file.key} in a form that takes no further table; add `{entry}` to it.")
    else:
        setup.draft.write(file.path, text)


def _fault_in(tree: Tree, file: McpFile) -> Diagnosis | None:
    """What is wrong or doubtful about our entry in a file; None if it is the one that `init` writes."""
    try:
        entry = _our_entry(tree, file)
    except HygieneError as error:
        return failure(str(error), "fix the file; until then the agent reads none of it")
    if entry is None:
        return warning(f"{file.path} has no entry for hygiene", "run `hygiene init`")
    if entry.get("disabled") is True or entry.get("enabled") is False:
        return warning(f"the entry in {file.path} is switched off", "switch it on")
    if all(entry.get(key) == value for key, value in _ENTRY.items()):
        return None
    return _judge_own_command(entry, file.path, tree.root)


def _judge_own_command(entry: Table, path: str, root: str) -> Diagnosis:
    """What can be told of a user's own command without running it."""
    command = string(entry, "command")
    remedy = 'set its command to "hygiene" and its args to ["mcp"]'
    has_variable = "$" in command
    may_exist = has_variable or program.locate(command) or os.path.isfile(os.path.join(root, command))
    if not may_exist:
        return failure(f"the entry in {path} runs {command!r}, which is not there", remedy)
    if command == program.NAME and "mcp" not in array(entry, "args"):
        return failure(f"the entry in {path} does not run `hygiene mcp`", remedy)
    return warning(f"the entry in {path} has a command of its own, which was not run", f"try it yourself, or {remedy}")


def _try_server(paths: list[str], root: str) -> Diagnosis:
    request = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": _GREETING})
    fault = program.probe(["mcp"], root, request, fails="does not start", expected="serverInfo")
    return fault or ok(f"`hygiene mcp` starts and answers ({', '.join(paths)})")


def _our_entry(tree: Tree, file: McpFile) -> Table | None:
    """The server that has our name, else one that runs our program."""
    servers = table(_settings(tree, file.path), file.key)
    if "hygiene" in servers:
        return table(servers["hygiene"])
    return next((entry for entry in map(table, servers.values()) if entry.get("command") == program.NAME), None)


def _settings(tree: Tree, path: str) -> Table:
    return toml_table(text_of(tree, path), path) if path.endswith(".toml") else read_settings(tree, path)
