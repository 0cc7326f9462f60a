import pytest
from hypothesis import given
from hypothesis import strategies as st

from hygiene.github.owners import logins
from hygiene.repo.codeowners import CodeOwners

CASES = {
    "a comment": ("# * @a", ()),
    "another letter case": ("/Docs/ @a", ()),
    "one star does not reach into folders": ("docs/* @a", ()),
    "anchored elsewhere": ("/adr/ @a", ()),
    "a folder's pattern on a file": ("1 x.md/ @a", ()),
    "a later line with no owner": ("* @a\n/docs/", ()),
    "teams and addresses": ("* @acme/team a@example.com", ()),
    "the last match": ("*.md @b\n* @a", ("a",)),
    "a folder at any depth": ("adr/ @a @b # both", ("a", "b")),
    "one star in its own folder": ("/docs/adr/* @a", ("a",)),
    "two stars": ("**/adr @a", ("a",)),
    "an escaped space": ("docs/adr/1\\ x.md\t@a", ("a",)),
    "lines that GitHub skips": ("* @a\n!docs @b\ndocs/[a]dr @b\ndocs b", ("a",)),
}


@pytest.mark.parametrize(("text", "expected"), CASES.values(), ids=CASES)
def test_codeowners(text, expected):
    assert logins(" ".join(CodeOwners(text).of("docs/adr/1 x.md"))) == expected


@pytest.mark.parametrize(
    ("owner", "expected"), {"Jane Doe": (), "Jane Doe (@jd)": ("jd",), "a, @b": ("a", "b"), "@a @b": ("a", "b")}.items()
)
def test_an_owner_field(owner, expected):
    assert logins(owner) == expected


@given(st.text("*/\\ @a#[!?\n."))
def test_any_file_gives_only_logins(text):
    assert all(set(login) == {"a"} for login in logins(" ".join(CodeOwners(text).of("a/a.a"))))
