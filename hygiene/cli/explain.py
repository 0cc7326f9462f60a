"""Show a check's page, or list the checks."""

from argparse import ArgumentParser, Namespace

from hygiene.catalog import CHECKS
from hygiene.checks.registry import explanation
from hygiene.cli.options import add_common, print_json
from hygiene.errors import HygieneError, suggestion

_PREFACE = (
    "# Checks\n\nThis page is the output of `hygiene explain --format markdown`. [Config](config.md) sets levels."
)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("check", nargs="?", metavar="CHECK", type=str.lower)
    add_common(parser, "text", "json", "markdown")


def run(args: Namespace) -> int:
    if args.check and args.check not in CHECKS:
        raise HygieneError(f"no check is named {args.check!r}; {suggestion(args.check, list(CHECKS))}")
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


def _as_data(check: str) -> dict[str, str]:
    return {"id": check, "default": CHECKS[check].level, "explanation": explanation(check)}


def _as_markdown(check: str) -> str:
    return f"## {check}\n\nDefault level: {CHECKS[check].level}.\n\n{explanation(check)}"


def _as_row(check: str) -> str:
    summary = explanation(check).splitlines()[0]
    return f"{check:21}{CHECKS[check].level:9}{summary}"
