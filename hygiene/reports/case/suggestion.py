"""The answer that an item's evidence suggests."""

from collections.abc import Sequence

from hygiene.config import Config
from hygiene.reports.case.model import Evidence, Suggestion
from hygiene.survey.items import Item, RuleItem


def suggestion_for(item: Item, evidence: Sequence[Evidence], config: Config) -> Suggestion | None:
    """Return the answer that the first telling evidence points to, and else a renewal. None if nothing can be asked."""
    if item.state in ("inactive", "invalid") or any(lease.kind == "permanent" for lease in item.leases):
        return None
    suggestion = next((each.points_to for each in evidence if each.points_to), None) or _by_default(item)
    if suggestion.verb != "renew" or suggestion.term:
        return suggestion
    if item.verdict.met:  # it cannot be renewed as it is
        return Suggestion("retire", f"its condition `{item.verdict.met}` is true")
    return suggestion._replace(term=_usual_term(item, config))


def _by_default(item: Item) -> Suggestion:
    if isinstance(item, RuleItem) and item.rule.temporary:
        return Suggestion("renew", "the repository cannot show whether what it waits for has happened")
    return Suggestion("renew", "nothing here shows that it has ended")


def _usual_term(item: Item, config: Config) -> str:
    """Return the length that a renewal gives by default. An ADR with no lease is only marked as reviewed."""
    usual = config.lifetimes["decision"]
    if isinstance(item, RuleItem) or item.is_swept_rule:
        return f"{usual}d"
    if item.record.native:
        return f"{config.lifetimes.get(item.record.type, usual)}d"
    return f"{usual}d" if item.leases else ""
