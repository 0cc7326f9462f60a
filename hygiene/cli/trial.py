"""Measure by repeated runs whether a rule changes what an agent does, and how consistently."""

from argparse import ArgumentParser, Namespace

from hygiene.cli import trial_guideline, trial_report, trial_run

STEPS = {"run": trial_run, "report": trial_report, "guideline": trial_guideline}


def configure(parser: ArgumentParser) -> None:
    steps = parser.add_subparsers(dest="step", required=True, metavar="run|report|guideline")
    for name, step in STEPS.items():
        summary = (step.__doc__ or "").partition("\n")[0]
        step.configure(steps.add_parser(name, help=summary, description=step.__doc__, allow_abbrev=False))


def run(args: Namespace) -> int:
    code: int = STEPS[args.step].run(args)
    return code
