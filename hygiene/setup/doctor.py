"""Tests a repository's set-up, part by part, so that one broken file hides nothing else."""

from collections.abc import Callable, Iterator
from datetime import date

from hygiene.config import Config
from hygiene.edits.sweep import sweep
from hygiene.errors import HygieneError
from hygiene.repo import git
from hygiene.repo.tree import WorkingTree
from hygiene.setup import accepted, config_file, hook_entries, mcp_entries, pointers, pre_commit, workflow
from hygiene.setup.model import Diagnosis, failure, ok, warning
from hygiene.survey.load import fill, load_config
from hygiene.survey.memo import Memo
from hygiene.survey.model import Survey
from hygiene.terminal import counted

_MEND = "mend that, and run `hygiene doctor` again"


def examine(start: str, today: date, *, cache: bool = True) -> Iterator[tuple[str, Diagnosis]]:
    tree = WorkingTree.around(start)
    memo = Memo(tree.root, enabled=cache)
    parts: dict[str, Callable[[Survey], Iterator[Diagnosis]]] = {
        "config": config_file.examine,
        "git": _history,
        "files": _files,
        "conditions": _conditions,
        "expiry": _expiry,
        "baseline": accepted.examine,
        "pre-commit": pre_commit.examine,
        "workflow": workflow.examine,
        "instructions": pointers.examine,
        "mcp": mcp_entries.examine,
        "hooks": hook_entries.examine,
    }
    try:
        config = load_config(tree, memo)
    except HygieneError as error:
        yield "config", failure(str(error), "mend that; the rest was tested with the defaults")
        config = Config()
        del parts["config"]
    survey = fill(Survey(tree, config, today), memo)
    for part, examine_part in parts.items():
        try:
            for diagnosis in examine_part(survey):
                yield part, diagnosis
        except HygieneError as error:
            yield part, failure(str(error), _MEND)


def _history(survey: Survey) -> Iterator[Diagnosis]:
    if not survey.tree.in_git:
        yield warning("this is no git repository, so there is no --diff, hook or history", "run `git init`")
    elif survey.history.shallow:
        yield warning("this clone is shallow, so ages and deletions are unknown", "run `git fetch --unshallow`")
    else:
        git.require_usable(survey.tree.root)
        yield ok("the whole history is here")


def _files(survey: Survey) -> Iterator[Diagnosis]:
    for path, problems in survey.problems.items():
        yield failure(f"{path}:{problems[0].line}: {problems[0].cause}", "mend it; `hygiene check` shows the line")
    if not survey.problems:
        yield ok(f"{counted(len(survey.files), 'instruction file')} and {counted(len(survey.records), 'record')} read")


def _conditions(survey: Survey) -> Iterator[Diagnosis]:
    unknown = [(item, condition, why) for item in survey.items for condition, why in item.verdict.unknown]
    for item, condition, why in unknown:
        message = f'{item.address}: "{condition}" is unknown: {why}'
        remedy = "correct it, or add a date with `or`; an unknown condition never ends a lease"
        yield ok(message) if condition.kind == "closed" else warning(message, remedy)
    if not unknown:
        yield ok("none is unknown")


def _expiry(survey: Survey) -> Iterator[Diagnosis]:
    exposed = {item.key for item in survey.items if item.state == "expired" and not survey.is_swept(item)}
    if exposed:
        remedy = "run `hygiene sweep`, or renew or retire; `hygiene list` shows which"
        yield failure(f"agents can still see {counted(len(exposed), 'expired item')}", remedy)
    elif stale := list(sweep(survey).draft.changes):
        yield warning(f"out of date: {', '.join(stale)}", "run `hygiene sweep`")
    else:
        yield ok("nothing that has expired is left to sweep")
