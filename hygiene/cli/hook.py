"""Answer one event of an agent's hook, read as JSON from stdin. `hygiene init --hooks` sets this up."""

import json
import sys
from argparse import ArgumentParser, Namespace
from typing import Any

from hygiene import clock
from hygiene.agents.hook import answer, read_event
from hygiene.cli.options import add_common, tell
from hygiene.errors import HygieneError
from hygiene.terminal import inert, one_line


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("agent", choices=("claude", "codex"))
    add_common(parser)


def run(args: Namespace) -> int:
    """Whatever goes wrong, the user's work goes on."""
    faults: list[Exception] = []
    event: dict[str, Any] = {}
    reply: dict[str, object] = {}
    try:
        event = read_event(b"" if sys.stdin.isatty() else sys.stdin.buffer.read())
        if output := answer(event, clock.today(args.today), faults.append, cached=not args.no_cache):
            reply["hookSpecificOutput"] = output
    except Exception as error:
        faults.append(error)
    for fault in faults:
        # Only our own messages are known to quote no record.
        message = f"hygiene: {one_line(str(fault)) if isinstance(fault, HygieneError) else type(fault).__name__}"
        tell(message)
        # The agents hide stderr after exit 0, so the user is told once, at the start.
        if event.get("hook_event_name") == "SessionStart":
            reply["systemMessage"] = inert(f"{message} (see hygiene doctor)")
    if reply:
        sys.stdout.buffer.write(json.dumps(reply, ensure_ascii=False).encode(errors="replace") + b"\n")
    return 0
