"""Gives a record or a rule a new lease."""

from collections.abc import Iterator, Sequence
from datetime import date

from hygiene.documents.frontmatter import set_key
from hygiene.documents.markdown import parse
from hygiene.edits import hiding, record_text
from hygiene.edits.comments import Replacement, first_comment, replaced
from hygiene.edits.model import Edit
from hygiene.edits.record_edit import name_of, read_back, rewrite
from hygiene.edits.restore import restore
from hygiene.edits.sites import by_file, own_sites
from hygiene.edits.term import Term, after, asked_term
from hygiene.errors import HygieneError
from hygiene.leases.grammar import Statement
from hygiene.leases.model import Lease
from hygiene.records.model import DayOrder, Record
from hygiene.repo.draft import Draft
from hygiene.repo.hiding import pattern
from hygiene.rules.directives import read_directives
from hygiene.rules.model import Rule
from hygiene.survey.load import resurvey
from hygiene.survey.model import Item, Survey
from hygiene.terminal import one_line, shell_word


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
    """The lease keeps its kind and its conditions, unless `expiry` or `until` say otherwise."""
    term, reason = asked_term(survey.today, days, until, permanent, expiry), one_line(reason)
    if item.record and item.record.status in ("retired", "rejected"):
        raise HygieneError(f"{name_of(item)} is {item.record.status}, and history is not renewed; write it anew")
    draft = Draft.continuing(survey.tree)
    if item.record and not item.is_rule:
        edit = _renew_record(survey, draft, item.record, term, reason)
    else:
        edit = _renew_rule(survey, draft, item, term, reason)
    for renewed in edit.items:
        _require_live(renewed, item)
    return edit


def _usual_day(survey: Survey, kind: str = "") -> date:
    lifetimes = survey.config.lifetimes
    return after(survey.today, lifetimes.get(kind, lifetimes["decision"]))


def _renew_record(survey: Survey, draft: Draft, record: Record, term: Term, reason: str) -> Edit:
    if not record.native and (term.conditions or term.expiry):
        raise HygieneError(f"{record.path} is an ADR, which takes a day or --permanent, but no condition or --expiry")
    last_day = None if term.permanent else term.last_day or _usual_day(survey, record.type if record.native else "")
    proposed = record.native and record.status == "proposed"

    def edit(text: str, order: DayOrder | None) -> str:
        if term.conditions:
            text = set_key(text, "until", " or ".join(map(str, term.conditions)))
        text = set_key(text, "status", "live") if proposed else text
        explicit = bool(term.last_day)
        return record_text.renew(
            record, text, today=survey.today, last_day=last_day, explicit=explicit, reason=reason, order=order
        )

    rewrite(survey, draft, record, edit)
    hiding.reveal(draft, [pattern(record.path)])
    survey = resurvey(survey, draft)
    item = read_back(survey, record.path)
    return Edit(survey, draft, (item,), f"{'Accepted' if proposed else 'Renewed'} {record.path}: {_account(item)}.")


def _renew_rule(survey: Survey, draft: Draft, item: Item, term: Term, reason: str) -> Edit:
    notes: list[str] = []
    held = (other.record for other in survey.items if other.key == item.key and other.record)
    if record := next((record for record in held if record.status == "active"), None):
        read_back(survey, record.path)
        survey, notes = restore(survey, draft, record)
        copies = [other for other in survey.items if other.key == item.key and other.rule]
        item, term = (copies or [item])[0], _as_in_record(term, record, copies)
    sites, generated = own_sites(survey, item)
    if item.rule and item.rule.covered and not item.rule.lease_spans:
        above = [other for other in survey.items if other.rule and other.path == item.path and other.line < item.line]
        outer = next(other for other in reversed(above) if other.rule and other.rule.reach >= item.line)
        raise HygieneError(f"{item.address} is covered by the lease at {outer.address}; renew that")
    for path, rules in by_file(sites).items():
        lines = draft.read(path).split("\n")
        draft.write(path, replaced(lines, _comments(survey, path, lines, rules, term, reason)))
    survey, paths = resurvey(survey, draft), {site.path for site in sites}
    items = [other for other in survey.items if other.key == item.key and other.rule and other.path in paths]
    items = [other for other in items if other.rule and other.rule.lease_spans and not other.rule.managed_by]
    if len(items) < len(sites):
        raise HygieneError(f"a lease at {item.address} could not be read back; write it by hand")
    if item.leases and item.leases[0].in_prose:
        notes.append(f"its words still name the deadline {item.leases[0].last_day}, and agents read those; reword them")
    summary = f"Renewed rule {item.id} at {', '.join(other.address for other in items)}: {_account(items[0])}."
    return Edit(survey, draft, tuple(items), summary, (*notes, *generated))


def _as_in_record(term: Term, record: Record, copies: Sequence[Item]) -> Term:
    """A person who changes a swept rule's condition does so in its record, where the finding points."""
    stated = record.leases[0].conditions
    changed = all(lease.conditions != stated for copy in copies for lease in copy.leases)
    return term._replace(conditions=stated) if changed and term.conditions is None else term


def _comments(
    survey: Survey, path: str, lines: list[str], rules: Sequence[Rule], term: Term, reason: str
) -> Iterator[Replacement]:
    written = read_directives(parse("\n".join(lines))).leases.values()
    statements = {span: statement for comments in written for statement, span in comments}
    usual = _usual_day(survey)
    for rule in rules:
        if not rule.lease_spans:
            lease = term.applied(Lease("review", rule.span.line), usual)
            yield first_comment(lines, rule, Statement(lease, rule.key, reason))
        deciding = survey.judge(rule.leases, path).lease
        for span in rule.lease_spans:
            statement = statements[span]
            if not statement:
                cause = next(problem.cause for problem in survey.problems[path] if problem.line == span.line)
                raise HygieneError(f"{path}:{span.line}: {cause}; mend that first")
            # Of several leases on one rule, those that are not yet in question keep their own day.
            if term.permanent or statement.lease == deciding or survey.judge((statement.lease,), path).state != "live":
                lease = term.applied(statement.lease, usual)
                yield span, Statement(lease, rule.key, reason or statement.reason).comment()


def _require_live(renewed: Item, asked: Item) -> None:
    verdict, address = renewed.verdict, shell_word(asked.address)
    if verdict.met:
        raise HygieneError(
            f'{name_of(asked)} cannot be renewed while "{verdict.met}" is true: {verdict.evidence}. Change the '
            f"condition with `hygiene renew {address} --until 'CONDITION'`, drop it with --permanent, or retire it"
        )
    if renewed.state not in ("live", "expiring"):
        raise HygieneError(f"{renewed.address} would be {renewed.state} after the edit; change its lease by hand")


def _account(item: Item) -> str:
    lease = item.verdict.lease
    if not lease:
        return "reviewed today"
    return {"permanent": "permanent", "expiry": "holds until ", "review": "next review "}[lease.kind] + lease.terms()
