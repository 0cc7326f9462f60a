"""Finds the item that a person means by an id, a path or PATH:LINE."""

import os
import re

from hygiene.errors import HygieneError
from hygiene.repo.tree import WorkingTree
from hygiene.rules.model import Rule
from hygiene.survey.model import Item, Survey
from hygiene.terminal import one_line

_MAX_CANDIDATES = 8


def find_item(survey: Survey, wanted: str) -> Item:
    """Of a rule that stands in several files, the first copy. Raises HygieneError unless exactly one item is meant."""
    path, line = split_address(survey, wanted)
    found = _at(survey, path, line) if path else []
    found = found or [item for item in survey.items if item.id == wanted]
    found = found or [item for item in survey.items if _plain_id(item.id) == _plain_id(wanted)]
    if not found:
        if path in survey.problems:
            problem = survey.problems[path][0]
            raise HygieneError(f"{path}:{problem.line}: {problem.cause}")
        raise HygieneError(f"no record or leased rule is {wanted!r}; `hygiene list --all` shows them")
    if len({item.key if item.is_rule else item.path for item in found}) > 1:
        names = [f"{item.address} ({one_line(item.title, 40)})" for item in found[:_MAX_CANDIDATES]]
        more = f" and {len(found) - len(names)} more" if len(found) > len(names) else ""
        raise HygieneError(f"{wanted!r} could be {', '.join(names)}{more}; name one by its path")
    return min(found, key=lambda item: item.state == "inactive")


def split_address(survey: Survey, wanted: str) -> tuple[str | None, int | None]:
    """The real path, counted from the root, and the line, if what was typed names a file."""
    match = re.fullmatch(r"(.+?)(?::(\d{1,9})(?::\d+)?)?", wanted.replace("\\", "/"), re.DOTALL)
    if not match or "\0" in wanted:
        return None, None
    tree, typed = survey.tree, match[1]
    spellings = [tree.relative(typed)] if isinstance(tree, WorkingTree) and os.path.isfile(typed) else []
    path = next((tree.resolve(path) for path in [*spellings, typed] if tree.exists(path)), None)
    return path, int(match[2]) if match[2] else None


def rule_at(survey: Survey, path: str, line: int) -> Rule | None:
    """The rule whose own text or lease is on a line, leased or not."""
    rules = (rule for file in survey.files if file.path == path for rule in file.rules)
    return next((rule for rule in rules if _holds(rule, line)), None)


def _at(survey: Survey, path: str, line: int | None) -> list[Item]:
    in_file = [item for item in survey.items if item.path == path]
    return [item for item in in_file if line is None or not item.rule or _holds(item.rule, line)]


def _holds(rule: Rule, line: int) -> bool:
    return any(span.line <= line <= span.end_line for span in (rule.span, *rule.lease_spans))


def _plain_id(text: str) -> str:
    """7, 0007, #7 and ADR-007 are one number."""
    number = re.fullmatch(r"(?:#|adr[-_ ]?)?0*(\d+)", text.lower())
    return number[1] if number else text.lower()
