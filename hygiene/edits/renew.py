"""Gives a record or a rule a new lease."""

from collections.abc import Iterator, Sequence
from datetime import date

from hygiene.checks.finding import Replacement
from hygiene.documents.frontmatter import set_key
from hygiene.documents.markdown import parse
from hygiene.documents.span import Span
from hygiene.edits.edit import (
    Edit,
    combined,
    day_order_around,
    is_history,
    name_of,
    replaced,
    require_record,
    rewrite_record,
    untestable_notes,
)
from hygiene.edits.leases import LeaseRequest, days_after, first_comment, parse_request
from hygiene.edits.targets import distinct, find_again, find_target
from hygiene.edits.terms import term_or_none
from hygiene.errors import HygieneError
from hygiene.leases.grammar import Statement
from hygiene.leases.model import Condition, Lease
from hygiene.records import writing
from hygiene.records.model import Record
from hygiene.repo.draft import Draft
from hygiene.repo.hiding import pattern
from hygiene.rules.directives import read_directives
from hygiene.rules.model import Rule
from hygiene.survey.items import Item, RecordItem, RuleItem, entry_key
from hygiene.survey.load import resurvey
from hygiene.survey.lookup import NotFound
from hygiene.survey.model import Survey
from hygiene.sweep import ignore_files
from hygiene.sweep.record import intact_places
from hygiene.sweep.restore import path_today, restore
from hygiene.sweep.sites import Site, by_file, listing, own_sites, words_of
from hygiene.terminal import one_line, shell_word

_BEFORE_TERMS = {"permanent": "permanent", "expiry": "holds until ", "review": "next review "}


def renew(
    survey: Survey,
    item: Item,
    *,
    days: int | None = None,
    until: str = "",
    permanent: bool = False,
    expiry: bool = False,
    reason: str = "",
) -> Edit:
    """Give an item a new lease, and bring it back if it was swept.

    The lease keeps its kind and its conditions, unless `expiry` or `until` say otherwise.
    """
    request = parse_request(survey.today, days=days, until=until, permanent=permanent, expiry=expiry)
    return _renew(survey, item, request, one_line(reason))


def renew_targets(survey: Survey, targets: Sequence[str], request: LeaseRequest, *, reason: str = "") -> Edit:
    """Renew all that some ids, paths or PATH:LINE mean in the files as they are, or raise HygieneError."""
    items = distinct(survey, [_target_to_renew(survey, target) for target in targets])
    edits: list[Edit] = []
    for item in sorted(items, key=lambda item: _swept_depth(survey, item)):
        latest = edits[-1].survey if edits else survey
        edits.append(_renew(latest, find_again(latest, item) if edits else item, request, one_line(reason)))
    return combined(edits)


def _target_to_renew(survey: Survey, target: str) -> Item:
    """As `find_target`, but the error for a term such as `1y` says where a term goes."""
    try:
        return find_target(survey, target)
    except NotFound as error:
        if term_or_none(target, survey.today) is None:
            raise
        raise HygieneError(f"{error}; for a term, write --until {shell_word(target)}") from None


def _swept_depth(survey: Survey, item: Item) -> int:
    """How many leased rules stood around a swept one, which is best put back after them; -1 if it is not swept."""
    places = intact_places(survey.tree, item.path) if item.is_swept_rule else []
    return max((len(place.inside.split()) for place in places), default=-1)


def _renew(survey: Survey, item: Item, request: LeaseRequest, reason: str) -> Edit:
    if isinstance(item, RecordItem):
        _refuse_history(item)
    draft, swept = Draft.continuing(survey.tree), _swept_record(survey, item)
    if swept and swept.swept_entry:
        edit = _renew_swept_entry(survey, draft, swept, request, reason)
    elif swept:
        edit = _renew_swept_rule(survey, draft, item, swept, request, reason)
    elif isinstance(item, RuleItem):
        edit = _renew_rule(survey, draft, item, request, reason)
    elif item.is_swept_rule:
        raise HygieneError(f"{item.path} holds swept text, so its status must be `expired`; fix that first")
    else:
        edit = _renew_record(survey, draft, item, request, reason)
    for renewed in edit.items:
        _require_live(renewed, item)
    warnings = untestable_notes(edit.items[0])
    return edit._replace(notes=(*edit.notes, *warnings))


