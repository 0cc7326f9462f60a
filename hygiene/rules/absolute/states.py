"""Whether a sentence reports a state of affairs, rather than supposing it, quoting it or telling of it as history."""

from hygiene.languages.phrasebook import PhraseMatch
from hygiene.rules.absolute.sentences import Sentence


def stated(sentence: Sentence, key: str) -> PhraseMatch | None:
    """The first phrase under this key that the sentence states as a fact of today."""
    if sentence.is_question:
        return None
    return next((match for match in sentence.find(key) if _is_stated(sentence, match.start)), None)


def _is_stated(sentence: Sentence, position: int) -> bool:
    if sentence.covers("temporary.lookalikes", position) or sentence.has("orders.reports", range(position)):
        return False
    if sentence.has("temporary.suppositions", _governing_words(sentence, position)):
        return False
    # "If it fails, skip it for now" is a step of a task.
    return not sentence.has("temporary.scenes", range(position))


def _governing_words(sentence: Sentence, position: int) -> range:
    """The words of this one's clause that can make it a supposition: those before it or, in some languages, all."""
    clause = sentence.clause(position)
    return clause if sentence.phrasebook.conditions_first else range(clause.start, position)
