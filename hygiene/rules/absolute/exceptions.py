"""Whether an order says when it does not apply, or stops applying: "unless ...", "if ...", "until ..."."""

from hygiene.languages.words import MARKS
from hygiene.rules.absolute.orders import Order, scope_of
from hygiene.rules.absolute.sentences import Sentence

_MOST_SENTENCES = 6  # that are searched for one order's condition


def is_limited(order: Order, sentences: list[Sentence], index: int) -> bool:
    """Whether this order, in the block's sentence of this index, has a condition anywhere in the block."""
    sentence = sentences[index]
    if _is_limited_in_sentence(sentence, order) or _has_afterthought(sentence, order.end):
        return True
    if any(map(_has_afterthought, sentences[index + 1 : index + _MOST_SENTENCES])):
        return True
    if sentence.block.kind == "row":
        other_cells = [other for other in sentences[:_MOST_SENTENCES] if other.column != sentence.column]
        return any(_positions(cell, "exceptions") or _opens_with_condition(cell) for cell in other_cells)
    # "If the build is red, stop. Do not push." is one rule.
    return index == 1 and _opens_with_condition(sentences[0])


def limits_items(lead_in: Sentence) -> bool:
    """Whether a lead-in states a condition, which then holds for its whole list."""
    return any(_positions(lead_in, name) for name in ("exceptions", "clauses", "exceptions_to_bans"))


def limits_parent(sub_item: list[Sentence]) -> bool:
    """Whether a sub-item opens with an exception to the item above it."""
    return bool(sub_item) and _has_afterthought(sub_item[0])


def _positions(sentence: Sentence, name: str) -> list[int]:
    """Where the phrases of one key under [conditions] start, but for those that only look like conditions."""
    starts = (match.start for match in sentence.find(f"conditions.{name}"))
    return [start for start in starts if not sentence.covers("conditions.lookalikes", start)]


def _is_limited_in_sentence(sentence: Sentence, order: Order) -> bool:
    clauses = _positions(sentence, "clauses")
    exceptions = _positions(sentence, "exceptions")
    if order.bans:
        exceptions += _positions(sentence, "exceptions_to_bans")
    if not exceptions and not clauses:
        return False
    scope = scope_of(sentence, order)
    if any(start in scope and not _is_in_aside(sentence, start, order) for start in clauses):
        return True
    if any(start < order.start and _holds_for_what_follows(sentence, start) for start in exceptions + clauses):
        return True
    return any(_excepts(sentence, start, order, scope) for start in exceptions)


def _excepts(sentence: Sentence, position: int, order: Order, scope: range) -> bool:
    """Whether the exception that starts here is one to this order."""
    part = sentence.part(order.start)
    if _is_bold_title(sentence, part):
        return position >= scope.start
    if position in scope:
        return True
    # "Do not add X, and do not change Y, unless asked" excepts both.
    return scope.stop <= position < part.stop and sentence.at(position - 1) in MARKS


def _has_afterthought(sentence: Sentence, start: int = 0) -> bool:
    """Whether the words from here on limit a rule stated before them: "The one exception is ..."."""
    return any(position >= start for position in _positions(sentence, "afterthoughts"))


def _is_bold_title(sentence: Sentence, part: range) -> bool:
    """Whether this part is a bold title, which only sums up the rule that follows its colon or dash."""
    return part.start == 0 and sentence.at(part.stop) in (":", "—") and sentence.block.text.startswith("**")


def _is_in_aside(sentence: Sentence, position: int, order: Order) -> bool:
    """Whether the "when" here is deep inside brackets, and so belongs to the remark that they hold."""
    if sentence.phrasebook.conditions_first:
        return False
    between = sentence.words[order.start : position]
    return between.count("(") > between.count(")") and between[-1] != "("


def _holds_for_what_follows(sentence: Sentence, position: int) -> bool:
    """Whether the condition here has a clause of its own, and so sets the scene for the rest of the sentence."""
    clause = sentence.clause(position)
    if sentence.phrasebook.conditions_first:
        return _is_in_first_clause(sentence, position) and not sentence.has("orders.turns", range(clause.stop + 2))
    return position == clause.start and sentence.at(position - 1) not in ("(", ")")


def _is_in_first_clause(sentence: Sentence, position: int) -> bool:
    """Whether the word is in the first clause of its part of the sentence."""
    return sentence.clause(position).start == sentence.part(position).start


def _opens_with_condition(sentence: Sentence) -> bool:
    """Whether the sentence, or a part of it, opens with an "if" clause."""
    return any(
        _holds_for_what_follows(sentence, position) and _is_in_first_clause(sentence, position)
        for position in _positions(sentence, "clauses")
    )
