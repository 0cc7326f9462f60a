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

_KEYS = ("temporary.ends", "temporary.states", "temporary.signs", "temporary.presents")  # the most telling first
_TITLES = ("temporary.titles",)
_LONGEST_TITLE = 6  # words
_SHORTEST_STATEMENT = 8  # characters
_WORDS_AROUND = 4
_CHARACTERS_AROUND = 12
_PLACEHOLDER = re.compile(r"(?<![\w$])(?:\[[^\]]{3,}\](?![(\[])|\{[^}]+\})")


def find_temporary(prose: Prose) -> Iterator[tuple[Block, Temporary]]:
    """Each block that is meant to end, in the document's order."""
    blocks = prose.document.blocks
    lead_ins = {block.lead_in for block in blocks}
    for previous, block in zip([None, *blocks], blocks, strict=False):
        is_table_header = block.kind == "row" and block.header is None
        if block.kind == "heading" or is_table_header or len(block.text) < _SHORTEST_STATEMENT:
            continue
        if block in lead_ins and _title_words(block, prose):
            continue  # its items are the statements
        temporary = _by_its_own_words(block, prose) or _by_its_title(block, _title_of(block, previous), prose)
        if temporary:
            yield block, temporary


def _by_its_own_words(block: Block, prose: Prose) -> Temporary | None:
    if not prose.may_hold(block, _KEYS):
        return None
    sentences = [sentence for sentence in prose.sentences(block) if not _is_template(sentence)]
    for key in _KEYS:
        for sentence in sentences:
            match = stated(sentence, key)
            if match and _is_borne_out(sentence, key):
                return _statement(sentence, match, sentences)
    return None


def _is_borne_out(sentence: Sentence, key: str) -> bool:
    """Whether the rest of the sentence agrees that a phrase under this key tells of something temporary."""
    if key == "temporary.ends":
        # "Retry until it is fixed" ends within the agent's own task.
        return not sentence.has("temporary.waits")
    if key == "temporary.presents":
        return stated(sentence, "temporary.changes") is not None
    return True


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


def _by_its_title(block: Block, title_block: Block | None, prose: Prose) -> Temporary | None:
    """The statement that a block is under a title such as "Known issues" or "Temporary rules"."""
    title = _title_words(title_block, prose) if title_block else None
    if title is None or _is_done(block):
        return None
    sentences = prose.sentences(block)
    if not sentences or _is_template(sentences[0]):
        return None
    words, phrase = title
    first = sentences[0]
    return _statement(first, PhraseMatch(0, len(first.words), phrase), sentences)._replace(words=words)


def _title_of(block: Block, previous: Block | None) -> Block | None:
    """The block that may name what this one is an entry of: a list's lead-in, or the heading over its subheading."""
    if block.kind == "item":
        return block.lead_in
    if block.heading is not None and previous is block.heading:
        return block.heading.heading
    return None


def _title_words(block: Block, prose: Prose) -> tuple[str, str] | None:
    """The words and the phrase that make this block the title of a list of temporary things."""
    if not prose.may_hold(block, _TITLES):
        return None
    sentences = prose.sentences(block)
    if len(sentences) != 1:
        return None
    (title,) = sentences
    match = stated(title, "temporary.titles") if title.length <= _LONGEST_TITLE else None
    return (one_line(title.text).rstrip(":："), match.phrase) if match else None


def _is_template(sentence: Sentence) -> bool:
    """Whether it has a gap for the agent to fill in, such as [feature], and so reports nothing."""
    text = re.sub(r"`[^`]*`", "", sentence.text)
    return bool(_PLACEHOLDER.search(text))


def _is_done(item: Block) -> bool:
    return item.text.startswith(("[x]", "[X]", "✅", "~~"))
