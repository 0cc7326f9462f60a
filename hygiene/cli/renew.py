"""Give a record or a rule a new lease. A swept rule is put back, and a proposed record of ours is accepted."""

from argparse import ArgumentParser, Namespace

from hygiene.cli.editing import TARGET_HELP, edit_here, report
from hygiene.cli.options import add_common
from hygiene.edits.edit import Edit
from hygiene.edits.renew import renew
from hygiene.edits.targets import find_target
from hygiene.survey.model import Survey


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("target", metavar="ID|PATH[:LINE]", help=TARGET_HELP)
    add("--days", type=int, metavar="N", help="counted from today; default: the type's lifetime, else a decision's")
    add("--until", default="", metavar="DAY|CONDITION", help="its last day, new conditions, or both joined by `or`")
    add("--permanent", action="store_true", help="it never ends")
    add("--expiry", action="store_true", help="make a rule's lease an expiry, past which `sweep` takes the rule out")
    add("--reason", default="", help="why it still holds")
    add_common(parser)


def run(args: Namespace) -> int:
    def renew_target(survey: Survey) -> Edit:
        return renew(
            survey,
            find_target(survey, args.target),
            days=args.days,
            until=args.until,
            permanent=args.permanent,
            expiry=args.expiry,
            reason=args.reason,
        )

    return report(edit_here(args, renew_target))
