import pytest
from hypothesis import given
from hypothesis import strategies as st

from hygiene.documents.inline import read_inline
from hygiene.documents.markdown import fenced, parse
from hygiene.errors import Unreadable
from tests.strategies import markdown


def words(source):
    return [" ".join(block.inline.text.split()) for block in parse(source).blocks]


NOT_PROSE = {
    "fence": "```\nNever use Gulp.\n```",
    "a shorter fence closes nothing": "````\n```\nNever use Gulp.\n```\n````",
    "indented code": "    gulp --never",
    "indented YAML list": "    - name: build",
    "comment": "<!-- Never use Gulp. -->",
    "comment with a blank line": "<!--\nNever use Gulp.\n\nOr Grunt.\n-->",
    "front matter": "---\nglobs: *.ts\n---\n",
    "pre": "<pre>\nNever use Gulp.\n</pre>",
}
PROSE = {
    "list straight after a tag": ("<rules>\n- One\n- Two\n</rules>", ["One", "Two"]),
    "indented inside a tag": ("<rules>\n    keep it short\n</rules>", ["keep it short"]),
    "list straight after a comment": ("<!-- note -->\n- One", ["One"]),
    "text after a comment": ("<!-- note --> One", ["One"]),
    "text after a long comment": ("<!-- a\nb --> One", ["One"]),
    "indented list": ("Rules:\n\n    - One\n    - Two", ["Rules:", "One", "Two"]),
    "indented sentence": ("# A\n\n    Keep it short.", ["A", "Keep it short."]),
    "indented example": ("For example:\n\n    Keep it short.", ["For example:"]),
    "blockquote": ("> One\n> two", ["One two"]),
    "prose between two rules is no front matter": ("---\nOne thing.\n\n---\n", ["One thing."]),
    "list ten deep": ("".join(f"{'  ' * n}- n\n" for n in range(12)) + "\nEnd", ["n"] * 12 + ["End"]),
    "form feed is no line end": ("One\x0ctwo\u2028three", ["One two three"]),
    "emphasis": ("Do **not** use _it_, or snake_case", ["Do not use it, or snake_case"]),
    "globs keep their stars": ("Skip src/**/*.ts and *.js", ["Skip src/**/*.ts and *.js"]),
    "link": ('See [the guide](docs/a_(b).md "title") now', ["See the guide now"]),
    "escape and entity": (r"a \* b &amp; c", ["a * b & c"]),
    "comment in code": ("Write `<!-- x -->` here", ["Write `<!-- x -->` here"]),
}


@pytest.mark.parametrize("source", NOT_PROSE.values(), ids=NOT_PROSE)
def test_holds_no_prose(source):
    assert words(source) == []


@pytest.mark.parametrize(("source", "expected"), PROSE.values(), ids=PROSE)
def test_prose(source, expected):
    assert words(source) == expected


def test_a_bar_in_code_splits_no_cell():
    header, row = parse("| A | B |\n|---|---|\n| `a | b` | c |\n").blocks
    assert [row.inline.text[start:end].strip() for start, end in row.inline.cells()] == ["`a | b`", "c"]
    assert row.header is header


def test_a_no_break_space_after_a_mark_starts_a_block_and_stays_in_the_lines():
    source = "#\xa0Tools\n- one\n-\xa0two"
    document = parse(source)
    assert [(block.kind, block.text) for block in document.blocks] == [
        ("heading", "Tools"),
        ("item", "one"),
        ("item", "two"),
    ]
    assert document.lines == source.split("\n")


def test_structure():
    title, lead_in, item, sub_item, second, other = parse("# T\n\nNever:\n- a\n  - b\n- c\n\n# U\n").blocks
    assert (item.lead_in, sub_item.lead_in, second.lead_in) == (lead_in, item, lead_in)
    assert (sub_item.parent, item.children, item.heading, other.heading) == (item, [sub_item], title, None)
    assert (item.reach, title.reach) == (5, 6)


def test_a_span_follows_wrapped_and_marked_up_words():
    (block,) = parse("> - İİ **do\n>   not** go\n").blocks
    start = block.inline.text.index("do")
    assert tuple(block.span(start, start + len("do not"))) == (1, 10, 2, 8)


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        ("# A\n\n```sh\nls\n\nNever use Gulp.\n", [3]),
        ("# A\n\n```sh\nls\n## Rules\n- Never use Gulp.\n", [3]),
        ("A\n\n<!-- open\n\nB\n", [3]),
        ("```sh\nls\n\nls\n```", []),
        ("```sh\nls\n\nls\n```\n", []),
        ("- a\n  ```\n  ls\n\n  ls\n- b\n", []),
        ("# A\n\n```\n", []),
    ],
)
def test_what_swallows_the_rest_of_a_file_is_a_problem(source, lines):
    assert [problem.line for problem in parse(source).problems] == lines


PAST_A_LIMIT = {
    "nested more than 20": "".join(f"{'  ' * n}- n\n" for n in range(21)),
    "too tangled": "> # a\nb\n" * 1000,
    "64 KiB": "word " * 14_000,
    "100,000 Markdown tokens": "- a\n" * 30_000,
}


@pytest.mark.parametrize("cause", PAST_A_LIMIT)
def test_refuses_past_a_limit(cause):
    with pytest.raises(Unreadable, match=cause):
        parse(PAST_A_LIMIT[cause])


def test_twenty_lists_deep_are_read():
    assert len(words("".join(f"{'  ' * n}- n\n" for n in range(20)))) == 20


@given(markdown)
def test_every_block_stands_where_it_says(source):
    document = parse(source)
    for block in document.blocks:
        assert 1 <= block.line <= block.last_line <= block.reach <= len(document.lines)
        for offset, (column, part) in enumerate(zip(block.columns, block.text.split("\n"), strict=True)):
            assert document.lines[block.line - 1 + offset][column:].startswith(part)
    for comment in document.comments:
        assert document.lines[comment.span.line - 1][comment.span.column - 1 :].startswith("<!--")
        assert document.lines[comment.span.end_line - 1][: comment.span.end_column - 1].endswith("-->")


@given(st.text(alphabet="ab `*_~[]()!<>-\\|\n", max_size=40))
def test_every_letter_comes_from_its_place_in_the_source(source):
    inline = read_inline(source)
    for offset, letter in enumerate(inline.text):
        assert letter == " " or source[inline.source_offset(offset)] == letter


CODE = {
    "indented": ("    ls\n    pwd", ("", True, [1, 2])),
    "fenced": ("A\n\n~~~sh\nls\n~~~\nB", ("~~~", True, [3, 4, 5])),
    "empty": ("```\n```", ("```", True, [1, 2])),
    "in a quote": ("> ```\n> ls\n> ```", ("```", True, [1, 2, 3])),
    "open to the end": ("```\nls\n", ("```", False, [1, 2])),
    "open to the end of its item": ("- ```\n  ls\n- b", ("```", False, [1, 2])),
}


@pytest.mark.parametrize(("source", "expected"), CODE.values(), ids=CODE)
def test_code_knows_its_fence_and_its_lines(source, expected):
    document = parse(source)
    (code,) = document.code
    assert (code.fence, code.closed, list(code.extent)) == expected
    assert document.fenced_lines() == (set(code.extent) if code.fence else set())


@given(st.text(alphabet="a`~ \n"))
def test_any_text_stays_inside_its_fence(text):
    (code,) = parse(fenced(text, "text")).code
    assert (code.text, code.info, code.closed) == (text + "\n", "text", True)
