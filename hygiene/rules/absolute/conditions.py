"""Whether an order says when it does not apply, or stops applying."""

from hygiene.languages.phrasebook import PhraseMatch
from hygiene.languages.words import MARKS
from hygiene.rules.absolute.orders import Order, reach
from hygiene.rules.absolute.sentences import Sentence

_AFTERTHOUGHT_REACH = 6  # sentences


def is_limited(order: Order, sentences: list[Sentence], index: int) -> bool:
    """Whether this order, in the block's sentence of this index, has a condition anywhere in the block."""
    sentence = sentences[index]
    if _limited_in_sentence(sentence, order) or _has_afterthought(sentence, order.end):
        return True
    if any(map(_has_afterthought, sentences[index + 1 : index + _AFTERTHOUGHT_REACH])):
        return True
    if sentence.block.kind == "row":
        return any(_is_condition(other) for other in sentences[:_AFTERTHOUGHT_REACH] if other.cell != sentence.cell)
    return index == 1 and _opens_with_condition(sentences[0])


def limits_items(lead_in: Sentence) -> bool:
    return any(_find(lead_in, name) for name in ("exceptions", "clauses", "exceptions_to_bans"))


def limits_parent(sub_item: list[Sentence]) -> bool:
    return any(map(_has_afterthought, sub_item[:1]))


def _limited_in_sentence(sentence: Sentence, order: Order) -> bool:
    exceptions = _find(sentence, "exceptions") + (_find(sentence, "exceptions_to_bans") if order.bans else [])
    clauses = _find(sentence, "clauses")
    if not exceptions and not clauses:
        return False
    own = reach(sentence, order)
    if any(hit.start in own and not _in_aside(sentence, hit, order) for hit in clauses):
        return True
    if any(hit.start < order.start and _sets_scene(sentence, hit) for hit in exceptions + clauses):
        return True
    part = sentence.part(order.start)
    if _is_title(sentence, part):
        return any(hit.start >= own.start for hit in exceptions)
    # "Do not add X, and do not change Y, unless asked" excepts both.
    rest = range(own.stop, part.stop)
    return any(hit.start in own or (hit.start in rest and sentence.words[hit.start - 1] in MARKS) for hit in exceptions)


def _find(sentence: Sentence, name: str) -> list[PhraseMatch]:
    hits = sentence.find(f"conditions.{name}")
    return [hit for hit in hits if not sentence.covers("conditions.lookalikes", hit.start)]


def _has_afterthought(sentence: Sentence, start: int = 0) -> bool:
    """Whether the words from here on limit a rule stated before them: "The one exception is ..."."""
    return any(hit.start >= start for hit in _find(sentence, "afterthoughts"))


def _is_title(sentence: Sentence, part: range) -> bool:
    """A bold title only sums up the rule that follows its colon or dash."""
    mark = sentence.words[part.stop : part.stop + 1]
    return part.start == 0 and mark in ([":"], ["—"]) and sentence.block.text.startswith("**")


def _in_aside(sentence: Sentence, hit: PhraseMatch, order: Order) -> bool:
    """A "when" deep inside brackets belongs to the remark that they hold."""
    between = sentence.words[order.start : hit.start]
    return not sentence.language.conditions_first and between.count("(") > between.count(")") and between[-1] != "("


def _sets_scene(sentence: Sentence, hit: PhraseMatch) -> bool:
    """A condition that opens a clause of its own holds for all that follows."""
    clause = sentence.clause(hit.start)
    if sentence.language.conditions_first:
        return clause.start == sentence.part(hit.start).start and not sentence.find(
            "orders.turns", range(clause.stop + 2)
        )
    return hit.start == clause.start and sentence.words[hit.start - 1 : hit.start] not in (["("], [")"])


def _opens_with_condition(sentence: Sentence) -> bool:
    """It then holds for the next sentence too: "If the build is red, stop. Do not push." is one rule."""
    return any(
        _sets_scene(sentence, hit) and sentence.clause(hit.start).start == sentence.part(hit.start).start
        for hit in _find(sentence, "clauses")
    )


def _is_condition(cell: Sentence) -> bool:
    return bool(_find(cell, "exceptions")) or _opens_with_condition(cell)
