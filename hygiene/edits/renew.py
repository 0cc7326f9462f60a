"""Gives a record or a rule a new lease."""

from collections.abc import Iterator, Sequence
from datetime import date

from hygiene.checks.finding import Replacement
from hygiene.documents.frontmatter import set_key
from hygiene.documents.markdown import parse
from hygiene.documents.span import Span
from hygiene.edits.edit import Edit, day_order_around, is_history, name_of, replaced, require_record, rewrite_record
from hygiene.edits.leases import LeaseRequest, days_after, first_comment, parse_request
from hygiene.errors import HygieneError
from hygiene.leases.grammar import Statement
from hygiene.leases.model import Lease
from hygiene.records import writing
from hygiene.records.model import Record
from hygiene.repo.draft import Draft
from hygiene.repo.hiding import pattern
from hygiene.rules.directives import read_directives
from hygiene.rules.model import Rule
from hygiene.survey.items import Item, RecordItem, RuleItem
from hygiene.survey.load import resurvey
from hygiene.survey.model import Survey
from hygiene.sweep import ignore_files
from hygiene.sweep.restore import restore_rule
from hygiene.sweep.sites import Site, by_file, own_sites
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
    if isinstance(item, RecordItem) and is_history(item.record):
        raise HygieneError(f"{name_of(item)} is {item.record.status}, and history is not renewed; write it anew")
    draft, reason = Draft.continuing(survey.tree), one_line(reason)
    if isinstance(item, RecordItem) and not item.is_swept_rule:
        edit = _renew_record(survey, draft, item.record, request, reason)
    elif swept := _swept_record(survey, item):
        edit = _renew_swept_rule(survey, draft, item, swept, request, reason)
    elif isinstance(item, RuleItem):
        edit = _renew_rule(survey, draft, item, request, reason)
    else:
        raise HygieneError(f"{item.path} holds a swept rule, so its status must be `expired`; mend that first")
    for renewed in edit.items:
        _require_live(renewed, item)
    return edit


def _renew_record(survey: Survey, draft: Draft, record: Record, request: LeaseRequest, reason: str) -> Edit:
    if not record.native and (request.conditions or request.expiry):
        raise HygieneError(f"{record.path} is an ADR, which takes a day or --permanent, but no condition or --expiry")
    last_day = request.last_day or _usual_day(survey, record.type if record.native else "decision")
    is_proposal = record.native and record.status == "proposed"

    def renewed(text: str) -> str:
        if request.conditions:
            text = set_key(text, "until", request.conditions_text())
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
        )

    rewrite_record(draft, record.path, renewed)
    ignore_files.reveal(draft, [pattern(record.path)])
    after = resurvey(survey, draft)
    item = require_record(after, record.path)
    verb = "Accepted" if is_proposal else "Renewed"
    return Edit(after, draft, (item,), f"{verb} {record.path}: {_lease_in_words(item)}.")


def _swept_record(survey: Survey, item: Item) -> Record | None:
    """The record in which a rule, or a copy of it, waits to be renewed."""
    records = (other.record for other in survey.record_items if other.key == item.key)
    return next((record for record in records if record.status == "active"), None)


def _renew_swept_rule(
    survey: Survey, draft: Draft, item: Item, record: Record, request: LeaseRequest, reason: str
) -> Edit:
    require_record(survey, record.path)
    restored, notes = restore_rule(survey, draft, record)
    copies = _copies(restored, item)
    # A person who changes a swept rule's condition does so in its record, where the finding points.
    recorded = record.leases[0].conditions
    was_changed = all(lease.conditions != recorded for copy in copies for lease in copy.leases)
    if was_changed and request.conditions is None:
        request = request._replace(conditions=recorded)
    edit = _renew_rule(restored, draft, copies[0] if copies else item, request, reason)
    return edit._replace(notes=(*notes, *edit.notes))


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
    addresses = ", ".join(copy.address for copy in renewed)
    summary = f"Renewed rule {item.id} at {addresses}: {_lease_in_words(renewed[0])}."
    return Edit(after, draft, tuple(renewed), summary, tuple(notes))


def _copies(survey: Survey, item: Item) -> list[RuleItem]:
    return [other for other in survey.rule_items if other.key == item.key]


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
    return HygieneError(f"{path}:{span.line}: {cause}; mend that first")


def _is_in_question(survey: Survey, path: str, rule: Rule, lease: Lease) -> bool:
    """Whether one of a rule's leases decides its state, or ends soon. The others keep their own day."""
    return lease == survey.judge(rule.leases, path).lease or survey.judge((lease,), path).state != "live"


def _read_back(after: Survey, item: Item, sites: Sequence[Site]) -> list[RuleItem]:
    """The renewed copies of a rule. Raises HygieneError unless each of the sites has its lease."""
    paths = {site.path for site in sites}
    in_edited_files = (copy for copy in _copies(after, item) if copy.path in paths)
    renewed = [copy for copy in in_edited_files if copy.rule.lease_spans and not copy.rule.managed_by]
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
