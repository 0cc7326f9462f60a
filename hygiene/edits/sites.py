"""The places where one rule stands, and which of them are ours to edit."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hygiene.edits.rule_record import swept_places
from hygiene.errors import HygieneError, Unreadable
from hygiene.records.model import Record
from hygiene.rules.model import InstructionFile, Rule
from hygiene.rules.reader import rule_on_line
from hygiene.survey.lookup import find_item, split_address
from hygiene.survey.model import Item, Survey
from hygiene.terminal import one_line


class Site(NamedTuple):
    path: str
    rule: Rule

    def __str__(self) -> str:
        return f"{self.path}:{self.rule.span.line}"


def find_target(survey: Survey, wanted: str) -> Item:
    """As `find_item`, but PATH:LINE may also be a rule with no lease, or a generated copy, which means its source."""
    path, line = split_address(survey, wanted)
    instructions = any(file.path == path for file in survey.files)
    known = instructions or path in survey.problems or any(record.path == path for record in survey.records)
    if path and line and not known:
        raise HygieneError(f"{path} is not one of the files that hygiene reads: is it ignored, or not under `include`?")
    if not (path and line and instructions):
        return find_item(survey, wanted)
    try:
        rule = rule_on_line(survey.tree.read(path), line)
    except Unreadable as error:
        raise error.within(path) from None
    if not (rule and rule.lease_spans) and (swept := _swept_from(survey, path, line)):
        if rule and (rule.absolutes or rule.leases):
            raise HygieneError(
                f"{path}:{line} could be the rule that is there now, or rule {swept.id}, which was swept from there; "
                f"first renew or retire {swept.id}, by that id"
            )
        return find_item(survey, swept.path)
    if not rule:
        raise HygieneError(f"{path}:{line} holds no rule; `hygiene list` shows those with a lease")
    copy = next((copy for copy in survey.copies if (copy.path, copy.rule.span) == (path, rule.span)), None)
    if not copy:
        return survey.rule_item(path, rule)
    sources = (other for file in survey.files if file.path == copy.source for other in file.rules)
    source = next((other for other in sources if _same(other, rule)), None)
    return survey.rule_item(copy.source, source) if source else find_item(survey, rule.key)


def _swept_from(survey: Survey, path: str, line: int) -> Record | None:
    """An address copied from a finding before `sweep` ran must not hit the line that has moved up since."""
    return next((record for record, place in swept_places(survey) if (place.path, place.line) == (path, line)), None)


def sites_of(survey: Survey, item: Item) -> list[Site]:
    """The copies that are edited as one: those with a lease comment, or for a rule with none, those with none."""
    leased = not item.rule or bool(item.rule.lease_spans)
    twins = (Site(file.path, rule) for file in survey.whole.files for rule in file.rules if rule.key == item.id)
    sites = [site for site in twins if (site.rule.lease_spans if leased else not site.rule.covered)]
    own = [Site(item.path, item.rule)] if item.rule else []
    return list(dict.fromkeys(own + sites))


def by_file(sites: Iterable[Site]) -> dict[str, list[Rule]]:
    grouped: dict[str, list[Rule]] = {}
    for path, rule in sites:
        grouped.setdefault(path, []).append(rule)
    return grouped


def editable(survey: Survey, sites: Iterable[Site]) -> tuple[list[Site], list[str]]:
    """Those that a person wrote, and a line about each that a tool did."""
    files = {file.path: file for file in survey.whole.files}
    writers = [(site, _writer(files[site.path], site.rule)) for site in sites]
    notes = [f"{site} {writer}; change it at its source, then regenerate it" for site, writer in writers if writer]
    return [site for site, writer in writers if not writer], notes


def own_sites(survey: Survey, item: Item) -> tuple[list[Site], list[str]]:
    """The copies of a rule to edit, and what to say about the rest. Raises HygieneError if there are none."""
    sites, notes = editable(survey, sites_of(survey, item))
    if not sites:
        raise HygieneError(notes[0])
    return sites, [*notes, *regeneration_notes(survey, sites)]


def regeneration_notes(survey: Survey, sites: Iterable[Site]) -> Iterator[str]:
    edited = {(path, name) for path, rule in sites for name in (rule.key, rule.fingerprint)}
    stale: dict[str, dict[str, None]] = {}
    for copy in survey.whole.copies:
        if (copy.source, copy.rule.key) in edited or (copy.source, copy.rule.fingerprint) in edited:
            stale.setdefault(copy.generator, {})[copy.path] = None
    for generator, paths in stale.items():
        yield f"regenerate with {generator}: the old rule is still in {', '.join(paths)}"


def _writer(file: InstructionFile, rule: Rule) -> str:
    if rule.managed_by:
        return f"is in a block that a tool manages ({one_line(rule.managed_by, 40)})"
    return "is in a generated file" if file.generated else ""


def _same(one: Rule, other: Rule) -> bool:
    return one.key == other.key or one.fingerprint == other.fingerprint
