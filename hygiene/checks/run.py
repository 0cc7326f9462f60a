"""One run of the linter: which files, compared with what, and what may fail."""

import os
from collections.abc import Callable, Sequence
from datetime import date
from typing import NamedTuple

from hygiene.checks import baseline
from hygiene.checks.baseline import Known
from hygiene.checks.finding import Finding, Outcome
from hygiene.checks.registry import all_findings, check_survey
from hygiene.errors import HygieneError
from hygiene.repo.tree import Tree, WorkingTree
from hygiene.survey.config_files import load_config
from hygiene.survey.load import load
from hygiene.survey.model import Survey
from hygiene.survey.selection import Selection

TypedPaths = Sequence[str | os.PathLike[str]]


class CheckOptions(NamedTuple):
    """The options of `hygiene check`."""

    today: date | None = None
    diff: str | None = None
    staged: bool = False
    strict: bool = False
    fail_on: str = "warning"
    fail_on_expiry: bool = True
    discovered_only: bool = False
    use_baseline: bool = True
    cache: bool = True
    parallel: bool = False  # see `load`


def run_on_paths(paths: TypedPaths, options: CheckOptions) -> Outcome:
    """Check some files and folders on disk; with none, the whole repository around the working directory."""
    tree = WorkingTree.around(paths[0] if paths else ".")
    selection = Selection(tree, paths, options.discovered_only) if paths else None
    return run_checks(tree, options, selection)


def run_for_repair(paths: TypedPaths, options: CheckOptions) -> Outcome:
    """The findings that `--fix` is to repair, with the survey of the working tree that they stand in.

    A baseline only puts findings off, so those that it accepts count too.
    """
    options = options._replace(use_baseline=False)
    outcome = run_on_paths(paths, options)
    repairable = [finding for finding in outcome.findings if finding.repair]
    if options.staged:
        # These stand in the index, but it is the working tree that is edited, and its lines may differ.
        wanted = set(map(Known.of, repairable))
        outcome = run_on_paths(paths, options._replace(staged=False, diff=None))
        repairable = [finding for finding in outcome.findings if Known.of(finding) in wanted]
    return outcome._replace(findings=repairable)


def run_checks(tree: Tree, options: CheckOptions, selection: Selection | None = None) -> Outcome:
    """Check a tree, or a selection of it. With `staged` its index is checked, under the tree's config and baseline."""
    survey = _survey(tree, options, selection)
    base = _base(tree, options)
    results = check_survey(survey, strict=options.strict)
    switched_on = [finding for finding in results.findings if finding.level != "off"]

    in_base: set[Finding] = set()
    if base and switched_on:
        in_base = _among_known(results.findings, _known_in(base, survey, options, selection), survey)
    known = baseline.read(tree) if options.use_baseline else []
    accepted = _among_known(results.findings, known, survey, baseline.can_accept)

    unaccepted = [finding for finding in switched_on if finding not in accepted]
    shown, not_new = _shown_and_not_new(unaccepted, in_base, options)
    return Outcome(
        survey,
        shown,
        options.fail_on,
        switched_off=len(results.findings) - len(switched_on),
        in_baseline=len(switched_on) - len(unaccepted),
        base=base,
        not_new=tuple(not_new),
        notes=tuple(results.notes),
    )


def _survey(tree: Tree, options: CheckOptions, selection: Selection | None) -> Survey:
    """Survey what is to be checked."""
    config = load_config(tree, options.cache)
    if options.staged:
        from hygiene.repo.stored_tree import StoredTree

        _require_git(tree, "--staged")
        tree = StoredTree.staged(tree.root)
    if not selection:
        return load(tree, options.today, config=config, cache=options.cache, parallel=options.parallel)
    whole = load(
        tree,
        options.today,
        config=selection.widen(config),
        named=selection.named,
        among=selection.among,
        cache=options.cache,
        parallel=options.parallel,
    )
    return whole.narrowed(selection)


def _base(tree: Tree, options: CheckOptions) -> Tree | None:
    """The commit that --diff or --staged compares with."""
    if options.diff is None and not options.staged:
        return None
    from hygiene.repo.stored_tree import StoredTree

    _require_git(tree, "--diff")
    return StoredTree.base(tree.root, options.diff)


def _require_git(tree: Tree, option: str) -> None:
    if not tree.in_git:
        raise HygieneError(f"{option} needs a git repository, and {tree.root} is none")


def _known_in(base: Tree, survey: Survey, options: CheckOptions, selection: Selection | None) -> list[Known]:
    """The findings of the base commit, under today's config and on today's date."""
    named = [path for path in selection.named if base.exists(path)] if selection else []
    before = load(base, survey.today, config=survey.config, named=named, cache=options.cache, update_cache=False)
    return [Known.of(finding) for finding in all_findings(before)]


def _among_known(
    findings: list[Finding],
    known: list[Known],
    survey: Survey,
    eligible: Callable[[Finding], bool] = lambda finding: True,
) -> set[Finding]:
    """Those of the findings that are known."""
    if not known:
        return set()
    candidates = list(filter(eligible, findings + _findings_at_origins(findings, known, survey)))
    return {candidates[index] for index in baseline.match(candidates, known, survey)}


def _findings_at_origins(findings: list[Finding], known: list[Known], survey: Survey) -> list[Finding]:
    """The findings in the unselected files where the same words were known. They tell a copy from a move."""
    if survey is survey.whole:
        return []
    subjects = {Known.of(finding).subject for finding in findings}
    origins = {entry.path for entry in known if entry.subject in subjects} - {finding.path for finding in findings}
    return all_findings(survey.whole.narrowed(origins)) if origins else []


def _shown_and_not_new(
    findings: list[Finding], in_base: set[Finding], options: CheckOptions
) -> tuple[list[Finding], list[Finding]]:
    """Set aside the findings that the base has too. The end of a lease is shown all the same, with its excuse."""
    shown, not_new = [], []
    for finding in findings:
        if finding in in_base and not finding.timed:
            not_new.append(finding)
        else:
            shown.append(finding._replace(excuse=_excuse(finding, finding in in_base, options)))
    return shown, not_new


def _excuse(finding: Finding, is_in_base: bool, options: CheckOptions) -> str:
    """Why a finding that is shown fails nothing; empty if it may fail."""
    if is_in_base:
        return f"it is the same in {options.diff or 'HEAD'}"
    is_by_calendar = finding.timed or finding.check == "record-unreviewed"
    if is_by_calendar and not options.fail_on_expiry:
        return "--no-fail-on-expiry is set"
    return ""
