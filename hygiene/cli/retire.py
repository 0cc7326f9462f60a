"""End a record or a rule. A record stays where it is, as history; a rule's text moves into a retired record."""

from argparse import ArgumentParser, Namespace

from hygiene.cli.editing import TARGET_HELP, edit_here, report
from hygiene.cli.options import add_common
from hygiene.edits.retire import retire
from hygiene.edits.targets import find_target


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("target", metavar="ID|PATH[:LINE]", help=TARGET_HELP)
    parser.add_argument("--reason", default="", help="why it no longer holds")
    add_common(parser)


def run(args: Namespace) -> int:
    return report(edit_here(args, lambda survey: retire(survey, find_target(survey, args.target), reason=args.reason)))
