"""One run of the linter: which files, compared with what, and what may fail."""

import os
from collections.abc import Container, Sequence
from datetime import date
from typing import NamedTuple

from hygiene.checks import baseline
from hygiene.checks.baseline import Known
from hygiene.checks.finding import Finding, Outcome
from hygiene.checks.registry import check_survey
from hygiene.errors import HygieneError
from hygiene.repo import git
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
    # Only the pre-commit hook sets these.
    in_hook: bool = False  # a lease that had ended before is not shown, but fails an edit of its rule or record
    commit: str | None = None  # to check in place of the working tree, unless it is HEAD
    scope: Container[str] | None = None  # the paths whose findings count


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
    if not isinstance(outcome.survey.tree, WorkingTree):
        # These stand in the index or a commit, but it is the working tree that is edited, and its lines may differ.
        wanted = set(map(Known.of, repairable))
        outcome = run_on_paths(paths, options._replace(staged=False, commit=None))
        repairable = [finding for finding in outcome.findings if Known.of(finding) in wanted]
    return outcome._replace(findings=repairable)


def run_checks(tree: Tree, options: CheckOptions, selection: Selection | None = None) -> Outcome:
    """Check a tree, or a selection of it. With `staged` its index is checked, under the tree's config and baseline."""
    checked, bases = _checked_and_bases(tree, options)
    checked.compared_with = bases[0] if bases else None
    survey = _survey(tree, checked, options, selection)
    results = check_survey(_part_to_check(survey, options), strict=options.strict)
    in_scope = [finding for finding in results.findings if options.scope is None or finding.path in options.scope]
    switched_on = [finding for finding in in_scope if finding.level != "off"]

    known = baseline.read(tree) if options.use_baseline else []
    accepted = baseline.pair_up(results.findings, known, survey, baseline.can_accept)
    unaccepted = [finding for finding in switched_on if finding not in accepted]
    old = _old_findings(results.findings, survey, bases, options, selection) if bases and unaccepted else set()

    shown, not_new = _shown_and_not_new(unaccepted, old, options)
    return Outcome(
        survey,
        shown,
        options.fail_on,
        switched_off=len(in_scope) - len(switched_on),
        in_baseline=len(switched_on) - len(unaccepted),
        base=checked.compared_with,
        not_new=tuple(not_new),
        notes=tuple(results.notes),
    )


def _checked_and_bases(tree: Tree, options: CheckOptions) -> tuple[Tree, list[Tree]]:
    """The tree to check, and the commits to compare it with: none, one, or each parent of a merge."""
    if options.diff is None and not options.staged:
        return tree, []
    from hygiene.checks.change import commits_being_merged
    from hygiene.repo.stored_tree import StoredTree

    root = tree.root
    if not tree.in_git:
        raise HygieneError(f"{'--staged' if options.staged else '--diff'} needs a git repository, and {root} is none")
    if options.staged:
        merged = commits_being_merged(root) if options.diff is None else []
        other_parents = [StoredTree.at(root, commit) for commit in merged]
        return StoredTree.staged(root), [StoredTree.base(root, options.diff), *other_parents]
    commit = git.commit_id(root, options.commit) if options.commit else None
    if options.diff and commit and commit != git.commit_id(root):
        fork = git.merge_base(root, options.diff, commit) or options.diff
        return StoredTree.at(root, commit), [StoredTree.at(root, fork)]
    return tree, [StoredTree.base(root, options.diff)]


def _survey(tree: Tree, checked: Tree, options: CheckOptions, selection: Selection | None) -> Survey:
    """Survey what is to be checked, under the config of the tree on disk."""
    config = load_config(tree, options.cache)
    if not selection:
        return load(checked, options.today, config=config, cache=options.cache, parallel=options.parallel)
    whole = load(
        checked,
        options.today,
        config=selection.widen(config),
        named=selection.named,
        among=selection.among,
        cache=options.cache,
        parallel=options.parallel,
    )
    return whole.narrowed(selection)


def _part_to_check(survey: Survey, options: CheckOptions) -> Survey:
    """The whole survey, but for the hook, which shows nothing of what a commit does not touch."""
    if not (options.in_hook and options.staged) or options.diff is not None:
        return survey
    from hygiene.checks.touched import touched_part

    return touched_part(survey)


def _old_findings(
    findings: list[Finding], survey: Survey, bases: list[Tree], options: CheckOptions, selection: Selection | None
) -> set[Finding]:
    """The findings that the change does not answer for."""
    from hygiene.checks.change import found_before, is_reworded

    earlier = found_before(findings, survey, bases, selection.named if selection else ())
    if not options.in_hook:
        return set(earlier)
    ended = [finding for finding in earlier if finding.timed]
    return set(earlier) - {finding for finding in ended if is_reworded(finding, survey, earlier[finding])}


def _shown_and_not_new(
    findings: list[Finding], old: set[Finding], options: CheckOptions
) -> tuple[list[Finding], list[Finding]]:
    """Set aside the old findings. Outside the hook, the end of a lease is shown all the same, with its excuse."""
    shown, not_new = [], []
    for finding in findings:
        is_always_shown = finding.timed and not options.in_hook
        if finding in old and not is_always_shown:
            not_new.append(finding)
        else:
            shown.append(finding._replace(excuse=_excuse(finding, finding in old, options)))
    return shown, not_new


def _excuse(finding: Finding, is_in_base: bool, options: CheckOptions) -> str:
    """Why a finding that is shown fails nothing; empty if it may fail."""
    if is_in_base:
        return f"it is the same in {options.diff or 'HEAD'}"
    is_by_calendar = finding.timed or finding.check == "record-unreviewed"
    if is_by_calendar and not options.fail_on_expiry:
        return "--no-fail-on-expiry is set"
    return ""
