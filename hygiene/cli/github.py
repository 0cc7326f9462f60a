"""Open renewal issues, and answer their comments. Reads GITHUB_TOKEN, GITHUB_REPOSITORY and the like."""

from argparse import ArgumentParser, Namespace

from hygiene import clock
from hygiene.cli.options import add_common
from hygiene.github.jobs import run_action, run_command, run_sync
from hygiene.github.session import SessionOptions

JOBS = {
    "sync": "open, update and close renewal issues",
    "command": "obey the /renew, /keep or /retire comment in GITHUB_EVENT_PATH",
    "action": "the Action's entry point: picks a job from its inputs and the event",
}


def configure(parser: ArgumentParser) -> None:
    subparsers = parser.add_subparsers(dest="job", required=True)
    jobs = {
        name: subparsers.add_parser(name, help=text, description=text, allow_abbrev=False)
        for name, text in JOBS.items()
    }
    jobs["sync"].add_argument("--sweep", action="store_true", help="also offer the sweep as one pull request")
    jobs["sync"].add_argument("--fix", action="store_true", help="also offer repairs as one pull request")
    for job in (jobs["sync"], jobs["command"]):
        job.add_argument("--dry-run", action="store_true", help="print the plan, and write nothing")
        job.add_argument("--repository", metavar="OWNER/REPO", help="default: GITHUB_REPOSITORY")
        job.add_argument("--bot", metavar="LOGIN", default="", help="the App's login, if the token is a GitHub App's")
        add_common(job)


def run(args: Namespace) -> int:
    if args.job == "action":
        return run_action()
    today = clock.today(args.today)
    options = SessionOptions(today, args.repository, args.bot, cache=not args.no_cache, dry_run=args.dry_run)
    if args.job == "sync":
        run_sync(options, sweep=args.sweep, fix=args.fix)
    else:
        run_command(options)
    return 0
