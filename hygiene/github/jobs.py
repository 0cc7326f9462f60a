"""The three jobs (check, sync and command), and the Action's step, which picks one. Each sets the step's outputs."""

from contextlib import AbstractContextManager, nullcontext

from hygiene import clock
from hygiene.checks.run import CheckOptions, run_checks
from hygiene.github import runner
from hygiene.github.api import RateLimited
from hygiene.github.checkout import in_checkout, whole_tree
from hygiene.github.command import command_comment_in, obey
from hygiene.github.marker import Issue
from hygiene.github.pull_base import base_of
from hygiene.github.repair_offer import offer_repairs
from hygiene.github.session import Session, SessionOptions
from hygiene.github.standing_pull import our_open_pulls
from hygiene.github.steps import describe
from hygiene.github.sweep_offer import offer_sweep
from hygiene.github.sync import SyncResult, sync
from hygiene.reports.actions import set_outputs
from hygiene.reports.output import publish
from hygiene.survey.config_files import chosen_config
from hygiene.terminal import counted, one_line, tell

_JOB_OF_EVENT = {"schedule": "sync", "workflow_dispatch": "sync", "issue_comment": "command"}


def run_action() -> int:
    """Run the job that the Action's inputs or the event call for, and return the exit code."""
    mode = runner.choice_input("mode", "auto", "check", "sync", "command")
    if mode == "auto":
        mode = _JOB_OF_EVENT.get(runner.event_name(), "check")
    set_outputs({"mode": mode})
    with in_checkout(runner.text_input("path") or "."), _configured(runner.text_input("config")):
        return _run_check() if mode == "check" else _run_with_token(mode)


def run_sync(options: SessionOptions, *, sweep: bool, fix: bool) -> None:
    """Bring the issues up to date, and then the pull requests that are asked for. A rate limit is no failure."""
    session = Session(options)
    # A run started by hand on a branch must not close issues for what that branch changes.
    ref = None if options.dry_run else runner.other_ref(session.remote.api.repository)
    if ref:
        tell(f"note: {ref} is not the default branch, so this is a dry run")
        session.dry_run = True
    try:
        result = sync(session)
        _report_sync(result, dry_run=session.dry_run)
        if isinstance(result.error, RateLimited):
            tell(f"note: {result.error}")
        elif result.error:
            raise result.error
        elif sweep or fix:
            _offer_pulls(session, result.issues, sweep=sweep, fix=fix)
    finally:
        for note in session.all_notes():
            tell(one_line(f"note: {note}"))


def run_command(options: SessionOptions) -> None:
    """Obey the comment of the workflow's event, if it is a command."""
    comment = command_comment_in(runner.event())
    if not comment:
        tell("Nothing to do: this is no new command on a renewal issue.")
        return
    number = obey(Session(options), comment)
    set_outputs({"pull-request": number or ""})


def _configured(path: str) -> AbstractContextManager[None]:
    """Return a context in which the Action's `config` is in force, if it names one."""
    return chosen_config(path) if path else nullcontext()


def _run_with_token(mode: str) -> int:
    sweep, fix = runner.boolean_input("sweep"), runner.boolean_input("fix")
    options = SessionOptions(
        clock.today(),
        repository=runner.text_input("repository"),
        bot=runner.text_input("bot"),
        cache=False,
        dry_run=runner.boolean_input("dry-run"),
    )
    if mode == "sync":
        run_sync(options, sweep=sweep, fix=fix)
    else:
        run_command(options)
    return 0


def _offer_pulls(session: Session, listed: list[Issue], *, sweep: bool, fix: bool) -> None:
    pulls = [*(issue for issue in listed if not issue.open), *our_open_pulls(session)]
    if sweep:
        set_outputs({"pull-request": offer_sweep(session, pulls) or ""})
    if fix:
        set_outputs({"fix-pull-request": offer_repairs(session, pulls) or ""})


def _run_check() -> int:
    """Annotate what a proposed change adds, or else the whole repository, and return the exit code."""
    fail_on = runner.choice_input("fail-on", "warning", "error", "notice", "never")
    strict = runner.boolean_input("strict")
    tree = whole_tree()
    base = base_of(tree, runner.event())
    # The calendar is the scheduled job's business, and must not fail somebody's push.
    fail_on_expiry = runner.event_name() != "push"
    options = CheckOptions(diff=base, strict=strict, fail_on=fail_on, fail_on_expiry=fail_on_expiry, cache=False)
    outcome = run_checks(tree, options)
    publish(outcome, "github")
    set_outputs(
        {
            "errors": outcome.at_level("error"),
            "warnings": outcome.at_level("warning"),
            "notices": outcome.at_level("notice"),
            "findings": len(outcome.findings),
        }
    )
    return 1 if outcome.failed else 0


def _report_sync(result: SyncResult, *, dry_run: bool) -> None:
    set_outputs(
        {
            "due": result.due,
            "opened": result.done["open"] + result.done["reopen"],
            "updated": result.done["update"],
            "reminded": result.done["remind"],
            "closed": result.done["close"],
            "left": len(result.left),
        }
    )
    waiting = f"{counted(result.due, 'decision')} waiting for an answer"
    if dry_run:
        tell(f"{waiting}; {counted(len(result.left), 'step')} planned.")
        return
    for step in result.left:
        tell(one_line(f"left for the next run: {describe(step)}"))
    tell(f"{waiting}; {counted(result.done.total(), 'step')} taken.")
