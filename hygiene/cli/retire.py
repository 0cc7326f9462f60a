"""End records or rules. A record stays where it is, as history; a rule's text moves into a retired record."""

from argparse import ArgumentParser, Namespace
from functools import partial

from hygiene.cli.editing import TARGET_HELP, edit_here, report
from hygiene.cli.options import add_common
from hygiene.edits.retire import retire_targets


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("targets", nargs="+", metavar="ID|PATH[:LINE]", help=TARGET_HELP)
    parser.add_argument("--reason", default="", help="why it no longer holds")
    parser.add_argument("--superseded-by", default="", metavar="ID", help="the record that replaces it; both say so")
    add_common(parser)


def run(args: Namespace) -> int:
    retire_all = partial(retire_targets, targets=args.targets, reason=args.reason, superseded_by=args.superseded_by)
    return report(edit_here(args, retire_all))
