"""Tells our comments from others, and finds those that were meant as leases and would be passed over in silence."""

import re

from hygiene.documents.blocks import Block, Comment, Document
from hygiene.documents.span import Span
from hygiene.leases.grammar import CONDITIONS

_NAME = r"(?:rules?[-_ ])?(?:h[yi]{1,2}g[a-zèé]{2,5})"  # with the usual slips in it
_KEYWORD = r"(?:until|review|permanent|ignore)\b"
_TERM = rf"(?:\d|(?:{'|'.join(CONDITIONS)})\s|[a-z]{{3,9}}\.? \d)"
_LEASE = rf"(?:(?:until|review)\W{{1,3}}{_TERM}|permanent\W*(?:$|reason|id=)|ignore\W{{1,3}}[a-z]+-[a-z])"
_OTHER_KEYWORD = (
    r"(?:(?:valid\W)?(?:un)?till?|expir\w+|ends?|sunset|lease|review|deadline|due|ttl|remove)"
    r"(?:\W(?:on|at|by|after))?"
)
_DAY = r"\d{4}-\d\d-\d\d"

# Other marks around our name leave no doubt, so long as a lease follows.
_OURS = re.compile(
    rf"hygiene\s*[:：]\s*|{_NAME}\s*:?\s*(?={_KEYWORD})|[@#!\[ ]*{_NAME}[-_–—:：;,.=/\] ]{{1,4}}(?={_LEASE})", re.I
)
_NEARLY_OURS = re.compile(
    rf"\b{_NAME}[\W_]{{1,4}}(?:{_LEASE}|{_OTHER_KEYWORD}\W{{1,3}}{_TERM})"
    rf"|^{_NAME}\W{{1,4}}{_DAY}$"  # no keyword
    rf"|^until:? {_DAY}(?:\W+{_NAME})?$",  # no name, or not first
    re.I,
)
_OPENER = re.compile(r"<!--[-\s]*")
# The comments of other languages, and ours after an editor has turned its hyphens into a dash.
_IN_OTHER_MARKS = re.compile(rf"(?:^|<[! ]*+[-–—]*+|/\*|//|%%|[#(\[{{])\s*\"?{_NAME}\s*:\s*{_LEASE}", re.I)
_CODE_SPAN = re.compile(r"`[^`\n]*`")
_FENCE = re.compile(r"^[ \t>]*(?:```|~~~)", re.MULTILINE)
_EXAMPLE = "<!-- hygiene: until YYYY-MM-DD -->"


def may_name_us(text: str) -> bool:
    """Return whether a text may hold our name, however it is spelt. Most do not, and need no closer look."""
    return bool(re.search(r"(?i)h[yi]{1,2}g(?!h)", text))


def directive_in(comment: str) -> str | None:
    """Return what a comment's text says to us, after our name; None if it is not ours."""
    text = comment.lstrip("- ")
    if text != comment:  # as in <!--- ... --->
        text = text.rstrip("- ")
    ours = _OURS.match(text)
    return text[ours.end() :] if ours else None


def fault_in_comment(comment: Comment, document: Document) -> str | None:
    """Return what is wrong with a comment that has swallowed what follows it, or that is nearly a lease."""
    if _was_left_open(comment, document):
        end = comment.span.end_line
        return f"this comment is left open, so it hides all up to the --> on line {end}; end it with -->"
    if directive_in(comment.text) is None and _NEARLY_OURS.search(_CODE_SPAN.sub("", comment.text)):
        return f"this comment is nearly a lease, but is not read as one; write {_EXAMPLE}"
    return None


def fault_in_words(block: Block) -> tuple[Span, str] | None:
    """Return the place of a lease that stands among a block's words instead of in a comment, and what is wrong."""
    if not may_name_us(block.text):
        return None
    inline = block.inline
    for opener in _OPENER.finditer(inline.text):
        if _OURS.match(inline.text, opener.end()) and not _is_in_code(block, opener.start()):
            # Written as \<!-- or &lt;!-- it is only text.
            offset = inline.source_offset(opener.start())
            if not block.text.startswith("<!--", offset) or block.text.endswith("\\", 0, offset):
                return None
            return block.span(opener.start(), len(inline.text)), "this comment is never closed; end it with -->"
    for match in _IN_OTHER_MARKS.finditer(inline.text):
        if not _is_in_code(block, match.start()):
            cause = f"a lease is read only from an HTML comment; write {_EXAMPLE}"
            return block.span(match.start(), len(inline.text)), cause
    return None


def _is_in_code(block: Block, offset: int) -> bool:
    return any(start <= offset < end for start, end in block.inline.code)


def _was_left_open(comment: Comment, document: Document) -> bool:
    """Return whether a comment ends only at a later comment's -->, or at an arrow in a block of code."""
    if len(_FENCE.findall(comment.text)) % 2 == 1:
        return True
    text = _CODE_SPAN.sub("", comment.text)
    opener = _OPENER.search(text)
    if not opener or text.count("`", 0, opener.start()) % 2 == 1:
        return False
    if _OURS.match(text, opener.end()):
        return True
    # Somebody who puts one comment inside another on purpose ends both.
    rest = "\n".join(document.lines[comment.span.end_line - 1 :])[comment.span.end_column - 1 :]
    return "\n" in text and "-->" not in rest.partition("<!--")[0]
