"""The agent on trial: a preset, any command, or an OpenAI-compatible endpoint."""

import json
import os
import shlex
import shutil
import sys
from dataclasses import asdict, dataclass
from pathlib import Path
from urllib.parse import urlsplit

from hygiene.errors import HygieneError
from hygiene.transcripts.model import LogBlock, Transcript
from hygiene.transcripts.read import NotALog, parse_log
from hygiene.trials.run.processes import CommandLine, HarnessFailure, Workspace

# Both read the prompt from stdin, where it cannot be taken for an option, and may edit the files of their copy.
PRESETS = {
    "claude": ("claude", "-p", "--output-format", "stream-json", "--verbose", "--permission-mode", "acceptEdits"),
    "codex": ("codex", "exec", "--json", "--skip-git-repo-check", "--sandbox", "workspace-write"),
}
PROMPT = "{prompt}"


@dataclass(frozen=True)
class TrialAgent:
    """How to call the agent. One of `preset`, `command` and `endpoint` is set, and the rest are its options."""

    preset: str = ""
    args: tuple[str, ...] = ()
    command: CommandLine = ()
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

    def ask(self, prompt: str, workspace: Workspace, context: str = "") -> Transcript:
        """Run the agent on a prompt, and return what it did. Raises HarnessFailure.

        `context` is what an endpoint is told of the repository; a program reads that itself.
        """
        request = json.dumps(asdict(self) | {"prompt": prompt, "context": context}) if self.endpoint else prompt
        done = workspace.run(self._command(prompt), "the agent", request)
        try:
            transcript = parse_log(done.out)
        except NotALog:
            transcript = Transcript("text", (LogBlock("assistant", (1,), done.out.strip()),))
        if transcript.error:
            raise HarnessFailure(f"the agent ended in an error: {transcript.error}")
        if done.code:
            raise HarnessFailure(done.complaint if self.endpoint else done.explain(f"the agent exited {done.code}"))
        if self.preset and transcript.format == "text":
            raise HarnessFailure(done.explain(f"{self.preset} printed no log"))
        return transcript

    def require_runnable(self, copy: Path | None) -> None:
        """Raise HygieneError if the key or the program is missing, before any run is paid for.

        `copy` is a copy of the repository, where the program may lie; None if set-up will yet add to it.
        """
        if self.key_env and not os.environ.get(self.key_env):
            raise HygieneError("the environment variable that key_env names is not set")
        command = self._command("")
        if isinstance(command, str) or shutil.which(command[0]):
            return
        program = command[0]
        if os.path.dirname(program) and (copy is None or shutil.which(copy / program)):
            return
        raise HygieneError(f"the agent's program {program} is not found, or is not executable")

    def _command(self, prompt: str) -> CommandLine:
        if self.endpoint:
            # A process of its own, so that one time limit serves all agents. -P keeps the copy off the module path.
            return sys.executable, "-P", "-m", "hygiene.trials.run.endpoint"
        if self.preset:
            return self._preset_command()
        if isinstance(self.command, str):
            return self.command
        return tuple(word.replace(PROMPT, prompt) for word in self.command)

    def _preset_command(self) -> CommandLine:
        program, *options = PRESETS[self.preset]
        options += self.args
        if self.model:
            options += ["--model", self.model]
        if self.preset == "codex":
            options.append("-")  # read the prompt from stdin
        return shutil.which(program) or program, *options
