"""Search the records that are in force, best first. Expired, retired and unaccepted ones are never found."""

from argparse import ArgumentParser, Namespace

from hygiene.agents.serving import described, find, page_of
from hygiene.cli.options import add_common, print_json, survey_here
from hygiene.errors import HygieneError
from hygiene.reports.items import listing
from hygiene.terminal import counted, tell


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("query", nargs="*", metavar="QUERY", help="a topic or a task; none finds every record")
    add("--tags", "--tag", action="append", default=[], metavar="A,B", help="only records with one of these tags")
    add("--type", default="", help="only records of this type; an ADR is a decision")
    add("--limit", type=int, metavar="N", help="the most to show; default: about 4,000 characters of text, all as JSON")
    add_common(parser, "text", "json")


def run(args: Namespace) -> int:
    if args.limit is not None and args.limit < 1:
        raise HygieneError("--limit takes a number from 1 up")
    survey = survey_here(args)
    found = find(survey, " ".join(args.query), args.tags, args.type)
    shown = found[: args.limit]
    count = len(shown)
    if args.format == "json":
        print_json(listing(shown))
    elif not shown:
        tell("No record in force matches.")
    elif args.limit:
        print("\n\n".join(map(described, shown)))
    else:
        page, count = page_of(shown)
        print(page)
    if len(found) > count:
        tell(f"{len(found) - count} more match; --limit {len(found)} shows them all.")
    if survey.problems:
        tell(f"{counted(len(survey.problems), 'file')} could not be read in full; `hygiene check` says why.")
    return 0
