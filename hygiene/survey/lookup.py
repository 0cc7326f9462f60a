"""Finds the item that a person means by an id, a path or PATH:LINE."""

import os
import re

from hygiene.errors import HygieneError
from hygiene.repo.tree import WorkingTree
from hygiene.rules.model import Rule
from hygiene.survey.items import Item, RecordItem
from hygiene.survey.model import Survey
from hygiene.terminal import one_line

_MAX_CANDIDATES = 8
_ADDRESS = r"(?s)(?P<path>.+?)(?::(?P<line>\d{1,9})(?::\d+)?)?"  # a column may follow, as in a finding


def find_item(survey: Survey, wanted: str) -> Item:
    """The one item that is meant; of a rule that stands in several files, the first copy. Raises HygieneError."""
    path, line = split_address(survey, wanted)
    found = _items_at(survey, path, line) or _items_with_id(survey, wanted)
    if not found:
        raise _not_found(survey, wanted, path)
    distinct = {item.key if item.counts_as_rule else item.path for item in found}
    if len(distinct) > 1:
        raise _ambiguous(wanted, found)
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
    """The items in a file, or on one line of it. A record is on every line of its file."""
    in_file = [item for item in survey.items if item.path == path]
    if line is None:
        return in_file
    return [item for item in in_file if isinstance(item, RecordItem) or _is_on_line(item.rule, line)]


def _items_with_id(survey: Survey, wanted: str) -> list[Item]:
    exact = [item for item in survey.items if item.id == wanted]
    return exact or [item for item in survey.items if _plain_id(item.id) == _plain_id(wanted)]


def _is_on_line(rule: Rule, line: int) -> bool:
    return any(span.line <= line <= span.end_line for span in (rule.span, *rule.lease_spans))


def _plain_id(text: str) -> str:
    """An id without its decoration, so that 7, 0007, #7 and ADR-007 are equal."""
    number = re.fullmatch(r"(?:#|adr[-_ ]?)?0*(\d+)", text.lower())
    return number[1] if number else text.lower()


def _not_found(survey: Survey, wanted: str, path: str | None) -> HygieneError:
    if path and path in survey.problems:
        problem = survey.problems[path][0]
        return HygieneError(f"{path}:{problem.line}: {problem.cause}")
    return HygieneError(f"no record or leased rule is {wanted!r}; `hygiene list --all` shows them")


def _ambiguous(wanted: str, found: list[Item]) -> HygieneError:
    names = [f"{item.address} ({one_line(item.title, 40)})" for item in found[:_MAX_CANDIDATES]]
    more = f" and {len(found) - len(names)} more" if len(found) > len(names) else ""
    return HygieneError(f"{wanted!r} could be {', '.join(names)}{more}; name one by its path")
