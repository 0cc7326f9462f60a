"""Takes what is past an expiry out of agents' sight."""

import posixpath
from collections.abc import Container, Iterator

from hygiene.edits import hiding
from hygiene.edits.model import Edit
from hygiene.edits.moving import Moved, move_out
from hygiene.edits.sites import Site, by_file, editable, regeneration_notes
from hygiene.errors import HygieneError
from hygiene.repo.draft import Draft
from hygiene.repo.hiding import pattern
from hygiene.rules.model import Rule
from hygiene.survey.load import resurvey
from hygiene.survey.model import Item, Survey
from hygiene.terminal import counted

_MAX_ECHOES = 200  # rules of one file to look for, as each takes a pass over it


def sweep(survey: Survey, *, leave: Container[str] = frozenset()) -> Edit:
    """`leave` are the keys of items not to touch. The edit's items are those that it moved or hid."""
    draft = Draft.continuing(survey.tree)
    earlier = dict(draft.changes)
    expired = [item for item in survey.items if item.state == "expired" and item.key not in leave]
    sites, generated = editable(survey, (Site(item.path, item.rule) for item in expired if item.rule))
    moved = move_out(survey, draft, sites)
    after = resurvey(survey, draft) if moved.records else survey
    require_records(after, moved)
    _reconcile(after, draft, leave)
    after = resurvey(survey, draft)

    hidden = {item.key for item in expired if item.record and not survey.is_swept(item)}
    items = tuple(
        item for item in after.items if item.record and (item.key in hidden or item.path in moved.records.values())
    )
    left = [*moved.refusals, *generated]
    if hidden or moved.records:
        summary = f"Swept {counted(len(moved.records), 'rule')} and {counted(len(hidden), 'record')}."
    elif draft.changes != earlier:
        summary = "Brought the agents' ignore lists up to date."
    else:
        summary = f"Swept nothing, and left {counted(len(left), 'expired rule')}." if left else "Nothing to sweep."
    notes = [*left, *still_in_sight(after, moved), *_imported(after), *regeneration_notes(survey, moved.sites)]
    if after.problems:
        unread = counted(len(after.problems), "file")
        notes.append(f"what cannot be read is not swept; `hygiene check` says what is wrong with {unread}")
    return Edit(after, draft, items, summary, tuple(notes), unfinished=bool(left))


def require_records(after: Survey, moved: Moved) -> None:
    """Text leaves a file only for a record that reads back."""
    read = {record.path: record.id for record in after.records if record.swept_from}
    for key, path in moved.records.items():
        if path in after.problems or read.get(path) != key:
            why = after.problems[path][0].cause if path in after.problems else "it is excluded, or taken for a template"
            raise HygieneError(f"{path} could not be read back, so no rule was moved: {why}")


def still_in_sight(after: Survey, moved: Moved) -> Iterator[str]:
    """Nothing is hidden on a guess, so the same words under no lease, or under another, stay."""
    keys = {name: rule.key for _, rule in moved.sites for name in (rule.key, rule.fingerprint)}
    for file in after.files:
        for rule in file.rules:
            key = keys.get(rule.key) or keys.get(rule.fingerprint)
            if key and after.rule_item(file.path, rule).state != "expired":
                lease = "a lease of its own" if rule.covered else "no lease"
                yield f"{Site(file.path, rule)} says the same as rule {key} with {lease}, and was left"
    for path, rules in by_file(moved.sites).items():
        yield from _echoes(after, path, rules)


def _echoes(after: Survey, path: str, gone: list[Rule]) -> Iterator[str]:
    """A table of contents, or a description in the front matter, may repeat a rule that has left."""
    ruled = {rule.span.line for file in after.files if file.path == path for rule in file.rules}
    text = after.tree.read(path).lower()
    for rule in gone[:_MAX_ECHOES]:
        words = rule.text.lower().rstrip(".:!")
        if len(words.split()) > 2 and (at := text.find(words)) >= 0:
            line = text.count("\n", 0, at) + 1
            if line not in ruled:
                yield f"{path}:{line} repeats the words of rule {rule.key}, and was left"


def _reconcile(survey: Survey, draft: Draft, leave: Container[str]) -> None:
    listed = hiding.listed(draft)
    records = [item for item in survey.items if item.record]
    wanted = [item.path for item in records if _has_ended(item) and item.key not in leave]
    # What was hidden stays so until it is served again: retiring or garbling a record must not bring it back.
    unserved = [*(item.path for item in records if not item.served), *survey.problems]
    kept = set(map(pattern, unserved)) - {pattern(item.path) for item in records if item.served}
    hiding.reveal(draft, listed - kept)
    hiding.hide(draft, wanted)


def _has_ended(item: Item) -> bool:
    return item.state == "expired" or item.is_rule


def _imported(survey: Survey) -> Iterator[str]:
    """An import is loaded whatever the ignore files say."""
    expired = {item.path for item in survey.items if item.record and item.state == "expired"}
    for file in survey.files:
        for target in file.imports:
            paths = {
                posixpath.normpath(posixpath.join(folder, target)) for folder in (posixpath.dirname(file.path), "")
            }
            for path in sorted(paths & expired):
                yield f"{file.path} imports {path}, so agents still load it; remove the import"
