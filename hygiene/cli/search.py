"""Search the records that are in force, best first. Expired, retired and unaccepted ones are never found."""

from argparse import ArgumentParser, Namespace

from hygiene.agents.serving import described, find
from hygiene.cli.options import add_common, print_json, survey_here
from hygiene.errors import HygieneError
from hygiene.reports.items import listing
from hygiene.terminal import counted, tell

_PROSE_ROOM = 400
_TEXT_LIMIT = 20


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("query", nargs="*", metavar="QUERY", help="words, of which a record needs any one; none finds every record")
    add("--tags", "--tag", action="append", default=[], metavar="A,B", help="only records with one of these tags")
    add("--type", default="", help="only records of this type; an ADR is a decision")
    add("--limit", type=int, metavar="N", help=f"the most to show; default: {_TEXT_LIMIT} as text, all as JSON")
    add_common(parser, "text", "json")


def run(args: Namespace) -> int:
    if args.limit is not None and args.limit < 1:
        raise HygieneError("--limit takes a number from 1 up")
    survey = survey_here(args)
    found = find(survey, " ".join(args.query), args.tags, args.type)
    default_limit = _TEXT_LIMIT if args.format == "text" else len(found)
    shown = found[: args.limit or default_limit]
    if args.format == "json":
        print_json(listing(shown))
    elif shown:
        print("\n\n".join(described(item, _PROSE_ROOM) for item in shown))
    else:
        tell("No record in force matches.")
    if len(found) > len(shown):
        tell(f"{len(found) - len(shown)} more match; --limit shows them.")
    if survey.problems:
        tell(f"{counted(len(survey.problems), 'file')} could not be read in full; `hygiene check` says why.")
    return 0
