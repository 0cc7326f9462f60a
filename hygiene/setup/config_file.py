"""Our own config, `.hygiene.yaml`. What `init` writes there is comments, so it changes no level."""

import json
import re
from collections.abc import Iterator

from hygiene.config import FILE_NAME, Config, parse_config
from hygiene.errors import HygieneError, Unreadable
from hygiene.records.locate import noticed_folders
from hygiene.repo.discovery import is_skipped
from hygiene.setup.files import appended, text_of
from hygiene.setup.model import Diagnosis, Setup, ok, warning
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
    folders = _folders_to_suggest(setup.survey)
    if folders:
        setup.notes.append(
            f"These may hold decisions: {', '.join(folders)}. To have them checked, name them under record_folders "
            f"in {FILE_NAME}."
        )
    if not setup.draft.exists(FILE_NAME):
        examples = "".join(f"#   - {_quoted_if_needed(folder)}\n" for folder in folders or ["docs/rfcs"])
        setup.draft.write(FILE_NAME, _TEMPLATE.format(folders=examples))


def examine(survey: Survey) -> Iterator[Diagnosis]:
    for name in survey.config.sources:
        yield ok(f"{name} is valid")
    if not survey.config.sources:
        yield ok(f"no {FILE_NAME}, so the defaults hold")
    for folder in survey.config.record_folders:
        if not survey.tree.exists(folder):
            remedy = f"fix the name in {survey.config.file_of('record_folders')}"
            yield warning(f"record_folders names {folder}, which is not there", remedy)


def turn_on_recall(setup: Setup) -> None:
    """Set `recall: true`, and nothing else. Raises HygieneError if the file's layout does not allow it."""
    before = text_of(setup.draft, FILE_NAME)
    text, replaced = re.subn(r"(?m)^recall *:(?: *[^\s#]+)?", "recall: true", before)
    if not replaced:
        text = appended(before, "recall: true\n")
    if not _reads_as(text, parse_config(before)._replace(recall=True)):
        raise HygieneError(f"cannot add `recall: true` to {FILE_NAME} as it is laid out; add it by hand")
    setup.draft.write(FILE_NAME, text)


def _reads_as(text: str, config: Config) -> bool:
    try:
        return parse_config(text) == config
    except Unreadable:
        return False


def _folders_to_suggest(survey: Survey) -> list[str]:
    """Folders whose names hint at decisions, and that are not read as records."""
    noticed = noticed_folders(survey.tree.files, survey.config.record_folders)
    return [folder for folder in noticed if not is_skipped(f"{folder}/", survey.config)][:_MAX_SUGGESTIONS]


def _quoted_if_needed(folder: str) -> str:
    return folder if re.fullmatch(r"\w[\w./-]*", folder) else json.dumps(folder)
