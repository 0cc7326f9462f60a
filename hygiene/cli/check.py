"""Find absolute rules with no condition, leases that have ended, and stale references."""

from argparse import ArgumentParser, Namespace

from hygiene import clock
from hygiene.checks.run import CheckOptions, run_on_paths
from hygiene.cli.options import add_common
from hygiene.reports.output import FORMATS, publish
from hygiene.terminal import tell


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="files or folders; default: the whole repository")
    add("--diff", metavar="REF", help="fail only on findings that REF does not have")
    add("--staged", action="store_true", help="check what is staged, and fail only on findings that HEAD does not have")
    add("--strict", action="store_true", help="make every absolute rule and unreviewed record a warning")
    levels = ("notice", "warning", "error", "never")
    add("--fail-on", choices=levels, default="warning", help="the lowest level that exits 1; default: warning")
    add("--no-fail-on-expiry", action="store_true", help="show what has expired or is due, but do not fail on it")
    add("--no-baseline", action="store_true", help="show the findings that the baseline accepts too")
    add("--discovered-only", action="store_true", help="skip named files that a full check would not read")
    add("--pre-commit", action="store_true", help="run as the pre-commit hook: fail on what the commit causes")
    add("--fix", action="store_true", help="repair stale references, add review dates, and report the rest")
    add("--all", action="store_true", help="list every notice; without it, more than ten are only counted")
    add_common(parser, *FORMATS)


def run(args: Namespace) -> int:
    paths, options = args.paths, _options(args)
    if args.pre_commit:
        from hygiene.checks.pre_commit import interpret

        paths, options = interpret(paths, options)
    if args.fix:
        from hygiene.edits.fix import fix_findings

        for line in fix_findings(paths, options):
            tell(line)
    outcome = run_on_paths(paths, options)
    # pre-commit shows all that the hook prints, on every commit.
    has_nothing_to_say = options.in_hook and not outcome.findings and args.format == "text"
    if not has_nothing_to_say:
        publish(outcome, args.format, every_notice=args.all)
    return 1 if outcome.failed else 0


def _options(args: Namespace) -> CheckOptions:
    return CheckOptions(
        today=clock.today(args.today),
        diff=args.diff,
        staged=args.staged,
        strict=args.strict,
        fail_on=args.fail_on,
        fail_on_expiry=not args.no_fail_on_expiry,
        discovered_only=args.discovered_only,
        use_baseline=not args.no_baseline,
        cache=not args.no_cache,
        parallel=True,
    )
