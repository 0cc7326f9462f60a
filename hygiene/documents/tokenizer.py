"""markdown-it's block parser, with plugins that set limits and that suit files written for agents, not for browsers.

A block rule is given a line and says whether its kind of block starts there. If it is called `silent`, it is only
being asked whether that block would end the one before, and must add no token.
"""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from hygiene.errors import Unreadable

MAX_TOKENS = 100_000
MAX_NESTING = 20
# Real files need about three calls a line; some runs of blockquotes need thousands.
CALLS_PER_LINE = 40
MAX_CALLS = 250_000

_CODE_INDENT = 4
_INTERRUPTS = ["paragraph", "blockquote"]
_CODE_TAGS = ("pre", "script", "style")
_TAGS_ALONE = re.compile(r"(?:</?[^\W\d][\w.-]*(?:\s[^<>]*)?/?>\s*)+")
_TAG_NAME = re.compile(r"<(/?)([\w.-]+)")
_CLOSING_TAG = re.compile(r"</([\w.-]+)>")
_LIST_MARKER = re.compile(r"(?:[-*+]|[0-9]{1,9}[.)])(?:[ \t]|$)")
# Not "- name: build", which is YAML.
_PROSE_ITEM = re.compile(r"([-*+]|\d{1,3}[.)])\s+(?![a-z_-]+:(\s|$))\S")
_SENTENCE = re.compile(r"[*_]{0,2}[A-Z][A-Za-z']*[*_:,]{0,3} [^{};=]*[.!][*_]{0,2}")
_TABLE_RULE = re.compile(r"(?=.*\|)\|?\s*:?-+:?\s*(\|\s*:?-+:?\s*)*\|?")


class _Progress:
    """What our rules know of the text that is being parsed."""

    def __init__(self, text: str) -> None:
        self.calls_left = min(CALLS_PER_LINE * (text.count("\n") + 25), MAX_CALLS)
        self.closed_tags = set(_CLOSING_TAG.findall(text))
        self.last_comment_end = text.rfind("-->")
        self.open_wrappers = 0


def tokenize(text: str) -> list[Token]:
    """The block tokens of a text, whose inline markup is left unread. Raises Unreadable past a limit."""
    return _parser().parse(text, {"progress": _Progress(text)})


@cache
def _parser() -> MarkdownIt:
    # The preset's own nesting limit drops the rest of the file in silence, so ours must be met first.
    parser = MarkdownIt("commonmark", {"maxNesting": 10 * MAX_NESTING})
    # Line ends are already plain, and inline.py reads inside a block. Links' targets stay in sight as paragraphs.
    parser.disable(["normalize", "inline", "text_join", "reference"])
    return parser.use(_indentation_plugin).use(_html_plugin).use(_table_plugin).use(_limits_plugin)


def _limits_plugin(parser: MarkdownIt) -> None:
    """Refuse a file that would take too long to read."""
    first_rule = parser.block.ruler.get_all_rules()[0]
    parser.block.ruler.before(first_rule, "limits", _limits, {"alt": _INTERRUPTS})


def _indentation_plugin(parser: MarkdownIt) -> None:
    """Read indented lists and sentences as prose, where CommonMark sees code."""
    parser.disable("code")
    parser.block.ruler.after("code", "indented_code", _indented_code)
    parser.block.ruler.after("list", "indented_item", _indented_item, {"alt": _INTERRUPTS})


def _html_plugin(parser: MarkdownIt) -> None:
    """Go on reading Markdown after a comment or a tag, where CommonMark sees HTML up to the next blank line."""
    parser.disable("html_block")
    parser.block.ruler.after("html_block", "comment", _comment, {"alt": _INTERRUPTS})
    parser.block.ruler.after("comment", "tags", _tags, {"alt": _INTERRUPTS})


def _table_plugin(parser: MarkdownIt) -> None:
    """Read a table by whole rows. markdown-it's own rule would split a cell at a | in a code span."""
    parser.block.ruler.before("lheading", "table_rows", _table_rows, {"alt": _INTERRUPTS})


