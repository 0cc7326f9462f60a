"""Tests a repository's set-up, part by part, so that one broken file hides nothing else."""

from collections.abc import Callable, Iterator
from datetime import date

from hygiene.checks import baseline
from hygiene.checks.registry import all_findings
from hygiene.config import Config
from hygiene.edits.sweep import sweep
from hygiene.errors import HygieneError
from hygiene.repo import git
from hygiene.repo.tree import WorkingTree
from hygiene.setup import config_file, hook_entries, mcp_entries, pointers, pre_commit, workflow
from hygiene.setup.model import Diagnosis, failure, ok, warning
from hygiene.survey.config_files import load_config
from hygiene.survey.load import load
from hygiene.survey.model import Survey
from hygiene.terminal import counted


def examine(start: str, today: date, *, cache: bool = True) -> Iterator[tuple[str, Diagnosis]]:
    """Each diagnosis of the repository around a path, after the name of the part that it is about."""
    parts: dict[str, Callable[[Survey], Iterator[Diagnosis]]] = {
        "config": config_file.examine,
        "git": _examine_git,
        "files": _examine_files,
        "conditions": _examine_conditions,
        "expiry": _examine_expiry,
        "baseline": _examine_baseline,
        "pre-commit": pre_commit.examine,
        "workflow": workflow.examine,
        "instructions": pointers.examine,
        "mcp": mcp_entries.examine,
        "hooks": hook_entries.examine,
    }
    tree = WorkingTree.around(start)
    try:
        config = load_config(tree, cache)
    except HygieneError as error:
        yield "config", failure(str(error), "fix that; the rest was tested with the defaults")
        config = Config()
        del parts["config"]
    survey = load(tree, today, config=config, cache=cache)
    for part, examine_part in parts.items():
        try:
            for diagnosis in examine_part(survey):
                yield part, diagnosis
        except HygieneError as error:
            yield part, failure(str(error), "fix that, and run `hygiene doctor` again")


def _examine_git(survey: Survey) -> Iterator[Diagnosis]:
    if not survey.tree.in_git:
        yield warning("this is no git repository, so there is no --diff, hook or history", "run `git init`")
    elif survey.history.shallow:
        yield warning("this clone is shallow, so ages and deletions are unknown", "run `git fetch --unshallow`")
    else:
        git.require_usable(survey.tree.root)
        yield ok("the whole history is here")


def _examine_files(survey: Survey) -> Iterator[Diagnosis]:
    for path, problems in survey.problems.items():
        yield failure(f"{path}:{problems[0].line}: {problems[0].cause}", "fix it; `hygiene check` shows the line")
    if not survey.problems:
        yield ok(f"{counted(len(survey.files), 'instruction file')} and {counted(len(survey.records), 'record')} read")


def _examine_conditions(survey: Survey) -> Iterator[Diagnosis]:
    unknown = [(item, condition, why) for item in survey.items for condition, why in item.verdict.unknown]
    for item, condition, why in unknown:
        message = f'{item.address}: "{condition}" is unknown: {why}'
        if condition.kind == "closed":  # only `github sync` asks about an issue
            yield ok(message)
        else:
            yield warning(message, "correct it, or add a date with `or`; an unknown condition never ends a lease")
    if not unknown:
        yield ok("none is unknown")


def _examine_expiry(survey: Survey) -> Iterator[Diagnosis]:
    exposed = {item.key for item in survey.items if item.state == "expired" and not survey.is_swept(item)}
    if exposed:
        remedy = "run `hygiene sweep`, or renew or retire; `hygiene list` shows which"
        yield failure(f"agents can still see {counted(len(exposed), 'expired item')}", remedy)
    elif outdated := sweep(survey).draft.changes:
        yield warning(f"out of date: {', '.join(outdated)}", "run `hygiene sweep`")
    else:
        yield ok("nothing that has expired is left to sweep")


def _examine_baseline(survey: Survey) -> Iterator[Diagnosis]:
    known = baseline.read(survey.tree)
    findings = all_findings(survey)
    new = baseline.unaccepted(survey, findings, known)
    if survey.tree.exists(baseline.FILE_NAME):
        yield ok(f"{baseline.FILE_NAME} accepts {counted(len(known), 'finding')}")
    elif not new:
        yield ok("there is none, and none is needed")
    if new:
        remedy = "fix them, or accept them with `hygiene baseline`"
        yield warning(f"`hygiene check` fails on {counted(len(new), 'finding')} that no baseline accepts", remedy)
    if fixed := len(known) - len(baseline.pruned(survey, findings, known)):
        yield warning(f"it still lists {counted(fixed, 'fixed finding')}", "run `hygiene baseline --prune`")
