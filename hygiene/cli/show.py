"""Show one record or rule, with the evidence for renewing or retiring it."""

from argparse import ArgumentParser, Namespace

from hygiene.cli.options import add_common, print_json, survey_here
from hygiene.edits.targets import find_target
from hygiene.reports.case.gather import Cases
from hygiene.reports.case.text import case_as_data, case_as_text
from hygiene.reports.items import as_data, details


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("item", metavar="ID|PATH[:LINE]", help="7 finds 0007")
    add_common(parser, "text", "json")


def run(args: Namespace) -> int:
    survey = survey_here(args)
    item = find_target(survey, args.item)
    case = Cases(survey).of(item)
    if args.format == "json":
        print_json(as_data(item) | {"case": case_as_data(item, case)})
    else:
        print(f"{details(item)}\n\n{case_as_text(item, case)}".rstrip())
    return 0
