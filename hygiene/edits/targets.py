"""Finds what a person means to renew or retire."""

from hygiene.errors import HygieneError, Unreadable
from hygiene.records.model import Record
from hygiene.rules.model import Rule
from hygiene.rules.reader import rule_on_line
from hygiene.survey.items import Item
from hygiene.survey.lookup import find_item, split_address
from hygiene.survey.model import Survey
from hygiene.sweep.record import swept_places


def find_target(survey: Survey, wanted: str) -> Item:
    """The item that an id, a path or PATH:LINE means. Raises HygieneError unless there is exactly one.

    Beyond what `find_item` finds, PATH:LINE may be a rule with no lease, or a generated copy, which means its source.
    """
    path, line = split_address(survey, wanted)
    if not path or not line:
        return find_item(survey, wanted)
    if any(file.path == path for file in survey.files):
        return _target_on_line(survey, path, line)
    if path in survey.problems or any(record.path == path for record in survey.records):
        return find_item(survey, wanted)
    raise HygieneError(f"{path} is not one of the files that hygiene reads: is it ignored, or not under `include`?")


def _target_on_line(survey: Survey, path: str, line: int) -> Item:
    try:
        rule = rule_on_line(survey.tree.read(path), line)
    except Unreadable as error:
        raise error.within(path) from None
    if rule and rule.lease_spans:
        return _at_its_source(survey, path, rule)
    # An address copied from a finding before `sweep` ran must not hit the line that has moved up since.
    if swept := _swept_from(survey, path, line):
        if rule and (rule.absolutes or rule.leases):
            raise HygieneError(
                f"{path}:{line} could be the rule that is there now, or rule {swept.id}, which was swept from there; "
                f"first renew or retire {swept.id}, by that id"
            )
        return find_item(survey, swept.path)
    if not rule:
        raise HygieneError(f"{path}:{line} holds no rule; `hygiene list` shows those with a lease")
    return _at_its_source(survey, path, rule)


def _swept_from(survey: Survey, path: str, line: int) -> Record | None:
    """The record of the rule that was swept from a line."""
    return next((record for record, place in swept_places(survey) if (place.path, place.line) == (path, line)), None)


def _at_its_source(survey: Survey, path: str, rule: Rule) -> Item:
    """The item for a rule; for a generated copy, that for the rule which it was generated from."""
    copy = next((copy for copy in survey.copies if (copy.path, copy.rule.span) == (path, rule.span)), None)
    if not copy:
        return survey.rule_item(path, rule)
    for source in (other for file in survey.files if file.path == copy.source for other in file.rules):
        if source.key == rule.key or source.fingerprint == rule.fingerprint:
            return survey.rule_item(copy.source, source)
    return find_item(survey, rule.key)
