"""Finds the item that a person means by an id, a path or PATH:LINE."""

import os
import re

from hygiene.errors import HygieneError
from hygiene.records.succession import plain_id
from hygiene.repo.tree import WorkingTree
from hygiene.rules.model import Rule
from hygiene.survey.items import Item, RecordItem, RuleItem
from hygiene.survey.model import Survey
from hygiene.terminal import one_line

_MAX_CANDIDATES = 8
_ADDRESS = r"(?s)(?P<path>.+?)(?::(?P<line>\d{1,9})(?::\d+)?)?"  # a column may follow, as in a finding


class NotFound(HygieneError):
    """No item has the name that was given."""


def find_item(survey: Survey, wanted: str) -> Item:
    """The one item that is meant; of a rule that stands in several files, the first copy. Raises HygieneError."""
    path, line = split_address(survey, wanted)
    found = _items_at(survey, path, line) or _items_with_id(survey, wanted)
    if not found:
        raise _not_found(survey, wanted, path)
    distinct = {item.key if item.counts_as_rule else item.address for item in found}
    if len(distinct) > 1:
        raise ambiguous(wanted, found)
    return next((item for item in found if item.state != "inactive"), found[0])


def split_address(survey: Survey, wanted: str) -> tuple[str | None, int | None]:
    """The real path from the root, if what was typed names a file, and the line, if it gives one."""
    address = re.fullmatch(_ADDRESS, wanted.replace("\\", "/"))
    if not address or "\0" in wanted:
        return None, None
    tree, typed = survey.tree, address["path"]
    line = int(address["line"]) if address["line"] else None
    spellings = [typed]
    if isinstance(tree, WorkingTree) and os.path.isfile(typed):
        spellings.insert(0, tree.relative(typed))  # from the working directory, before from the root
    for path in spellings:
        if tree.exists(path):
            return tree.resolve(path), line
    return None, line


def rule_at(survey: Survey, path: str, line: int) -> Rule | None:
    """The rule whose own text or lease is on a line, leased or not."""
    rules = (rule for file in survey.files if file.path == path for rule in file.rules)
    return next((rule for rule in rules if _is_on_line(rule, line)), None)


def _items_at(survey: Survey, path: str | None, line: int | None) -> list[Item]:
    """The items in a file, or on one line of it."""
    in_file = [item for item in survey.items if item.path == path]
    if line is None:
        return in_file
    on_line = [item for item in in_file if _covers(item, line)]
    # In a log that is an instruction file too, a rule's line is also that of the entry around it.
    leased_rules: list[Item] = [item for item in on_line if isinstance(item, RuleItem) and item.rule.lease_spans]
    return leased_rules or [item for item in on_line if isinstance(item, RecordItem)] or on_line


def _covers(item: Item, line: int) -> bool:
    """Whether an item is on a line of its file. A record that is no entry of a log is on every line."""
    if isinstance(item, RecordItem):
        return item.record.entry is None or line in item.record.entry.lines
    return _is_on_line(item.rule, line)


def _items_with_id(survey: Survey, wanted: str) -> list[Item]:
    exact = [item for item in survey.items if item.id == wanted]
    return exact or [item for item in survey.items if plain_id(item.id) == plain_id(wanted)]


def _is_on_line(rule: Rule, line: int) -> bool:
    return any(span.line <= line <= span.end_line for span in (rule.span, *rule.lease_spans))


def _not_found(survey: Survey, wanted: str, path: str | None) -> NotFound:
    if path and path in survey.problems:
        problem = survey.problems[path][0]
        return NotFound(f"{path}:{problem.line}: {problem.cause}")
    return NotFound(f"no record or leased rule is {wanted!r}; `hygiene list --all` shows them")


def ambiguous(wanted: str, found: list[Item]) -> HygieneError:
    """The error for a name that fits several items."""
    names = [f"{item.address} ({one_line(item.title, 40)})" for item in found[:_MAX_CANDIDATES]]
    more = f" and {len(found) - len(names)} more" if len(found) > len(names) else ""
    return HygieneError(f"{wanted!r} could be {', '.join(names)}{more}; name one as it is given here")
