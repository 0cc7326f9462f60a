"""Lead-ins, tables, headings and wrapped lines, and which words are underlined."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hygiene.errors import Unreadable
from tests.rules.verdicts import absolutes, kinds, lines

QUIET = {
    "code block": "~~~\nNever use Gulp.\n~~~",
    "comment": "<!-- Never use Gulp. -->\n\nHello <!-- never use Gulp -->",
    "front matter": "---\ndescription: Never use Gulp\n---\n",
    "exception on the next line": "- Never use Gulp\n  unless it is already there",
    "exception in a sub-item": "- Never use Gulp\n  - Except in the docs site",
    "condition in the lead-in": "When you edit a migration:\n\n- Never reorder steps\n- Always add a rollback",
    "condition in an outer item": "- If the build is red:\n  - First:\n    - Do not merge",
    "condition in a heading": "## When releasing\n\n- Never skip the changelog",
    "lead-in with an exception": "Never do these without asking:\n\n- Rename a table",
    "item with its own exception": "Never:\n\n- Rename a table unless asked",
    "heading that names both sides": "## Do's and Don'ts\n\n- Write tests",
    "heading of plain advice": "## Do\n\n- Write tests",
    "heading that only names a topic": "## Required tools\n\n- Node 20\n- Docker",
    "table of contents": "- [Never rename a migration](#migrations)",
    "advice under a demand": "You must:\n\n- Prefer short names",
    "caption of an example": "❌ **Wrong** - builds the list twice\n\n```js\nbuild(); build()\n```",
    "bare ban over an example": "**Don't do this:**\n\n```js\nbuild()\n```",
    "status list": "## Status\n\n- ✅ Linux\n- ❌ Windows",
    "status item": "- ❌ Streaming (not implemented)",
    "marks inside a line": "Runs on Linux ✅ and Windows ❌ without drivers",
    "feature matrix": "| Feature | Free |\n|---|---|\n| Export | ❌ |",
    "fact in a table": "| Mode | Effect |\n|---|---|\n| dry | No writes |",
    "limitation": "## Limitations\n\n- No offline mode",
    "condition in another cell": "| Rule | Scope |\n|---|---|\n| Never retry | When the body is a stream |",
    "dash under a ban": "| Avoid | Use |\n|---|---|\n| — | the logger |",
    "empty cell under a ban": "| Avoid | Use |\n|---|---|\n| | the logger |",
}

LINES = {
    "wrapped after the cue": ("Intro.\nPlease never\nuse Gulp.", [2]),
    "wrapped before a name": ("Never use\nGulp here.", [1]),
    "cue on the second line": ("Every handler in the service\nmust be async.", [2]),
    "contrast on the second line": ("Use the shared logger,\nnot `print`.", [2]),
    "lines without full stops": ("Never nest ternaries\nAlways name booleans", [1, 2]),
    "blockquote": ("> [!WARNING]\n> Never rename a migration.", [2]),
    "heading": ("## Never rename a migration", [1]),
    "task": ("- [x] No default exports", [1]),
    "ban as a lead-in": ("Never:\n\n- Rename a table\n- Skip a review", [3, 4]),
    "ban with a verb as a lead-in": ("**Do not use:**\n- globals", [2]),
    "demand as a lead-in": ("You must:\n\n1. Add a test", [3]),
    "lead-in that points": ("Do not edit the following files:\n\n- `schema.lock`", [3]),
    "lead-in that is a rule": ("Never edit the bundle by hand:\n\n- it is minified", [1]),
    "item as a lead-in": ("- Avoid:\n  - long names\n- Write tests", [2]),
    "heading of bans": ("## Things to avoid\n\n- Long names\n\n## Style\n\n- Short names", [3]),
    "heading past a remark": ("## Don'ts\n\nWe learnt these the hard way.\n\n- Long names", [5]),
    "marked heading": ("### ❌ Bad\n\n- Long names", [3]),
    "boundary lists": ("### Always do\n- Add tests\n### Ask first\n- Add jobs\n### Never do\n- Skip reviews", [2, 6]),
    "duties are instructions": ("## Mandatory steps\n\n- Run the linter\n- Time: two minutes", [3]),
    "remedy under a ban": ("## Anti-patterns\n\n- ❌ Long names\n- ✅ Short names\n- Instead: be brief", [3]),
    "sub-item only explains": ("Never:\n\n- Rename a table\n  - reports read it", [3]),
    "marks on lines of one paragraph": ("✅ Short names\n❌ Long names", [2]),
    "column of bans": ("| Use | Avoid |\n|---|---|\n| the logger | `print` |", [3]),
    "rule in a cell": ("| Path | Note |\n|---|---|\n| `dist/` | Generated; never edit |", [3]),
    "inside a wrapper": ("<rules>\n- Never rename a migration\n</rules>", [2]),
    "wrapper that bans": ("<forbidden>\n- Long names\n</forbidden>\n\n- Short names", [2]),
    "condition of a sibling": ("- When in doubt, ask\n- Never rename a migration", [2]),
}

UNDERLINED = {
    "- Never use moment.js": "Never use moment.js",
    "Please never use `left pad`, it is slow.": "never use `left pad`",
    "Handlers must be async; it is faster.": "must be async",
    "Wildcard imports are forbidden.": "Wildcard imports are forbidden",
    "Use tabs, not spaces.": "Use tabs, not spaces",
    "İİİ: never use Gulp.": "never use Gulp",
    "Never: nest ternaries.": "Never: nest ternaries",
    "テストでは、jQueryを使わないでください。": "jQueryを使わないでください",
}


@pytest.mark.parametrize("source", QUIET.values(), ids=QUIET)
def test_quiet(source):
    assert absolutes(source) == []


@pytest.mark.parametrize(("source", "expected"), LINES.values(), ids=LINES)
def test_lines(source, expected):
    assert lines(source) == expected


@pytest.mark.parametrize(("source", "words"), UNDERLINED.items())
def test_underlined(source, words):
    [(_, column, _, end_column)] = [found.span for found in absolutes(source)]
    assert source[column - 1 : end_column - 1] == words


def test_a_sentence_of_any_length_is_read():
    assert lines("Never nest " + "very " * 3000 + "deep.") == [1]


def test_items_have_their_own_kinds():
    assert kinds("Never:\n- use jQuery\n- commit secrets\n- nest ternaries") == ["perishable", "safety", "convention"]
    assert kinds("## Banned libraries\n- Moment: too large\n- lodash") == ["perishable", "perishable"]


WORDS = "never Never do must always avoid no not only use unless if instead of forbidden jQuery Django 4 İ"
FOREIGN = "禁止 使用 不要 ないで 금지 nunca ne pas nicht asla нельзя"
MARKS = "`a` ` \" ' “ ” ( ) , ; : . ? — - ** ~~ ❌ ✅ <!-- --> [ ](x) &amp; <br> |"
BREAKS = ["\n", "\n\n", "\n- ", "\n  - ", "\n# ", "\n> ", "<never>\n", "\n|Avoid|b|\n|-|-|\n|"]
PIECES = f"{WORDS} {FOREIGN} {MARKS}".split() + BREAKS


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(("", " "))), max_size=14))
def test_any_text_gives_spans_inside_the_file(pieces):
    source = "".join(piece + gap for piece, gap in pieces)
    try:
        found = absolutes(source)
    except Unreadable:
        return
    rows = source.split("\n")
    for line, column, end_line, end_column in (absolute.span for absolute in found):
        assert (line, column) < (end_line, end_column)
        assert 1 <= column <= len(rows[line - 1])
        assert end_column <= len(rows[end_line - 1]) + 1
