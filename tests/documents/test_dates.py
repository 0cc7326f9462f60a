from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hygiene.documents.dates import find_dates, find_durations, parse_date
from hygiene.errors import Unreadable

NO_DATES = [
    "version 2025.1.0.4",
    "1.2.30",
    "3.10.12",
    "10.1.20.15/24",
    "https://example.com/2011/11/15/records",
    "2023-03-14-labels.md",
    "#20250314",
    "port 2048",
    "RFC 2119",
    "in 2026",
]


@pytest.mark.parametrize("text", NO_DATES)
def test_no_date(text):
    assert find_dates(text) == []


SPELLINGS = """2026-03-14 | 2026-3-14 | 2026/03/14 | 2026.03.14 | 20260314 | 2026-03-14T09:30:00+02:00 | "2026-03-14"
    | 2026-03-14 09:30 | 2026‑03‑14 | 14/03/2026 | 3/14/26 | 14.03.2026 | 14.03.26 | 14-03-2026
    | 14-Mar-26 | 14-March-2026 | 14MAR2026
    | 14th of March, 2026 | Mar. 14, 2026 | Saturday, March 14 2026 | 2026-Mar-14 | 14. März 2026 | le 14 mars 2026
    | 14 de marzo de 2026 | 14 de março de 2026 | 14 MART 2026 | 14 марта 2026 г. | 2026年3月14日 | 2026 年 3 月 14 日
    | ２０２６年３月１４日 | 2026년 3월 14일 | 2026. 3. 14."""


@pytest.mark.parametrize("text", [text.strip() for text in SPELLINGS.split("|")])
def test_spelling(text):
    assert parse_date(text) == date(2026, 3, 14)


PERIODS = """June 2026 | June , 2026 | Jun-2026 | 2026-06 | 06/2026 | 2026年6月 | Q2 2026 | 2026-Q2 | H1 2026 | T2 2026
    | second quarter of 2026 | 2. Quartal 2026 | 2e trimestre 2026 | primer semestre de 2026 | 2 квартал 2026
    | 2026年第二季度 | 2026年第2四半期 | 2026년 2분기 | 2026年上半年 | 2026 2. çeyrek | HAZİRAN 2026"""


@pytest.mark.parametrize("text", [text.strip() for text in PERIODS.split("|")])
def test_a_period_ends_on_its_last_day(text):
    assert parse_date(text) == date(2026, 6, 30)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2026-02-30", "impossible"),
        ("0000-00-00", "impossible"),
        ("31/31/2026", "impossible"),
        ("31 June 2026", "impossible"),
        ("03/04/2027", "could be 2027-04-03 or 2027-03-04"),
        ("soon", "not a date"),
        ("", "not a date"),
        ("2026-03-14 or so", "not a date"),
        ("2026-03-141", "not a date"),
        ("114 March 2026", "not a date"),
    ],
)
def test_refused(text, cause):
    with pytest.raises(Unreadable, match=cause):
        parse_date(text)


def test_order_settles_only_what_is_ambiguous():
    assert parse_date("03/04/2027", "month-first") == date(2027, 3, 4)
    assert parse_date("25/04/2027", "month-first") == date(2027, 4, 25)
    assert parse_date("03.04.2027") == date(2027, 4, 3)


@pytest.mark.parametrize(
    ("text", "end"),
    [
        ("1 month", "2026-02-28"),
        ("two weeks", "2026-02-14"),
        ("annually", "2027-01-31"),
        ("6 Monate", "2026-07-31"),
        ("3ヶ月", "2026-04-30"),
    ],
)
def test_durations(text, end):
    assert [str(found.after(date(2026, 1, 31))) for found in find_durations(text)] == [end]


@settings(max_examples=300)
@given(
    st.lists(
        st.sampled_from(["2026", "9999", "3", "14", "00", "٣", "march", "Q4", "h3", "年", "月", "İ", *"-/., "])
    ).map("".join)
)
def test_dates_lie_apart_and_inside_the_text(text):
    edges = [edge for found in find_dates(text) for edge in (found.start, found.end)]
    assert edges == sorted(edges)
    assert all(0 <= edge <= len(text) for edge in edges)
