"""The MCP server. Its tools take the names and arguments of whynot's, and read the repository anew on every call."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from typing import Annotated

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from hygiene import __version__
from hygiene.agents import tools
from hygiene.edits.add import NewRecord
from hygiene.errors import HygieneError
from hygiene.survey.load import survey
from hygiene.terminal import inert

_INSTRUCTIONS = (
    "This repository records its decisions, each with an end date. Call decisions_check before proposing a "
    "dependency, a tool or a design, and decisions_record when the user settles or rejects one."
)
_WHY = (
    "The reason, worded as a circumstance that can change, not as a trait of the project: "
    '"nobody on the team has shipped Rust yet", not "this is a Python project".'
)
_TYPES = "rejected (an option ruled out), decision, constraint (imposed from outside) or guideline"
_READS = ToolAnnotations(read_only_hint=True, open_world_hint=False)
_ADDS = ToolAnnotations(read_only_hint=False, destructive_hint=False, open_world_hint=False)
Words = list[str] | str | None


def build(root: str, today: Callable[[], date], *, cache: bool = True) -> MCPServer:
    """A server for the repository at `root`. `today` is asked on each call, since a server can outlive a lease."""
    server = MCPServer("hygiene", instructions=_INSTRUCTIONS, version=__version__, log_level="WARNING")

    @server.tool(annotations=_READS, structured_output=False)
    def decisions_check(
        query: Annotated[str | None, Field(description="Words for the topic or the task. Empty lists all.")] = "",
        tags: Annotated[Words, Field(description="Only records with one of these tags.")] = None,
        type: Annotated[str | None, Field(description=f"Only records of one type: {_TYPES}.")] = None,
        offset: Annotated[int | None, Field(description="How many of the best to pass over, for a next page.")] = 0,
    ) -> str:
        """Search the decisions and guidelines in force, best first. Use it before proposing a tool or a design."""
        with _errors_shown_to_agent():
            repository = survey(root, today(), cache=cache)
            return tools.check(repository, query or "", _as_list(tags), type or "", offset or 0)

    @server.tool(annotations=_ADDS, structured_output=False)
    def decisions_record(
        title: Annotated[str, Field(description="What was decided, in one line.")],
        why: Annotated[str, Field(description=_WHY)],
        type: Annotated[str | None, Field(description=f"{_TYPES}, which waits for a person's consent.")] = "rejected",
        revisit_when: Annotated[str | None, Field(description="What would make this worth a second look.")] = None,
        ttl_days: Annotated[int | None, Field(description="Days in force; at most the type's own lifetime.")] = None,
        evidence: Annotated[Words, Field(description="Paths, links or pull requests that back it.")] = None,
        tags: Words = None,
    ) -> str:
        """Record a decision that the user has made. Word its reason as a circumstance that can change."""
        new = NewRecord(
            title,
            why,
            type=type or "rejected",
            revisit_when=revisit_when or "",
            ttl_days=ttl_days,
            evidence=tuple(_as_list(evidence)),
            tags=tuple(_as_list(tags)),
        )
        with _errors_shown_to_agent():
            return tools.record(root, today(), new)

    @server.tool(annotations=_READS, structured_output=False)
    def decisions_stale() -> str:
        """List what has expired or soon will, by id and date, to raise with the user. Only a person can renew."""
        with _errors_shown_to_agent():
            return tools.stale(survey(root, today(), cache=cache))

    return server


def _as_list(words: Words) -> list[str]:
    if not words:
        return []
    return [words] if isinstance(words, str) else words


@contextmanager
def _errors_shown_to_agent() -> Iterator[None]:
    """Turn our errors into ToolErrors, the only exceptions whose message the SDK passes on."""
    try:
        yield
    except HygieneError as error:
        raise ToolError(inert(str(error))) from None
