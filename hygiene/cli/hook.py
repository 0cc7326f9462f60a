"""Answer one event of an agent's hook, read as JSON from stdin. `hygiene init --hooks` sets this up."""

import json
import sys
from argparse import ArgumentParser, Namespace

from hygiene.agents.hook import respond
from hygiene.cli.options import add_common
from hygiene.repo.agents import AGENTS
from hygiene.terminal import tell


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("agent", choices=[agent.name for agent in AGENTS if agent.hooks])
    add_common(parser)


def run(args: Namespace) -> int:
    response = respond(sys.stdin, args.today, cached=not args.no_cache)
    for complaint in response.complaints:
        tell(complaint)
    if response.output:
        sys.stdout.buffer.write(json.dumps(response.output, ensure_ascii=False).encode(errors="replace") + b"\n")
    return 0
