"""markdown-it's block parser, with limits, and with rules that suit files written for agents rather than browsers."""

import re
from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, blockquote, fence, heading, hr, lheading, list_block
from markdown_it.token import Token

from hygiene.errors import Unreadable

MAX_TOKENS = 100_000
MAX_NESTING = 20
# Real files need about three calls a line; some runs of blockquotes need thousands.
CALLS_PER_LINE = 40
MAX_CALLS = 250_000

_TAGS_ALONE = re.compile(r"(?:</?[^\W\d][\w.-]*(?:\s[^<>]*)?/?>\s*)+")
_TAG_NAME = re.compile(r"<(/?)([\w.-]+)")
_LIST_ITEM = re.compile(r"([-*+]|\d{1,3}[.)])\s+(?![a-z_-]+:(\s|$))\S")
_SENTENCE = re.compile(r"[*_]{0,2}[A-Z][A-Za-z']*[*_:,]{0,3} [^{};=]*[.!][*_]{0,2}")
_TABLE_RULE = re.compile(r"(?=.*\|)\|?\s*:?-+:?\s*(\|\s*:?-+:?\s*)*\|?")
_UNDERLINE = re.compile(r"^[ \t>]*[-=]+[ \t]*$", re.MULTILINE)


def tokenize(text: str) -> list[Token]:
    tokens: list[Token] = []
    closed = set(re.findall(r"</([\w.-]+)>", text)) if "</" in text else set()
    calls = min(CALLS_PER_LINE * (text.count("\n") + 25), MAX_CALLS)
    env = {"calls": calls, "closed": closed, "wrappers": 0, "underlines": bool(_UNDERLINE.search(text))}
    parser = _parser()
    parser.block.parse(text, parser, env | {"last_comment_end": text.rfind("-->")}, tokens)
    return tokens


@cache
def _parser() -> MarkdownIt:
    # The preset's own nesting limit drops the rest of the file in silence; _guard refuses first.
    parser = MarkdownIt("commonmark", {"maxNesting": 10 * MAX_NESTING})
    ruler = parser.block.ruler
    ruler.before("hr", "start", _start, {"alt": ["paragraph", "blockquote"]})
    ruler.at("hr", _break, {"alt": ["list"]})
    ruler.enableOnly(["start", "hr", "paragraph"])
    return parser


def _start(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Tries only the rules that the line's first character allows, which halves the time of trying them all."""
    _guard(state, line)
    if not silent and state.sCount[line] - state.blkIndent >= 4 and _indented_code(state, line, end):
        return True
    for rule in _RULES.get(_first(state, line), ()):
        if rule(state, line, end, silent):
            return True
    if line + 1 < end and _first(state, line + 1) in "|-:" and _table(state, line, end, silent):
        return True
    return not silent and state.env["underlines"] and lheading(state, line, end, silent)


def _break(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A thematic break, which ends a list though it starts like an item."""
    return _text(state, line).endswith(("-", "*", "_")) and hr(state, line, end, silent)


def _text(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()


def _first(state: StateBlock, line: int) -> str:
    start = state.bMarks[line] + state.tShift[line]
    return state.src[start : start + 1]


def _push(state: StateBlock, kind: str, line: int, after: int, content: str = "") -> Token:
    token = state.push(kind, "", 0)
    token.map, token.content = [line, after], content
    state.line = after
    return token


def _guard(state: StateBlock, line: int) -> None:
    state.env["calls"] -= 1
    if state.env["calls"] < 0:
        raise Unreadable("too long or too tangled to read in good time; split the file", line + 1)
    # A list takes two levels, itself and its item.
    if state.level > 2 * MAX_NESTING:
        raise Unreadable(f"lists or blockquotes nested more than {MAX_NESTING} deep", line + 1)
    if len(state.tokens) > MAX_TOKENS:
        raise Unreadable(f"more than {MAX_TOKENS:,} Markdown tokens; split the file", line + 1)


def _indented_code(state: StateBlock, line: int, end: int) -> bool:
    """Four spaces make code, unless they are plainly the indentation of prose."""
    if state.env["wrappers"]:
        return False
    text = _text(state, line)
    if _LIST_ITEM.match(text) or text.startswith(("```", "~~~", "<!-- hygiene")):
        return False
    above = next((_text(state, n) for n in range(line - 1, -1, -1) if not state.isEmpty(n)), "")
    if (_SENTENCE.fullmatch(text) and not above.endswith(":")) or (not above and text.startswith("# ")):
        return False
    after = line + 1
    while after < end and (state.isEmpty(after) or state.sCount[after] - state.blkIndent >= 4):
        after += 1
    _push(state, "code_block", line, after, state.getLines(line, after, state.blkIndent + 4, False))
    return True


def _list(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """CommonMark takes the second item of a list that is indented by four spaces for more of the first."""
    if not silent:
        return list_block(state, line, end, silent)
    indent, state.listIndent = state.listIndent, -1
    starts = list_block(state, line, end, silent)
    state.listIndent = indent
    return starts


def _comment(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A comment ends at its closing marker, and takes nothing that follows it."""
    start = state.bMarks[line] + state.tShift[line]
    if not state.src.startswith("<!--", start):
        return False
    if state.env["last_comment_end"] < start + 4:
        if not silent:
            _push(state, "unclosed_comment", line, line + 1)
        return True
    close = state.src.index("-->", start + 4)
    if close < state.eMarks[line] and state.src[close + 3 : state.eMarks[line]].strip():
        return False  # text follows on the line, so the paragraph holds the comment
    if not silent:
        last = line + state.src.count("\n", start, close)
        _push(state, "comment", line, last + 1, state.src[start + 4 : close]).meta["last"] = last
    return True


def _tags(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A line of tags alone, such as <rules>, wraps Markdown instead of starting HTML."""
    if not _TAGS_ALONE.fullmatch(text := _text(state, line)):
        return False
    if silent:
        return True
    tags = _TAG_NAME.findall(text)
    if tags[0][1] in ("pre", "script", "style") and not tags[0][0] and tags[0][1] in state.env["closed"]:
        last = next((n for n in range(line, end) if f"</{tags[0][1]}>" in _text(state, n)), line)
        _push(state, "code_block", line, last + 1, state.getLines(line, last + 1, 0, False))
        return True
    paired = [closing for closing, name in tags if name in state.env["closed"]]
    state.env["wrappers"] = max(0, state.env["wrappers"] + sum(-1 if closing else 1 for closing in paired))
    _push(state, "tags", line, line + 1, text).meta["wraps"] = bool(paired)
    return True


def _table(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """One token for each row: markdown-it's own rule would split a cell at a | in a code span."""
    if "|" not in _text(state, line) or state.sCount[line + 1] < state.blkIndent:
        return False
    if not _TABLE_RULE.fullmatch(_text(state, line + 1)):
        return False
    if silent:
        return True
    _push(state, "table_open", line, line + 1)
    _push(state, "row", line, line + 2, _text(state, line))
    while state.line < end and state.sCount[state.line] >= state.blkIndent and "|" in _text(state, state.line):
        _guard(state, state.line)
        _push(state, "row", state.line, state.line + 1, _text(state, state.line))
    return True


_RULES: dict[str, tuple[Callable[[StateBlock, int, int, bool], bool], ...]] = {
    **dict.fromkeys("`~", (fence,)),
    **dict.fromkeys("-*", (_break, _list)),
    **dict.fromkeys("+0123456789", (_list,)),
    "_": (_break,),
    ">": (blockquote,),
    "#": (heading,),
    "<": (_comment, _tags),
}
