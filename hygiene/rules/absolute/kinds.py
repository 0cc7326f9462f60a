"""Whether an order is perishable, a convention or a safety rule, and which words to underline."""

from collections.abc import Sequence
from typing import NamedTuple

from hygiene.documents.span import Span
from hygiene.languages.technologies import technology_names
from hygiene.languages.words import MARKS
from hygiene.rules.absolute.bare_bans import is_bare_ban
from hygiene.rules.absolute.orders import LONGEST_PLAIN_ORDER, Order, scope_of
from hygiene.rules.absolute.sentences import Sentence
from hygiene.rules.absolute.states import stated
from hygiene.rules.absolute.technologies import TechnologyChoice, find_choice
from hygiene.rules.absolute.versions import HeldVersion, held_version
from hygiene.rules.model import Absolute, Kind

_WORST_FIRST = ("perishable", "convention", "safety")
_LONGEST_REASON = 25  # words, of a sentence beside the order. A longer one has a subject of its own.
_KEYS_OF_STATES = ("temporary.states", "kinds.passing_states", "kinds.old_states")


class Surroundings(NamedTuple):
    """The sentences that may give an order's reason, or offer something in place of what it bans."""

    block: Sequence[Sentence] = ()  # all those of its block, and of the items under it
    neighbours: Sequence[Sentence] = ()  # those beside it that give no order of their own
    lead_in: Sentence | None = None


class _Ground(NamedTuple):
    """A state of affairs that an order rests on."""

    words: str  # as written: "for now"
    phrase: str
    will_pass: bool  # else it is only old or unready, which it may well stay: "legacy"


def judge(sentence: Sentence, orders: list[Order], surroundings: Surroundings | None = None) -> Absolute:
    """The worst of a sentence's orders."""
    surroundings = surroundings or Surroundings([sentence])
    state = None if _bans_a_makeshift(sentence, orders) else _state(sentence, surroundings)
    absolutes = [_judge_order(sentence, order, surroundings, state) for order in orders]
    if any(absolute.kind == "safety" for absolute in absolutes):
        # In "Never log tokens, not even in tests" the second order only echoes the first.
        pairs = zip(absolutes, orders, strict=True)
        absolutes = [absolute for absolute, order in pairs if absolute.kind != "convention" or order.stands_alone]
    return _worst(absolutes)


def _worst(absolutes: list[Absolute]) -> Absolute:
    """The one of the worst kind. A convention gets the unknown names of all, since any may yet make it perishable."""
    worst = min(absolutes, key=lambda absolute: (_WORST_FIRST.index(absolute.kind), not absolute.needs_lease))
    if worst.kind != "convention":
        return worst._replace(names=(), proper_name="")
    names = dict.fromkeys(name for absolute in absolutes for name in absolute.names)
    return worst._replace(names=tuple(names))


def _judge_order(sentence: Sentence, order: Order, surroundings: Surroundings, state: _Ground | None) -> Absolute:
    scope = scope_of(sentence, order)
    choice = find_choice(sentence, order, scope, surroundings.lead_in)
    held = _held_by(sentence, order, scope)
    if held and not choice.technology:
        choice = TechnologyChoice(order.bans, held.written, phrase=held.phrase)
    danger = _sign_of_danger(sentence, scope)
    if danger and choice.position is None:
        # "Never store plain passwords; use bcrypt" holds whatever becomes of bcrypt.
        choice = TechnologyChoice(order.bans, names=choice.names)

    kind, ground = _kind(choice, danger, state)
    named = choice.mention
    is_bare = named is not None and is_bare_ban(sentence, order, named, surroundings.block)
    return Absolute(
        kind,
        span=_underline(sentence, order, scope, choice.position),
        sentence=" ".join(sentence.text.split()),
        bans=choice.bans,
        technology=choice.technology,
        is_bare_ban=is_bare,
        names_purpose=is_bare and sentence.has("technologies.purposes", scope),
        holds_version=bool(choice.technology) and (held is not None or _bans_upgrade(sentence, order, scope)),
        passing_state=state.words if state and kind == "perishable" else "",
        will_pass=state is not None and state.will_pass and kind == "perishable",
        names=choice.names,
        proper_name=named.written if named and is_bare and choice.names and named.is_proper_name() else "",
        release=held.release if held else None,
        phrase=f"{order.phrase}\n{ground}".strip(),
    )


def _kind(choice: TechnologyChoice, danger: str, state: _Ground | None) -> tuple[Kind, str]:
    """An order's kind, and the phrase that decides it."""
    if choice.technology:
        return "perishable", choice.phrase
    if danger:
        return "safety", danger
    if state:
        return "perishable", state.phrase
    return "convention", ""


def _held_by(sentence: Sentence, order: Order, scope: range) -> HeldVersion | None:
    """The version that the order itself holds back. "Always upgrade to Node 22" and "Never pin Node 20" hold none."""
    held = held_version(sentence)
    if held is None or held.position not in scope:
        return None
    is_held = _bans_upgrade(sentence, order, scope) if order.bans else sentence.has("versions.holds", scope)
    return held if is_held else None


def _bans_upgrade(sentence: Sentence, order: Order, scope: range) -> bool:
    return order.bans and sentence.has("versions.upgrades", scope) and not sentence.has("versions.by_hand", scope)


def _bans_a_makeshift(sentence: Sentence, orders: list[Order]) -> bool:
    return any(order.bans and sentence.has("kinds.banned_states", scope_of(sentence, order)) for order in orders)


def _state(sentence: Sentence, surroundings: Surroundings) -> _Ground | None:
    """The state of affairs that the sentence, one beside it or its lead-in gives as the ground for an order."""
    # "If you find that it is broken, ..." supposes a state, and reports none.
    reasons = [sentence]
    for other in surroundings.neighbours:
        if other.length <= _LONGEST_REASON and not other.has("conditions.clauses"):
            reasons.append(other)
    if surroundings.lead_in:
        reasons.append(surroundings.lead_in)
    for key in _KEYS_OF_STATES:
        for reason in reasons:
            if match := stated(reason, key):
                will_pass = key != "kinds.old_states" and sentence.length <= LONGEST_PLAIN_ORDER
                return _Ground(reason.written(match.start, match.end), match.phrase, will_pass)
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
