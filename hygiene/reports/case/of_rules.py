"""Evidence on what a rule names: what has gone stale, and which of its files are there."""

import posixpath
import re
from collections.abc import Iterator, Sequence

from hygiene.checks.finding import Finding
from hygiene.languages.technologies import technology_names
from hygiene.repo.paths import home_of
from hygiene.reports.case.model import Exhibit, Quotation, Suggestion
from hygiene.survey.items import RuleItem
from hygiene.survey.model import Survey

MAX_FILES = 4
_CODE_SPAN = re.compile(r"`([\w./-]+)`")
_FILE_NAME = re.compile(r"[\w./-]*\w\.[a-z]{1,5}")


def evidence_on_names(
    survey: Survey, item: RuleItem, wording: Quotation, stale: Sequence[Finding]
) -> Iterator[Exhibit]:
    """Yield the stale findings in a rule's lines. They speak for retiring it only if all it names is past repair."""
    file = next(file for file in survey.files if file.path == item.path)
    named = {reference.span for reference in file.references if reference.span.line in wording.extent}
    lost = [finding for finding in stale if not finding.repair and finding.level != "notice"]
    for finding in stale:
        if finding.repair:
            yield Exhibit(f"{finding.message}; `hygiene check --fix` repairs that")
        elif finding in lost and len(lost) >= len(named):
            yield Exhibit(finding.message, points_to=Suggestion("retire", finding.message))
        else:
            yield Exhibit(finding.message)
    reported = " ".join(finding.message for finding in stale)
    yield from _on_files(survey, item, wording.passage if wording.is_long else item.rule.text, reported)


def _on_files(survey: Survey, item: RuleItem, text: str, reported: str) -> Iterator[Exhibit]:
    """Yield whether each file that a rule names is there: in the folder that it names, else in its own."""
    spans = _CODE_SPAN.findall(text)
    folder = _folder_meant(survey, item, spans)
    inside = [f"/{file}" for file in survey.tree.files if file.startswith(folder)]
    extensions = {posixpath.splitext(file)[1] for file in survey.tree.files}
    names = [span for span in spans if _is_file_name(span, extensions) and span not in reported]
    for name in list(dict.fromkeys(names))[:MAX_FILES]:
        suffix = "/" + re.sub(r"^(?:\.{0,2}/)+", "", name)
        if any(file.endswith(suffix) for file in inside):
            yield Exhibit(f"`{folder}` has a `{name}`" if folder else f"`{name}` is there")
        elif not survey.tree.exists(name):
            yield Exhibit(f"`{folder}` has no `{name}`" if folder else f"There is no `{name}`")


def _folder_meant(survey: Survey, item: RuleItem, spans: Sequence[str]) -> str:
    """Return the one folder that a rule names, else the one that its file speaks for, with a final `/`."""
    home = posixpath.join(home_of(item.path), "")
    named = [home + span for span in spans if span.endswith("/") and survey.tree.exists(home + span)]
    return named[0] if len(named) == 1 else home


def _is_file_name(span: str, extensions: set[str]) -> bool:
    """Whether a code span names a file of a kind that the repository has, unlike `user.id` and `moment.js`."""
    is_of_known_kind = posixpath.splitext(span)[1] in extensions
    return bool(_FILE_NAME.fullmatch(span)) and is_of_known_kind and not technology_names().is_listed(span.lower())
