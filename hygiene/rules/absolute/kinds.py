"""Whether an order is perishable, a convention or a safety rule, and which words to underline."""

from collections.abc import Sequence
from typing import NamedTuple

from hygiene.documents.span import Span
from hygiene.languages.technologies import technology_names
from hygiene.languages.words import MARKS
from hygiene.rules.absolute.orders import Order, scope_of
from hygiene.rules.absolute.sentences import Sentence
from hygiene.rules.absolute.technologies import TechnologyChoice, find_choice
from hygiene.rules.model import Absolute, Kind

_WORST_FIRST = ("perishable", "convention", "safety")


class _PassingState(NamedTuple):
    words: str  # as written: "for now"
    phrase: str


def judge(
    sentence: Sentence, orders: list[Order], neighbours: Sequence[Sentence] = (), lead_in: Sentence | None = None
) -> Absolute:
    """The worst of a sentence's orders. Its neighbours and its lead-in may give the reason for them."""
    # "If you find that it is broken, ..." supposes a state, and reports none.
    reasons = [sentence, *(other for other in neighbours if not other.has("conditions.clauses"))]
    if lead_in:
        reasons.append(lead_in)
    state = _passing_state(reasons)
    absolutes = [_judge_order(sentence, order, state) for order in orders]
    if any(absolute.kind == "safety" for absolute in absolutes):
        # In "Never log tokens, not even in tests" the second order only echoes the first.
        pairs = zip(absolutes, orders, strict=True)
        absolutes = [absolute for absolute, order in pairs if absolute.kind != "convention" or order.stands_alone]
    return _worst(absolutes)


def _worst(absolutes: list[Absolute]) -> Absolute:
    """The one of the worst kind. A convention gets the unknown names of all, since any may yet make it perishable."""
    worst = min(absolutes, key=lambda absolute: _WORST_FIRST.index(absolute.kind))
    if worst.kind != "convention":
        return worst._replace(names=())
    names = dict.fromkeys(name for absolute in absolutes for name in absolute.names)
    return worst._replace(names=tuple(names))


def _judge_order(sentence: Sentence, order: Order, state: _PassingState | None) -> Absolute:
    scope = scope_of(sentence, order)
    choice = find_choice(sentence, order, scope)
    danger = _sign_of_danger(sentence, scope)
    if danger and choice.position is None:
        # "Never store plain passwords; use bcrypt" holds whatever becomes of bcrypt.
        choice = TechnologyChoice(order.bans, names=choice.names)

    kind: Kind
    passing_state = ""
    if choice.technology:
        kind, ground = "perishable", choice.phrase
    elif danger:
        kind, ground = "safety", danger
    elif state:
        kind, ground, passing_state = "perishable", state.phrase, state.words
    else:
        kind, ground = "convention", ""
    return Absolute(
        kind,
        span=_underline(sentence, order, scope, choice.position),
        sentence=" ".join(sentence.text.split()),
        bans=choice.bans,
        technology=choice.technology,
        passing_state=passing_state,
        names=choice.names,
        phrase=f"{order.phrase}\n{ground}".strip(),
    )


def _passing_state(sentences: list[Sentence]) -> _PassingState | None:
    """The first words in these sentences that tell of a state that will pass."""
    for sentence in sentences:
        for start, end, phrase in sentence.find("kinds.passing_states"):
            if not sentence.covers("kinds.lookalikes", start):
                return _PassingState(sentence.written(start, end), phrase)
    return None


def _sign_of_danger(sentence: Sentence, scope: range) -> str:
    """The phrase, or the command or file name, that makes these words a matter of safety, if any."""
    if matches := sentence.find("kinds.safety", scope):
        return matches[0].phrase
    text = sentence.written(scope.start, scope.stop).lower()
    dangers = [danger for danger in technology_names().dangers if danger in text]
    return f"technologies dangers: {min(dangers)}" if dangers else ""


def _underline(sentence: Sentence, order: Order, scope: range, technology: int | None) -> Span:
    """The words from the absolute ones through their object. `technology` is the position of that object's name."""
    start = order.start + 1 if sentence.at(order.start) in MARKS else order.start
    end = _end_of_object(sentence, order, scope, technology)
    while end > start + 1 and sentence.at(end - 1) in MARKS:
        end -= 1
    stop = max(end, start + 1)
    span = sentence.span(start, stop)

    # The object comes first in "Use X, not Y" and in "Tabs are forbidden".
    name_start = start if technology is None else technology
    if order.form == "contrasts":
        wider = sentence.span(min(scope.start, name_start), stop)
    elif order.end >= end or name_start < start:
        wider = sentence.span(min(sentence.clause(order.start).start, name_start), stop)
    else:
        return span
    # A finding stays on the line of its absolute words.
    return wider if wider.line == span.line else span


def _end_of_object(sentence: Sentence, order: Order, scope: range, technology: int | None) -> int:
    """The end of the clause after the absolute words, or after their colon, and no earlier than the technology."""
    name_end = 0 if technology is None else technology + 1
    clause = sentence.clause(min(order.end, scope.stop - 1))
    end = max(clause.stop, order.end, name_end)
    if sentence.at(end) == ":" and end < scope.stop:
        return max(sentence.clause(end + 1).stop, name_end)
    return end