def _limits(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Start no block, but count the call and raise Unreadable past a limit."""
    _check_limits(state, line)
    return False


def _check_limits(state: StateBlock, line: int) -> None:
    progress = _progress(state)
    progress.calls_left -= 1
    if progress.calls_left < 0:
        raise Unreadable("too long or too tangled to read in good time; split the file", line + 1)
    # A list takes two levels, itself and its item.
    if state.level > 2 * MAX_NESTING:
        raise Unreadable(f"lists or blockquotes nested more than {MAX_NESTING} deep", line + 1)
    if len(state.tokens) > MAX_TOKENS:
        raise Unreadable(f"more than {MAX_TOKENS:,} Markdown tokens; split the file", line + 1)


def _indented_code(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Read lines that four spaces indent as code, unless they are plainly prose."""
    if not _is_indented(state, line) or _is_indented_prose(state, line):
        return False
    after = line + 1
    while after < end and (state.isEmpty(after) or _is_indented(state, after)):
        after += 1
    _push(state, "code_block", line, after, state.getLines(line, after, state.blkIndent + _CODE_INDENT, False))
    return True


def _is_indented(state: StateBlock, line: int) -> bool:
    return state.sCount[line] - state.blkIndent >= _CODE_INDENT


def _is_indented_prose(state: StateBlock, line: int) -> bool:
    if _progress(state).open_wrappers:
        return True
    text = _text(state, line)
    if _PROSE_ITEM.match(text) or text.startswith(("```", "~~~", "<!-- hygiene")):
        return True
    filled_above = (_text(state, above) for above in reversed(range(line)) if not state.isEmpty(above))
    text_above = next(filled_above, "")
    if not text_above and text.startswith("# "):
        return True  # the whole file is indented
    return bool(_SENTENCE.fullmatch(text)) and not text_above.endswith(":")


def _indented_item(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """End an item at the next one of a list that four spaces indent. CommonMark takes that for more of the first."""
    if not silent or state.listIndent < 0:
        return False
    is_beside_item = state.listIndent + _CODE_INDENT <= state.sCount[line] < state.blkIndent
    return is_beside_item and bool(_LIST_MARKER.match(_text(state, line)))


def _comment(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Read a comment up to its closing marker, and nothing that follows it."""
    start = _start(state, line)
    if not state.src.startswith("<!--", start):
        return False
    text_start = start + len("<!--")
    if _progress(state).last_comment_end < text_start:
        if not silent:
            _push(state, "unclosed_comment", line, line + 1)
        return True
    text_end = state.src.index("-->", text_start)
    if state.src[text_end + len("-->") : state.eMarks[line]].strip():
        return False  # words follow on the line, so their paragraph holds the comment
    if not silent:
        last = line + state.src.count("\n", start, text_end)
        _push(state, "comment", line, last + 1, state.src[text_start:text_end])
    return True


def _tags(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Read a line of tags alone, such as <rules>, as wrapping Markdown; or as opening code, if it is <pre>."""
    text = _text(state, line)
    if not _TAGS_ALONE.fullmatch(text):
        return False
    if silent:
        return True
    progress = _progress(state)
    tags = _TAG_NAME.findall(text)
    first_closes, first_name = tags[0]
    if not first_closes and first_name in _CODE_TAGS and first_name in progress.closed_tags:
        closers = (below for below in range(line, end) if f"</{first_name}>" in _text(state, below))
        after = next(closers, line) + 1
        _push(state, "code_block", line, after, state.getLines(line, after, 0, False))
        return True
    # A tag that the file never closes, such as <br>, wraps nothing.
    steps = [-1 if closes else 1 for closes, name in tags if name in progress.closed_tags]
    progress.open_wrappers = max(0, progress.open_wrappers + sum(steps))
    token = _push(state, "tags", line, line + 1, text)
    token.meta["wraps"] = bool(steps)
    return True


def _table_rows(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Read a table as one token for each row."""
    if "|" not in _text(state, line) or not _is_row(state, line + 1, end):
        return False
    if not _TABLE_RULE.fullmatch(_text(state, line + 1)):
        return False
    if silent:
        return True
    _push(state, "table_open", line, line + 1)
    _push(state, "row", line, line + 2, _text(state, line))
    while _is_row(state, state.line, end):
        _check_limits(state, state.line)
        _push(state, "row", state.line, state.line + 1, _text(state, state.line))
    return True


def _is_row(state: StateBlock, line: int, end: int) -> bool:
    return line < end and state.sCount[line] >= state.blkIndent and "|" in _text(state, line)


def _progress(state: StateBlock) -> _Progress:
    progress: _Progress = state.env["progress"]
    return progress


def _start(state: StateBlock, line: int) -> int:
    """Where a line's text starts in the source, past its indentation and the markers of its containers."""
    return state.bMarks[line] + state.tShift[line]


def _text(state: StateBlock, line: int) -> str:
    return state.src[_start(state, line) : state.eMarks[line]].rstrip()


def _push(state: StateBlock, kind: str, line: int, after: int, content: str = "") -> Token:
    """Add a token for the lines up to `after`, and go on from there."""
    token = state.push(kind, "", 0)
    token.map = [line, after]
    token.content = content
    state.line = after
    return token
