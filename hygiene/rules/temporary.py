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

# The most telling first.
_KEYS = ("temporary.ends", "temporary.states", "temporary.signs", "temporary.presents", "temporary.troubles")
# These never tell of a task's progress, as "not written yet" may.
_SURE_KEYS = ("temporary.ends", "temporary.states", "temporary.troubles")
_TITLES = ("temporary.titles",)
_LONGEST_TITLE = 8  # words and marks
_LONGEST_CHANGE = 30  # words; in a longer sentence, "still" and "planned" seldom speak of one thing
_SHORTEST_STATEMENT = 8  # bytes, so that a few Chinese characters are enough
_WORDS_AROUND = 4
_CHARACTERS_AROUND = 12
_ARROW = re.compile(r"→|⇒| [-=]> ")
_PLACEHOLDER = re.compile(r"(?<![\w$])(?:\[[^\]]{3,}\](?![(\[])|\{[^}]+\})")


def find_temporary(prose: Prose) -> Iterator[tuple[Block, Temporary]]:
    """Each block that is meant to end, in the document's order."""
    blocks = prose.document.blocks
    lead_ins = {block.lead_in for block in blocks}
    found: set[Block] = set()
    for previous, block in zip([None, *blocks], blocks, strict=False):
        if not _may_be_a_statement(block):
            continue
        if block in lead_ins and _title_words(block, prose):
            continue  # its items are the statements
        if block.kind == "item":
            titles = _titles_of_item(block, is_lead_in_temporary=block.lead_in in found)
        else:
            titles = _headings_over(block) if previous is block.heading and block not in lead_ins else []
        temporary = _by_its_own_words(block, prose) or _by_its_title(block, titles, prose)
        if temporary and not _reports_nothing(block, prose):
            found.add(block)
            yield block, temporary


def _may_be_a_statement(block: Block) -> bool:
    is_table_header = block.kind == "row" and block.header is None
    is_too_short = len(block.text.encode(errors="replace")) < _SHORTEST_STATEMENT
    return block.kind != "heading" and not is_table_header and not is_too_short


def _reports_nothing(block: Block, prose: Prose) -> bool:
    """Whether it stands where a statement would, to say that there is none: "None at present"."""
    return any(first.has("temporary.blanks") for first in prose.sentences(block)[:1])


def _by_its_own_words(block: Block, prose: Prose) -> Temporary | None:
    if not prose.may_hold(block, _KEYS):
        return None
    sentences = [sentence for sentence in prose.sentences(block) if not _is_template(sentence)]
    for key in _KEYS:
        for sentence in sentences:
            match = stated(sentence, key)
            if match and _is_borne_out(sentence, key, prose):
                may_be_a_step = key not in _SURE_KEYS or sentence.covers("temporary.moments", match.start)
                return _statement(sentence, match, sentences)._replace(may_be_a_step=may_be_a_step)
    return None


def _is_borne_out(sentence: Sentence, key: str, prose: Prose) -> bool:
    """Whether the rest of the block agrees that a phrase under this key tells of something temporary."""
    if key == "temporary.ends":
        # "Retry until it is fixed" ends within the agent's own task.
        return not sentence.has("temporary.waits") or sentence.has("temporary.outsiders")
    if key == "temporary.signs":
        return not _is_a_case(sentence, prose)
    if key == "temporary.troubles":
        # A bare number is more often where a rule came from.
        return "/" in linked_issue(sentence.block)
    if key == "temporary.presents":
        return sentence.length <= _LONGEST_CHANGE and stated(sentence, "temporary.changes") is not None
    return True


def _is_a_case(sentence: Sentence, prose: Prose) -> bool:
    """Whether it is one of the cases that the agent may meet: "No branch yet → push", or an item under "Use when:"."""
    if _ARROW.search(sentence.text):
        return True
    lead_in = sentence.block.lead_in
    if lead_in is None or not lead_in.ends_with_colon:
        return False
    return any(last.has("conditions.clauses") for last in prose.sentences(lead_in)[-1:])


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


def _by_its_title(block: Block, title_blocks: list[Block], prose: Prose) -> Temporary | None:
    """The statement that a block is under a title such as "Known issues" or "Temporary rules"."""
    title = next(filter(None, (_title_words(title_block, prose) for title_block in title_blocks)), None)
    if title is None or _is_done(block, prose):
        return None
    sentences = prose.sentences(block)
    if not sentences or _is_template(sentences[0]):
        return None
    words, phrase = title
    first = sentences[0]
    statement = _statement(first, PhraseMatch(0, len(first.words), phrase), sentences)
    return statement._replace(words=f"{words}: {statement.words}", may_be_a_step=True)


def _titles_of_item(item: Block, is_lead_in_temporary: bool) -> list[Block]:
    """The blocks that may name what an item is an entry of. The sub-items of an entry are only its details."""
    if item.lead_in is None:
        return []
    if item.parent is not None:
        return [item.lead_in] if item.lead_in.ends_with_colon else []
    return [item.lead_in, *_headings_over(item)] if is_lead_in_temporary else [item.lead_in]


def _headings_over(block: Block) -> list[Block]:
    """Its heading, and the one over that, whose entries may each have a subheading."""
    if block.heading is None:
        return []
    return [heading for heading in (block.heading, block.heading.heading) if heading is not None]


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


def _is_done(entry: Block, prose: Prose) -> bool:
    """Whether the entry, or the subheading that it stands under, is ticked off or marked as solved."""
    blocks = [entry, entry.heading] if entry.heading else [entry]
    if any(block.text.startswith(("[x]", "[X]", "✅", "~~")) for block in blocks):
        return True
    return any(first.has("temporary.solved") for block in blocks for first in prose.sentences(block)[:1])
