"""The agent on trial: a preset, any command, or an OpenAI-compatible endpoint."""

import json
import os
import shlex
import shutil
import sys
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from urllib.parse import urlsplit

from hygiene.errors import HygieneError, Unreadable, suggestion
from hygiene.plainyaml import Node
from hygiene.transcripts.model import LogBlock, Transcript
from hygiene.transcripts.read import NotALog, parse_log
from hygiene.trials.fields import Fields, text
from hygiene.trials.processes import Command, Failure, Place

# Both read the prompt from stdin, where it cannot be taken for an option, and may edit the files of their copy.
PRESETS = {
    "claude": ("claude", "-p", "--output-format", "stream-json", "--verbose", "--permission-mode", "acceptEdits"),
    "codex": ("codex", "exec", "--json", "--skip-git-repo-check", "--sandbox", "workspace-write"),
}
PROMPT = "{prompt}"
_KEYS = {
    "preset": ("args", "model"),
    "command": (),
    "endpoint": ("model", "key_env", "temperature", "max_tokens", "tools"),
}


@dataclass(frozen=True)
class Agent:
    preset: str = ""
    args: tuple[str, ...] = ()
    command: Command = ()
    endpoint: str = ""
    model: str = ""
    key_env: str = ""  # the name of the variable that holds the key
    temperature: float | None = None
    max_tokens: int | None = None
    tools: bool = False

    def __str__(self) -> str:
        if self.endpoint:
            return f"{self.model} at {urlsplit(self.endpoint).netloc}"
        command = self.command if isinstance(self.command, str) else shlex.join(self.command)
        return f"{self.preset} {self.model}".strip() if self.preset else command

    def ask(self, prompt: str, place: Place, context: str = "") -> Transcript:
        """`context` is what an endpoint is told of the repository; a program reads that itself. Raises Failure."""
        request = json.dumps(asdict(self) | {"prompt": prompt, "context": context}) if self.endpoint else prompt
        done = place.run(self._command(prompt), "the agent", request)
        try:
            transcript = parse_log(done.out)
        except NotALog:
            transcript = Transcript("text", (LogBlock("assistant", (1,), done.out.strip()),))
        if transcript.error:
            raise Failure(f"the agent ended in an error: {transcript.error}")
        if done.code:
            raise Failure(done.complaint if self.endpoint else f"the agent exited {done.code}{done.said(': ')}")
        if self.preset and transcript.format == "text":
            raise Failure(f"{self.preset} printed no log{done.said(': ')}")
        return transcript

    def make_sure_of(self, folder: Path | None) -> None:
        """Whatever can be known before a run is paid for. `folder` is a copy, unless set-up will yet add to it."""
        if self.key_env and not os.environ.get(self.key_env):
            raise HygieneError("the environment variable that key_env names is not set")
        command = self._command("")
        if isinstance(command, str) or shutil.which(command[0]):
            return
        if not os.path.dirname(command[0]) or (folder and not shutil.which(folder / command[0])):
            raise HygieneError(f"the agent's program {command[0]} is not found, or is not executable")

    def _command(self, prompt: str) -> Command:
        if self.endpoint:
            # A process of its own, so that one time limit serves all agents. -P keeps the copy off the module path.
            return sys.executable, "-P", "-m", "hygiene.trials.endpoint"
        if self.preset:
            program, *options = PRESETS[self.preset]
            options += [*self.args, *(("--model", self.model) if self.model else ())]
            return shutil.which(program) or program, *options, *(("-",) if self.preset == "codex" else ())
        if isinstance(self.command, str):
            return self.command
        return tuple(word.replace(PROMPT, prompt) for word in self.command)


def read_agent(node: Node) -> Agent:
    if not isinstance(node.value, dict):
        name = node.value.strip().lower() if isinstance(node.value, str) else ""
        return Agent(preset=name) if name in PRESETS else Agent(command=_read_command(node))
    fields = Fields(node, "agent", [*_KEYS, "args", *_KEYS["endpoint"]])
    kinds = [kind for kind in _KEYS if kind in fields]
    if len(kinds) != 1:
        raise Unreadable("agent takes exactly one of preset, command and endpoint", node.line)
    for key in fields.nodes.keys() - {kinds[0], *_KEYS[kinds[0]]}:
        raise Unreadable(f"{key} does not go with {kinds[0]}", fields[key].line)
    if "command" in fields:
        return Agent(command=_read_command(fields["command"]))
    if "preset" in fields:
        if (preset := fields.text("preset").strip().lower()) not in PRESETS:
            raise Unreadable(f"no preset {preset}; {suggestion(preset, list(PRESETS))}", fields["preset"].line)
        args = _words(fields["args"], "args") if "args" in fields else ()
        return Agent(preset, args, model=fields.text("model", ""))
    if not (key_env := fields.text("key_env", "").strip()).isidentifier() and key_env:
        raise Unreadable("key_env is the name of an environment variable, not the key", fields["key_env"].line)
    return Agent(
        endpoint=_read_address(fields["endpoint"]),
        model=fields.text("model"),
        key_env=key_env,
        temperature=fields.number("temperature", 1, 0, 2) if "temperature" in fields else None,
        max_tokens=fields.whole("max_tokens", 1, 1, 10**6) if "max_tokens" in fields else None,
        tools=fields.flag("tools"),
    )


def overridden(agent: Agent, command: str | None, endpoint: str | None, model: str | None, key: str | None) -> Agent:
    """The file's agent after the command line's options."""
    try:
        if command:
            agent = read_agent(Node(command, 1))
        if endpoint:
            # The file's key was meant for the file's endpoint.
            agent = replace(agent if agent.endpoint else Agent(), endpoint=_read_address(Node(endpoint, 1)), key_env="")
    except Unreadable as error:
        raise HygieneError(error.cause) from None
    agent = replace(agent, model=model or agent.model, key_env=key or agent.key_env)
    if agent.endpoint and not agent.model:
        raise HygieneError("--endpoint needs --model")
    if (model and agent.command) or (key and not agent.endpoint):
        raise HygieneError("--model goes with a preset or an endpoint, and --key-env with an endpoint")
    return agent


def _read_command(node: Node) -> Command:
    # A prompt never passes through a shell, so a line that takes one is split here.
    if isinstance(node.value, str) and PROMPT not in node.value:
        return text(node, "command")
    return _words(node, "command")


def _words(node: Node, what: str) -> tuple[str, ...]:
    if isinstance(node.value, list) and node.value:
        # Unquoted, {prompt} is a mapping to YAML.
        return tuple(PROMPT if word.plain() == {"prompt": ""} else text(word, what) for word in node.value)
    try:
        return tuple(shlex.split(text(node, what).replace("\\", "/") if os.name == "nt" else text(node, what)))
    except ValueError as error:
        raise Unreadable(f"cannot split {what} into words: {error}", node.line) from None


def _read_address(node: Node) -> str:
    address = text(node, "endpoint").strip()
    try:
        parts = urlsplit(address)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and " " not in address
    except ValueError:
        usable = False
    if not usable:
        raise Unreadable("endpoint must be an address such as http://127.0.0.1:8000/v1", node.line)
    if parts.username or parts.password or "key=" in parts.query.lower():
        raise Unreadable("a key does not belong in the endpoint; name its environment variable in key_env", node.line)
    return address
