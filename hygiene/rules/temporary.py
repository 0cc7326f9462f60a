"""Finds the statements that call themselves temporary, or name their own end, whether or not they give an order."""

import re
from collections.abc import Iterator

from hygiene.documents.blocks import Block
from hygiene.languages.phrasebook import PhraseMatch
from hygiene.rules.absolute.prose import Prose
from hygiene.rules.absolute.sentences import Sentence
from hygiene.rules.absolute.states import stated
from hygiene.rules.absolute.versions import held_version
from hygiene.rules.issues import linked_issue
from hygiene.rules.model import Temporary
from hygiene.terminal import one_line

_KEYS = ("temporary.ends", "temporary.states", "temporary.signs")  # the most telling first
_TITLES = ("temporary.titles",)
_LONGEST_TITLE = 6  # words; twice as many characters where words are not spaced
_SHORTEST_STATEMENT = 8  # characters
_WORDS_AROUND = 4
_CHARACTERS_AROUND = 12
_PLACEHOLDER = re.compile(r"(?<![\w$])(?:\[[^\]]{3,}\](?![(\[])|\{[^}]+\})")


def find_temporary(prose: Prose) -> Iterator[tuple[Block, Temporary]]:
    """Each block that is meant to end, in the document's order."""
    lead_ins = {block.lead_in for block in prose.document.blocks}
    for block in prose.document.blocks:
        is_table_header = block.kind == "row" and block.header is None
        if block.kind == "heading" or is_table_header or len(block.text) < _SHORTEST_STATEMENT:
            continue
        if block in lead_ins and _title_words(block, prose):
            continue  # its items are the statements
        temporary = _by_its_own_words(block, prose) or _by_its_title(block, prose)
        if temporary:
            yield block, temporary


def _by_its_own_words(block: Block, prose: Prose) -> Temporary | None:
    if not prose.may_hold(block, _KEYS):
        return None
    sentences = [sentence for sentence in prose.sentences(block) if not _is_template(sentence)]
    for key in _KEYS:
        for sentence in sentences:
            match = stated(sentence, key)
            if match and not _is_step_of_a_task(sentence, key):
                return _statement(sentence, match, sentences)
    return None


def _is_step_of_a_task(sentence: Sentence, key: str) -> bool:
    """Whether its "until" or "once" comes true in the course of the agent's own work: "Retry until it is fixed"."""
    return key == "temporary.ends" and sentence.has("temporary.waits")


def _statement(sentence: Sentence, match: PhraseMatch, block: list[Sentence]) -> Temporary:
    start, end = _telling_words(sentence, match)
    held = next(filter(None, map(held_version, [sentence, *block])), None)
    return Temporary(
        sentence.span(start, end),
        words=one_line(sentence.written(start, end)),
        sentence=one_line(sentence.text),
        issue=linked_issue(sentence.block),
        release=held.release if held else None,
        phrase=match.phrase,
    )


def _telling_words(sentence: Sentence, match: PhraseMatch) -> tuple[int, int]:
    """Where the phrase starts and ends, with enough of its clause to make sense: "is not supported yet"."""
    reach = _WORDS_AROUND if sentence.phrasebook.spaced else _CHARACTERS_AROUND
    clause = sentence.clause(match.start)
    return max(clause.start, match.start - reach), max(match.end, min(clause.stop, match.end + reach))


def _by_its_title(block: Block, prose: Prose) -> Temporary | None:
    """The statement that an item is when its list is called "Known issues" or "Temporary rules"."""
    if block.kind != "item" or block.lead_in is None:
        return None
    title = _title_words(block.lead_in, prose)
    sentences = prose.sentences(block) if title else []
    if not title or not sentences or _is_template(sentences[0]) or _is_done(block):
        return None
    words, phrase = title
    first = sentences[0]
    whole = PhraseMatch(0, len(first.words), phrase)
    return _statement(first, whole, sentences)._replace(words=words)


def _title_words(block: Block, prose: Prose) -> tuple[str, str] | None:
    """The words and the phrase that make this block the title of a list of temporary things."""
    if not prose.may_hold(block, _TITLES):
        return None
    sentences = prose.sentences(block)
    if len(sentences) != 1:
        return None
    (title,) = sentences
    longest = _LONGEST_TITLE if title.phrasebook.spaced else 2 * _LONGEST_TITLE
    match = stated(title, "temporary.titles") if len(title.words) <= longest else None
    return (title.written(match.start, match.end), match.phrase) if match else None


def _is_template(sentence: Sentence) -> bool:
    """Whether it has a gap for the agent to fill in, such as [feature], and so reports nothing."""
    text = re.sub(r"`[^`]*`", "", sentence.text)
    return bool(_PLACEHOLDER.search(text))


def _is_done(item: Block) -> bool:
    return item.text.startswith(("[x]", "[X]", "✅", "~~"))
