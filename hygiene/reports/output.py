"""Sends the result of a check to its readers: standard output, standard error and a job's summary."""

import os
import sys
from importlib import import_module

from hygiene.checks.finding import Outcome
from hygiene.reports import text
from hygiene.reports.summary import summary
from hygiene.terminal import tell, wants_colour

# Each is a module of this package with render(outcome). Only the chosen one is imported.
FORMATS = ("text", "json", "github", "sarif", "gitlab")


def publish(outcome: Outcome, format: str, *, every_notice: bool = False) -> None:
    """Print the report in one of `FORMATS`, and then the closing lines on standard error."""
    if format == "text":
        debug = bool(os.environ.get("HYGIENE_DEBUG"))
        colour = wants_colour(sys.stdout)
        sys.stdout.write(text.render(outcome, colour=colour, debug=debug, every_notice=every_notice))
        tell(summary(outcome))
        return

    reporter = import_module(f"hygiene.reports.{format}")
    sys.stdout.write(reporter.render(outcome))
    if format == "github":
        from hygiene.reports.actions import add_summary

        add_summary(reporter.job_summary(outcome))
    omissions = reporter.omissions(outcome) if format == "sarif" else []
    tell(summary(outcome, omissions))
