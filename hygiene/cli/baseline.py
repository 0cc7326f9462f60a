"""Accept today's findings, so that only new ones fail. Ended leases and invalid items are never accepted."""

from argparse import ArgumentParser, Namespace

from hygiene.checks import baseline
from hygiene.checks.registry import all_findings
from hygiene.cli.options import add_common, survey_here, tell
from hygiene.errors import HygieneError
from hygiene.repo.draft import Draft
from hygiene.terminal import counted


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--prune", action="store_true", help="only drop the entries that have been mended; add none")
    add_common(parser)


def run(args: Namespace) -> int:
    survey = survey_here(args)
    findings = all_findings(survey)
    if args.prune:
        if not survey.tree.exists(baseline.FILE_NAME):
            raise HygieneError(f"there is no {baseline.FILE_NAME} to prune")
        before = baseline.read(survey.tree)
        known = baseline.pruned(survey, findings, before)
        result = f"Pruned {counted(len(before) - len(known), 'finding')}; {baseline.FILE_NAME} keeps {len(known)}."
    else:
        known = baseline.accepted(findings)
        result = f"{baseline.FILE_NAME} accepts {counted(len(known), 'finding')}. Commit it."
    draft = Draft(survey.tree)
    draft.write(baseline.FILE_NAME, baseline.render(known))
    draft.apply()
    print(result)
    if left := baseline.still_failing(findings):
        tell(f"Not accepted: {counted(len(left), 'finding')} on ended leases or invalid items; see `hygiene check`.")
    return 0
