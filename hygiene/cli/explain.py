"""Show a check's page, or list the checks."""

from argparse import ArgumentParser, Namespace

from hygiene.checks.registry import CHECKS, explanation
from hygiene.cli.options import add_common, print_json
from hygiene.config import DEFAULT_LEVELS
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
    pages = [(check, DEFAULT_LEVELS[check], explanation(check)) for check in CHECKS if args.check in (None, check)]
    if args.format == "json":
        print_json({"checks": [{"id": check, "default": level, "explanation": text} for check, level, text in pages]})
    elif args.format == "markdown":
        sections = [f"## {check}\n\nDefault level: {level}.\n\n{text}" for check, level, text in pages]
        print("\n\n".join(sections if args.check else [_PREFACE, *sections]))
    else:
        for check, level, text in pages:
            print(
                f"{check} (default: {level})\n\n{text}" if args.check else f"{check:21}{level:9}{text.splitlines()[0]}"
            )
    return 0
