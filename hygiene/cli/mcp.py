"""Serve the records in force to an agent, over MCP on stdin and stdout."""

from argparse import ArgumentParser, Namespace

from hygiene import clock
from hygiene.agents.serving import project_root
from hygiene.cli.options import add_common
from hygiene.errors import HygieneError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--root", default=".", metavar="DIR", help="a folder in the repository; default: this one")
    add_common(parser)


def run(args: Namespace) -> int:
    root = project_root(args.root)
    clock.today(args.today)  # a bad day is refused now, not on every call
    try:
        from hygiene.agents.server import build
    except ImportError as error:
        if (error.name or "").partition(".")[0] not in ("mcp", "pydantic"):
            raise
        from hygiene.setup.address import mcp_install_command

        raise HygieneError(f"the MCP server needs the `mcp` extra: {mcp_install_command()}") from None
    build(root, lambda: clock.today(args.today), cache=not args.no_cache).run()
    return 0
