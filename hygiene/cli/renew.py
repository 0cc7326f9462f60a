"""Give records or rules a new lease. Swept items are restored, and proposed native records are accepted."""

from argparse import ArgumentParser, Namespace

from hygiene.cli.editing import TARGET_HELP, edit_here, report
from hygiene.cli.options import add_common
from hygiene.edits.edit import Edit
from hygiene.edits.leases import parse_request
from hygiene.edits.renew import renew_targets
from hygiene.edits.terms import TERM_HELP
from hygiene.survey.model import Survey


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("targets", nargs="+", metavar="ID|PATH[:LINE]", help=TARGET_HELP)
    add(
        "--days",
        type=int,
        metavar="N",
        help="counted from today; default: the type's lifetime; for a rule or an ADR, that of a decision",
    )
    add("--until", "--for", default="", metavar="TERM", help=f"{TERM_HELP}; `or` joins several")
    add("--permanent", action="store_true", help="it never ends")
    add("--expiry", action="store_true", help="make the lease an expiry, after which `sweep` hides the item")
    add("--reason", default="", help="why it still holds")
    add_common(parser)


def run(args: Namespace) -> int:
    def renew_all(survey: Survey) -> Edit:
        request = parse_request(
            survey.today, days=args.days, until=args.until, permanent=args.permanent, expiry=args.expiry
        )
        return renew_targets(survey, args.targets, request, reason=args.reason)

    return report(edit_here(args, renew_all))
