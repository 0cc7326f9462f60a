"""`check --fix`."""

from argparse import Namespace
from collections.abc import Callable

from hygiene.checks.finding import Outcome
from hygiene.cli.options import tell
from hygiene.documents.fingerprint import fingerprint
from hygiene.edits.fix import fix
from hygiene.edits.model import Edit
from hygiene.edits.sites import Site
from hygiene.repo.tree import WorkingTree
from hygiene.repo.write import apply


def fix_findings(args: Namespace, check: Callable[[Namespace], Outcome]) -> None:
    """Date the perishable rules that a run shows. A baseline only puts them off, so those that it accepts count too."""
    options = vars(args) | {"no_baseline": True}

    def plan(tree: WorkingTree) -> Edit:
        shown = check(Namespace(**options))
        wanted = {(found.path, found.fingerprint) for found in shown.findings if found.check == "absolute-perishable"}
        # With --staged the findings are the index's, but it is the working tree that is edited.
        working = check(Namespace(**options | {"staged": False, "diff": None})) if args.staged else shown
        spans = {(found.path, found.span) for found in working.findings if found.check == "absolute-perishable"}
        sites = [
            Site(path, rule)
            for path, rule, absolute in working.survey.unleased
            if (path, absolute.span) in spans and (path, fingerprint(absolute.sentence)) in wanted
        ]
        return fix(working.survey, sites)

    edit = apply(args.paths[0] if args.paths else ".", plan)
    if edit.draft.changes or edit.notes:
        for line in (edit.summary, *edit.notes):
            tell(line)
