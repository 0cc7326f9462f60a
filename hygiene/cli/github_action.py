"""The Action's one step: reads its inputs from INPUT_* variables, and picks the job."""

import os
import sys
from argparse import Namespace

from hygiene.checks.run import run_checks
from hygiene.cli import github_command, github_sync
from hygiene.cli.options import tell
from hygiene.errors import HygieneError, suggestion
from hygiene.renewals import runner
from hygiene.renewals.base import base_of
from hygiene.repo.tree import WorkingTree
from hygiene.reports import github
from hygiene.reports.actions import set_outputs
from hygiene.reports.summary import summary, tally

_JOB_OF_EVENT = {"schedule": "sync", "workflow_dispatch": "sync", "issue_comment": "command"}


def run(_: Namespace) -> int:
    mode = _choice("mode", "auto", "check", "sync", "command")
    if mode == "auto":
        mode = _JOB_OF_EVENT.get(os.environ.get("GITHUB_EVENT_NAME", ""), "check")
    set_outputs({"mode": mode})
    folder = _input("path") or "."
    # Without a checkout every decision would look deleted, and every check would pass.
    if not os.path.isdir(folder) or not WorkingTree.around(folder).in_git:
        raise HygieneError(
            f"{os.path.abspath(folder)} is no git checkout; run actions/checkout first, with git installed"
        )
    os.chdir(folder)
    if mode == "check":
        return _check()
    args = Namespace(today=None, no_cache=True, repository=_input("repository"), bot=_input("bot"))
    args.sweep, args.dry_run = _switch("sweep"), _switch("dry-run")
    return github_sync.run(args) if mode == "sync" else github_command.run(args)


def _check() -> int:
    fail_on, strict = _choice("fail-on", "warning", "error", "notice", "never"), _switch("strict")
    base = base_of(WorkingTree.around(".").root, runner.event())
    # The calendar is the scheduled job's business, and must not fail somebody's push.
    pushed = os.environ.get("GITHUB_EVENT_NAME") == "push"
    outcome = run_checks(diff=base, strict=strict, fail_on=fail_on, fail_on_expiry=not pushed, cache=False)
    sys.stdout.write(github.render(outcome))
    tell(summary(outcome))
    counts = {level: tally(outcome)[level] for level in ("errors", "warnings", "notices")}
    set_outputs(counts | {"findings": len(outcome.findings)})
    return int(outcome.failed)


def _input(name: str) -> str:
    return os.environ.get(f"INPUT_{name.upper().replace('-', '_')}", "").strip()


def _choice(name: str, *choices: str) -> str:
    """The first is the default."""
    value = _input(name).lower() or choices[0]
    if value not in choices:
        raise HygieneError(f"the input {name} cannot be {value!r}; {suggestion(value, choices)}")
    return value


def _switch(name: str) -> bool:
    return _choice(name, "false", "true") == "true"
