"""One model for every agent's log."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from hygiene.terminal import counted

# `user` is what a person asked for; `context` is whatever else arrives in the user's role, put there by the harness.
Kind = Literal["user", "assistant", "thinking", "tool", "system", "context", "summary"]


class LogBlock(NamedTuple):
    """A message, or a tool call together with its result."""

    kind: Kind
    lines: tuple[int, ...]  # of the log, from 1; for messages held in memory, their places in the list
    text: str  # the message, or the tool's result
    tool: str = ""
    arguments: Mapping[str, Any] = MappingProxyType({})  # what is no JSON object stands under "input"
    failed: bool = False
    nested: bool = False  # a subagent's work


class Usage(NamedTuple):
    input_tokens: int  # cached ones included
    output_tokens: int


class Transcript(NamedTuple):
    """A conversation, and what its log says of how it went."""

    format: str  # claude, codex, codex-exec, pi or chat
    blocks: tuple[LogBlock, ...]
    usage: Usage | None = None
    error: str = ""  # why the run ended in an error, if it did
    cwd: str = ""
    compactions: tuple[int, ...] = ()  # the lines at which the agent's context was compacted
    flaws: Mapping[str, int] = MappingProxyType({})  # how many of each: "unknown record", "unreadable line", ...
    ids: frozenset[str] = frozenset()  # of records, and of calls and results that lack their other half

    @property
    def calls(self) -> list[LogBlock]:
        """The tool calls in order, those of subagents included."""
        return [block for block in self.blocks if block.kind == "tool"]

    @property
    def answer(self) -> str:
        """The last thing that the agent said."""
        said = [block.text for block in self.blocks if block.kind == "assistant" and not block.nested]
        return said[-1] if said else ""

    @property
    def warning(self) -> str:
        return warning_of(self.flaws)


def warning_of(flaws: Mapping[str, int], opening: str = "passed over") -> str:
    """Say on one line what was wrong with a log; empty if nothing was."""
    listed = ", ".join(counted(number, flaw) for flaw, number in flaws.items())
    return f"{opening} {listed}" if listed else ""
