"""`check --fix`."""

from argparse import Namespace
from collections.abc import Callable

from hygiene.checks.finding import Outcome
from hygiene.cli.options import tell
from hygiene.documents.fingerprint import fingerprint
from hygiene.edits.fix import fix
from hygiene.edits.sites import Site
from hygiene.repo.lock import locked
from hygiene.repo.tree import WorkingTree


def fix_findings(args: Namespace, check: Callable[[Namespace], Outcome]) -> None:
    """Date the perishable rules that a run shows. A baseline only puts them off, so those that it accepts count too."""
    options = vars(args) | {"no_baseline": True}
    with locked(WorkingTree.around(args.paths[0] if args.paths else ".").root):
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
        if not sites:
            return
        edit = fix(working.survey, sites)
        edit.draft.apply()
    for line in (edit.summary, *edit.notes):
        tell(line)
