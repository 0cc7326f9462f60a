"""Open renewal issues, and answer their comments. Reads GITHUB_TOKEN, GITHUB_REPOSITORY and the like."""

from argparse import ArgumentParser, Namespace
from importlib import import_module

from hygiene.cli.options import add_common

JOBS = {
    "sync": "open, update and close renewal issues",
    "command": "obey the /renew, /keep or /retire comment in GITHUB_EVENT_PATH",
    "action": "what the Action runs: the job that its inputs or the event call for",
}


def configure(parser: ArgumentParser) -> None:
    jobs = parser.add_subparsers(dest="job", required=True)
    sync, command, _ = (
        jobs.add_parser(job, help=text, description=text, allow_abbrev=False) for job, text in JOBS.items()
    )
    sync.add_argument("--sweep", action="store_true", help="also offer the sweep as one pull request")
    for job in (sync, command):
        job.add_argument("--dry-run", action="store_true", help="print the plan, and write nothing")
        job.add_argument("--repository", metavar="OWNER/REPO", help="default: GITHUB_REPOSITORY")
        job.add_argument("--bot", metavar="LOGIN", default="", help="whose token it is, if a GitHub App's")
        add_common(job)


def run(args: Namespace) -> int:
    code: int = import_module(f"hygiene.cli.github_{args.job}").run(args)
    return code
