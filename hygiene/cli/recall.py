"""Choose from an agent's log the blocks that a request needs, within a budget and without what has expired."""

import argparse

from hygiene import clock
from hygiene.cli.options import add_common
from hygiene.recall import report
from hygiene.recall.api import open_archive, select, surroundings
from hygiene.recall.attention import DEFAULT_MODEL
from hygiene.recall.model import STRATEGIES
from hygiene.terminal import inert, tell


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("log", metavar="LOG", help="a log of Claude Code, Codex or pi, or a list of chat messages")
    parser.add_argument("--request", metavar="TEXT", default="", help="what the agent is about to be asked")
    parser.add_argument(
        "--budget", metavar="TOKENS", type=_tokens, default=8000, help="a token is four characters (default: 8000)"
    )
    parser.add_argument(
        "--strategy",
        choices=STRATEGIES,
        default="graph",
        help="graph (default); the log's end; or all, over budget too",
    )
    parser.add_argument(
        "--attention",
        metavar="MODEL",
        nargs="?",
        const=DEFAULT_MODEL,
        help=f"weigh new blocks by a local model's attention (default: {DEFAULT_MODEL}); needs the attention extra",
    )
    add_common(parser, "text", "json", "html")


def run(args: argparse.Namespace) -> int:
    today, cache = clock.today(args.today), not args.no_cache
    archive = open_archive(args.log, args.attention, cache=cache)
    redactor, renames = surroundings(archive, ".", today, args.log, cache=cache)
    recalled = select(archive, args.request, args.budget, args.strategy, redactor, renames)
    settings = report.describe_settings(args.strategy, args.budget)
    notes = report.notes(recalled)
    if args.format == "json":
        print(report.as_json(recalled, budget=args.budget, strategy=args.strategy, passed_over=archive.flaws))
    elif args.format == "html":
        from hygiene.recall.html import as_html

        print(as_html(recalled, archive, args.request, settings), end="")
    else:
        if recalled.blocks:
            print(inert(report.as_text(recalled.blocks)))
        notes.append(report.summary(recalled, len(archive.entries), settings))
    for note in notes:
        tell(note)
    return 0


def _tokens(typed: str) -> int:
    digits = typed.strip().replace(",", "").replace("_", "")
    if not (digits.isascii() and digits.isdigit() and len(digits) < 16):
        raise argparse.ArgumentTypeError(f"takes a whole number of tokens, not {typed!r}")
    return int(digits)
