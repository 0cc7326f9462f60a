"""Repository text stays text in Markdown."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from hygiene.reports.escape import GAP, code, literal, plain

PIECES = ["@", "maya", "#", "1", "<", "!--", "img", ">", "&", "#64;", "[", "]", "(u)", "`", "\\", "\n", "fixes ", "*"]


@pytest.mark.parametrize(
    "text", ["Use `a_b` if x < 3 && y >= 2", "See https://example.com/a#b", "Fix the close button"]
)
def test_ordinary_text_is_left_alone(text):
    assert plain(text) == text


@given(st.lists(st.sampled_from(PIECES)).map("".join), st.sampled_from([plain, code]))
def test_rendered_it_mentions_links_and_hides_nothing(text, escape):
    safe = escape(text)
    tokens = MarkdownIt().parseInline(safe)[0].children
    assert not {token.type for token in tokens} & {"html_inline", "link_open", "image"}
    assert not re.search(r"@\w|#\d", safe + " " + "".join(token.content for token in tokens))
    assert " ".join(text.split()) in safe.replace(GAP, "")


@given(st.lists(st.sampled_from([*PIECES, "_", "~~", "|", "- ", "https://a.example"])).map("".join))
def test_a_literal_shows_every_character_in_a_cell(text):
    table = f"| head |\n|---|\n| {literal(text)} |"
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(table)
    _, cell = (token for token in tokens if token.type == "inline")
    assert {token.type for token in cell.children} <= {"text"}
    assert "".join(token.content for token in cell.children).replace(GAP, "") == " ".join(text.split())
    assert "://" not in table
