"""`.hygiene.yaml`. What `init` writes there is comments, so it changes no level."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

from hygiene.agents.setup.files import appended, text_of
from hygiene.agents.setup.model import Diagnosis, Setup, ok, warning
from hygiene.config import FILE_NAME
from hygiene.config_reader import parse_config
from hygiene.errors import HygieneError, Unreadable
from hygiene.records.locate import noticed_folders
from hygiene.repo.discovery import is_skipped
from hygiene.survey.model import Survey

_MAX_SUGGESTIONS = 10
_TEMPLATE = """\
# hygiene's config. Every key is optional; `hygiene explain` lists the checks and their levels.

# levels:
#   absolute-convention: warning

# Folders to read as decision records, besides .decisions/ and the usual ADR folders.
# record_folders:
{folders}
# github:
#   assignee: LOGIN  # for renewal issues that have no owner
"""


def install(setup: Setup) -> None:
    survey, draft = setup.survey, setup.draft
    noticed = noticed_folders(survey.tree.files, survey.config.record_folders)
    noticed = [folder for folder in noticed if not is_skipped(f"{folder}/", survey.config)][:_MAX_SUGGESTIONS]
    if noticed:
        setup.notes.append(
            f"These may hold decisions: {', '.join(noticed)}. To have them checked, name them under record_folders "
            f"in {FILE_NAME}."
        )
    if not draft.exists(FILE_NAME):
        names = [name if re.fullmatch(r"\w[\w./-]*", name) else json.dumps(name) for name in noticed or ["docs/rfcs"]]
        draft.write(FILE_NAME, _TEMPLATE.format(folders="".join(f"#   - {name}\n" for name in names)))


def turn_on_recall(setup: Setup) -> None:
    text = text_of(setup.draft, FILE_NAME)
    switched, count = re.subn(r"(?m)^recall *:(?: *[^\s#]+)?", "recall: true", text)
    text = switched if count else appended(text, "recall: true\n")
    with suppress(Unreadable):
        if parse_config(text) == setup.survey.config._replace(recall=True):
            return setup.draft.write(FILE_NAME, text)
    raise HygieneError(f"cannot add `recall: true` to {FILE_NAME} as it is laid out; add it by hand")


def examine(survey: Survey) -> Iterator[Diagnosis]:
    yield ok(f"{FILE_NAME} is valid" if survey.tree.exists(FILE_NAME) else f"no {FILE_NAME}, so the defaults hold")
    for folder in survey.config.record_folders:
        if not survey.tree.exists(folder):
            yield warning(f"record_folders names {folder}, which is not there", f"mend the name in {FILE_NAME}")
