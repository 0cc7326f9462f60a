"""`hygiene github command`."""

from argparse import Namespace

from hygiene.cli.github_sync import start
from hygiene.cli.options import tell
from hygiene.renewals import runner
from hygiene.renewals.command import obey, request_in
from hygiene.reports.actions import set_outputs


def run(args: Namespace) -> int:
    if request := request_in(runner.event()):
        set_outputs({"pull-request": obey(start(args), request) or ""})
    else:
        tell("Nothing to do: this is no new command on a renewal issue.")
    return 0
