"""Repository text stays text, and a marker comes back as it was written."""

import re
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from hygiene.github import marker
from tests.github.samples import RECORD, record
from tests.github.standin import BOT, CLOSING

FORGED = "<!-- hygiene:digest v1  -->"
HOSTILE = f"@maya &#64;maya fixes #1 closes https://example.com/a/b/issues/1 ##[error]x ![i](u) [skip ci] {FORGED}"


def test_through_a_title_a_rule_and_a_file_name(hub):
    rule = f"- Never ask {HOSTILE.replace(FORGED, f'`{FORGED}`')} <!-- hygiene: until 2026-01-01 -->\n"
    files = {".decisions/@maya fixes #1 --x.md": record(title=f"'{HOSTILE}'") + f"\n{FORGED}\n", "AGENTS.md": rule}
    log = hub.push(files).sync().out
    for issue in hub.issues():
        log += hub.say(issue, f"/renew 90d {HOSTILE}").out
    assert len(hub.pulls()) == 2
    assert "##[" not in log
    for thread in hub.threads.values():
        commit = hub.store.git("log", "-1", "--format=%B", thread.head) if thread.head else ""
        words = "\n".join([thread.title, thread.body, commit, *thread.comments])
        assert not re.search(r"@maya|\[skip ci|!\[i\]\(", words)
        assert words.count("<!--") == words.count("-->") == 1
        assert set(CLOSING.findall(words)) == ({thread.head[-1]} if thread.head else set())


@given(st.text(), st.text())
def test_any_key_and_path_survive_in_a_marker(key, path):
    written = marker.Marker("renewal", key, path)
    assert marker.find_marker(marker.stamped("Text.", written)) == written
    assert "--" not in str(written)[4:-3]


def test_an_issue_of_the_first_version_is_still_known(hub):
    body = (Path(__file__).parents[1] / "stored" / "renewal-issue-v1.md").read_text(encoding="utf-8")
    hub.close(hub.add(BOT, "An old issue", body))
    hub.push({RECORD: record()}).sync()
    assert hub.writes() == []