def _refuse_history(item: RecordItem) -> None:
    if is_history(item.record):
        raise HygieneError(f"{name_of(item)} is {item.record.status}, and history is not renewed; write it anew")
    if item.successor:
        raise HygieneError(f"{item.successor.address} says that it supersedes {name_of(item)}; change that first")


def _renew_record(survey: Survey, draft: Draft, item: RecordItem, request: LeaseRequest, reason: str) -> Edit:
    record = item.record
    last_day = request.last_day or _usual_day(survey, record.type if record.native else "decision")
    is_proposal = record.native and record.status == "proposed"

    def renewed(text: str) -> str:
        if is_proposal:
            text = set_key(text, "status", "live")
        return writing.renew(
            record,
            text,
            today=survey.today,
            last_day=None if request.permanent else last_day,
            explicit=request.last_day is not None,
            reason=reason,
            order=day_order_around(survey, record),
            conditions=request.conditions,
            expiry=request.expiry,
        )

    rewrite_record(draft, record.path, renewed)
    ignore_files.reveal(draft, [pattern(record.path)])
    after = resurvey(survey, draft)
    item = require_record(after, record.path, item.key)
    verb = "Accepted" if is_proposal else "Renewed"
    return Edit(after, draft, (item,), f"{verb} {name_of(item)}: {_lease_in_words(item)}.")


def _swept_record(survey: Survey, item: Item) -> Record | None:
    """The record in which an item, or a copy of it, waits to be renewed."""
    for other in survey.record_items:
        is_waiting = other.key == item.key and other.is_swept_rule and other.record.status == "active"
        if is_waiting and (other.path == item.path or words_of(survey, item) <= words_of(survey, other)):
            return other.record
    return None


def _renew_swept_entry(survey: Survey, draft: Draft, record: Record, request: LeaseRequest, reason: str) -> Edit:
    require_record(survey, record.path)
    restored, notes = restore(survey, draft, record)
    log = path_today(survey, record.swept_from)
    item = require_record(restored, log, entry_key(log, record.swept_entry))
    _refuse_history(item)
    edit = _renew_record(restored, draft, item, request, reason)
    return edit._replace(notes=(*notes, *edit.notes))


def _renew_swept_rule(
    survey: Survey, draft: Draft, item: Item, record: Record, request: LeaseRequest, reason: str
) -> Edit:
    words = words_of(survey, require_record(survey, record.path))
    restored, notes = restore(survey, draft, record)
    namesakes = [other for other in restored.rule_items if other.key == item.key]
    # A person may have reworded the rule in its record.
    copies = [other for other in namesakes if other.rule.fingerprint in words] or namesakes
    # A person who changes a swept rule's condition does so in its record, where the finding points.
    recorded = record.leases[0].conditions
    was_changed = all(_offline(lease.conditions) != recorded for copy in copies for lease in copy.leases)
    if was_changed and request.conditions is None:
        request = request._replace(conditions=recorded)
    edit = _renew_rule(restored, draft, copies[0] if copies else item, request, reason)
    return edit._replace(notes=(*notes, *edit.notes))


def _offline(conditions: tuple[Condition, ...]) -> tuple[Condition, ...]:
    """The conditions that a record can state."""
    return tuple(condition for condition in conditions if condition.kind != "closed")


def _renew_rule(survey: Survey, draft: Draft, item: Item, request: LeaseRequest, reason: str) -> Edit:
    """Renew all the copies of a rule that stand in instruction files."""
    sites, notes = own_sites(survey, item)
    if isinstance(item, RuleItem):
        _refuse_if_covered(survey, item)
    for path, rules in by_file(sites).items():
        text = draft.read(path)
        draft.write(path, replaced(text, _new_comments(survey, path, text, rules, request, reason)))

    after = resurvey(survey, draft)
    renewed = _read_back(after, item, sites)
    if item.leases and item.leases[0].in_prose:
        deadline = item.leases[0].last_day
        notes.insert(0, f"its words still name the deadline {deadline}, and agents read those; reword them")
    addresses = listing([copy.address for copy in renewed])
    summary = f"Renewed rule {item.id} at {addresses}: {_lease_in_words(renewed[0])}."
    return Edit(after, draft, tuple(renewed), summary, tuple(notes))


