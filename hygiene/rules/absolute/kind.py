"""Whether an order is perishable, a convention or a safety rule, and which words to underline."""

from hygiene.documents.span import Span
from hygiene.languages.technologies import technology_names
from hygiene.languages.words import MARKS
from hygiene.rules.absolute.orders import Order, reach
from hygiene.rules.absolute.sentences import Sentence
from hygiene.rules.absolute.technologies import Choice, find_choice
from hygiene.rules.model import Absolute, Kind

_WORST_FIRST = ("perishable", "convention", "safety")


def judge(sentence: Sentence, orders: list[Order], context: list[Sentence], lead_in: Sentence | None) -> Absolute:
    """The worst of a sentence's orders. `context` holds the sentences that may give its reason."""
    # "If you find that it is broken, ..." supposes a state, and reports none.
    reasons = [other for other in context if not other.find("conditions.clauses")]
    state = _passing_state([sentence, *reasons, *([lead_in] if lead_in else [])])
    verdicts = [_judge(sentence, order, state) for order in orders]
    if any(verdict.kind == "safety" for verdict in verdicts):
        # In "Never log tokens, not even in tests" the second order only echoes the first.
        pairs = zip(verdicts, orders, strict=True)
        verdicts = [verdict for verdict, order in pairs if verdict.kind != "convention" or not _echoes(order)]
    worst = min(verdicts, key=lambda verdict: _WORST_FIRST.index(verdict.kind))
    names = dict.fromkeys(name for verdict in verdicts for name in verdict.names)
    return worst._replace(names=tuple(names) if worst.kind == "convention" else ())


def _echoes(order: Order) -> bool:
    return order.form not in ("bans", "demands")


def _judge(sentence: Sentence, order: Order, state: str) -> Absolute:
    own = reach(sentence, order)
    choice = find_choice(sentence, order, own)
    unsafe = sentence.find("kinds.safety", own) or _holds_danger(sentence, own)
    if unsafe and choice.position < 0:
        # "Never store plain passwords; use bcrypt" holds whatever becomes of bcrypt.
        choice = Choice(order.bans, names=choice.names)
    kind: Kind = "perishable" if choice.technology or (state and not unsafe) else "safety" if unsafe else "convention"
    return Absolute(
        kind,
        _underline(sentence, order, own, choice.position),
        " ".join(sentence.text.split()),
        choice.bans,
        choice.technology,
        state if kind == "perishable" and not choice.technology else "",
        choice.names,
    )


def _passing_state(sentences: list[Sentence]) -> str:
    for sentence in sentences:
        for start, end, _ in sentence.find("kinds.passing_states"):
            if not sentence.covers("kinds.lookalikes", start):
                return sentence.written(start, end)
    return ""


def _holds_danger(sentence: Sentence, own: range) -> bool:
    """Commands and file names read the same in every language."""
    text = sentence.written(own.start, own.stop).lower()
    return any(danger in text for danger in technology_names().dangers)


def _underline(sentence: Sentence, order: Order, own: range, technology: int) -> Span:
    """From the absolute words through their object, which may come before them."""
    words, block = sentence.words, sentence.block
    start = order.start + (words[order.start] in MARKS)
    end = max(sentence.clause(min(order.end, own.stop - 1)).stop, order.end, technology + 1)
    if words[end : end + 1] == [":"] and end < own.stop:
        end = max(sentence.clause(end + 1).stop, technology + 1)
    while end > start + 1 and words[end - 1] in MARKS:
        end -= 1
    span = block.span(*sentence.extent(start, max(end, start + 1)))
    if order.form == "contrasts" or order.end >= end or 0 <= technology < start:
        first = own.start if order.form == "contrasts" else sentence.clause(order.start).start
        wider = block.span(*sentence.extent(min(first, start if technology < 0 else technology), max(end, start + 1)))
        if wider.line == span.line:
            return wider
    return span
