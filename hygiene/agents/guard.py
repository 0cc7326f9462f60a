"""Whether a tool call would open an expired record."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress

from hygiene.agents.serving import anonymous, is_withheld, marked_root, project_root
from hygiene.records.locate import candidates, place
from hygiene.survey.model import Item, Survey

_INSTEAD = "`hygiene search WORDS` finds the records that are in force. Only a person can renew one."


def refusal(paths: Sequence[str], cwd: str, survey_of: Callable[[str], Survey]) -> str:
    """The reason to refuse, or "". Files are compared by identity, so no spelling or link gets round it."""
    for path in _spellings(paths):
        if not _is_worth_a_survey(path):
            continue
        is_folder = os.path.isdir(path)
        # The file may belong to another checkout, such as a worktree.
        for survey in map(survey_of, dict.fromkeys(filter(None, (project_root(cwd), marked_root(path))))):
            for item in filter(is_withheld, survey.items):
                if is_folder and _is_searched(item, path, survey):
                    return f"This search would show records that have expired. {_INSTEAD}"
                if _same(path, os.path.join(survey.tree.root, item.path)):
                    return f"This file is no longer in force ({anonymous(item)}). {_INSTEAD}"
    return ""


def _spellings(paths: Sequence[str]) -> list[str]:
    """A shell follows a link before it takes `..`; an agent's own tools do the reverse."""
    forms = dict.fromkeys(form for path in paths for form in (path, os.path.normpath(path)))
    return list(dict.fromkeys(os.path.realpath(form) for form in forms if os.path.exists(form)))


def _is_worth_a_survey(path: str) -> bool:
    """Reading source code is not, nor is searching the whole repository."""
    if os.path.isdir(path):
        return marked_root(path) != path
    return bool(candidates([os.path.basename(path).lower()], ["."])) or os.stat(path).st_nlink > 1


def _is_searched(item: Item, folder: str, survey: Survey) -> bool:
    """Only a search aimed at a folder of records: refusing one of the whole repository would stop ordinary work."""
    parent = os.path.dirname(item.path)
    while parent and place(f"{parent}/-", survey.config.record_folders) == "records":
        if _same(folder, os.path.join(survey.tree.root, parent)):
            return True
        parent = os.path.dirname(parent)
    return False


def _same(one: str, other: str) -> bool:
    with suppress(OSError):
        return os.path.samefile(one, other)
    return False
