import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hygiene.errors import Unreadable
from hygiene.repo.globs import matches
from hygiene.repo.text import decode, encode_like

ENCODINGS = [(b"", "utf-8"), (codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le"), (b"\xfe\xff", "utf-16-be")]
lines = st.lists(st.tuples(st.text("aé禁", min_size=1, max_size=3), st.sampled_from(["\n", "\r\n"])), min_size=1)


@given(lines, st.sampled_from(ENCODINGS), st.data())
def test_an_edit_changes_only_its_line(rows, encoding, data):
    def saved(rows):
        return encoding[0] + "".join(f"{n}{text}{end}" for n, (text, end) in enumerate(rows)).encode(encoding[1])

    index = data.draw(st.integers(0, len(rows) - 1))
    edited = [*rows[:index], ("new", rows[index][1]), *rows[index + 1 :]]
    assert encode_like(saved(rows), decode(saved(edited))) == saved(edited)


@pytest.mark.parametrize(
    ("data", "cause", "line"), [(b"a\ncaf\xe9", "not UTF-8", 2), ("Never".encode("utf-16-le"), "UTF-16 without", 1)]
)
def test_says_why_bytes_are_no_text(data, cause, line):
    with pytest.raises(Unreadable, match=cause) as caught:
        decode(data)
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("pattern", "path", "expected"),
    [
        ("docs", "a/docs/b.md", True),
        ("docs/", "docs-old/b.md", False),
        ("/docs", "a/docs/b.md", False),
        ("docs/*.md", "docs/a/b.md", False),
        ("docs/**/*.md", "docs/b.md", True),
        ("**/SKILL.md", ".claude/skills/x/SKILL.md", True),
        ("*.md", "a/b.mdc", False),
        ("a?c/[x].md", "abc/[x].md", True),
        ("*a" * 40 + "b", "a" * 200, False),
    ],
)
def test_globs(pattern, path, expected):
    assert matches([pattern], path) is expected
