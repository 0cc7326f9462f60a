"""Record a decision in .decisions/, with an expiry date."""

from argparse import ArgumentParser, Namespace

from hygiene.cli.editing import edit_here, report
from hygiene.cli.options import add_common
from hygiene.config import DEFAULT_LIFETIMES
from hygiene.edits.add import NewRecord, add


def configure(parser: ArgumentParser) -> None:
    option = parser.add_argument
    option("--title", required=True, help="what was decided, in a line")
    option(
        "--why",
        required=True,
        help='the reason, as a circumstance that can change: "nobody here has shipped Rust yet", '
        'not "this is a Python project"',
    )
    lifetimes = ", ".join(f"{kind} ({days} days)" for kind, days in DEFAULT_LIFETIMES.items())
    option("--type", default="rejected", help=f"{lifetimes}; default: %(default)s")
    option("--revisit", default="", metavar="WHEN", help="what would reopen it, in words")
    option("--until", default="", metavar="CONDITION", help="what ends it, such as 'dependency react >= 19'")
    option("--ttl", type=int, metavar="DAYS", help="days until it expires; default: the type's lifetime")
    option("--expires", default="", metavar="DAY", help="its expiry date, or never; overrides --ttl")
    option("--owner", default="", help="who is asked when it ends, such as @acme/platform")
    option("--evidence", action="append", default=[], metavar="A,B", help="links or paths; may be repeated")
    option("--tags", action="append", default=[], metavar="A,B", help="may be repeated")
    add_common(parser)


def run(args: Namespace) -> int:
    new = NewRecord(
        args.title,
        args.why,
        type=args.type,
        revisit_when=args.revisit,
        ttl_days=args.ttl,
        expires=args.expires,
        until=args.until,
        owner=args.owner,
        evidence=",".join(args.evidence).split(","),
        tags=",".join(args.tags).split(","),
    )
    return report(edit_here(args, lambda survey: add(survey, new)))
