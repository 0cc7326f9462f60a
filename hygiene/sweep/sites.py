"""The copies of a rule in instruction files, and which of them are ours to edit."""

from collections.abc import Iterable
from typing import NamedTuple

from hygiene.errors import HygieneError
from hygiene.rules.model import InstructionFile, Rule
from hygiene.survey.items import Item, RuleItem
from hygiene.survey.model import Survey
from hygiene.terminal import one_line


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


def sites_of(survey: Survey, item: Item) -> list[Site]:
    """The copies that are edited as one: those with a lease comment, or for a rule with none, those with none."""
    copies = [Site(file.path, rule) for file in survey.whole.files for rule in file.rules if rule.key == item.id]
    leased = [site for site in copies if site.rule.lease_spans]
    if not isinstance(item, RuleItem):
        return leased
    alike = leased if item.rule.lease_spans else [site for site in copies if not site.rule.covered]
    return list(dict.fromkeys([Site(item.path, item.rule), *alike]))


def editable(survey: Survey, sites: Iterable[Site]) -> tuple[list[Site], list[str]]:
    """The sites that a person wrote, and a note on each that a tool wrote."""
    files = {file.path: file for file in survey.whole.files}
    ours, notes = [], []
    for site in sites:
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
    """The copies of a rule to edit, and notes on the rest. Raises HygieneError if there are none to edit."""
    sites, notes = editable(survey, sites_of(survey, item))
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
