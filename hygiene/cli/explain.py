"""Show a check's page or the grammar of a lease, or list the checks."""

from argparse import ArgumentParser, Namespace

from hygiene.catalog import CHECKS
from hygiene.checks.registry import explanation
from hygiene.cli.options import add_common, print_json
from hygiene.errors import HygieneError, suggestion

_PREFACE = (
    "# Checks\n\nThis page is the output of `hygiene explain --format markdown`. [Config](config.md) sets levels."
)
_LEASE = "lease"
_LEASE_PAGE = """\
A lease says what ends a rule. It is a comment on the rule's line or beside it.
On a heading it covers the section, and on a line that introduces a list, the list.

    <!-- hygiene: until TERMS -->    then the owner is asked, and `hygiene sweep` hides the rule from agents
    <!-- hygiene: review TERMS -->   then the owner is asked, and agents still see the rule
    <!-- hygiene: permanent -->      the rule is meant to last

TERMS are one or more of these, joined by `or`. The first to come true ends the
lease. A lease is still in force on its end date.

    2027-06-01                       the day has passed
    dependency NAME OP VERSION       the package's version satisfies this; OP is >=, >, <=, <, == or !=
    exists GLOB                      some file matches
    missing GLOB                     no file matches
    present "TEXT" in GLOB           a tracked file that matches holds the text
    absent "TEXT" in GLOB            no tracked file that matches holds the text
    closed OWNER/REPO#N              the issue is closed, or the pull request merged; also #N or its URL

`closed` can only end a review, since only `hygiene github sync` asks GitHub.
After the terms, `id=NAME` lets a rule keep its identity when it is reworded,
and `reason="..."` says why it is there.

    - Never upgrade to React 19. <!-- hygiene: until dependency react-select >= 6 or 2027-06-01 -->
    - Restart the mailer hourly. <!-- hygiene: review closed acme/mailer#12 reason="it leaks" -->
    - Do not extend the old client. <!-- hygiene: until absent "OldClient" in src/** -->"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("check", nargs="?", metavar="CHECK", type=str.lower, help=f"a check, or {_LEASE}")
    add_common(parser, "text", "json", "markdown")


def run(args: Namespace) -> int:
    if args.check == _LEASE:
        _explain_lease(args.format)
        return 0
    if args.check and args.check not in CHECKS:
        raise HygieneError(f"no check is named {args.check!r}; {suggestion(args.check, [*CHECKS, _LEASE])}")
    checks = [args.check] if args.check else list(CHECKS)
    if args.format == "json":
        print_json({"checks": [_as_data(check) for check in checks]})
    elif args.format == "markdown":
        preface = [] if args.check else [_PREFACE]
        print("\n\n".join([*preface, *map(_as_markdown, checks)]))
    elif args.check:
        print(f"{args.check} (default: {CHECKS[args.check].level})\n\n{explanation(args.check)}")
    else:
        print("\n".join(map(_as_row, checks)))
    return 0


def _explain_lease(output_format: str) -> None:
    if output_format == "json":
        print_json({"lease": _LEASE_PAGE})
    elif output_format == "markdown":
        print(f"## {_LEASE}\n\n{_LEASE_PAGE}")
    else:
        print(_LEASE_PAGE)


def _as_data(check: str) -> dict[str, str]:
    return {"id": check, "default": CHECKS[check].level, "explanation": explanation(check)}


def _as_markdown(check: str) -> str:
    return f"## {check}\n\nDefault level: {CHECKS[check].level}.\n\n{explanation(check)}"


def _as_row(check: str) -> str:
    summary = explanation(check).splitlines()[0]
    return f"{check:21}{CHECKS[check].level:9}{summary}"
