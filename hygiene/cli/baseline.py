"""Accept today's findings, so that only new ones fail. Ended leases and invalid items are never accepted."""

from argparse import ArgumentParser, Namespace

from hygiene.checks.accept import plan_accepting, plan_pruning
from hygiene.cli.options import add_common, survey_of
from hygiene.repo.write import apply
from hygiene.terminal import counted, tell


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--prune", action="store_true", help="remove the entries that have been fixed; add none")
    add_common(parser)


def run(args: Namespace) -> int:
    plan = plan_pruning if args.prune else plan_accepting
    update = apply(".", lambda tree: plan(survey_of(tree, args)))
    print(update.summary)
    if update.still_failing:
        findings = counted(len(update.still_failing), "finding")
        tell(f"Not accepted: {findings} on ended leases or invalid items; see `hygiene check`.")
    return 0
