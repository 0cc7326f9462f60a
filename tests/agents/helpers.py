"""Records, hook events and a real MCP client."""

import asyncio
import io
import json
import os
import sys
from contextlib import contextmanager
from unittest import mock

import mcp
from anyio.from_thread import start_blocking_portal

PAST = "2026-11-30"


def record(id, title, why="Nobody has had time for it.", **keys):
    """Its path and its text, as a mapping of one entry."""
    fields = {"id": f'"{id}"', "title": title, "type": "decision", "status": "live", "created": "2026-11-01"} | keys
    slug = "-".join(title.lower().split())[:40] if title.isascii() else "entry"
    front = "".join(f"{key}: {value}\n" for key, value in fields.items())
    return {f".decisions/{id}-{slug}.md": f"---\n{front}---\n{why}\n"}


def adr(title, status="Accepted", more="", body="We do as the title says."):
    return f"# {title}\n\nDate: 2026-10-01\n{more}\n## Status\n\n{status}\n\n## Decision\n\n{body}\n"


def feed(repo, data, *args):
    with mock.patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(data))):
        return repo.run("hook", *args)


def hook(repo, name, *args, agent="claude", **fields):
    """What the hook adds to an event; empty if it keeps quiet."""
    event = {"session_id": "s1", "transcript_path": None, "cwd": str(repo.root), "hook_event_name": name} | fields
    result = feed(repo, json.dumps(event).encode(), agent, *args)
    assert (result.code, result.err) == (0, "")
    output = result.json["hookSpecificOutput"] if result.out else {}
    assert output.get("hookEventName", name) == name
    return output


def context(repo, name="SessionStart", *args, **fields):
    return hook(repo, name, *args, **fields).get("additionalContext", "")


class Client:
    """A client that keeps one server running while the test goes on."""

    def __init__(self, portal, session):
        self.portal, self.session = portal, session

    def tools(self):
        return {tool.name: tool for tool in self.portal.call(self.session.list_tools).tools}

    def reply(self, tool, **arguments):
        return self.portal.call(self.session.call_tool, tool, arguments)

    def ask(self, tool, **arguments):
        reply = self.reply(tool, **arguments)
        assert not reply.is_error, reply.content
        return reply.content[0].text

    def at_once(self, tool, calls):
        async def gather():
            return await asyncio.gather(*(self.session.call_tool(tool, arguments) for arguments in calls))

        return self.portal.call(gather)


@contextmanager
def connected(server):
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(mcp.Client(server)) as session:
        yield Client(portal, session)


def over_stdio(repo, *args):
    """`hygiene mcp` in a process of its own."""
    command = ["-m", "hygiene", "mcp", *args]
    return connected(
        mcp.StdioServerParameters(command=sys.executable, args=command, cwd=repo.root, env=dict(os.environ))
    )


def snapshot(repo):
    files = (path for path in repo.root.rglob("*") if path.is_file() and ".git" not in path.parts)
    return {path.relative_to(repo.root).as_posix(): path.read_bytes() for path in files}
