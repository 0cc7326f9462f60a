"""Carries an edit to the disk."""

import os
from collections.abc import Callable
from datetime import date

from hygiene.edits.model import Edit, record_folder
from hygiene.errors import HygieneError
from hygiene.repo import git
from hygiene.repo.tree import WorkingTree
from hygiene.repo.write import apply
from hygiene.survey.load import survey
from hygiene.survey.model import Survey


def apply_edit(
    start: str | os.PathLike[str], today: date | None, edit: Callable[[Survey], Edit], *, cache: bool = True
) -> Edit:
    """Survey the checkout around `start`, edit it and write the result, all under its lock."""

    def plan(tree: WorkingTree) -> Edit:
        done = edit(survey(tree.root, today, cache=cache))
        _refuse_ignored_records(done)
        return done

    return apply(start, plan)


def _refuse_ignored_records(edit: Edit) -> None:
    """What git ignores is neither read again nor committed, so text that moved there would be as good as lost."""
    base, folder = edit.draft.base, record_folder(edit.draft)
    new = [path for path in edit.draft.changes if path.startswith(f"{folder}/") and not base.exists(path)]
    if new and base.in_git and (found := git.ask(base.root, "check-ignore", "-v", "--no-index", "--", new[0])):
        source, _, pattern = found.partition("\t")[0].rpartition(":")
        if not pattern.startswith("!"):
            raise HygieneError(f"{source}: git ignores {folder}/, so the record would never be read; unignore it")