def _refuse_if_covered(survey: Survey, item: RuleItem) -> None:
    """Raise HygieneError if a rule has its lease from the section or the list item around it."""
    if item.rule.lease_spans or not item.rule.covered:
        return
    in_file = (other for other in survey.rule_items if other.path == item.path)
    around = [other for other in in_file if other.line < item.line <= other.rule.reach]
    raise HygieneError(f"{item.address} is covered by the lease at {around[-1].address}; renew that")


def _new_comments(
    survey: Survey, path: str, text: str, rules: Sequence[Rule], request: LeaseRequest, reason: str
) -> Iterator[Replacement]:
    """The lease comments to write for the rules of one file."""
    document = parse(text)
    written = {span: old for comments in read_directives(document).leases.values() for old, span in comments}
    usual_day = _usual_day(survey)
    for rule in rules:
        if not rule.lease_spans:
            lease = request.applied_to(Lease("review", rule.span.line), usual_day)
            yield first_comment(document.lines, rule, Statement(lease, rule.key, reason))
        for span in rule.lease_spans:
            old = written[span]
            if not old:
                raise _unreadable_lease(survey, path, span)
            if request.permanent or _is_in_question(survey, path, rule, old.lease):
                lease = request.applied_to(old.lease, usual_day)
                yield Replacement(span, Statement(lease, rule.key, reason or old.reason).comment())


def _unreadable_lease(survey: Survey, path: str, span: Span) -> HygieneError:
    cause = next(problem.cause for problem in survey.problems[path] if problem.line == span.line)
    return HygieneError(f"{path}:{span.line}: {cause}; fix that first")


def _is_in_question(survey: Survey, path: str, rule: Rule, lease: Lease) -> bool:
    """Whether one of a rule's leases decides its state, or ends soon. The others keep their own day."""
    return lease == survey.judge(rule.leases, path).lease or survey.judge((lease,), path).state != "live"


def _read_back(after: Survey, item: Item, sites: Sequence[Site]) -> list[RuleItem]:
    """The renewed copies of a rule. Raises HygieneError unless each of the sites has its lease."""
    edited = {(site.path, site.rule.fingerprint) for site in sites}
    copies = (
        copy for copy in after.rule_items if copy.key == item.key and (copy.path, copy.rule.fingerprint) in edited
    )
    renewed = [copy for copy in copies if copy.rule.lease_spans and not copy.rule.managed_by]
    if len(renewed) < len(sites):
        raise HygieneError(f"a lease at {item.address} could not be read back; write it by hand")
    return renewed


def _require_live(renewed: Item, asked: Item) -> None:
    """Raise HygieneError if an item would have ended in spite of its renewal."""
    verdict, address = renewed.verdict, shell_word(asked.address)
    if verdict.met:
        raise HygieneError(
            f'{name_of(asked)} cannot be renewed while "{verdict.met}" is true: {verdict.evidence}. Change the '
            f"condition with `hygiene renew {address} --until 'CONDITION'`, drop it with --permanent, or retire it"
        )
    if renewed.state not in ("live", "expiring"):
        raise HygieneError(f"{renewed.address} would be {renewed.state} after the edit; change its lease by hand")


def _usual_day(survey: Survey, record_type: str = "decision") -> date:
    """The last day of a lease that starts today, if nobody asks for another."""
    lifetimes = survey.config.lifetimes
    return days_after(survey.today, lifetimes.get(record_type, lifetimes["decision"]))


def _lease_in_words(item: Item) -> str:
    lease = item.verdict.lease
    return _BEFORE_TERMS[lease.kind] + lease.terms() if lease else "reviewed today"
