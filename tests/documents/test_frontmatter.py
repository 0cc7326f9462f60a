from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hygiene.documents.frontmatter import read_front_matter, remove_key, set_key

VALUES = {
    "octal to YAML": ("key: 0010", "0010"),
    "a glob": ("key: *.ts, **/*.css", "*.ts, **/*.css"),
    "a second colon": ("key: UI: parts:", "UI: parts:"),
    "a comment": ("key: live # or not", "live"),
    "a hash in quotes": ('key: "a # b" # c', "a # b"),
    "single quotes": ("key: 'it''s'", "it's"),
    "an escape that JSON lacks": (r'key: "C:\dir"', r"C:\dir"),
    "wrapped": ("key: one\n  two", "one two"),
    "a folded block": ("key: >-\n  one\n  two", "one two"),
    "a literal block": ("key: |\n  one\n\n  # two", "one\n\n# two"),
    "an inline list": ('key: [a, "b, c"]', ("a", "b, c")),
    "a list": ("key:\n- a\n# no\n- b", ("a", "b")),
    "the last of two": ("key: a\nKey: b", "b"),
    "empty": ("key:\nother: a", ""),
}


@pytest.mark.parametrize(("source", "value"), VALUES.values(), ids=VALUES)
def test_value(source, value):
    assert read_front_matter(f"---\n{source}\n---\n".split("\n")).get("key").value == value


EDITS = {
    "keeps spelling and comment": ("---\nDue-On:  a  # why\n---", "---\nDue-On:  2027-01-02  # why\n---"),
    "keeps quotes": ("---\ndue_on: 'a'\n---", "---\ndue_on: '2027-01-02'\n---"),
    "fills a blank": ("---\ndue_on: # why\n---", "---\ndue_on: 2027-01-02 # why\n---"),
    "replaces a list": ("---\ndue_on:\n  - a\nb: c\n---", "---\ndue_on: 2027-01-02\nb: c\n---"),
    "adds at the end": ("---\nb: c\n---\nx", "---\nb: c\ndue_on: 2027-01-02\n---\nx"),
    "TOML": ("+++\nb = 1\n+++", "+++\nb = 1\ndue_on = 2027-01-02\n+++"),
    "no front matter yet": ("x", "---\ndue_on: 2027-01-02\n---\nx"),
}


@pytest.mark.parametrize(("before", "after"), EDITS.values(), ids=EDITS)
def test_set_key(before, after):
    assert set_key(before, "due_on", date(2027, 1, 2)) == after


@settings(max_examples=200)
@given(
    st.lists(st.sampled_from([source for source, _ in VALUES.values()])),
    st.text(st.characters(exclude_categories=["Cs"])),
)
def test_an_edit_touches_only_its_key(sources, value):
    text = "\n".join(["---", *sources, "---", "body"])
    edited = set_key(text, "added", value)
    assert read_front_matter(edited.split("\n")).text("added") == value
    assert remove_key(edited, "added") == text
