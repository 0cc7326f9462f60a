import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hygiene.documents.deadlines import find_deadlines

QUIET = [
    "We used Jenkins until March 2024.",
    "Until March 2024, we deployed by hand.",
    "Die Deadline 28.06.2024 war noch vor dem Start und ist nicht wichtig.",
    "The API returned XML until 2024-03-01.",
    "Builds ran on Travis (until March 2024).",
    "Until 2024 this lived in the monolith, so do not trust old links.",
    "This was frozen until March 2024.",
    "Support has been kept until March 2024.",
    "The old client is no longer used; it served us until March 2024.",
    "Logs until March 2024 are in cold storage.",
    "The sample covers trades until 2024-03-01.",
    "Ana led the team from May 2021 until March 2024.",
    "Weekly sign-ups, January 2018 until March 2024.",
    "Never edit migrations created before 2024-01-01.",
    "Delete records before 2020-01-01.",
    "Accounts opened before March 2024 must use the old flow.",
    "Always treat releases before March 2024 as unsupported.",
    "By March 2024 all services had moved.",
    "The move finished by Q2 2024.",
    "Added by Ana in March 2024.",
    "Last updated on 2024-03-01.",
    "Last reviewed: 2024-03-01.",
    "Reviewed by Ana on 2024-03-01.",
    "Code review on 2024-03-01 found two races.",
    "We revisited this in March 2024.",
    "Since March 2024, never use Flash.",
    "After March 2024, always use the new client.",
    "Use the new logo on 2024-03-01 and later.",
    "Use API version 2024-03-01.",
    "Run `git log --until 2024-03-01` to list them.",
    'Write "valid until March 2026" in the banner.',
    "Give a limit, e.g. until March 2026.",
    "Retry until 2030 items are read.",
    "Grow the buffer by 2024 bytes.",
    "Python 3.8 reached its end of life in October 2024.",
    "See https://example.com/until/2024-03-01 for more.",
    "Bis März 2024 wurde Jenkins verwendet.",
    "Wir haben bis März 2024 Jenkins benutzt.",
    "Nous utilisions Jenkins jusqu'en mars 2024.",
    "Usábamos Jenkins hasta marzo de 2024.",
    "Até março de 2024, o deploy era manual.",
    "До марта 2024 года мы использовали Jenkins.",
    "Mart 2024'e kadar Jenkins kullanıyorduk.",
    "2024年3月之前的数据在归档里，不要修改。",
    "2024年3月之前我们曾使用 Jenkins。",
    "2024年3月までJenkinsを使っていた。",
    "2024년 3월까지 Jenkins를 사용했다.",
]


@pytest.mark.parametrize("text", QUIET)
def test_quiet(text):
    assert find_deadlines(text) == []


DEADLINES = [
    ("Do not upgrade React until March 2026.", "until March 2026"),
    ("Until March 2026, use the old client.", "Until March 2026"),
    ("Keep the deprecated client (until 31 March 2026).", "until 31 March 2026"),
    ("The schema is frozen until the end of Q1 2026.", "until the end of Q1 2026"),
    ("Deploys are blocked until `2026-03-31`.", "until `2026-03-31"),
    ("Pinned to 18 until March 2026.", "until March 2026"),
    ("The vendor was late, so we stay on v2 until March 2026.", "until March 2026"),
    ("No new dependencies until after March 2026.", "until after March 2026"),
    ("Migrate off Redux by Q1 2026.", "by Q1 2026"),
    ("The shim must be gone by 2026-03-31.", "by 2026-03-31"),
    ("Remove this flag after 2026-03-31.", "after 2026-03-31"),
    ("Never use Bun; revisit before 2026-03-31.", "before 2026-03-31"),
    ("Avoid Deno for now (re-evaluate in March 2026).", "in March 2026"),
    ("Avoid Deno (revisit March 2026).", "revisit March 2026"),
    ("This waiver expires on March 31, 2026.", "expires on March 31, 2026"),
    ("Bis Ende März 2026 kein Upgrade auf React 19.", "Bis Ende März 2026"),
    ("Ne pas utiliser Bun jusqu’au 31 mars 2026.", "jusqu’au 31 mars 2026"),
    ("No uses Bun hasta finales de marzo de 2026.", "hasta finales de marzo de 2026"),
    ("Não use Bun até março de 2026.", "até março de 2026"),
    ("Не обновляйте React до конца марта 2026 года.", "до конца марта 2026"),
    ("Mart 2026'ya kadar Bun kullanmayın.", "Mart 2026'ya kadar"),
    ("在2026年3月之前不要升级 React。", "2026年3月之前"),
    ("2026年3月末までReactを更新しないこと。", "2026年3月末まで"),
    ("2026년 1분기까지 React를 업그레이드하지 마세요.", "2026년 1분기까지"),
]


@pytest.mark.parametrize(("text", "words"), DEADLINES)
def test_deadline(text, words):
    assert [(text[start:end], str(day)) for start, end, day in find_deadlines(text)] == [(words, "2026-03-31")]


@pytest.mark.parametrize(
    "text", ["Stay on v2 until 2027.", "Migrate by the end of 2027.", "2027年まで変更しないこと。"]
)
def test_a_year_lasts_to_its_end(text):
    assert [str(deadline.day) for deadline in find_deadlines(text)] == ["2027-12-31"]


@settings(max_examples=200)
@given(
    st.lists(st.sampled_from([word for text, _ in DEADLINES for word in text.split()] + ["İ", '"', "`"])).map(" ".join)
)
def test_a_deadline_lies_inside_its_text(text):
    assert all(0 <= start < end <= len(text) for start, end, _ in find_deadlines(text))
