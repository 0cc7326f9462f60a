"""Brings a swept rule back from its record into each file that it left."""

from hygiene.documents.markdown import parse
from hygiene.edits import hiding
from hygiene.edits.places import Place, mark
from hygiene.edits.put_back import put_back
from hygiene.edits.rule_record import read_places
from hygiene.errors import HygieneError, Unreadable
from hygiene.records.model import Record
from hygiene.repo.draft import Draft
from hygiene.repo.hiding import pattern
from hygiene.repo.renames import renamed_to
from hygiene.survey.load import resurvey
from hygiene.survey.model import Survey

_WHERE = {
    "neighbours": "put back in {path}",
    "heading": "put at the end of its section in {path}, as the lines that were around it are gone",
    "end": "put at the end of {path}, as its heading and the lines that were around it are gone",
}


def restore(survey: Survey, draft: Draft, record: Record) -> tuple[Survey, list[str]]:
    """Gives the survey afterwards, and where each copy went. The record goes last, so a kill loses nothing."""
    notes, paths = [], []
    for place in read_places(survey.tree, record.path):
        path = place.path if draft.exists(place.path) else renamed_to(draft.base, place.path) or place.path
        paths.append(path := draft.resolve(path) or path)
        if not _is_back(survey, record.id, place._replace(path=path)):
            notes.append(_insert(draft, place._replace(path=path)))
    hiding.reveal(draft, [pattern(record.path)])
    draft.remove(record.path)
    after = resurvey(survey, draft)
    found = {item.path for item in after.items if item.key == f"rule:{record.id}"}
    for path in set(paths) - found:
        raise HygieneError(f"rule {record.id} would not be read in {path}; copy it back from {record.path} by hand")
    return after, notes


def _is_back(survey: Survey, key: str, place: Place) -> bool:
    """As after a run that was killed halfway."""
    if not any(rule.key == key for file in survey.files if file.path == place.path for rule in file.rules):
        return False
    own, lines = (" ".join(map(mark, text.split("\n"))) for text in (place.text, survey.tree.read(place.path)))
    return own in lines


def _insert(draft: Draft, place: Place) -> str:
    existed = draft.exists(place.path)
    try:
        insertion = put_back(parse(draft.read(place.path) if existed else "\n"), place)
    except Unreadable as error:
        raise error.within(place.path) from None
    if not insertion:
        raise HygieneError(f"no place in {place.path} can take the rule without changing other lines; is a fence open?")
    draft.write(place.path, "\n".join(insertion.document.lines))
    return (
        _WHERE[insertion.found].format(path=place.path) if existed else f"put in a new {place.path}, as that was gone"
    )
