"""What belongs to a rule, and must go with it for a trial to be fair; and where its words remain after that.

A sweep takes as little as it can, since it must lose no other rule. A trial takes all that would still teach the rule.
"""

from collections.abc import Iterator

from hygiene.documents.blocks import Block, Code, Document
from hygiene.languages import vocabulary
from hygiene.languages.folding import fold
from hygiene.records.search_terms import subject_terms, terms_of
from hygiene.rules.absolute.prose import Prose

_LABELS = ("conditions.afterthoughts", "lead_ins.remarks", "lead_ins.captions", "orders.reports")
_WORDS_IN_LABEL = 4
_SHARE_FOR_ECHO = 0.7  # of a rule's terms


def lines_of_rule(document: Document, rule: Block, own: range) -> set[int]:
    """Return a rule's own lines, with its examples, exceptions and reasons, and a heading or lead-in left empty."""
    lines = set(own) | _introduced(document, rule)
    if rule.kind != "heading":
        lines |= _attachments(document, rule, lines)
    for opener in (rule.lead_in, rule.heading):
        if opener and _introduces_only(document, opener, lines):
            lines |= set(range(opener.line, opener.reach + 1))
    return lines


def echoes(rule_text: str, text: str) -> Iterator[int]:
    """Yield the numbers of the lines of a text that still say most of what a rule said."""
    terms = subject_terms(rule_text)
    for number, line in enumerate(text.split("\n"), 1):
        if (len(terms) > 1 and len(terms & terms_of(line)) >= _SHARE_FOR_ECHO * len(terms)) or any(
            fold(code) in fold(line) for code in _commands_in(rule_text)
        ):
            yield number


def _commands_in(markdown: str) -> list[str]:
    """Return the code spans that are long enough to be known again."""
    return [code for code in markdown.split("`")[1::2] if " " in code.strip() or len(code) > 12]


def _introduced(document: Document, block: Block) -> set[int]:
    """Return the lines of a list that a block introduces. Without its "Never use:" it would read as advice."""
    if not _ends_with_colon(block):
        return set()
    listed = [other.reach for other in document.blocks if other.lead_in is block]
    return set(range(block.line, max(listed, default=0) + 1))


def _ends_with_colon(block: Block) -> bool:
    return block.inline.text.rstrip("*_ ").endswith((":", "\uff1a"))


def _attachments(document: Document, rule: Block, taken: set[int]) -> set[int]:
    """Return the lines of all that follows a rule and is about it, up to the first thing that is not."""
    prose = Prose(document)
    lines: set[int] = set()
    end = rule.heading.reach if rule.heading else len(document.lines)
    for part in _parts_between(document, max(taken), end):
        if part.line in lines:
            continue
        if isinstance(part, Code):
            # Code after the last item of a list may be for the whole list.
            if rule.kind == "item" and not lines and _has_siblings(document, rule):
                break
            lines |= set(part.extent)
        elif _is_about(part, rule, prose):
            lines |= set(range(part.line, part.reach + 1)) | _introduced(document, part)
        else:
            break
    return lines


def _parts_between(document: Document, after: int, end: int) -> list[Block | Code]:
    parts: list[Block | Code] = [*document.blocks, *document.code]
    return sorted((part for part in parts if after < part.line <= end), key=lambda part: part.line)


def _has_siblings(document: Document, item: Block) -> bool:
    place = (item.kind, item.heading, item.lead_in)
    return any(other is not item and (other.kind, other.heading, other.lead_in) == place for other in document.blocks)


def _is_about(block: Block, rule: Block, prose: Prose) -> bool:
    """Whether a block that follows a rule opens as a remark on it, or repeats its command."""
    if block.kind == "heading" and not rule.heading:
        return False
    if vocabulary.pattern("trials.refers_back").match(fold(block.inline.text).lstrip("✅❌⚠️>( ")):
        return True
    for sentence in prose.sentences(block)[:1]:
        if any(found.start < _WORDS_IN_LABEL for key in _LABELS for found in sentence.find(key)):
            return True
    return block.kind != "heading" and any(code in block.text for code in _commands_in(rule.text))


def _introduces_only(document: Document, opener: Block, lines: set[int]) -> bool:
    """Whether all that a heading or a lead-in with a colon introduces is among some lines."""
    if opener.kind == "heading":
        under = [part.line for part in _parts_between(document, opener.last_line, opener.reach)]
    else:
        under = [block.line for block in document.blocks if block.lead_in is opener and _ends_with_colon(opener)]
    return bool(under) and lines.issuperset(under)
