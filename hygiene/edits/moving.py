"""Moves rules out of their files into records, for `sweep` and `retire`."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from hygiene.documents.frontmatter import set_key
from hygiene.edits import rule_record
from hygiene.edits.lifting import Lifting
from hygiene.edits.model import record_folder
from hygiene.edits.places import Place
from hygiene.edits.sites import Site, by_file
from hygiene.records.model import Record
from hygiene.repo.draft import Draft
from hygiene.survey.model import Survey


class Moved(NamedTuple):
    records: dict[str, str]  # the path of each key's record
    sites: list[Site]
    refusals: list[str]


def move_out(survey: Survey, draft: Draft, sites: Sequence[Site], *, for_good: bool = False) -> Moved:
    """Records are written before the files that lose the text, so a kill leaves it in both, never in neither."""
    shelf = _Shelf(survey, draft)
    refusals = [f"{site} was left, as {why}" for site in sites if (why := shelf.clash(site.rule.key))]
    files = {file.path: file for file in survey.whole.files}
    grouped = by_file(site for site in sites if not shelf.clash(site.rule.key))
    liftings = [Lifting(survey, files[path], rules, named=for_good) for path, rules in grouped.items()]
    leaving: dict[str, list[tuple[Site, Place]]] = {}
    for lifting in liftings:
        path = lifting.file.path
        for rule, why in lifting.refused.items():
            refusals.append(f"{Site(path, rule)} was left, as {why}; split it, so that the rule stands on its own")
        for rule, place in lifting.places(shelf.absent_from(path)).items():
            leaving.setdefault(rule.key, []).append((Site(path, rule), place))
    records = {key: shelf.store(key, entries, for_good) for key, entries in leaving.items()}
    for lifting in liftings:
        draft.write(lifting.file.path, lifting.rest())
    return Moved(records, [site for entries in leaving.values() for site, _ in entries], refusals)


class _Shelf:
    """The records that hold rules."""

    def __init__(self, survey: Survey, draft: Draft) -> None:
        self.survey, self.draft = survey, draft
        self.folder = record_folder(draft)
        records = survey.whole.records
        self.held = {record.id: record for record in records if record.swept_from}
        # As the `invalid` check compares ids, and as some file systems compare names.
        ours = (record for record in records if record.native and record.path.startswith(f"{self.folder}/"))
        self.taken = {record.id.lstrip("0").lower(): record.path for record in ours}

    def path(self, key: str) -> str:
        return self.held[key].path if key in self.held else f"{self.folder}/{key}.md"

    def clash(self, key: str) -> str:
        if key in self.held:
            return ""
        other = self.taken.get(key.lstrip("0").lower()) or (self.survey.tree.exists(self.path(key)) and self.path(key))
        return f"its id is taken by {other}; give the rule another id" if other else ""

    def absent_from(self, path: str) -> list[Place]:
        """The places of the swept rules that have left a file."""
        text = self.survey.tree.read(path)
        return [place for place in self._swept if place.path == path and place.text not in text]

    @cached_property
    def _swept(self) -> list[Place]:
        return [place for _, place in rule_record.swept_places(self.survey)]

    def store(self, key: str, entries: Sequence[tuple[Site, Place]], for_good: bool) -> str:
        site, places = entries[0][0], [place for _, place in entries]
        lease, record = self.survey.rule_item(*site).verdict.lease, self.held.get(key)
        again = {(place.path, place.text) for place in places}
        recorded = (
            {(place.path, place.text) for place in rule_record.intact_places(self.survey.tree, record)}
            if record
            else set()
        )
        if record and record.status != "active" and not (for_good and again <= recorded):
            self._set_aside(record)
        elif record:
            # Copies that left earlier stay; those that a killed run recorded but did not take are recorded anew.
            stored = rule_record.read_places(self.draft, record.path)
            places = [place for place in stored if (place.path, place.text) not in again] + places
            lease = next(iter(record.leases), lease)
        self.draft.write(self.path(key), rule_record.render(key, self.survey.today, lease, places))
        return self.path(key)

    def _set_aside(self, record: Record) -> None:
        """The rule was retired once before and has been written again. Both texts are kept."""
        number = 2
        while self.draft.exists(f"{self.folder}/{record.id}-{number}.md"):
            number += 1
        name = f"{record.id}-{number}"
        self.draft.write(f"{self.folder}/{name}.md", set_key(self.draft.read(record.path), "id", name))
