"""Decides whether a tool call would open a record that agents must not see."""

import os
from collections.abc import Callable, Sequence

from hygiene.agents.serving import anonymous, marked_root, project_root
from hygiene.records.locate import candidates, place
from hygiene.survey.model import Survey

_INSTEAD = "`hygiene search WORDS` finds the records that are in force. Only a person can renew one."


def refusal(paths: Sequence[str], cwd: str, survey_of: Callable[[str], Survey]) -> str:
    """The reason to refuse a read of some paths, or "". `survey_of` takes a project's root."""
    for path in filter(_may_show_a_record, _real_paths(paths)):
        # The file may belong to another checkout, such as a worktree.
        for root in filter(None, dict.fromkeys([project_root(cwd), marked_root(path)])):
            if reason := _refusal_in(survey_of(root), path):
                return reason
    return ""


def _real_paths(paths: Sequence[str]) -> list[str]:
    """The files that the paths can mean. A shell follows a link before `..`; an agent's own tools do the reverse."""
    forms = dict.fromkeys(form for path in paths for form in (path, os.path.normpath(path)))
    return list(dict.fromkeys(os.path.realpath(form) for form in forms if os.path.exists(form)))


def _may_show_a_record(path: str) -> bool:
    """Whether a path is worth the cost of a survey. Source code is not, nor is a search of the whole repository."""
    if os.path.isdir(path):
        return marked_root(path) != path
    has_hard_links = os.stat(path).st_nlink > 1
    return has_hard_links or bool(candidates([os.path.basename(path).lower()], ["."]))


def _refusal_in(survey: Survey, path: str) -> str:
    is_folder = os.path.isdir(path)
    for item in survey.record_items:
        # A log holds decisions in force too, so it stays readable. A sweep takes the expired entry out of it.
        if not item.must_be_hidden or item.is_entry:
            continue
        if is_folder and _is_record_folder_of(item.path, path, survey):
            return f"This search would show records that have expired. {_INSTEAD}"
        if _is_same_file(path, os.path.join(survey.tree.root, item.path)):
            return f"This file is no longer in force ({anonymous(item)}). {_INSTEAD}"
    return ""


def _is_record_folder_of(record_path: str, folder: str, survey: Survey) -> bool:
    """Whether a folder of records holds this one. To refuse a search of any wider folder would stop ordinary work."""
    parent = os.path.dirname(record_path)
    while parent and place(f"{parent}/-", survey.config.record_folders) == "records":
        if _is_same_file(folder, os.path.join(survey.tree.root, parent)):
            return True
        parent = os.path.dirname(parent)
    return False


def _is_same_file(one: str, other: str) -> bool:
    """Compare by identity, so that no spelling or link gets round the guard."""
    try:
        return os.path.samefile(one, other)
    except OSError:
        return False
