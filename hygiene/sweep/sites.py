"""The copies of a rule in instruction files, and which of them are ours to edit."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hygiene.documents.fingerprint import fingerprint
from hygiene.errors import HygieneError, Unreadable
from hygiene.rules.model import InstructionFile, Rule
from hygiene.survey.items import Item, RuleItem
from hygiene.survey.model import Survey
from hygiene.sweep.conflicts import conflict_in, refuse_conflict
from hygiene.sweep.record import intact_places
from hygiene.terminal import one_line

_MAX_LISTED = 5


class Site(NamedTuple):
    """One copy of a rule, and the file that holds it."""

    path: str
    rule: Rule

    def __str__(self) -> str:
        return f"{self.path}:{self.rule.span.line}"


def by_file(sites: Iterable[Site]) -> dict[str, list[Rule]]:
    grouped: dict[str, list[Rule]] = {}
    for path, rule in sites:
        grouped.setdefault(path, []).append(rule)
    return grouped


def words_of(survey: Survey, item: Item) -> set[str]:
    """The fingerprints of a rule's words or an entry's title, swept or not.

    Two with one id are copies only if these agree.
    """
    if isinstance(item, RuleItem):
        return {item.rule.fingerprint}
    if item.is_entry:
        return {fingerprint(item.title)}
    return {place.fingerprint for place in intact_places(survey.tree, item.path)}


def copies_of(survey: Survey, item: Item) -> list[Site]:
    """The rules in instruction files that have an item's id and its words."""
    words = words_of(survey, item)
    namesakes = (Site(file.path, rule) for file in survey.whole.files for rule in file.rules if rule.key == item.id)
    return [site for site in namesakes if site.rule.fingerprint in words]


def sites_of(survey: Survey, item: Item) -> list[Site]:
    """The copies that are edited as one: those with a lease comment, or for a rule with none, those with none."""
    copies = copies_of(survey, item)
    leased = [site for site in copies if site.rule.lease_spans]
    if not isinstance(item, RuleItem):
        return leased
    alike = leased if item.rule.lease_spans else [site for site in copies if not site.rule.covered]
    return list(dict.fromkeys([Site(item.path, item.rule), *alike]))


def left_behind(survey: Survey, item: Item) -> list[Site]:
    """The copies that a rule's record holds and that still stand in their files, as after a run that was killed."""
    places = intact_places(survey.tree, item.path)
    standing = {place.path for place in places if _holds(survey, place.path, place.text)}
    copies = [site for site in copies_of(survey, item) if site.path in standing]
    return editable(survey, copies)[0]


def _holds(survey: Survey, path: str, text: str) -> bool:
    try:
        return f"\n{text}\n" in f"\n{survey.tree.read(path)}\n"
    except Unreadable:
        return False


def listing(sites: Sequence[object]) -> str:
    """The first few sites, for a message."""
    named = ", ".join(map(str, sites[:_MAX_LISTED]))
    return f"{named} and {len(sites) - _MAX_LISTED} more" if len(sites) > _MAX_LISTED else named


def editable(survey: Survey, sites: Iterable[Site]) -> tuple[list[Site], list[str]]:
    """The sites that may be edited, and a note on each that a tool wrote, or that is in a file in conflict."""
    files = {file.path: file for file in survey.whole.files}
    sites = list(sites)
    conflicts = {path: conflict_in(survey.tree, path) for path in by_file(sites)}
    ours, notes = [], [conflict for conflict in conflicts.values() if conflict]
    for site in sites:
        if conflicts[site.path]:
            continue
        if where := _tools_text(files[site.path], site.rule):
            notes.append(f"{site} is in {where}; change it at its source, then regenerate it")
        else:
            ours.append(site)
    return ours, notes


def _tools_text(file: InstructionFile, rule: Rule) -> str | None:
    """Words for the text around a rule, if a tool wrote that."""
    if rule.managed_by:
        return f"a block that a tool manages ({one_line(rule.managed_by, 40)})"
    return "a generated file" if file.generated else None


def own_sites(survey: Survey, item: Item) -> tuple[list[Site], list[str]]:
    """The copies of a rule to edit, and notes on the rest. Raises HygieneError if none or not all can be."""
    copies = sites_of(survey, item)
    for path in by_file(copies):
        refuse_conflict(survey.tree, path)
    sites, notes = editable(survey, copies)
    if not sites:
        raise HygieneError(notes[0])
    return sites, notes + regeneration_notes(survey, sites)


def regeneration_notes(survey: Survey, edited: Iterable[Site]) -> list[str]:
    """A note for each generator whose output still holds the old text of these rules."""
    sources = {(path, name) for path, rule in edited for name in (rule.key, rule.fingerprint)}
    outputs: dict[str, list[str]] = {}
    for copy in survey.whole.copies:
        if (copy.source, copy.rule.key) in sources or (copy.source, copy.rule.fingerprint) in sources:
            outputs.setdefault(copy.generator, []).append(copy.path)
    return [
        f"regenerate with {generator}: the old rule is still in {', '.join(dict.fromkeys(paths))}"
        for generator, paths in outputs.items()
    ]
