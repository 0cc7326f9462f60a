"""One run of the linter: which files, compared with what, and what may fail."""

import os
from collections.abc import Callable, Sequence
from datetime import date

from hygiene import clock
from hygiene.checks import baseline
from hygiene.checks.finding import Finding, Outcome
from hygiene.checks.known import Known, match
from hygiene.checks.registry import all_findings
from hygiene.errors import HygieneError
from hygiene.repo.tree import Tree, WorkingTree
from hygiene.survey.load import fill, load_config
from hygiene.survey.memo import Memo
from hygiene.survey.model import Survey
from hygiene.survey.selection import Selection


def run_checks(
    paths: Sequence[str | os.PathLike[str]] = (),
    *,
    start: str | os.PathLike[str] = ".",
    today: date | None = None,
    diff: str | None = None,
    staged: bool = False,
    strict: bool = False,
    fail_on: str = "warning",
    fail_on_expiry: bool = True,
    discovered_only: bool = False,
    use_baseline: bool = True,
    cache: bool = True,
) -> Outcome:
    """Check some paths, or with none the whole repository around `start`."""
    working = WorkingTree.around(paths[0] if paths else start)
    selection = Selection(working, paths, discovered_only)
    memo = Memo(working.root, enabled=cache)
    config, day = selection.widen(load_config(working, memo)), today or clock.today()
    tree, base = _trees(working, diff, staged)
    whole = fill(Survey(tree, config, day), memo, selection.named, selection.among)
    survey = whole.narrowed(selection) if paths else whole
    findings = all_findings(survey, strict=strict)
    off = sum(finding.level == "off" for finding in findings)
    outcome = Outcome(survey, [], fail_on, switched_off=off)

    old: set[Finding] = set()
    if base and len(findings) > off:
        named = [path for path in selection.named if base.exists(path)]
        before = fill(Survey(base, config, day), Memo(working.root, enabled=cache, keeps=False), named)
        old = _already(findings, [Known.of(finding) for finding in all_findings(before)], survey)
    known = baseline.read(working) if use_baseline else []
    accepted = _already(findings, known, survey, baseline.can_accept)

    in_baseline, not_new = 0, []
    for finding in (finding for finding in findings if finding.level != "off"):
        if finding in accepted:
            in_baseline += 1
        elif finding in old and not finding.timed:
            not_new.append(finding)
        elif finding in old:
            outcome.findings.append(finding._replace(excuse=f"it is the same in {diff or 'HEAD'}"))
        elif not fail_on_expiry and (finding.timed or finding.check == "record-unreviewed"):
            outcome.findings.append(finding._replace(excuse="--no-fail-on-expiry is set"))
        else:
            outcome.findings.append(finding)
    return outcome._replace(in_baseline=in_baseline, base=base, not_new=tuple(not_new))


def _trees(working: WorkingTree, diff: str | None, staged: bool) -> tuple[Tree, Tree | None]:
    """What to check, and what to compare it with."""
    if diff is None and not staged:
        return working, None
    from hygiene.repo.stored_tree import StoredTree

    if not working.in_git:
        raise HygieneError(f"{'--staged' if staged else '--diff'} needs a git repository, and {working.root} is none")
    return StoredTree.staged(working.root) if staged else working, StoredTree.base(working.root, diff)


def _already(
    findings: list[Finding],
    known: list[Known],
    survey: Survey,
    eligible: Callable[[Finding], bool] = lambda finding: True,
) -> set[Finding]:
    """Those of the findings that are known."""
    if not known:
        return set()
    if survey is not survey.whole:
        # To tell a move from a copy, look at the files that the same words were known in.
        subjects = {Known.of(finding).subject for finding in findings}
        origins = {entry.path for entry in known if entry.subject in subjects} - {finding.path for finding in findings}
        findings = findings + (all_findings(survey.whole.narrowed(origins)) if origins else [])
    findings = list(filter(eligible, findings))
    records = frozenset(record.path for record in survey.whole.records)
    return {findings[index] for index in match(findings, known, records)}
