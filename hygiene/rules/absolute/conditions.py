"""Whether an order says when it does not apply, or stops applying."""

from hygiene.rules.absolute.orders import Order, reach
from hygiene.rules.absolute.phrases import Hit
from hygiene.rules.absolute.sentences import Sentence
from hygiene.rules.absolute.words import MARKS


def is_conditional(sentence: Sentence, order: Order) -> bool:
    """By the words of its own sentence."""
    exceptions = _find(sentence, "exceptions") + (_find(sentence, "exceptions_to_bans") if order.bans else [])
    clauses = _find(sentence, "clauses")
    if not exceptions and not clauses:
        return False
    own = reach(sentence, order)
    if any(hit.start in own and not _in_aside(sentence, hit, order) for hit in clauses):
        return True
    # "Do not add X, and do not change Y, unless asked" excepts both.
    rest = range(own.stop, sentence.part(order.start).stop)
    if any(hit.start in own or (hit.start in rest and sentence.words[hit.start - 1] in MARKS) for hit in exceptions):
        return True
    return any(hit.start < order.start and _sets_scene(sentence, hit) for hit in exceptions + clauses)


def has_condition(sentence: Sentence) -> bool:
    """Whether a lead-in limits what it introduces."""
    return bool(_find(sentence, "exceptions") or _find(sentence, "clauses"))


def has_exception(sentence: Sentence, start: int) -> bool:
    return any(hit.start >= start for hit in _find(sentence, "exceptions"))


def qualifies_earlier_rule(sentence: Sentence, start: int = 0) -> bool:
    """Whether the words from here on limit a rule stated before them: "The one exception is ..."."""
    return any(hit.start >= start for hit in _find(sentence, "afterthoughts"))


def _find(sentence: Sentence, name: str) -> list[Hit]:
    language, words = sentence.language, sentence.words
    hits = language[f"conditions.{name}"].find(words)
    return [hit for hit in hits if not language["conditions.lookalikes"].covers(words, hit.start)]


def _in_aside(sentence: Sentence, hit: Hit, order: Order) -> bool:
    """A "when" deep inside brackets belongs to the remark that they hold."""
    if sentence.language.conditions_first:
        return False
    first, last = sorted((hit.start, order.start))
    between = sentence.words[first:last]
    return between.count("(") != between.count(")") and hit.start > order.start and between[-1] != "("


def _sets_scene(sentence: Sentence, hit: Hit) -> bool:
    """A condition that opens its part of the sentence holds for all that follows."""
    if sentence.language.conditions_first:
        return sentence.clause(hit.start).start == sentence.part(hit.start).start
    return hit.start == sentence.clause(hit.start).start and sentence.words[hit.start - 1 : hit.start] != ["("]
