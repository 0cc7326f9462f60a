"""Finds what a person means to renew or retire."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress

from hygiene.documents.fingerprint import fingerprint
from hygiene.documents.frontmatter import read_front_matter
from hygiene.documents.markdown import parse
from hygiene.edits.edit import record_at
from hygiene.errors import HygieneError, Unreadable
from hygiene.records.model import Record
from hygiene.rules.model import Rule
from hygiene.rules.reader import rule_on_line
from hygiene.survey.items import Item, RecordItem
from hygiene.survey.lookup import NotFound, ambiguous, find_item, rule_at, split_address
from hygiene.survey.model import Survey
from hygiene.sweep.conflicts import refuse_conflict
from hygiene.sweep.places import Place
from hygiene.sweep.record import intact_places, swept_places
from hygiene.sweep.sites import left_behind, words_of
from hygiene.terminal import one_line


def find_target(survey: Survey, wanted: str) -> Item:
    """The item that an id, a path or PATH:LINE means. Raises HygieneError unless there is exactly one.

    Beyond what `find_item` finds, it may be a rule with no lease, or a generated copy, which means its source.
    """
    path, line = split_address(survey, wanted)
    if path:
        refuse_conflict(survey.tree, path)
    if not path or not line:
        return _target_by_name(survey, wanted)
    if any(file.path == path for file in survey.files) and not _is_in_an_entry(survey, path, line):
        return _rule_target(survey, path, line)
    if path in survey.problems or any(path in (record.path, record.swept_from) for record in survey.records):
        return _record_target(survey, wanted, path, line)
    raise HygieneError(f"{path} is not one of the files that hygiene reads: is it ignored, or not under `include`?")


def retired_from(survey: Survey, wanted: str) -> RecordItem | None:
    """The rule that was retired from PATH:LINE today, or by a run that did not finish.

    A command that is run again must not take the rule that has moved up into that line.
    """
    path, line = split_address(survey, wanted)
    if not path or not line:
        return None
    for item in survey.record_items:
        if not item.counts_as_rule or item.record.status != "retired":
            continue
        if not any(_stood_on(place, path, line) for place in intact_places(survey.tree, item.path)):
            continue
        standing = left_behind(survey, item)
        if any(site.path == path for site in standing):
            continue  # the file has not lost it, so its lines mean what they say
        if standing or _is_retired_today(survey, item.record):
            return item
    return None


def distinct(survey: Survey, items: Sequence[Item]) -> list[Item]:
    """The items without those that are edited along with an earlier one, as the copies of a rule are."""
    firsts: dict[Hashable, Item] = {}
    for item in items:
        if item.counts_as_rule:
            has_lease = isinstance(item, RecordItem) or bool(item.rule.lease_spans)
            firsts.setdefault((item.key, frozenset(words_of(survey, item)), has_lease), item)
        else:
            firsts.setdefault((item.key, item.path), item)
    return list(firsts.values())


def find_again(survey: Survey, item: Item) -> Item:
    """An item of an earlier survey as it is in this one, where edits of others may have moved its lines."""
    if isinstance(item, RecordItem):
        return record_again(survey, item)
    rules = [rule for rule in _rules_with_words(survey, item.path, item.rule.fingerprint) if rule.key == item.id]
    if not rules:
        raise _went_with_another(item)
    return survey.rule_item(item.path, min(rules, key=lambda rule: abs(rule.span.line - item.line)))


def record_again(survey: Survey, item: RecordItem) -> RecordItem:
    """As `find_again`, for a record."""
    if found := record_at(survey, item.path, item.key):
        return found
    raise _went_with_another(item)


def _went_with_another(item: Item) -> HygieneError:
    return HygieneError(f"{item.address} was changed along with another target; name it in a command of its own")


def _target_by_name(survey: Survey, wanted: str) -> Item:
    """The item with an id or a path. A rule with no lease has the fingerprint of its words for an id."""
    try:
        item = find_item(survey, wanted)
    except NotFound:
        for file in survey.files:
            for rule in _rules_with_words(survey, file.path, wanted):
                return survey.rule_item(file.path, rule)
        raise
    is_named_by_id = split_address(survey, wanted)[0] is None
    if item.counts_as_rule and is_named_by_id:
        _refuse_shared_id(survey, wanted, item)
    return item


def _refuse_shared_id(survey: Survey, wanted: str, item: Item) -> None:
    """Raise HygieneError if an id stands for rules with different words, as when a lease was pasted onto another."""
    words = words_of(survey, item)
    namesakes = (other for other in survey.items if other.key == item.key and other.state != "inactive")
    for other in namesakes:
        others_words = words_of(survey, other)
        if words and others_words and words.isdisjoint(others_words):
            raise ambiguous(wanted, [item, other])


def _rules_with_words(survey: Survey, path: str, words: str) -> Iterator[Rule]:
    """The blocks of a file that have a fingerprint, as rules, however mildly they are worded."""
    text = survey.tree.read(path)
    for block in parse(text).blocks:
        if fingerprint(one_line(block.inline.text)) == words and (rule := rule_on_line(text, block.line)):
            yield rule


def _is_in_an_entry(survey: Survey, path: str, line: int) -> bool:
    """Whether a line means an entry, in a log that agents load as instructions too. A leased rule there is itself."""
    entries = (record.entry for record in survey.records if record.path == path and record.entry)
    rule = rule_at(survey, path, line)
    return any(line in entry.lines for entry in entries) and not (rule and rule.lease_spans)


def _rule_target(survey: Survey, path: str, line: int) -> Item:
    try:
        rule = rule_on_line(survey.tree.read(path), line)
    except Unreadable as error:
        raise error.within(path) from None
    if rule and rule.lease_spans:
        return _at_its_source(survey, path, rule)
    # An address copied from a finding before `sweep` ran must not hit the line that has moved up since.
    if swept := _swept_from(survey, path, line):
        if rule and (rule.absolutes or rule.leases or rule.temporary):
            raise _either(f"{path}:{line}", "rule", rule.key, swept)
        return find_item(survey, swept.path)
    if not rule:
        raise HygieneError(f"{path}:{line} holds no rule; `hygiene list` shows those with a lease")
    return _at_its_source(survey, path, rule)


def _record_target(survey: Survey, wanted: str, path: str, line: int) -> Item:
    """The record or the entry on a line, or the entry that was swept from there."""
    swept = _swept_from(survey, path, line)
    if not swept:
        return find_item(survey, wanted)
    with suppress(NotFound):
        item = find_item(survey, wanted)
        if item.verdict.ended:
            return item
        raise _either(f"{path}:{line}", "entry", item.id, swept)
    return find_item(survey, swept.path)


def _either(address: str, kind: str, present_id: str, swept: Record) -> HygieneError:
    return HygieneError(
        f"{address} could be {kind} {present_id}, which is there now, or {kind} {swept.id}, which was swept from "
        "there; name one by that id"
    )


def _swept_from(survey: Survey, path: str, line: int) -> Record | None:
    """The record of the rule or the entry that was swept from a line."""
    return next((record for record, place in swept_places(survey) if _stood_on(place, path, line)), None)


def _stood_on(place: Place, path: str, line: int) -> bool:
    return place.path == path and place.first_line <= line <= place.last_line


def _is_retired_today(survey: Survey, record: Record) -> bool:
    front = read_front_matter(survey.tree.read(record.path).split("\n"))
    return front.text("retired_on") == survey.today.isoformat()


def _at_its_source(survey: Survey, path: str, rule: Rule) -> Item:
    """The item for a rule; for a generated copy, that for the rule which it was generated from."""
    copy = next((copy for copy in survey.copies if (copy.path, copy.rule.span) == (path, rule.span)), None)
    if not copy:
        return survey.rule_item(path, rule)
    for source in (other for file in survey.files if file.path == copy.source for other in file.rules):
        if source.key == rule.key or source.fingerprint == rule.fingerprint:
            return survey.rule_item(copy.source, source)
    return find_item(survey, rule.key)
