"""Gives the text that leaves a file its record, without overwriting what another record holds."""

from collections.abc import Sequence
from functools import cached_property
from itertools import count

from hygiene.documents.fingerprint import fingerprint
from hygiene.documents.frontmatter import set_key
from hygiene.errors import HygieneError
from hygiene.records.model import Record
from hygiene.repo.draft import Draft
from hygiene.survey.items import rule_key
from hygiene.survey.model import Survey
from hygiene.sweep.folders import record_folder, swept_folder
from hygiene.sweep.places import Place
from hygiene.sweep.record import Subject, intact_places, read_guests, read_places, render, swept_places


class SweptStore:
    """The records of swept text in a survey, by their items' keys. New ones are written to a draft."""

    def __init__(self, survey: Survey, draft: Draft) -> None:
        self.survey = survey
        self.draft = draft
        self.folder = swept_folder(draft)
        self.by_key = {item.key: item.record for item in survey.whole.record_items if item.is_swept_rule}
        folders = (f"{record_folder(draft)}/", f"{self.folder}/")
        ours = (record for record in survey.whole.records if record.native and record.path.startswith(folders))
        self.taken = {_comparable(record.id): record.path for record in ours}

    def rival(self, rule_id: str) -> str | None:
        """The path of another record or file that has taken a rule's id."""
        if rule_key(rule_id) in self.by_key:
            return None
        if _comparable(rule_id) in self.taken:
            return self.taken[_comparable(rule_id)]
        path = f"{self.folder}/{rule_id}.md"
        return path if self.draft.exists(path) else None

    def waiting_words(self, key: str) -> set[str]:
        """The fingerprints of what waits under a key to be renewed or retired."""
        record = self.by_key.get(key)
        return {place.fingerprint for holder, place in self._waiting if holder is record}

    def absent_from(self, path: str) -> list[Place]:
        """The places of the swept text that has left a file."""
        text = self.survey.tree.read(path)
        return [place for _, place in self._waiting if place.path == path and place.text not in text]

    def entries_from(self, log: str) -> list[tuple[str, Place]]:
        """The name and the place of each entry that has been swept from a log."""
        in_log = ((record, place) for record, place in self._waiting if place.path == log)
        return [(record.swept_entry, place) for record, place in in_log if record.swept_entry]

    def store(self, key: str, subject: Subject, places: list[Place], *, for_good: bool = False) -> str:
        """Write the record for a key, or add to the one that it has, and return its path."""
        record, leaving = self.by_key.get(key), _copies(places)
        if not record:
            path, subject = self._new_path_and_id(key, subject)
        elif self._is_of_an_earlier_rule(record, leaving, for_good):
            path, subject = record.path, subject._replace(id=record.id)
            self._set_aside(record)
        else:
            # Copies that left earlier stay; those that a killed run recorded but did not take are recorded anew.
            path = record.path
            earlier = [place for place in read_places(self.draft, path) if (place.path, place.text) not in leaving]
            places = [*earlier, *places, *read_guests(self.draft, path)]
            subject = subject._replace(id=record.id, lease=record.leases[0] if record.leases else subject.lease)
        self.draft.write(path, render(subject, self.survey.today, places))
        return path

    @cached_property
    def _waiting(self) -> list[tuple[Record, Place]]:
        return swept_places(self.survey)

    def _new_path_and_id(self, key: str, subject: Subject) -> tuple[str, Subject]:
        """A rule's record is named by its id. An entry's id is its own only in its log, so a hash names the file."""
        name = fingerprint(key) if subject.entry_name else subject.id
        path = f"{self.folder}/{name}.md"
        if self.draft.exists(path):
            raise HygieneError(f"{path} is in the way, and does not read as swept text; fix it or move it")
        if subject.entry_name and _comparable(subject.id) in self.taken:
            subject = subject._replace(id=name)
        self.taken[_comparable(subject.id)] = path
        return path, subject

    def _is_of_an_earlier_rule(self, record: Record, leaving: set[tuple[str, str]], for_good: bool) -> bool:
        """Whether the rule was retired once before, and has been written again."""
        if record.status == "active":
            return False
        resumes_killed_retirement = for_good and leaving <= _copies(intact_places(self.survey.tree, record.path))
        return not resumes_killed_retirement

    def _set_aside(self, record: Record) -> None:
        """Copy a record to the first free id of ID-2, ID-3 and so on, so that its text is kept."""
        stem = record.path.rpartition("/")[2].removesuffix(".md")
        for number in count(2):
            path, free_id = f"{self.folder}/{stem}-{number}.md", f"{record.id}-{number}"
            if not self.draft.exists(path) and _comparable(free_id) not in self.taken:
                break
        text = set_key(self.draft.read(record.path), "id", free_id)
        if record.swept_entry:
            text = set_key(text, "swept_entry", f"{record.swept_entry} ({number})")
        self.draft.write(path, text)


def require_readable(after: Survey, paths: dict[str, str]) -> None:
    """Raise HygieneError unless the record at each key's path reads back. Text leaves a file only for one that does."""
    keys = {item.path: item.key for item in after.record_items if item.is_swept_rule}
    for key, path in paths.items():
        failure = f"{path} could not be read back, so nothing was moved"
        if path in after.problems:
            raise HygieneError(f"{failure}: {after.problems[path][0].cause}")
        if keys.get(path) != key:
            raise HygieneError(f"{failure}: it is excluded, or taken for a template")


def _copies(places: Sequence[Place]) -> set[tuple[str, str]]:
    """What tells the copies of a rule apart, wherever in their files they stand."""
    return {(place.path, place.text) for place in places}


def _comparable(record_id: str) -> str:
    """An id as the `invalid` check compares it, and as some file systems compare names."""
    return record_id.lstrip("0").lower()
