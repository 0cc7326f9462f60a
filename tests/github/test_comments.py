"""The grammar of a command."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hygiene.errors import HygieneError
from hygiene.github.comments import RenewalAnswer, answers_of, commands_in

KEYS = {"0007": "a", "7": "a", "0009": "b", "dj4o": "c"}


def key_of(word):
    if word not in KEYS:
        raise HygieneError(f"{word} is no id")
    return KEYS[word]


def read(comment, subject="a"):
    answers = [answer for command in commands_in(comment) for answer in answers_of(command, "", subject, key_of)]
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
    "/RENEW 90D": ("renew", "a", "90d", ""),
    "/renew 30 days, still true": ("renew", "a", "30d", "still true"),
    "/renew 2027/6/1 - 3 teams need it": ("renew", "a", "2027-06-01", "3 teams need it"),
    "/renew 90d 7 teams need it": ("renew", "a", "90d", "7 teams need it"),
    "/renew until 2027-06-01": ("renew", "a", "2027-06-01", ""),
    "/renew for 30 days: 7 teams": ("renew", "a", "30d", "7 teams"),
    "/renew for 3 teams": ("renew", "a", "", "for 3 teams"),
    "/renew:90d": ("renew", "a", "90d", ""),
    "/retire, it is moot": ("retire", "a", "", "it is moot"),
    "`/renew` 90d": ("renew", "a", "90d", ""),
    "/renew 0007 90d": ("renew", "a", "90d", ""),
    "Thanks!\r\n/keep the law\r\nsays so\r\n\r\nSent from my phone": ("keep", "a", "", "the law says so"),
    "/retire 2 years on, it is moot": ("retire", "a", "", "2 years on, it is moot"),
    "```log``` says so.\n/renew 90d": ("renew", "a", "90d", ""),
    "`/renew 90d`": ("renew", "a", "90d", ""),
}
DIGEST = {
    "/renew 7 0009 90d 7 teams": [("renew", "a", "90d", "7 teams"), ("renew", "b", "90d", "7 teams")],
    "/renew 0009 for 7 days": [("renew", "b", "7d", "")],
    "/renew 90d `0007`, dj4o": [("renew", "a", "90d", ""), ("renew", "c", "90d", "")],
    "/retire 7,0009: 7 left\n/keep dj4o law": [("retire", k, "", "7 left") for k in "ab"] + [("keep", "c", "", "law")],
}
SLIPS = {
    "/renw": ("a", "did you mean /renew"),
    "/kepe it": ("a", "did you mean /keep"),
    "/renew90d": ("a", "did you mean /renew"),
    "/retier": ("a", "did you mean /retire"),
    "/renew 90": ("a", "neither days"),
    "/renew 3 months": ("a", "neither days"),
    "/renew for 3 months": ("a", "neither days"),
    "/renew 0009 7 months": (None, "neither days"),
    "/renew -5d": ("a", "neither days"),
    "/renew 01/02/2027": ("a", "neither days"),
    "/renew 2027-02-30": ("a", "not a day"),
    "/renew 0d": ("a", "from 1 to"),
    "/keep": ("a", "needs a reason"),
    "/keep 90d": ("a", "did you mean /renew 90d"),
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


WORDS = st.sampled_from(["/renew", "/keep", "/retire", "\n", "7", "90d", "days", "-", ":", ",", "`", "٣", "²d"])


@given(st.lists(WORDS | st.text(max_size=5)), st.sampled_from(["a", None]))
def test_any_comment_is_read_or_refused_and_its_answers_survive_a_commit_message(words, subject):
    try:
        answers = [RenewalAnswer(*fields) for fields in read(" ".join(["/renew", *words]), subject)]
    except HygieneError:
        return
    assert [RenewalAnswer.decoded(answer.encoded()) for answer in answers] == answers
    assert all(len(answer.encoded().split()) == 1 for answer in answers)
