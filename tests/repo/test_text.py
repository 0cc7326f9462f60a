import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hygiene.errors import Unreadable
from hygiene.repo.text import decode, decode_output, encode_like

ENCODINGS = [
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (b"", "utf-8"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (b"\xfe\xff", "utf-16-be"),
]
lines = st.lists(st.tuples(st.text("aé禁", min_size=1, max_size=3), st.sampled_from(["\n", "\r\n"])), min_size=1)


@given(lines, st.sampled_from(ENCODINGS), st.data())
def test_an_edit_changes_only_its_line(rows, encoding, data):
    def saved(rows):
        return encoding[0] + "".join(f"{n}{text}{end}" for n, (text, end) in enumerate(rows)).encode(encoding[1])

    index = data.draw(st.integers(0, len(rows) - 1))
    edited = [*rows[:index], ("new", rows[index][1]), *rows[index + 1 :]]
    assert encode_like(saved(rows), decode(saved(edited))) == saved(edited)


@pytest.mark.parametrize(
    ("data", "cause", "line"),
    [
        (b"a\ncaf\xe9", "not UTF-8", 2),
        ("Never".encode("utf-16-le"), "UTF-16 without", 1),
        (b"one\ntwo\0", "NUL bytes", 2),
        (codecs.BOM_UTF8 + b"a\n\xff", r"not UTF-8 \(byte 0xFF", 2),
        (codecs.BOM_UTF16_BE + b"\0a\0\n\xdc\0", "not UTF-16-BE", 2),
    ],
)
def test_says_why_bytes_are_no_text(data, cause, line):
    with pytest.raises(Unreadable, match=cause) as caught:
        decode(data)
    assert caught.value.line == line


@pytest.mark.parametrize(("mark", "encoding"), ENCODINGS)
def test_every_encoding_and_line_end_reads_alike(mark, encoding):
    assert decode(mark + "a\r\né\r禁\n".encode(encoding)) == "a\né\n禁\n"


def test_output_may_stop_inside_a_character():
    assert decode_output("one\r\n禁".encode("utf-8-sig")[:-1]) == "one\r\n\ufffd"
