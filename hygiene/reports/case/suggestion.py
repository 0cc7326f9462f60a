"""The answer that an item's evidence suggests."""

from collections.abc import Sequence

from hygiene.config import Config
from hygiene.records.model import Record
from hygiene.reports.case.model import Exhibit, Quotation, Suggestion
from hygiene.survey.items import Item, RuleItem

_ONLY_THE_PASSAGE = (
    "Delete that passage and the lease from the file; to retire the rule would take out all the rest too."
)


def suggestion_for(
    item: Item, wording: Quotation, evidence: Sequence[Exhibit], changed_by: Sequence[Record], config: Config
) -> Suggestion | None:
    """Return the answer that the first telling evidence points to, and else a renewal. None if nothing can be asked."""
    if item.state in ("inactive", "invalid") or any(lease.kind == "permanent" for lease in item.leases):
        return None
    suggestion = next((each.points_to for each in evidence if each.points_to), None) or _by_default(item, changed_by)
    if suggestion.verb == "renew" and not suggestion.term and item.verdict.met:  # it cannot be renewed as it is
        suggestion = Suggestion("retire", f"its condition `{item.verdict.met}` is true")
    if suggestion.verb == "retire" and wording.is_long:
        return Suggestion("edit", suggestion.ground, caveat=_ONLY_THE_PASSAGE)
    if suggestion.verb != "renew":
        return suggestion
    names = ", ".join(f"`{record.id}`" for record in changed_by)
    caveat = f"Read {names} first: if nothing of this one is left, retire it instead." if names else ""
    return suggestion._replace(term=suggestion.term or _usual_term(item, config), caveat=caveat)


def _by_default(item: Item, changed_by: Sequence[Record]) -> Suggestion:
    if isinstance(item, RuleItem) and item.rule.temporary:
        return Suggestion("renew", "nothing here shows that what it waits for has happened")
    if changed_by:
        return Suggestion("renew", "no later record supersedes all of it")
    return Suggestion("renew", "nothing here shows that it has ended")


def _usual_term(item: Item, config: Config) -> str:
    """Return the length that a renewal gives by default. An ADR with no lease is only marked as reviewed."""
    usual = config.lifetimes["decision"]
    if isinstance(item, RuleItem) or item.is_swept_rule:
        return f"{usual}d"
    if item.record.native:
        return f"{config.lifetimes.get(item.record.type, usual)}d"
    return f"{usual}d" if item.leases else ""
