"""The grammar of a command."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hygiene.errors import HygieneError
from hygiene.github.answers import RenewalAnswer, Setting, answers_of
from hygiene.github.comments import commands_in

KEYS = {"0007": "a", "7": "a", "0009": "b", "dj4o": "c"}


def key_of(word):
    if word not in KEYS:
        raise HygieneError(f"{word} is no id")
    return KEYS[word]


def read(comment, subject="a"):
    setting = Setting(date(2026, 12, 25), key_of, subject, listed=["a", "c"])
    answers = [answer for command in commands_in(comment) for answer in answers_of(command, "", setting)]
    return [answer[:4] for answer in answers]


QUIET = {
    "prose": "I would /renew this",
    "a quotation": "> /renew 90d\n\nReally?",
    "a code block": "```\n/retire\n```",
    "a fence inside a longer one": "````\n```\n/retire\n```\n````",
    "tildes inside backticks": "```\n~~~\n/retire\n```",
    "a fence that is never closed": "Try:\n```\n/retire",
    "indented code": "    /retire",
    "talk about a command": "`/retire` would be wrong here",
    "a path": "/renew/index.html is gone",
    "other bots' commands": "/assign\n/retest\n/retry\n/review\n/reopen\n/help\n/remove-label x\n/release\n/retitle x",
}
OWN_ISSUE = {
    "/renew": ("renew", "a", "", ""),
    "/RENEW 90D": ("renew", "a", "2027-03-25", ""),
    "/renew 30 days, still true": ("renew", "a", "2027-01-24", "still true"),
    "/renew 2027/6/1 - 3 teams need it": ("renew", "a", "2027-06-01", "3 teams need it"),
    "/renew 90d 7 teams need it": ("renew", "a", "2027-03-25", "7 teams need it"),
    "/renew until 2027-06-01": ("renew", "a", "2027-06-01", ""),
    "/renew for 30 days: 7 teams": ("renew", "a", "2027-01-24", "7 teams"),
    "/renew - for 3 teams": ("renew", "a", "", "for 3 teams"),
    "/renew for a year": ("renew", "a", "2027-12-25", ""),
    "/renew 7 months": ("renew", "a", "2027-07-25", ""),
    "/renew 1y still true": ("renew", "a", "2027-12-25", "still true"),
    "/renew until March 2027": ("renew", "a", "2027-03-31", ""),
    "/renew until dependency react >= 19 - hooks": ("renew", "a", "dependency react >= 19", "hooks"),
    "/renew all is well": ("renew", "a", "", "all is well"),
    "/retire - exists no more": ("retire", "a", "", "exists no more"),
    "/renew:90d": ("renew", "a", "2027-03-25", ""),
    "/retire, it is moot": ("retire", "a", "", "it is moot"),
    "`/renew` 90d": ("renew", "a", "2027-03-25", ""),
    "/renew 0007 90d": ("renew", "a", "2027-03-25", ""),
    "Thanks!\r\n/keep the law\r\nsays so\r\n\r\nSent from my phone": ("keep", "a", "", "the law says so"),
    "/retire 2 years on, it is moot": ("retire", "a", "", "2 years on, it is moot"),
    "```log``` says so.\n/renew 90d": ("renew", "a", "2027-03-25", ""),
    "`/renew 90d`": ("renew", "a", "2027-03-25", ""),
}
DIGEST = {
    "/renew 0009 7 months": [("renew", "b", "2027-07-25", "")],
    "/renew 7 months 0009": [("renew", "b", "2027-07-25", "")],
    "/renew all": [("renew", key, "", "") for key in "ac"],
    "/renew All for a year": [("renew", key, "2027-12-25", "") for key in "ac"],
    "/renew 1y all": [("renew", key, "2027-12-25", "") for key in "ac"],
    "/renew 7 all is well": [("renew", "a", "", "all is well")],
    "/renew 7 0009 90d 7 teams": [("renew", "a", "2027-03-25", "7 teams"), ("renew", "b", "2027-03-25", "7 teams")],
    "/renew 0009 for 7 days": [("renew", "b", "2027-01-01", "")],
    "/renew 90d `0007`, dj4o": [("renew", "a", "2027-03-25", ""), ("renew", "c", "2027-03-25", "")],
    "/retire 7,0009: 7 left\n/keep dj4o law": [("retire", k, "", "7 left") for k in "ab"] + [("keep", "c", "", "law")],
}
SLIPS = {
    "/renw": ("a", "did you mean /renew"),
    "/kepe it": ("a", "did you mean /keep"),
    "/renew90d": ("a", "did you mean /renew"),
    "/retier": ("a", "did you mean /retire"),
    "/renew 90": ("a", "not understood"),
    "/renew for 3 teams": ("a", "put a dash before it"),
    "/renew for a while": ("a", "not understood"),
    "/renew please, for a year": ("a", "not understood"),
    "/renew until the migration is done": ("a", "not understood"),
    "/renew 7 for ages": (None, "not understood"),
    "/renew -5d": ("a", "not understood"),
    "/renew 01/02/2027": ("a", "01/02/2027"),
    "/renew 2027-02-30": ("a", "2027-02-30"),
    "/retire in 6 months": ("a", "did you mean /renew 2027-06-25"),
    "/renew 0d": ("a", "from 1 to"),
    "/keep": ("a", "needs a reason"),
    "/keep 90d": ("a", "did you mean /renew 2027-03-25"),
    "/renew 90d": (None, "say which"),
    "/retire 7 0099": (None, "0099 is no id"),
}


@pytest.mark.parametrize("comment", QUIET.values(), ids=QUIET)
def test_quiet(comment):
    assert commands_in(comment) == []


@pytest.mark.parametrize("comment", OWN_ISSUE)
def test_on_a_decisions_own_issue(comment):
    assert read(comment) == [OWN_ISSUE[comment]]


@pytest.mark.parametrize("comment", DIGEST)
def test_in_the_digest(comment):
    assert read(comment, None) == DIGEST[comment]


@pytest.mark.parametrize("comment", SLIPS)
def test_slips(comment):
    subject, message = SLIPS[comment]
    with pytest.raises(HygieneError, match=message):
        read(comment, subject)


WORDS = st.sampled_from(["/renew", "/keep", "/retire", "\n", "7", "90d", "all", "days", "-", ":", ",", "`", "٣", "²d"])


@given(st.lists(WORDS | st.text(max_size=5)), st.sampled_from(["a", None]))
def test_any_comment_is_read_or_refused_and_its_answers_survive_a_commit_message(words, subject):
    try:
        answers = [RenewalAnswer(*fields) for fields in read(" ".join(["/renew", *words]), subject)]
    except HygieneError:
        return
    assert [RenewalAnswer.decoded(answer.encoded()) for answer in answers] == answers
    assert all(len(answer.encoded().split()) == 1 for answer in answers)
