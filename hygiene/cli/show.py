"""Show one record or leased rule."""

from argparse import ArgumentParser, Namespace

from hygiene.cli.options import add_common, print_json, survey_here
from hygiene.reports.items import as_data, details
from hygiene.survey.lookup import find_item


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("item", metavar="ID|PATH[:LINE]", help="7 finds 0007")
    add_common(parser, "text", "json")


def run(args: Namespace) -> int:
    item = find_item(survey_here(args), args.item)
    if args.format == "json":
        print_json(as_data(item))
    else:
        print(details(item))
    return 0
