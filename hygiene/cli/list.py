"""List the records and leased rules, with today's state of each."""

from argparse import ArgumentParser, Namespace

from hygiene.cli.options import add_common, print_json, survey_here
from hygiene.reports.items import listing, table
from hygiene.terminal import tell


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--all", action="store_true", help="include the retired, the rejected and unaccepted drafts")
    add_common(parser, "text", "json")


def run(args: Namespace) -> int:
    survey = survey_here(args)
    items = [item for item in survey.items if args.all or item.state != "inactive"]
    if args.format == "json":
        print_json(listing(items))
    elif items:
        print(table(items))
    else:
        tell("No records or leased rules are in force.")
    if len(items) < len(survey.items):
        tell(f"{len(survey.items) - len(items)} more not in force; --all shows them.")
    for path, problems in survey.problems.items():
        tell(f"{path}:{problems[0].line}: {problems[0].cause}")
    return 0
