"""`hygiene github sync`."""

import os
from argparse import Namespace

from hygiene import clock
from hygiene.cli.options import tell
from hygiene.renewals import runner
from hygiene.renewals.api import RateLimited
from hygiene.renewals.session import Session, open_session
from hygiene.renewals.sweep_offer import offer_sweep
from hygiene.renewals.sync import describe, sync
from hygiene.reports.actions import add_summary, set_outputs
from hygiene.reports.escape import plain
from hygiene.terminal import counted, inert, one_line


def run(args: Namespace) -> int:
    session = start(args)
    if not args.dry_run and (ref := _other_ref(session)):
        tell(f"note: {ref} is not the default branch, so this is a dry run")
        session = session._replace(dry_run=True)
    try:
        tally = sync(session)
        done = {"opened": tally.done["open"] + tally.done["reopen"], "updated": tally.done["update"]}
        set_outputs({"due": tally.due, **done, "closed": tally.done["close"], "left": len(tally.left)})
        for step in [] if session.dry_run else tally.left:
            tell(one_line(f"left for the next run: {describe(step)}"))
        steps = (
            f"{counted(len(tally.left), 'step')} planned"
            if session.dry_run
            else f"{counted(tally.done.total(), 'step')} taken"
        )
        tell(f"{counted(tally.due, 'decision')} waiting for an answer; {steps}.")
        if isinstance(tally.error, RateLimited):
            tell(f"note: {tally.error}")
        elif tally.error:
            raise tally.error
        elif args.sweep:
            set_outputs({"pull-request": offer_sweep(session, tally.issues) or ""})
    finally:
        for note in session.notes():
            tell(one_line(f"note: {note}"))
    return 0


def start(args: Namespace) -> Session:
    today = clock.today(args.today)
    return open_session(args.repository, args.bot, today, _say, cache=not args.no_cache, dry_run=args.dry_run)


def _say(line: str) -> None:
    print(inert(one_line(line)), flush=True)
    add_summary([f"- {plain(line)}"])


def _other_ref(session: Session) -> str | None:
    """A run started by hand on a branch must not close issues for what that branch changes."""
    default, ref = runner.default_branch(session.remote.api.repository), os.environ.get("GITHUB_REF")
    return ref if default and ref != f"refs/heads/{default}" else None
